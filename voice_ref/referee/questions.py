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
class Question:
    prompt: str
    call: Call | None = None  # what a bare answer completes
    yes: "tuple[Deed, ...]" = ()  # what "yes" does
    rest: "tuple[Deed, ...]" = ()  # what came after it in the same breath
    amends: int | None = None  # the step that the completed call replaces


Deed = Call | Request | Play | Correction | Confirmed | Amendment | Handover | Question


@dataclass(frozen=True)
class Refused:
    why: str
    offer: Question | None = None
