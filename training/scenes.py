"""Random homes to fit on: a room, a noise, and perhaps music, a television or an outburst."""

from functools import cached_property

import numpy as np
import soxr
from scipy import ndimage, signal

from benchmarks import rooms
from benchmarks.recordings import Recordings
from benchmarks.rooms import at_level
from training.sounds import packaged
from voice_ref.audio.samples import FRAME, RATE, Samples

NOISES = ("fan", "tap", "traffic", "dishwasher", "clatter", "frying", "rain", "washer", "vacuum")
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

    def __init__(self, recordings: Recordings, synthetic: list[Samples]) -> None:
        self._recordings, self._synthetic = recordings, synthetic
        self.rng = np.random.default_rng(0)

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def any_of(self, sounds: list[Samples]) -> Samples:
        return sounds[self.rng.integers(len(sounds))]

    @cached_property
    def _own(self) -> dict[str, list[Samples]]:
        kinds = ("talk", "television", "music", "dishes", "outbursts", "rooms", "answers/*")
        return {kind: self._recordings.sounds(kind) for kind in kinds}

    @cached_property
    def _talk(self) -> list[Samples]:
        return [one for k in ("talk", "television") for t in self._own[k] for one in phrases_in(t)]

    @cached_property
    def _noises(self) -> list[Samples]:
        return [rooms.noise(kind, 20 * RATE, np.random.default_rng(1), []) for kind in NOISES]

    def _varied(self, sound: Samples, least: float, most: float) -> Samples:
        return np.asarray(soxr.resample(sound, self.rng.uniform(least, most), 1, "QQ"))

    def _stretch(self, sound: Samples, count: int) -> Samples:
        places = (self.rng.integers(len(sound)) + np.arange(count)) % len(sound)
        return at_level(sound[places] + np.float32(1e-6), 0)

    def room(self, *, measured: float = 0.4) -> Samples:
        if self._own["rooms"] and self.chance(measured):
            return self._varied(self.any_of(self._own["rooms"]), 0.8, 1.25)
        direct = self.rng.uniform(-9, 14)
        brightest = np.interp(direct, (-9, -1, 10), (2000, 6000, 7500))
        distance = rooms.Distance(0, direct, brightest, 0)
        return rooms.response(distance, self.rng.uniform(0.2, 0.7), self.rng)

    def heard_in(self, room: Samples, dry: Samples) -> Samples:
        wet = signal.fftconvolve(dry, room[: RATE // 2 + RATE // 4])
        return (wet / np.sqrt(np.mean(wet[: len(dry)] ** 2) + 1e-12)).astype(np.float32)

    def phrase(self) -> Samples:
        kinds = (self._synthetic, self._talk, packaged("shouts"), packaged("words"))
        kinds += (self._own["answers/*"],)
        sounds = kinds[self.rng.choice(5, p=(0.42, 0.28, 0.15, 0.09, 0.06))] or self._synthetic
        dry = self._varied(self.any_of(sounds)[: 5 * RATE], 0.88, 1.25)
        return _trimmed(dry)

    def noise(self, count: int, *, recorded: float = 0.45) -> Samples:
        if self._own["dishes"] and self.chance(recorded):
            return self._stretch(self._varied(self.any_of(self._own["dishes"]), 0.8, 1.2), count)
        return self._stretch(self.any_of(self._noises), count)

    def music(self, count: int) -> Samples:
        tunes = self._own["music"] if self.chance(0.15) else []
        tune = self._stretch(self.any_of(tunes or packaged("music")), count * 5 // 4)
        return self.heard_in(self.room(), self._varied(tune, 0.8, 1.24)[:count])[:count]

    def talk(self, count: int) -> Samples:
        """Speech that hardly pauses."""
        if self._own["television"] and self.chance(0.3):
            dry = self._stretch(self.any_of(self._own["television"]), count * 5 // 4)
            return self._varied(dry, 0.85, 1.2)[:count]
        parts, longest = list[Samples](), self.rng.uniform(0.1, 0.9)
        while sum(map(len, parts)) < count + RATE:
            gap = np.zeros(int(self.rng.uniform(0, longest) * RATE), np.float32)
            parts += [at_level(self.phrase(), self.rng.normal(0, 1)), gap]
        return np.concatenate(parts)[self.rng.integers(RATE) :][:count]

    def outburst(self) -> Samples:
        own = self._own["outbursts"] if self.chance(0.3) else []
        sound = self.any_of(own or packaged("knocks" if self.chance(0.3) else "outbursts"))
        sound = _trimmed(self._varied(sound[: 6 * RATE], 0.75, 1.3))
        count = int(self.rng.uniform(0.4, 1.2) * RATE)
        start = self.rng.integers(max(1, len(sound) - count)) if self.chance(0.4) else 0
        return sound[start : start + count]


def _trimmed(sound: Samples) -> Samples:
    frames = np.flatnonzero(sounding(np.pad(sound, (0, 2 * FRAME))))
    return sound[max(frames[0] - 1, 0) * FRAME : (frames[-1] + 2) * FRAME] if len(frames) else sound


def add(mix: Samples, sound: Samples, at: int, decibels: float = 0.0) -> None:
    part = sound[max(-at, 0) : max(len(mix) - at, 0)]
    mix[max(at, 0) : max(at, 0) + len(part)] += part * 10 ** (decibels / 20)
