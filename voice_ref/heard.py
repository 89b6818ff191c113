"""What passes from hearing to the referee."""

from dataclasses import dataclass

CLEAR, FAINT = 28.0, 19.0  # decibels from the noise to a voice's loudest tenth of a second


def faintness(clarity: float) -> float:
    """From 0 for a clear voice to 1 for one that the noise hides in places."""
    return min(1.0, max(0.0, (CLEAR - clarity) / (CLEAR - FAINT)))


@dataclass(frozen=True)
class Hearing:
    """One way to hear an utterance. A comma marks a pause."""

    text: str
    cost: float = 0.0  # how much worse it fits than the best one, in the recogniser's log units
    odd: int = 0  # how often a word follows one that it follows in no phrase of the grammar
    unfilled: float = 0.0  # seconds of loud sound that is in none of its words
    skipped: float = 0.0  # seconds of sound like its words, between them
    trailing: float = 0.0  # and just after the last

    def then(self, other: "Hearing") -> "Hearing":
        """This one, a pause, and the other."""
        return Hearing(
            ", ".join(filter(None, (self.text, other.text))),
            self.cost + other.cost,
            self.odd + other.odd,
            self.unfilled + other.unfilled,
            self.skipped + other.skipped,
            (other if other.text else self).trailing,
        )


@dataclass(frozen=True)
class Heard:
    hearings: tuple[Hearing, ...]  # the best first
    start: float
    end: float
    clarity: float = 40.0  # decibels from the noise to its loudest tenth of a second
    voiced: float = 0.0  # seconds of it that stood out from the noise
    carrier: str | None = None  # whose phone heard it clearly the loudest

    @property
    def text(self) -> str:
        return self.hearings[0].text
