"""What goes into the referee, and what comes out."""

from dataclasses import dataclass
from enum import StrEnum, auto

from voice_ref.game.state import State


class Verdict(StrEnum):
    APPLIED = auto()
    REFUSED = auto()
    ASKED = auto()
    ANSWERED = auto()
    IGNORED = auto()


@dataclass(frozen=True)
class Reply:
    verdict: Verdict
    say: str
    state: State
    heard: str = ""


@dataclass(frozen=True)
class Notice:
    """Something said unprompted."""

    kind: str
    text: str


@dataclass(frozen=True)
class Settings:
    """How the referee speaks, each in steps from the usual."""

    volume: int = 0
    speed: int = 0
