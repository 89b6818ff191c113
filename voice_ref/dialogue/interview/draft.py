"""What has been said so far. A draft never changes, so "go back" is keeping the old one."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

from voice_ref.dialogue.house.usual import NO_HOUSE
from voice_ref.game import DEFAULT_RULES, RULEBOOKS
from voice_ref.game.building import without_rooms
from voice_ref.game.cards import Deck
from voice_ref.game.evening import Entrant, Series
from voice_ref.game.game import Game
from voice_ref.game.house import House
from voice_ref.game.house_changes import Loss
from voice_ref.game.lineup import Lineup
from voice_ref.game.state import State
from voice_ref.language.facts import Fact
from voice_ref.language.meaning import Request
from voice_ref.language.tagger import Asked


class Ask(StrEnum):
    PLAYERS = auto()
    START = auto()
    EXITS = auto()
    CARDS = auto()
    # The rest are asked only where those four leave a doubt, or on request.
    CARRY_ON = auto()
    SAME = auto()
    DIFFERENT = auto()
    RULES = auto()
    NAME = auto()
    MORE_PLAYERS = auto()
    TOURNAMENT = auto()
    HOUSE = auto()
    IMAGINED = auto()
    KIND = auto()
    LINE = auto()
    DOORS = auto()
    EXIT_ROOM = auto()
    EXIT_NAME = auto()
    CHANGES = auto()
    DISPUTE = auto()
    LESSON = auto()
    SET_ASIDE = auto()
    READY = auto()
    SPELL_PLAYER = auto()
    SPELL_ROOM = auto()


FOR_PLAYERS = (Ask.PLAYERS, Ask.NAME, Ask.MORE_PLAYERS)
FOR_CHANGES = (Ask.SAME, Ask.DIFFERENT, Ask.CHANGES)
SPELLING = (Ask.SPELL_PLAYER, Ask.SPELL_ROOM)
YES_OR_NO = (
    Ask.CARRY_ON,
    Ask.SAME,
    Ask.TOURNAMENT,
    Ask.IMAGINED,
    Ask.CARDS,
    Ask.LESSON,
    Ask.SET_ASIDE,
    Ask.READY,
)
# Each question as the tagger knows it. Any other is about changes.
AS_ASKED = {
    **dict.fromkeys(YES_OR_NO, Asked.CONFIRM),
    **dict.fromkeys((*FOR_PLAYERS, Ask.SPELL_PLAYER), Asked.PLAYERS),
    **dict.fromkeys((Ask.EXITS, Ask.EXIT_NAME), Asked.EXITS),
    **dict.fromkeys((Ask.DOORS, Ask.EXIT_ROOM), Asked.WHICH),
    Ask.START: Asked.START,
    Ask.CARDS: Asked.CARDS,
    Ask.DISPUTE: Asked.DISPUTE,
}


@dataclass(frozen=True)
class Question:
    ask: Ask
    about: str = ""  # a room, a player, an Exit or a house


@dataclass(frozen=True)
class Draft:
    rules: str | None = None
    entrants: tuple[Entrant, ...] = ()
    house: House = NO_HOUSE
    saved_as: str = ""  # the house's file, before any renaming moved it
    left_out: tuple[str, ...] = ()
    dealt: dict[str, bool] = field(default_factory=dict)  # of those who have said
    newcomers: tuple[str, ...] = ()
    dispute: str = ""
    lesson: bool = False
    changing: bool = False  # the house and players stay open to changes until "done"
    urgent: tuple[Question, ...] = ()  # asked before all else
    answered: tuple[Question, ...] = ()
    is_described: bool = False  # players have told of its rooms and doors
    by_touch: bool = False  # so the match begins only when that is asked for
    series: Series | None = None
    best_of: int = 0
    quick: bool = False  # the deck
    aliases: tuple[Fact, ...] = ()  # for the players, once the match begins
    given_up: tuple[Loss, ...] = ()  # what may leave the saved house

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

    @cached_property
    def house_in_play(self) -> House:
        if not self.left_out:
            return self.house
        house = without_rooms(self.house, *self.left_out)
        return replace(house, left_out=(*house.left_out, *self.left_out))

    def is_like(self, other: "Draft") -> bool:
        """But for which questions have been answered."""
        return replace(self, answered=other.answered, changing=other.changing) == other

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

    def in_house(self, house: House) -> "Draft":
        return replace(
            self.without(Ask.HOUSE, Ask.IMAGINED, Ask.EXIT_ROOM, Ask.EXIT_NAME),
            house=house,
            saved_as=house.file,
            given_up=(),
            left_out=(),
            is_described=False,
            entrants=tuple(replace(entrant, room=None) for entrant in self.entrants),
        )


@dataclass(frozen=True)
class Progress:
    """An interview as it is stored. With no drafts, there is none to go on with."""

    drafts: tuple[Draft, ...] = ()  # the latest last
    wishes: tuple[str, ...] = ()  # settings for players who are not yet named


@dataclass(frozen=True)
class Memory:
    """What the data folder holds."""

    saved: dict[str, House] = field(default_factory=dict)  # each by a name that no other has
    samples: dict[str, House] = field(default_factory=dict)
    last: Lineup | None = None
    progress: Progress = field(default_factory=Progress)
    troubles: tuple[str, ...] = ()  # with files that could not be read
    files: dict[str, House] = field(default_factory=dict)  # saved or from elsewhere, by `saved_as`
    stems: frozenset[str] = frozenset()  # of all the files among which a new house is saved

    @property
    def houses(self) -> dict[str, House]:
        """By the names that they now have, the saved ones first."""
        houses: dict[str, House] = {}
        for key, house in (*self.saved.items(), *self.samples.items()):
            houses.setdefault(key if house.name in houses else house.name, house)
        return houses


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
    stored: State | None = None  # an unfinished match or evening, which can be taken up
    # The request that led here from a match, and that match's lineup.
    opening: Request | None = None
    current: Lineup | None = None
    unfinished: State | None = None  # that match, if it or its evening goes on
    has_plays: bool = False  # that a new match would set aside
