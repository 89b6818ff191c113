"""Recordings of homes and people, from outside this repository.

A folder of them has subfolders by kind: talk, television, music, dishes, outbursts, rooms (impulse
responses), and answers with a folder for each word. One half is for fitting and one for testing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import soundfile

from voice_ref.audio.samples import RATE, Samples, resample


@cache
def read(path: Path) -> Samples:
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return resample(sound.mean(axis=1), rate, RATE)


@dataclass(frozen=True)
class Recordings:
    folders: Sequence[Path]
    for_fitting: bool

    def paths(self, kind: str) -> list[Path]:
        """Every second file of each folder."""
        listed = (sorted(folder.glob(f"{kind}/*.*")) for folder in self.folders)
        return [path for paths in listed for path in paths[self.for_fitting :: 2]]

    def sounds(self, kind: str) -> list[Samples]:
        """If there is only one file, half of that."""
        every = [path for folder in self.folders for path in folder.glob(f"{kind}/*.*")]
        if len(every) != 1:
            return [read(path) for path in self.paths(kind)]
        half = len(sound := read(every[0])) // 2
        return [sound[half:] if self.for_fitting else sound[:half]]
