"""An utterance: what passes from the audio stages to the dialogue."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

UNKNOWN = "[unk]"  # what the first listener makes of words outside its grammar
CLEAR, FAINT = 28.0, 19.0  # decibels from the noise to a voice's loudest tenth of a second


def faintness(snr: float) -> float:
    """From 0 for a clear voice to 1 for one that the noise hides in places."""
    return min(1.0, max(0.0, (CLEAR - snr) / (CLEAR - FAINT)))


@dataclass(frozen=True)
class Hypothesis:
    """One transcription of an utterance. A comma marks a pause."""

    text: str
    cost: float = 0.0  # how much worse it fits than the best one, in the recogniser's log units
    odd: int = 0  # how often a word follows one that it follows in no phrase of the grammar

    def then(self, other: "Hypothesis") -> "Hypothesis":
        """This one, a pause, and the other."""
        return Hypothesis(
            ", ".join(filter(None, (self.text, other.text))),
            self.cost + other.cost,
            self.odd + other.odd,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class LikelyNames:
    """Those that the dialogue expects to hear."""

    names: Sequence[str] = ()  # as the players wrote them; each must be made hearable
    first_names: Sequence[str] = ()  # usual ones, while players are asked for


@dataclass(frozen=True)
class Transcript:
    """The words of the second listener, which has no grammar."""

    text: str
    fit: float = 0.0  # the mean log probability of its tokens


@dataclass(frozen=True)
class Utterance:
    hypotheses: tuple[Hypothesis, ...]  # the best first
    start: float
    end: float
    snr: float = 40.0  # decibels from the noise to its loudest tenth of a second
    voiced: float = 0.0  # seconds of it that stood out from the noise
    carrier: str | None = None  # whose phone heard it clearly the loudest
    transcript: Transcript | None = None
    answers: tuple[Hypothesis, ...] = ()  # of a short one, heard again as an answer that is due
    is_above_talk: bool = False  # such as a television's
    is_talked_over: bool = False  # the referee's own voice may have hidden some of it

    @property
    def text(self) -> str:
        return self.hypotheses[0].text


class Finality(Enum):
    """What came of an utterance, and so whether another microphone's copy is of use."""

    OPEN = auto()
    REFUSED = auto()  # other words might not be
    SETTLED = auto()
