"""Short sounds that say what kind of reply is coming, before its words do."""

import numpy as np

from voice_ref.samples import Samples

# Each is notes of (hertz, seconds). They differ in shape, so no ear for pitch is needed.
TUNES = {
    "applied": ((880, 0.07),),
    "refused": ((233, 0.07), (175, 0.11)),
    "asked": ((587, 0.06), (784, 0.09)),
    "win": ((523, 0.11), (659, 0.11), (784, 0.11), (1047, 0.3)),
}
PEAK = 0.6  # of the voice's
FADE = 0.008  # seconds; a note that starts or stops dead clicks


def chime(name: str, rate: int) -> Samples:
    notes = []
    for pitch, seconds in TUNES[name]:
        time = np.arange(int(seconds * rate)) / rate
        # The overtones let a small speaker give the low notes.
        tone = sum(np.sin(2 * np.pi * pitch * n * time) / n for n in (1, 2, 3))
        notes.append(tone * np.minimum(1, np.minimum(time, seconds - time) / FADE))
    tune = np.concatenate(notes)
    return np.asarray(tune * PEAK / np.abs(tune).max(), np.float32)
