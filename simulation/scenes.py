"""Random homes to fit on: a room, a noise, and perhaps music, a television or an outburst."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import soxr
from scipy import ndimage, signal

from simulation import rooms
from simulation.recordings import Recordings, read
from simulation.rooms import at_level
from simulation.sounds import packaged
from voice_ref.samples import FRAME, RATE, Samples

T = TypeVar("T")
NOISES = (
    "kettle",
    "blender",
    "wind",
    "fan",
    "tap",
    "traffic",
    "dishwasher",
    "clatter",
    "frying",
    "rain",
    "washer",
    "vacuum",
)
AUDIBLE = 26.0  # decibels below a phrase's loudest frame


def sounding(dry: Samples) -> np.ndarray:
    """For each frame, whether it is within a word."""
    power = (dry[: len(dry) // FRAME * FRAME].reshape(-1, FRAME) ** 2).mean(axis=1)
    loud = np.pad(power > power.max() * 10 ** (-AUDIBLE / 10), 8)
    return ndimage.binary_closing(loud, np.ones(7))[8:-8]


def phrases_in(talk: Samples) -> list[Samples]:
    """A recording, cut at its pauses."""
    joined = ndimage.binary_dilation(sounding(talk), np.ones(7))
    spans = (span for (span,) in ndimage.find_objects(ndimage.label(joined)[0]))
    return [talk[s.start * FRAME : s.stop * FRAME] for s in spans if s.stop - s.start > 15]


class Scenes:
    """Each sound is made at 0 dBFS."""

    def __init__(self, recordings: Recordings, synthetic: list[Samples], seed: int = 0) -> None:
        self._recordings, self._synthetic = recordings, synthetic
        self.rng = np.random.default_rng(seed)

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def any_of(self, sounds: Sequence[T]) -> T:
        return sounds[self.rng.integers(len(sounds))]

    @cached_property
    def _own(self) -> dict[str, list[Samples]]:
        kinds = ("television", "music", "dishes", "outbursts", "rooms")
        return {kind: self._recordings.sounds(kind) for kind in kinds}

    @cached_property
    def _speech(self) -> list[Path]:
        return self._recordings.paths("speech")

    @cached_property
    def _noises(self) -> list[Samples]:
        rng = np.random.default_rng(1)
        return [rooms.noise(kind, 12 * RATE, rng, []) for kind in NOISES * 2]

    def varied(self, sound: Samples, least: float, most: float) -> Samples:
        """Faster and higher by so many times."""
        return np.asarray(soxr.resample(sound, self.rng.uniform(least, most), 1, "LQ"))

    def _stretch(self, sound: Samples, count: int) -> Samples:
        places = (self.rng.integers(len(sound)) + np.arange(count)) % len(sound)
        return at_level(sound[places] + np.float32(1e-6), 0)

    def room(self, *, measured: float = 0.4) -> Samples:
        if self._own["rooms"] and self.chance(measured):
            room = self.varied(self.any_of(self._own["rooms"]), 0.8, 1.25)
        elif self.chance(0.55):
            room = rooms.shoebox(int(self.rng.integers(rooms.SHOEBOXES)))
        else:
            distance = rooms.Distance(0, self.rng.uniform(-12, 14), 7500, 0)
            room = rooms.response(distance, self.rng.uniform(0.2, 0.8), self.rng)
        if self.chance(0.2):  # through a doorway
            wall = signal.butter(self.rng.integers(1, 3), self.rng.uniform(1200, 4000), fs=RATE)
            room = signal.lfilter(*wall, room).astype(np.float32)
        return room

    def heard_in(self, room: Samples, dry: Samples) -> Samples:
        wet = signal.fftconvolve(dry, room[: RATE // 2 + RATE // 4])
        return (wet / np.sqrt(np.mean(wet[: len(dry)] ** 2) + 1e-12)).astype(np.float32)

    def phrase(self) -> Samples:
        kind = self.rng.choice(["synthetic", "real", "shouts", "words"], p=(0.35, 0.45, 0.13, 0.07))
        sounds = packaged(kind) if kind in ("shouts", "words") else self._synthetic
        if kind == "real" and self._speech:
            sounds = phrases_in(read(self.any_of(self._speech))) or sounds
        return trimmed(self.varied(self.any_of(sounds)[: 5 * RATE], 0.88, 1.25))

    def noise(self, count: int, *, recorded: float = 0.45) -> Samples:
        """A steady one, and perhaps things that are knocked together and put down."""
        if self._own["dishes"] and self.chance(recorded):
            return self._stretch(self.varied(self.any_of(self._own["dishes"]), 0.8, 1.2), count)
        steady = self.varied(self._stretch(self.any_of(self._noises), 2 * count), 0.6, 1.8)[:count]
        if self.chance(0.55):
            return steady
        knocks = np.zeros(count, np.float32)
        for _ in range(self.rng.poisson(self.rng.uniform(0.5, 4) * count / RATE)):
            knock = trimmed(self.varied(self.any_of(packaged("knocks"))[:RATE], 0.7, 2.5))
            fading = np.exp(-np.arange(len(knock)) / RATE / self.rng.uniform(0.02, 0.25))
            add(
                knocks,
                at_level(knock + 1e-6, 0) * fading,
                self.rng.integers(count),
                self.rng.normal(10, 7),
            )
        return at_level(
            steady + signal.fftconvolve(knocks, at_level(self.room()[:6000], -38))[:count], 0
        )

    def music(self, count: int) -> Samples:
        tunes = self._own["music"] if self.chance(0.15) else []
        tune = self._stretch(self.any_of(tunes or packaged("music")), count * 5 // 4)
        return self.heard_in(self.room(), self.varied(tune, 0.8, 1.24)[:count])[:count]

    def talk(self, count: int) -> Samples:
        """Speech that hardly pauses."""
        if self._own["television"] and self.chance(0.3):
            dry = self._stretch(self.any_of(self._own["television"]), count * 5 // 4)
            return self.varied(dry, 0.85, 1.2)[:count]
        parts, longest = list[Samples](), self.rng.uniform(0.1, 0.9)
        while sum(map(len, parts)) < count + RATE:
            gap = np.zeros(int(self.rng.uniform(0, longest) * RATE), np.float32)
            parts += [at_level(self.phrase(), self.rng.normal(0, 1)), gap]
        return np.concatenate(parts)[self.rng.integers(RATE) :][:count]

    def outburst(self) -> Samples:
        own = self._own["outbursts"] if self.chance(0.3) else []
        sound = self.any_of(own or packaged("knocks" if self.chance(0.3) else "outbursts"))
        sound = trimmed(self.varied(sound[: 6 * RATE], 0.75, 1.3))
        count = int(self.rng.uniform(0.4, 1.2) * RATE)
        start = self.rng.integers(max(1, len(sound) - count)) if self.chance(0.4) else 0
        return sound[start : start + count]


def trimmed(sound: Samples) -> Samples:
    frames = np.flatnonzero(sounding(np.pad(sound, (0, 2 * FRAME))))
    return sound[max(frames[0] - 1, 0) * FRAME : (frames[-1] + 2) * FRAME] if len(frames) else sound


def add(mix: Samples, sound: Samples, at: int, decibels: float = 0.0) -> None:
    part = sound[max(-at, 0) : max(len(mix) - at, 0)]
    mix[max(at, 0) : max(at, 0) + len(part)] += part * 10 ** (decibels / 20)
