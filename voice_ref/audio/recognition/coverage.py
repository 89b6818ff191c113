"""How much of a burst's sound a hypothesis's words leave out.

A burst's length says little in noise, which draws it out. But a voice that is heard as silence
means that words are missing, or that a short play has been heard in a longer remark.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voice_ref.audio.listening.level import BAND, TAPER, WINDOW
from voice_ref.audio.samples import RATE, Samples
from voice_ref.utterance import Hypothesis

STEP = WINDOW / RATE
LOUD = 12.0  # decibels below the peak, at most
CLINK = 2  # steps that are passed over in finding the peak
RINGS_ON = 0.15  # seconds after a word

# Weak words are told from kitchen noise best by the lowest part of the voice.
VOICE = slice(125 * WINDOW // RATE, 1000 * WINDOW // RATE)
USUAL = 60  # the percentile that is the level of the words
WEAKEST = 15.0  # decibels below that level, a sound counts for nothing
FADES = 0.1  # seconds after a word, in which a sound may be its own
TAIL = 0.6  # seconds after the last word

Span = tuple[float, float]  # seconds into the burst


class Coverage:
    def __init__(self, samples: Samples) -> None:
        steps = samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW)
        spectra = np.abs(np.fft.rfft(steps * TAPER)) ** 2
        power = spectra[:, BAND].sum(axis=1)
        peak = np.sort(power)[-CLINK - 1 :][:1]
        self._times = (np.arange(len(steps)) + 0.5) * STEP
        self._loud = self._times[power > peak * 10 ** (-LOUD / 10)]
        self._voice = 10 * np.log10(spectra[:, VOICE].sum(axis=1) + 1e-12)

    def measured(self, hypothesis: Hypothesis, words: Sequence[Span]) -> Hypothesis:
        """The hypothesis, with the seconds of sound that its words leave out."""
        times, loud = self._times, self._loud
        spoken, fading = np.zeros((2, len(times)), bool)
        for start, end in words:
            loud = loud[(loud < start - STEP) | (loud > end + RINGS_ON)]
            spoken |= (times > start) & (times < end)
            fading |= (times >= end) & (times < end + FADES)
        hypothesis = replace(hypothesis, unfilled=len(loud) * STEP)
        if not spoken.any():
            return hypothesis
        below = np.percentile(self._voice[spoken], USUAL) - self._voice
        alike = np.clip(1 - below / WEAKEST, 0, 1) ** 2 * STEP * ~(spoken | fading)
        first, last = words[0][0], words[-1][1]
        return replace(
            hypothesis,
            skipped=float(alike[(times > first) & (times < last)].sum()),
            trailing=float(alike[(times > last) & (times < last + TAIL)].sum()),
        )
