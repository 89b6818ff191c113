"""Making a device's blocks into the one form that hearing takes."""

from typing import Any

import numpy as np
import soxr

from voice_ref.audio.devices.microphone import Block
from voice_ref.samples import RATE, Samples

MEMORY = 50  # blocks, over which the offset and the channels' phase are judged
LEAST_OFFSET = 0.002  # of full scale; a voice's own mean reaches this much
OPPOSED = -0.5  # a correlation


class Resampler:
    """For mono sound."""

    def __init__(self) -> None:
        self._rate = RATE
        self._stream: Any = None

    def resample(self, mono: Samples, rate: int) -> Samples:
        if rate == RATE:
            return mono
        if rate != self._rate:
            # Higher qualities hold sound back for longer.
            self._rate, self._stream = rate, soxr.ResampleStream(rate, RATE, 1, quality="MQ")
        return np.asarray(self._stream.resample_chunk(mono), np.float32)

    def close(self) -> None:
        """soxr prints a warning for each resampler that is alive when the program ends."""
        self._rate, self._stream = RATE, None


class Converter(Resampler):
    """For a microphone, which may have a DC offset, or channels wired in opposite phase."""

    def __init__(self) -> None:
        super().__init__()
        self._blocks = 0
        self._offsets, self._covariance = np.zeros(0), np.zeros((0, 0))

    def convert(self, block: Block) -> Samples:
        samples = np.nan_to_num(block.samples).clip(-1, 1)
        if (channels := samples.shape[1]) != len(self._offsets):
            self._blocks = 0
            self._offsets, self._covariance = np.zeros(channels), np.zeros((channels, channels))
        self._blocks = min(self._blocks + 1, MEMORY)
        self._offsets += (samples.mean(axis=0) - self._offsets) / self._blocks
        if np.abs(self._offsets).max() > LEAST_OFFSET:
            samples = samples - self._offsets
        if channels > 1:
            samples = samples * self._polarities(samples)
        return self.resample(samples.mean(axis=1, dtype=np.float32), block.rate)

    def _polarities(self, samples: Samples) -> Samples:
        """For each channel, 1 or -1, so that none opposes the loudest. The first is always 1."""
        self._covariance += (samples.T @ samples - self._covariance) / MEMORY
        powers = self._covariance.diagonal()
        opposed = self._covariance[powers.argmax()] < OPPOSED * np.sqrt(powers * powers.max())
        return np.where(opposed == opposed[0], 1, -1).astype(np.float32)
