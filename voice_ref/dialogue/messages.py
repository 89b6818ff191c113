"""What the dialogue says: replies to an input, and notices that nobody asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from voice_ref.dialogue.interview.draft import Draft
from voice_ref.dialogue.prompts import Prompt
from voice_ref.game.state import State


class Verdict(StrEnum):
    APPLIED = auto()
    REFUSED = auto()
    ASKED = auto()
    ANSWERED = auto()
    IGNORED = auto()


@dataclass(frozen=True)
class Explanation:
    """Why the scorer decided as it did."""

    options: tuple[tuple[str, str, float], ...]  # words, effect and probability, the best first
    rule: str
    threshold: float | None = None


@dataclass(frozen=True)
class Reply:
    verdict: Verdict
    say: str
    state: State | None  # None outside a match
    heard: str = ""
    why: Explanation | None = field(default=None, compare=False)
    draft: Draft | None = field(default=None, compare=False)  # during set-up
    is_private: bool = False  # it is not spoken, and only the page that caused it shows it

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
    is_silent: bool = False  # it is only shown
    sound: str = ""  # an effect that is played in its place


Message = Reply | Notice


@dataclass(frozen=True)
class Outcome:
    """What came of one intent."""

    verdict: Verdict
    say: str = ""
    prompt: Prompt | None = None  # that it opens
    closes: bool = False  # the prompt that was open
    reason: str = ""  # for "why not?"


def asked(prompt: Prompt) -> Outcome:
    return Outcome(Verdict.ASKED, prompt.text, prompt)


def answered(text: str, *, closes: bool = False) -> Outcome:
    return Outcome(Verdict.ANSWERED, text, closes=closes)


def refused(reason: str) -> Outcome:
    return Outcome(Verdict.REFUSED, reason, reason=reason)


def is_ignored(message: Message) -> bool:
    return isinstance(message, Reply) and message.verdict is Verdict.IGNORED


def heeded(messages: Sequence[Message]) -> list[Reply]:
    return [m for m in messages if isinstance(m, Reply) and not is_ignored(m)]
