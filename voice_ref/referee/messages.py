"""What comes out of a conversation, and what the program needs of any conversation."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from voice_ref.game.state import State
from voice_ref.heard import Heard
from voice_ref.language.expected import Expected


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
    state: State | None  # None outside a match
    heard: str = ""

    @property
    def text(self) -> str:
        return self.say

    @property
    def sound(self) -> str:
        """The name of the chime that goes before it, if there is one of that name."""
        won = self.verdict is Verdict.APPLIED and self.state and self.state.winner
        return "win" if won else self.verdict


@dataclass(frozen=True)
class Notice:
    """Something said unprompted."""

    kind: str
    text: str
    state: State | None = None  # if the match has changed


Message = Reply | Notice


class Conversation(Protocol):
    """A match, a lesson or the set-up. It is told the time, and does no I/O."""

    @property
    def finished(self) -> bool: ...

    def greet(self, now: float) -> list[Message]: ...

    def read(self, line: str, now: float) -> list[Message]:
        """A typed line, which always gets a reply. An empty one is the press of a switch."""

    def hear(self, heard: Heard) -> list[Message]: ...

    def patience(self, heard: Heard) -> float:
        """How many seconds of quiet should follow these words before they count as finished."""

    def tick(self, now: float) -> list[Message]:
        """Called several times a second, but only while nobody speaks, the referee included."""

    def expected(self) -> Expected:
        """What to listen for. It is asked often, and is the same object until that changes."""
