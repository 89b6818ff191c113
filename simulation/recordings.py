"""Recordings of homes and people, from outside this repository.

A folder of them has any of these subfolders: speech, in which each file is at 16 kHz and has its
words beside it in a .txt; rooms, which are impulse responses; television, music, dishes and
outbursts; and answers, with a folder for each word. The listener, the scorer and the benchmarks
each need a folder of their own, with no speaker or room in common.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import soundfile

from voice_ref.samples import RATE, Samples, resample


@lru_cache(1024)
def read(path: Path) -> Samples:
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return resample(sound.mean(axis=1), rate, RATE)


@dataclass(frozen=True)
class Recordings:
    folder: Path | None = None

    def paths(self, kind: str) -> list[Path]:
        found = self.folder.glob(f"{kind}/*.*") if self.folder else ()
        return sorted(path for path in found if path.suffix != ".txt")

    def sounds(self, kind: str) -> list[Samples]:
        return [read(path) for path in self.paths(kind)]
