"""What was meant, before the match has had its say."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto
from typing import Literal

from voice_ref.game.house import Place
from voice_ref.game.plays import Combination
from voice_ref.language.facts import Fact

ALL_CARDS = "*"


class Verb(StrEnum):
    MOVE = auto()
    STAND_UP = auto()
    PUSH = auto()
    SEND = auto()  # any other word for forcing someone somewhere
    STUN = auto()
    HIT = auto()  # an attack that does not say what it does
    THROW = auto()
    KNOCK_DOWN = auto()
    FOLLOW = auto()
    WEAPON_GRIP = auto()
    SUMMON = auto()
    BLOCK = auto()
    NO_BLOCK = auto()
    END_TURN = auto()


VAGUE = frozenset({Verb.HIT, Verb.THROW})
FORCES = frozenset({Verb.PUSH, Verb.SEND})
ATTACK_VERBS = VAGUE | FORCES | {Verb.STUN, Verb.KNOCK_DOWN}


class Retraction(IntEnum):
    """How firmly a call takes back what went before."""

    NONE = 0
    SORRY = 1
    ACTUALLY = 2
    NO = 3


@dataclass(frozen=True)
class Unknown:
    """A room or Exit that a call names, and this house does not have."""

    name: str
    part: Literal["places", "via", "move"] = "places"  # of the call
    is_exit: bool = False


@dataclass(frozen=True)
class Call:
    """A play as it was called: any part may be missing, and none has been judged."""

    verb: Verb | None = None
    power: bool | None = None  # False when "plain" was said
    combination: Combination | None = None
    actor: str | None = None
    target: str | None = None  # for END_TURN, who is told to go next
    places: tuple[Place, ...] = ()  # every place that the words could name
    via: tuple[Place, ...] = ()
    move: tuple[Place, ...] = ()  # the attacker's own move in a combination
    object: str | None = None
    card: str | None = None  # the dealt card to spend, as it was named
    elsewhere: tuple[Unknown, ...] = ()
    forward: bool | None = None  # along the classic line
    blocks: Verb | None = None  # the attack that a Block names

    # How it was put, which decides what may still join it.
    titled: bool = False  # the card's name was said
    acted: bool = False  # a verb was said, apart from the card's name
    card_line: bool = False  # it has words that only follow a card's name
    mend: Retraction = Retraction.NONE
    unsure: bool = False  # a guess, or perhaps a threat: worth a question, not a ruling
    claimed: bool = False  # the speaker says that they are the actor: "Bob here, I stun you"
    again: bool = False  # it was said to be a second play of its kind
    tentative: bool = False  # "you're stunned": a play only if it is legal, and news
    vouched: bool = False  # the players have said that the house has all that it needs
    letters: int = field(default=0, compare=False)  # of the words that carry it


@dataclass(frozen=True)
class Request:
    """A question, a command, a correction, or yes or no."""

    command: str  # a key of grammars/en/commands.toml
    player: str | None = None
    places: tuple[Place, ...] = ()
    card: str | None = None
    number: int | None = None
    cards: tuple[str, ...] = ()  # to discard, as they were named
    word: str = ""  # a player's own
    meant: str = ""  # by that word
    call: Call | None = None  # that is asked about; for an answer, the part that it gives
    keeps: tuple[str, ...] = ()  # cards that are not discarded
    facts: tuple[Fact, ...] = ()  # that it states
    letters: int = field(default=0, compare=False)


class Link(Enum):
    """What stands between a clause and the one before."""

    NONE = auto()
    AND = auto()
    THEN = auto()


@dataclass(frozen=True)
class Reading:
    """One clause: a call, or a piece of one."""

    call: Call
    link: Link
    stands: bool  # enough of a play on its own; if not, it can only add to another
    takes: bool = False  # "I grab the lamp", which belongs to the play after it
    heads: bool = False  # "into the hallway", which on its own may be a Move
    twice: bool = False


@dataclass(frozen=True)
class Meaning:
    """All that one utterance holds. With no items, it was talk."""

    items: tuple[Call | Request, ...] = ()
    addition: Reading | None = None  # set if the first item is the earlier call with this added
    lead_in: str = ""  # last words that belong with whatever is said next
    takes: bool = False  # the lead-in takes up an object
    letters: int = 0  # of the words that carry the meaning
    denies: bool = False  # a play is there in so many words, but negated or wished for
    negates: bool = False  # and the negation stands just before it
    retells: bool = False  # it has a play's verb in the past tense
    is_plain: bool = True  # the grammar explains every word; if not, the tagger read it
    probability: float = 1.0  # by the tagger
    left_out: str = ""  # words that may have been a play, but were not understood
    new_names: tuple[str, ...] = ()  # of people and places that the house does not know
    prop: str = ""  # an imaginary one, in a flourish
    addressee: str | None = None  # who is spoken to by name, as in "Block it, Bob!"


YES, NO = Request("yes"), Request("no")


def stating(*facts: Fact) -> Request:
    return Request("statement", facts=facts)
