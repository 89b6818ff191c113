"""The level of each frame, and of the room's noise."""

import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from voice_ref.samples import FRAME, RATE, Samples, silence

# Vowels carry across a house in this band. Hum is below it, and clatter mostly above.
LOW, HIGH = 150, 2000  # Hz
HISS = 3500  # Hz; above this an "s" is heard, where the band has nothing of it
WINDOW = 512
QUIETEST = -85.0  # dBFS; digital silence counts as this
MEMORY = 150  # frames from which the noise is judged
OPENING = 10  # frames
LEAP = 15.0  # decibels
A_VOICE = -32.0  # dBFS
ROOM_SPREAD = 6.0  # decibels above the noise level that are still the room
NOISE_SHARE = 0.25  # of those frames are taken to be below the noise level

TAPER = np.hanning(WINDOW).astype(np.float32)
BAND = slice(LOW * WINDOW // RATE + 1, HIGH * WINDOW // RATE)
_HISS = slice(HISS * WINDOW // RATE, None)
_SCALE = 2 / (WINDOW * float(np.sum(TAPER**2)))


class Meter:
    """The level of each frame, in dBFS."""

    def __init__(self) -> None:
        self.now = QUIETEST
        self._window = silence(WINDOW)
        self._spectrum = np.fft.rfft(self._window)

    @property
    def hiss(self) -> float:
        return _decibels(self._spectrum[_HISS])

    def measure(self, frame: Samples) -> float:
        self._window = np.concatenate((self._window[FRAME:], frame))
        self._spectrum = np.fft.rfft(self._window * TAPER)
        self.now = _decibels(self._spectrum[BAND])
        return self.now


class NoiseTracker(Meter):
    """A meter that also follows the room's noise."""

    def __init__(self) -> None:
        super().__init__()
        self.noise = QUIETEST
        self.power = silence(WINDOW // 2 + 1)  # the spectrum of the latest frame
        self.room = silence(WINDOW // 2 + 1)  # the power spectrum of the noise
        self._quiet_frames = 0
        self._recent: deque[float] = deque(maxlen=MEMORY)

    def measure(self, frame: Samples) -> float:
        self._recent.append(super().measure(frame))
        # In a recording that is cut close to its first word, the voice must not pass for the room.
        first = self._recent[0]
        if len(self._recent) == 1 and first > A_VOICE:
            self._recent += [A_VOICE - LEAP] * (MEMORY // 3)
        elif len(self._recent) <= OPENING and self.now > max(first + LEAP, A_VOICE):
            self._recent += [first] * (MEMORY // 3)
        levels = sorted(self._recent)
        self.noise = levels[int(len(levels) * NOISE_SHARE)]
        self.power = np.abs(self._spectrum) ** 2
        if self.now < self.noise + ROOM_SPREAD:
            self._quiet_frames = min(self._quiet_frames + 1, MEMORY // 3)
            self.room += (self.power - self.room) / self._quiet_frames
        return self.now


def _decibels(spectrum: NDArray[np.complexfloating]) -> float:
    power = float(np.vdot(spectrum, spectrum).real) * _SCALE
    return max(QUIETEST, 10 * math.log10(power + 1e-12))
