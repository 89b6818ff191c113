"""The show's sound effects, computed from tones and noise."""

from collections.abc import Callable
from functools import cache

import numpy as np

from voice_ref.samples import Samples

PEAK = 0.8  # of the voice's
FADE = 0.005  # seconds; a sound that starts or stops dead clicks

Wave = np.ndarray


def _ring(time: Wave, pitch: float, decay: float, start: float = 0.0) -> Wave:
    since = np.maximum(time - start, 0)
    return np.asarray(np.sin(2 * np.pi * pitch * since) * np.exp(-since / decay))


def _noise(time: Wave, low: float, high: float) -> Wave:
    spectrum = np.fft.rfft(np.random.default_rng(0).standard_normal(len(time)))
    pitches = np.fft.rfftfreq(len(time), time[1]) + 1
    noise = np.fft.irfft(spectrum / (1 + (low / pitches) ** 4 + (pitches / high) ** 4), len(time))
    return np.asarray(noise / noise.std())


def _bell(time: Wave) -> Wave:
    """Two strokes. A bell's overtones are not whole multiples."""
    partials = ((1, 1), (2.76, 0.5), (5.4, 0.25))
    strokes = (a * _ring(time, 830 * n, 0.3 / n**0.5, at) for n, a in partials for at in (0, 0.22))
    return np.asarray(np.sum(list(strokes), axis=0))


def _thud(time: Wave) -> Wave:
    drop = np.sin(2 * np.pi * (70 * time + 9 * (1 - np.exp(-time / 0.04))))
    return np.asarray(
        (drop + 0.4 * _noise(time, 150, 900) * np.exp(-time / 0.03)) * np.exp(-time / 0.08)
    )


def _crash(time: Wave) -> Wave:
    chance = np.random.default_rng(1)
    pieces = (
        _ring(time, chance.uniform(1500, 5500), 0.04, at) for at in chance.uniform(0.05, 0.5, 14)
    )
    smash = 0.5 * _noise(time, 400, 5000) * np.exp(-time / 0.13)
    return np.asarray(_thud(time) + smash + 0.2 * np.sum(list(pieces), axis=0))


def _stars(time: Wave) -> Wave:
    notes = enumerate((2093, 2637, 3136, 2637, 2093, 2637, 3136))
    return np.asarray(np.sum([_ring(time, pitch, 0.07, 0.07 * at) for at, pitch in notes], axis=0))


def _crowd(time: Wave) -> Wave:
    claps = np.random.default_rng(2).random(len(time)) < 90 * time[1]
    applause = np.convolve(claps, np.exp(-time[time < 0.015] / 0.004))[: len(time)]
    roar = _noise(time, 350, 1300) * (1 + 0.15 * np.sin(2 * np.pi * 4.3 * time))
    return np.asarray(
        (roar + 2 * applause * _noise(time, 1000, 4000)) * np.sin(np.pi * (time / time[-1]) ** 0.6)
    )


# Each with its length in seconds.
EFFECTS: dict[str, tuple[Callable[[Wave], Wave], float]] = {
    "bell": (_bell, 0.8),
    "thud": (_thud, 0.3),
    "crash": (_crash, 0.65),
    "stars": (_stars, 0.65),
    "crowd": (_crowd, 1.5),
}


@cache
def effect(name: str, rate: int) -> Samples:
    make, seconds = EFFECTS[name]
    time = np.arange(int(seconds * rate)) / rate
    sound = make(time) * np.minimum(1, np.minimum(time, time[-1] - time) / FADE)
    return np.asarray(sound * PEAK / np.abs(sound).max(), np.float32)
