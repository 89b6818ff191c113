"""What passes from hearing to the referee."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hearing:
    """One way to hear an utterance. A comma marks a pause."""

    text: str
    cost: float = 0.0  # how much worse it fits than the best one, in the recogniser's log units


@dataclass(frozen=True)
class Heard:
    hearings: tuple[Hearing, ...]  # the best first
    start: float
    end: float
    clarity: float = 40.0  # decibels from the noise to its peak
    voiced: float = 0.0  # seconds of it that stood out from the noise

    @property
    def text(self) -> str:
        return self.hearings[0].text
