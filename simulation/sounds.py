"""Recorded voices, music and noises from Debian's packages, to fit on. None is kept here."""

import re
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from simulation.voices import CACHE
from voice_ref.samples import RATE, Samples, resample

# For each kind, packages and the paths in them. An outburst is as loud as a voice, but no speech.
_CRIES = "Laugh|Ooff|Ow|Jump|Hmm"
SOURCES = {
    "shouts": {"hedgewars-data": rf"voices/(?!Robot)\w+/(?!{_CRIES})"},
    "words": {"ktuberling-data": "sounds/(en|de|fr|da|gl|sl|nn|ru|ca)/"},
    "music": {
        "hedgewars-data": "Data/Music/",
        "hyperrogue-music": "/music/",
        "lincity-ng-data": "/music/",
        "scratch": "Music Loops/",
    },
    "outbursts": {
        "hedgewars-data": r"voices/\w+/Laugh",
        "scratch": "Sounds/(Animal|Human/(Baby|Cough|Laugh|Sneeze|Slurp))",
        "tuxpaint-stamps-default": "animals/(?!.*_desc)",
    },
    "knocks": {
        "scratch": "Sounds/(Effects|Electronic|Instruments|Percussion|Human/F)",
        "sonic-pi-samples": "samples/(?!ambi_choir|loop)",
        "tuxpaint-stamps-default": "household/(?!.*_desc)",
    },
}
LONGEST = 40  # seconds of each file


@cache
def packaged(kind: str) -> list[Samples]:
    path = CACHE / "debian" / f"{kind}.npz"
    if not path.is_file():
        files = (
            file
            for package, pattern in SOURCES[kind].items()
            for file in sorted(_unpacked(package).rglob("*"))
            if file.suffix in (".ogg", ".wav", ".mp3", ".flac") and re.search(pattern, str(file))
        )
        np.savez(path, *(sound for sound in map(_start_of, files) if sound.any()))
    return list(np.load(path).values())


def _unpacked(package: str) -> Path:
    folder = CACHE / "debian" / package
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder.parent, check=True)
        subprocess.run(["dpkg-deb", "-x", *folder.parent.glob(f"{package}_*"), folder], check=True)
    return folder


def _start_of(path: Path) -> Samples:
    try:
        with soundfile.SoundFile(path) as file:
            sound = file.read(LONGEST * file.samplerate, dtype="float32", always_2d=True)
            return resample(sound.mean(axis=1), file.samplerate, RATE)
    except soundfile.LibsndfileError:
        return np.zeros(0, np.float32)
