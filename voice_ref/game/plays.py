"""What a player can do, and why they sometimes cannot."""

from dataclasses import dataclass, fields
from enum import StrEnum, auto

from voice_ref.game.cards import Card
from voice_ref.game.house import Place

GUARDIAN = "<guardian>"  # a target; the brackets keep it apart from any player's name


class Action(StrEnum):
    MOVE = auto()
    STAND_UP = auto()
    PUSH = auto()
    STUN = auto()
    POWER_ATTACK = auto()
    POWER_STUN = auto()
    KNOCK_DOWN = auto()
    WEAPON_GRIP = auto()
    ATTACK = auto()
    THROW = auto()
    GUARDIAN = auto()
    BLOCK = auto()
    NO_BLOCK = auto()
    END_TURN = auto()
    DISCARD = auto()
    CONCEDE = auto()


POWER = frozenset({Action.POWER_ATTACK, Action.POWER_STUN})
STUNS = frozenset({Action.STUN, Action.POWER_STUN})
FORCING = frozenset({Action.PUSH, Action.POWER_ATTACK, Action.ATTACK, Action.THROW})
ATTACKS = FORCING | STUNS | {Action.KNOCK_DOWN}
DEFENCES = frozenset({Action.BLOCK, Action.NO_BLOCK})


class Combination(StrEnum):
    ATTACK_AND_MOVE = auto()
    MOVE_AND_ATTACK = auto()


@dataclass(frozen=True)
class Play:
    """One play. A part that is None was not named; `Game.choices` fills it in."""

    action: Action
    target: str | None = None  # for CONCEDE, who concedes
    place: Place | None = None  # where the mover or the target goes
    object: str | None = None
    via: str | None = None  # the room on the way, for a Power Attack
    combination: Combination | None = None
    move: str | None = None  # where a combination takes the attacker; None follows the target
    card: Card | None = None  # what is spent, where the referee holds the hand

    def fits(self, whole: "Play") -> bool:
        """Whether `whole` is this play with its unnamed parts filled in, the card apart."""
        return self.combination == whole.combination and all(
            getattr(self, part) in (None, getattr(whole, part)) for part in _PARTS
        )


_PARTS = [part.name for part in fields(Play) if part.name != "card"]


class Reason(StrEnum):
    """Why a play is illegal, from the most general reason to the most particular."""

    MATCH_OVER = auto()
    EVENING_OVER = auto()
    WAITING = auto()
    NOT_IN_RULEBOOK = auto()
    NO_COMBINATION = auto()
    NO_CARDS = auto()
    OWN_TARGET = auto()
    TEAM_MATE = auto()
    IS_OUT = auto()
    NO_GUARDIAN = auto()
    NO_SUCH_OBJECT = auto()
    WRONG_OBJECT = auto()
    NO_FITTING_OBJECT = auto()
    OUT_OF_REACH = auto()
    NOT_SAME_ROOM = auto()
    NOT_NEXT_DOOR = auto()
    IS_DOWN = auto()
    NOT_THERE = auto()
    ALREADY_THERE = auto()
    NOT_ADJACENT = auto()
    TOO_FAR = auto()
    WRONG_WAY = auto()
    MOVES_NOBODY = auto()
    GOES_BACK = auto()
    NO_WALKING_OUT = auto()
    THROWN_AT_EXIT = auto()
    GRACE = auto()
    NOT_STUNNED = auto()
    NOT_DOWN = auto()
    NOT_ON_LINE = auto()
    NO_PASSING = auto()
    GUARDED = auto()
    AT_THEIR_END = auto()
    HAS_GUARDIAN = auto()
    NOTHING_TO_BLOCK = auto()
    ALREADY_BLOCKED = auto()
    ONLY_MOVEMENT = auto()
    STUNNED = auto()
    NO_CARD_TO_BLOCK = auto()
    NOTHING_WAITS = auto()
    GRIPPED = auto()
    NOTHING_TO_GRIP = auto()
    NO_WEAPON = auto()
    TOO_MANY_CARDS = auto()
    HAND_SIZE = auto()
    LIVES = auto()
    NO_BYE = auto()
    DEALT = auto()
    PAPER = auto()
    NO_CARD_FOR_IT = auto()
    NOT_HELD = auto()
    TOO_FEW = auto()
    SECRET_HAND = auto()
    WRONG_CARD = auto()
    MATCH_IS_FULL = auto()
    NO_SERIES_NOW = auto()
    NO_EVENING = auto()
    LAST_PERSON = auto()
    HAS_GONE = auto()
    KNOCKED_OUT = auto()
    SETTLED = auto()


@dataclass(frozen=True)
class Refusal:
    """A reason, with whichever particulars it needs."""

    reason: Reason
    player: str | None = None
    room: str | None = None
    place: Place | None = None
    object: str | None = None
    card: Card | None = None


class SetupError(ValueError):
    """This house, or these players, cannot make a match."""


class IllegalPlayError(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason.value)
        self.refusal = refusal


class AmbiguousPlayError(ValueError):
    def __init__(self, choices: list[Play]) -> None:
        super().__init__(f"{len(choices)} legal plays fit")
        self.choices = choices
