"""What a player gives the referee: speech, a typed line, or the press of a button."""

from dataclasses import dataclass
from enum import Enum, auto

from voice_ref.dialogue.prompts import Choice, Intent
from voice_ref.utterance import Hypothesis, Utterance


class Source(Enum):
    MICROPHONE = auto()
    KEYBOARD = auto()  # an empty line is the press of an accessibility switch
    BUTTON = auto()


@dataclass(frozen=True)
class Input:
    source: Source
    utterance: Utterance  # a typed line is one hypothesis that takes no time
    intents: tuple[Intent, ...] = ()  # of a button
    barred: frozenset[str] = frozenset()  # players whom it may not act for: they have other seats

    @classmethod
    def spoken(cls, utterance: Utterance) -> "Input":
        return cls(Source.MICROPHONE, utterance)

    @classmethod
    def typed(cls, line: str, now: float, typist: str | None = None) -> "Input":
        return cls(Source.KEYBOARD, Utterance((Hypothesis(line),), now, now, carrier=typist))

    @classmethod
    def pressed(cls, choice: Choice, now: float) -> "Input":
        return cls(Source.BUTTON, Utterance((Hypothesis(""),), now, now), choice.intents)

    @property
    def is_spoken(self) -> bool:
        return self.source is Source.MICROPHONE
