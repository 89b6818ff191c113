"""How much of a burst's loud sound a hearing's words leave out.

A burst's length says little in noise, which draws it out. But a voice that is heard as silence
means that words are missing, or that a short play has been heard in a longer remark.
"""

from collections.abc import Iterable

import numpy as np

from voice_ref.hearing.level import BAND, TAPER, WINDOW
from voice_ref.sound import RATE, Samples

STEP = WINDOW / RATE
LOUD = 12.0  # decibels below the peak, at most
CLINK = 2  # steps that are passed over in finding the peak
RINGS_ON = 0.15  # seconds after a word

Span = tuple[float, float]  # seconds into the burst


class Loudness:
    def __init__(self, samples: Samples) -> None:
        steps = samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW)
        power = np.sum(np.abs(np.fft.rfft(steps * TAPER)[:, BAND]) ** 2, axis=1)
        peak = np.sort(power)[-CLINK - 1 :][:1]
        self._times = (np.flatnonzero(power > peak * 10 ** (-LOUD / 10)) + 0.5) * STEP

    def outside(self, words: Iterable[Span]) -> float:
        """Seconds of loud sound that is in none of these words."""
        times = self._times
        for start, end in words:
            times = times[(times < start - STEP) | (times > end + RINGS_ON)]
        return len(times) * STEP
