"""What a match needs of whatever shows it."""

from collections.abc import Callable
from typing import Protocol

from voice_ref.dialogue.engine import Snapshot
from voice_ref.dialogue.inputs import Source
from voice_ref.dialogue.messages import Notice, Reply
from voice_ref.game.state import State


class View(Protocol):
    explains: bool = False  # it shows why each reply fell as it did

    def read_lines(self, deliver: Callable[[str | None], None]) -> None:
        """Start delivering typed lines, and then None at the end of input."""

    def ready(self, state: State | None) -> None: ...

    def reply(self, reply: Reply, came_by: Source, at: float | None) -> None: ...

    def explain(self, reply: Reply) -> None:
        """Called after each reply."""

    def notice(self, notice: Notice) -> None: ...

    def level(self, decibels: float) -> None: ...

    def close(self) -> None: ...

    def show(self, snapshot: Snapshot) -> None:
        """Called after each change."""
