"""The one form that sound takes inside the program: mono, 32-bit floats from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 16000  # of all that is heard
FRAME = 320  # samples in the 20 ms by which hearing goes

Samples = NDArray[np.float32]


def silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def to_int16(samples: Samples) -> NDArray[np.int16]:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16)


def resample(samples: Samples, rate: float, wanted: float) -> Samples:
    import soxr

    return (
        samples if rate == wanted else np.asarray(soxr.resample(samples, rate, wanted), np.float32)
    )
