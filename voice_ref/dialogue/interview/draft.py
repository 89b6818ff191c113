"""What has been said so far. A draft never changes, so "go back" is keeping the old one."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from voice_ref.game import DEFAULT_RULES, RULEBOOKS
from voice_ref.game.cards import Deck
from voice_ref.game.evening import Entrant, Series
from voice_ref.game.game import Game
from voice_ref.game.house import House
from voice_ref.game.lineup import Lineup

NO_HOUSE = House("", ())


class Ask(StrEnum):
    SAME = auto()
    DIFFERENT = auto()
    RULES = auto()
    PLAYERS = auto()
    MORE_PLAYERS = auto()
    OPPONENT = auto()
    LEVEL = auto()
    TOURNAMENT = auto()
    HOUSE = auto()
    IMAGINED = auto()
    ROOMS = auto()
    MORE_ROOMS = auto()
    IS_ROOM = auto()
    LINE = auto()
    USUAL_DOORS = auto()  # only ever answered: the first question about doors offers them
    DOORS = auto()
    MORE_DOORS = auto()
    WHICH_DOORS = auto()
    OBJECTS = auto()
    MORE_OBJECTS = auto()
    EXITS = auto()
    EXIT_ROOM = auto()
    EXIT_NAME = auto()
    OWN_CARD = auto()
    CHANGES = auto()
    START = auto()
    CARDS = auto()
    DISPUTE = auto()
    LESSON = auto()
    SPELL_PLAYER = auto()
    SPELL_ROOM = auto()
    SPELL_OBJECT = auto()


FOR_PLAYERS = frozenset({Ask.PLAYERS, Ask.MORE_PLAYERS, Ask.OPPONENT})
FOR_ROOMS = frozenset({Ask.ROOMS, Ask.MORE_ROOMS, Ask.LINE})
FOR_CHANGES = frozenset({Ask.SAME, Ask.DIFFERENT, Ask.CHANGES})
SPELLING = frozenset({Ask.SPELL_PLAYER, Ask.SPELL_ROOM, Ask.SPELL_OBJECT})
YES_OR_NO = frozenset(
    {
        Ask.IS_ROOM,
        Ask.TOURNAMENT,
        Ask.OWN_CARD,
        Ask.SAME,
        Ask.OPPONENT,
        Ask.IMAGINED,
        Ask.MORE_DOORS,
        Ask.CARDS,
        Ask.LESSON,
    }
)


class About(StrEnum):
    RULES = auto()
    PLAYER = auto()
    BOT = auto()
    LEVEL = auto()
    FIRST = auto()
    RENAMED = auto()
    START = auto()
    CARDS = auto()  # holds if they are dealt
    DISPUTE = auto()
    HOUSE = auto()
    HOUSE_NAME = auto()
    ROOM = auto()
    LINE = auto()
    DOOR = auto()
    OBJECT = auto()
    EMPTY = auto()
    EXIT = auto()
    WEAPON = auto()
    HOUSE_RULE = auto()
    LEFT_OUT = auto()
    FLOOR = auto()
    SPOT = auto()  # on the plan: x, y, width and height
    SERIES = auto()  # with the number of matches, for a best-of
    TEAM = auto()
    HAND = auto()
    SIDE = auto()
    QUICK = auto()  # the deck
    OWN_CARD = auto()  # for an object, with its reach
    KIND = auto()  # of home, to start from


@dataclass(frozen=True)
class Fact:
    about: About
    value: str = ""
    of: str = ""  # the room or player that it is said of
    holds: bool = True


def rooms_in(fact: Fact) -> tuple[str, ...]:
    as_value = fact.about in (About.ROOM, About.LINE, About.DOOR)
    as_owner = fact.about in (About.DOOR, About.OBJECT, About.EXIT, About.FLOOR, About.EMPTY)
    return tuple(filter(None, (fact.of * as_owner, fact.value * as_value)))


@dataclass(frozen=True)
class Question:
    ask: Ask
    about: str = ""  # a room, a player, an Exit or a house


@dataclass(frozen=True)
class Draft:
    rules: str | None = None
    entrants: tuple[Entrant, ...] = ()
    house: House = NO_HOUSE
    saved_as: str = ""  # empty for a sample or a file from elsewhere, which is never written to
    left_out: tuple[str, ...] = ()
    dealt: dict[str, bool] = field(default_factory=dict)  # of those who have said
    newcomers: tuple[str, ...] = ()
    dispute: str = ""
    lesson: bool = False
    changing: bool = False  # the house and players stay open to changes until "done"
    urgent: tuple[Question, ...] = ()  # asked before all else
    answered: tuple[Question, ...] = ()
    held: tuple[Fact, ...] = ()  # about rooms that are being asked about
    no_doors: tuple[tuple[str, str], ...] = ()  # which are not to be guessed
    series: Series | None = None
    best_of: int = 0
    quick: bool = False  # the deck

    @property
    def rulebook(self) -> type[Game]:
        return RULEBOOKS[self.rules or DEFAULT_RULES]

    @property
    def rotates(self) -> bool:
        return self.series not in (None, Series.BEST_OF)

    @property
    def people(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if not entrant.bot]

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def asking(self, ask: Ask, about: str = "") -> "Draft":
        question = Question(ask, about)
        return replace(self, urgent=(question, *(q for q in self.urgent if q != question)))

    def past(self, *questions: Question) -> "Draft":
        return replace(
            self,
            urgent=tuple(q for q in self.urgent if q not in questions),
            answered=tuple(dict.fromkeys((*self.answered, *questions))),
        )

    def without(self, *asks: Ask) -> "Draft":
        """As if these had never been asked."""
        return replace(
            self,
            urgent=tuple(q for q in self.urgent if q.ask not in asks),
            answered=tuple(q for q in self.answered if q.ask not in asks),
        )

    def in_house(self, house: House, saved_as: str = "") -> "Draft":
        """In another house, which is whole unless it has no rooms."""
        about_house = (Ask.HOUSE, Ask.IMAGINED, Ask.DOORS, Ask.MORE_DOORS, Ask.OBJECTS, *FOR_ROOMS)
        about_house += (Ask.IS_ROOM, Ask.USUAL_DOORS, Ask.MORE_OBJECTS)
        draft = replace(
            self.without(*about_house, Ask.EXIT_ROOM, Ask.EXIT_NAME, Ask.WHICH_DOORS),
            held=(),
            no_doors=(),
            house=house,
            saved_as=saved_as,
            left_out=(),
            entrants=tuple(replace(entrant, room=None) for entrant in self.entrants),
        )
        known = [Question(Ask.MORE_DOORS), *(Question(Ask.OBJECTS, room) for room in house.room)]
        return draft.past(*known) if house.rooms else draft


@dataclass(frozen=True)
class Progress:
    """An interview as it is stored. With no drafts, there is none to go on with."""

    drafts: tuple[Draft, ...] = ()  # the latest last
    wishes: tuple[str, ...] = ()  # settings for players who are not yet named


@dataclass(frozen=True)
class HouseToSave:
    house: House
    replaces: House | None  # the saved house that it is a change of


@dataclass(frozen=True)
class Memory:
    """What the data folder holds."""

    saved: dict[str, House] = field(default_factory=dict)  # each by a name that no other has
    samples: dict[str, House] = field(default_factory=dict)
    last: Lineup | None = None
    progress: Progress = field(default_factory=Progress)
    troubles: tuple[str, ...] = ()  # with files that could not be read

    @property
    def houses(self) -> dict[str, House]:
        """By the names that they now have, the saved ones first."""
        houses: dict[str, House] = {}
        for key, house in (*self.saved.items(), *self.samples.items()):
            houses.setdefault(key if house.name in houses else house.name, house)
        return houses

    def key_of(self, house: House) -> str:
        return next((key for key, saved in self.saved.items() if saved == house), "")


@dataclass(frozen=True)
class Presets:
    """What the command line has settled. The rest is asked for."""

    house: House | None = None
    rules: str | None = None
    entrants: tuple[Entrant, ...] = ()
    dealt: bool | None = None
    deck: Deck = ()
    series: Series | None = None
    best_of: int = 0
    dispute: str = ""
    # The command that led here from a match, and that match's lineup.
    opening: str | None = None
    current: Lineup | None = None
