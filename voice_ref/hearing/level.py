"""Telling a voice from the room by its level, frame by frame."""

from collections import deque

import numpy as np

from voice_ref.sound import FRAME, RATE, Samples, silence

# Vowels carry across a house in this band. Hum is below it, and clatter mostly above.
LOW, HIGH = 150, 2000  # Hz
WINDOW = 512
QUIETEST = -85.0  # dBFS; digital silence counts as this
MEMORY = 150  # frames from which the noise is judged
NOISE_SHARE = 0.25  # of those frames are taken to be below the noise level

_TAPER = np.hanning(WINDOW).astype(np.float32)
_BAND = slice(LOW * WINDOW // RATE + 1, HIGH * WINDOW // RATE)
_SCALE = 2 / (WINDOW * float(np.sum(_TAPER**2)))


class Level:
    def __init__(self) -> None:
        self.now = self.noise = QUIETEST  # dBFS
        self._window = silence(WINDOW)
        self._recent: deque[float] = deque(maxlen=MEMORY)

    def measure(self, frame: Samples) -> float:
        self._window = np.concatenate((self._window[FRAME:], frame))
        spectrum = np.fft.rfft(self._window * _TAPER)[_BAND]
        power = float(np.vdot(spectrum, spectrum).real) * _SCALE
        self.now = max(QUIETEST, 10 * float(np.log10(power + 1e-12)))
        self._recent.append(self.now)
        self.noise = sorted(self._recent)[int(len(self._recent) * NOISE_SHARE)]
        return self.now
