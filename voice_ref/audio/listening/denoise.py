"""Turning down the frequencies at which a burst is no louder than the room."""

import numpy as np

from voice_ref.audio.listening.level import TAPER, WINDOW
from voice_ref.samples import Samples, silence

HOP = WINDOW // 2
MARGIN = 2.0  # times the room's power is taken off
LEAST = 0.12  # of the power is left; deeper holes sound like consonants
SMOOTHING = 0.5

ROOT = np.sin(np.pi * np.arange(WINDOW) / WINDOW)


class Denoiser:
    def __init__(self, room: Samples) -> None:
        """`room` is the noise's power spectrum, as `Level` measures it."""
        self._noise = self._power = MARGIN * room * np.sum(ROOT**2) / np.sum(TAPER**2)
        self._waiting, self._overlap = silence(HOP), np.zeros(HOP)

    def clean(self, samples: Samples, strength: float) -> Samples:
        """A clear voice is only harmed by this, so `strength` runs from 0 to 1."""
        sound = np.concatenate((self._waiting, samples))
        cleaned = [silence(0)]
        while len(sound) >= WINDOW:
            spectrum = np.fft.rfft(sound[:WINDOW] * ROOT)
            self._power = SMOOTHING * self._power + (1 - SMOOTHING) * np.abs(spectrum) ** 2
            gain = np.sqrt(np.maximum(1 - self._noise / (self._power + 1e-15), LEAST))
            window = np.fft.irfft(spectrum * gain**strength) * ROOT
            cleaned.append((self._overlap + window[:HOP]).astype(np.float32))
            self._overlap, sound = window[HOP:], sound[HOP:]
        self._waiting = sound
        return np.concatenate(cleaned)
