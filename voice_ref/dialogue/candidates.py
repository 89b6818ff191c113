"""What a mode makes of an utterance for the scorer: each way to hear it, and what that would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from voice_ref.dialogue.prompts import Intent
from voice_ref.game.plays import Play
from voice_ref.language.meaning import Meaning
from voice_ref.utterance import Hypothesis, Utterance


class Effect(StrEnum):
    NOTHING = auto()
    PLAY = auto()
    REFUSAL = auto()
    QUESTION = auto()
    REQUEST = auto()


@dataclass(frozen=True)
class Candidate:
    """A hypothesis, and what it would do here and now."""

    hypothesis: Hypothesis
    intents: tuple[Intent, ...] = ()
    effect: Effect = Effect.NOTHING
    meaning: Meaning = field(default_factory=Meaning)
    ruling: object = None  # on its first intent, if that is a call
    is_due: bool = False  # it answers the open prompt, or an attack
    upshot: object = None  # equal for candidates that would do the same, and None for talk
    unplayable: int = 0  # later calls that could not follow the first

    @property
    def text(self) -> str:
        return self.hypothesis.text

    @property
    def cost(self) -> float:
        return self.hypothesis.cost

    @property
    def play(self) -> Play | None:
        return self.ruling if isinstance(self.ruling, Play) else None

    def as_talk(self) -> "Candidate":
        return Candidate(self.hypothesis)


@dataclass(frozen=True)
class Hearing:
    heard: Utterance
    listed: Sequence[Candidate]  # of the first listener's hypotheses, the best first
    transcribed: Candidate | None = None  # of the second listener's transcript
    answers: Sequence[Candidate] = ()  # of its hypotheses among the answers that are due
    is_asking: bool = False
    in_set_up: bool = False
    yes_concedes: bool = False
    in_chat: bool = False  # people have been talking of other things

    def without_transcript(self) -> "Hearing":
        return replace(self, transcribed=None)
