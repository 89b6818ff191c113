"""Hearing a burst once more, if it was faint or above other talk, now that all of it is there.

Noise and reverberation fill the dips between syllables, and deepening them again gives the
recogniser other mistakes to make. Words that both hypotheses offer are far likelier to be right.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_ref.audio.listening.denoise import ROOT, gain_over
from voice_ref.audio.listening.level import BAND, WINDOW
from voice_ref.audio.listening.voice_detector import SHARES
from voice_ref.audio.samples import FRAME, Samples
from voice_ref.utterance import Hypothesis

OVERLAP = 4
HOP = WINDOW // OVERLAP
# In hops of 8 ms.
STEADY = 10  # over which the power is compared with the noise
SOUND, PHRASE = 4, 80  # a band is turned down where it is weaker for the first than the second
BAND_WIDTH = 15  # bins
DEEPENING = 0.4
RATIOS = (0.1, 4.0)
LEAST_SHARE, MASKING = 0.1, 1.3  # for turning down the bands that are not the speaker's
PEAK = -10.0  # dBFS

WEIGHT = 0.6  # of the second hypothesis, which is the better one
UNLISTED = 4.0  # the least cost of words that a list lacks
BEYOND = 1.0  # and how much worse they are than its last


def sharpened(sound: Samples, noise: np.ndarray, shares: list[Samples]) -> Samples:
    """`noise` is the power to take off at each frequency, and `shares` are the detector's."""
    edge = WINDOW - HOP
    # The recogniser reads every third frame, so a later start shows it other ones.
    padded = np.pad(sound, (edge + FRAME, WINDOW), "reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, WINDOW)[::HOP] * ROOT)
    power = np.abs(spectra) ** 2 + 1e-20
    bands = _smoothed(_smoothed(power, SOUND).T, BAND_WIDTH).T
    gain = gain_over(noise, _smoothed(power, STEADY))
    frames = np.clip(((np.arange(len(power)) + 1) * HOP) // FRAME - 1, 0, len(shares) - 1)
    gain *= (np.maximum(np.array(shares)[frames], LEAST_SHARE) @ SHARES.T) ** MASKING
    gain *= np.clip(bands / _smoothed(bands, PHRASE), *RATIOS) ** (DEEPENING / 2)
    peak = (power * gain**2)[:, BAND].sum(axis=1).max() * 2 / (WINDOW * np.sum(ROOT**2))
    gain *= 10 ** (PEAK / 20) / np.sqrt(peak)
    windows = np.fft.irfft(spectra * gain) * ROOT * 2 / OVERLAP
    hops = np.zeros((len(windows) + OVERLAP - 1, HOP), np.float32)
    for part in range(OVERLAP):
        hops[part : part + len(windows)] += windows[:, part * HOP : (part + 1) * HOP]
    return hops.ravel()[edge:-edge]


def pooled(first: Sequence[Hypothesis], second: Sequence[Hypothesis]) -> list[Hypothesis]:
    """One list, the best first, in which words cost what they do on average."""
    if not (first and second):
        return [*first, *second]
    mixed = []
    for hypothesis in {hypothesis.text: hypothesis for hypothesis in (*first, *second)}.values():
        one, other = _in(first, hypothesis), _in(second, hypothesis)
        cost = (1 - WEIGHT) * one.cost + WEIGHT * other.cost
        mixed.append(
            replace(
                hypothesis,
                cost=cost,
                unfilled=(one.unfilled + other.unfilled) / 2,
                skipped=(one.skipped + other.skipped) / 2,
                trailing=(one.trailing + other.trailing) / 2,
            )
        )
    mixed.sort(key=lambda hypothesis: hypothesis.cost)
    return [replace(hypothesis, cost=hypothesis.cost - mixed[0].cost) for hypothesis in mixed]


def _in(hypotheses: Sequence[Hypothesis], sought: Hypothesis) -> Hypothesis:
    listed = next((hypothesis for hypothesis in hypotheses if hypothesis.text == sought.text), None)
    return listed or replace(sought, cost=max(UNLISTED, hypotheses[-1].cost + BEYOND))


def _smoothed(rows: np.ndarray, count: int) -> np.ndarray:
    padded = np.pad(rows, ((count // 2, (count - 1) // 2), (0, 0)), "symmetric")
    return np.asarray(sliding_window_view(padded, count, axis=0).mean(axis=-1))
