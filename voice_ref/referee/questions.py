"""The referee's open question, as a value, and the things that an answer can set going."""

from dataclasses import dataclass

from voice_ref.game.corrections import Correction
from voice_ref.game.plays import Play
from voice_ref.language.meaning import Call, Request


@dataclass(frozen=True)
class Confirmed:
    request: Request


@dataclass(frozen=True)
class Amendment:
    """This call in place of the play at a step of the match."""

    index: int
    call: Call


@dataclass(frozen=True)
class Handover:
    """Pass the turn to this player, and play the call as theirs."""

    player: str
    call: Call


@dataclass(frozen=True)
class Choice:
    label: str
    deeds: "tuple[Deed, ...]"

    @property
    def choices(self) -> "tuple[Choice, ...]":
        """The further choices that it opens, such as where to."""
        return self.deeds[0].choices if isinstance(self.deeds[0], Menu) else ()


@dataclass(frozen=True)
class Menu:
    choices: tuple[Choice, ...]
    at: int = 0  # how many have been read
    nested: bool = False


@dataclass(frozen=True)
class Question:
    prompt: str
    call: Call | None = None  # what a bare answer completes
    yes: "tuple[Deed, ...]" = ()  # what "yes" does
    rest: "tuple[Deed, ...]" = ()  # what came after it in the same breath
    amends: int | None = None  # the step that the completed call replaces
    menu: Menu | None = None  # that it reads from
    numbers: tuple[Choice, ...] = ()  # what "one", "two" and so on pick
    following: Menu | None = None  # what a scan goes on to


Deed = Call | Request | Play | Correction | Confirmed | Amendment | Handover | Question | Menu


@dataclass(frozen=True)
class Refused:
    why: str
    offer: Question | None = None
