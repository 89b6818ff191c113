"""What a match needs of whatever shows it."""

from collections.abc import Callable
from typing import Protocol

from voice_ref.game.state import State
from voice_ref.referee.messages import Notice, Reply


class View(Protocol):
    def read_lines(self, deliver: Callable[[str | None], None]) -> None:
        """Start delivering typed lines, and then None at the end of input."""

    def ready(self, state: State | None) -> None: ...

    def reply(self, reply: Reply, *, typed: bool, at: float | None) -> None: ...

    def notice(self, notice: Notice) -> None: ...

    def level(self, decibels: float) -> None: ...

    def close(self) -> None: ...
