"""What set-up begins with, and what it hands on."""

from dataclasses import dataclass
from typing import Protocol

from voice_ref.game.cards import Deck
from voice_ref.game.house import House
from voice_ref.game.lineup import Entrant, Lineup
from voice_ref.language.meaning import Topic
from voice_ref.referee.messages import Conversation


@dataclass(frozen=True)
class Given:
    """What the command line has settled. The rest is asked for."""

    house: House | None = None
    rules: str | None = None
    entrants: tuple[Entrant, ...] = ()
    dealt: bool | None = None
    deck: Deck = ()
    # The command that led here from a match, and that match's lineup.
    opening: Topic | None = None
    current: Lineup | None = None


class SetUp(Conversation, Protocol):
    """It finishes with a lineup; with none, because the players quit; or by `cancelled`."""

    lineup: Lineup | None
    wants_lesson: bool
    cancelled: bool  # back to the match that it was opened from

    def take_unsaved(self) -> list[object]:
        """What must be on the disk before the replies are announced."""
