"""Telling a voice from music, barks and clatter, and a player from talk in the background.

A small recurrent network, fitted by training/detector.py, hears each frame. Its inputs are all
differences of level, so the microphone's gain does not matter.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_ref.audio.listening.level import WINDOW
from voice_ref.data import data_folder
from voice_ref.samples import RATE, Samples

BANDS = 64
DELAY = 2  # frames of later sound that it hears before it judges one
SLOW = 1 / 100  # of the way by which each band's mean follows a frame
FALL = 0.002  # bels for each frame, by which the remembered peak falls
FLOOR = 1e-7  # of a band's power, so that digital silence has a level

_MELS = np.log1p(np.fft.rfftfreq(WINDOW, 1 / RATE) / 700)
_CENTRES = np.linspace(_MELS[3], _MELS[-12], BANDS)
# For each frequency, its share in each band.
SHARES = np.array([np.interp(_MELS, _CENTRES, row) for row in np.eye(BANDS)], np.float32).T


def band_levels(power: np.ndarray) -> Samples:
    return np.asarray(np.log10(power[..., 2:] @ SHARES[2:] + FLOOR), np.float32)


class Features:
    """Of one stream's frames in turn, or of many streams at once."""

    def __init__(self) -> None:
        self._count = 0
        self._mean: np.ndarray | float = 0.0
        self._peak: Samples | float = -np.inf

    def step(self, bands: Samples) -> Samples:
        self._count += 1
        self._mean = self._mean + max(SLOW, 1 / self._count) * (bands - self._mean)
        level = np.log10((10**bands).sum(axis=-1, keepdims=True))
        self._peak = np.maximum(self._peak - FALL, level)
        parts = (0.5 * (bands - level) + 1.5, 0.7 * (bands - self._mean), level - self._peak + 1)
        return np.concatenate(parts, axis=-1)


@dataclass(frozen=True)
class Detection:
    """Of the frame that came `DELAY` frames ago."""

    voice: float  # the chance that anyone is speaking
    foreground: float  # that someone is, above other talk


class VoiceDetector:
    def __init__(self) -> None:
        self._features, self._weights = Features(), detector_weights()
        self._hidden = self._cell = np.zeros(len(self._weights["out"]), np.float32)

    def step(self, power: np.ndarray) -> Detection:
        """Take a frame's power spectrum."""
        weights = self._weights
        row = self._features.step(band_levels(power)) @ weights["in"] + weights["in_bias"]
        gates = np.concatenate((np.maximum(row, 0), self._hidden)) @ weights["gates"]
        gates = (gates + weights["gates_bias"]).reshape(4, -1)
        admit, keep, _, show = 0.5 + 0.5 * np.tanh(0.5 * gates)
        self._cell = keep * self._cell + admit * np.tanh(gates[2])
        self._hidden = show * np.tanh(self._cell)
        out = 0.5 + 0.5 * np.tanh(0.5 * (self._hidden @ weights["out"] + weights["out_bias"]))
        return Detection(float(out[0]), float(out[1]))


@cache
def detector_weights() -> dict[str, Samples]:
    with np.load(data_folder("models") / "detector.npz") as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}
