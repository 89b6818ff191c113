"""Both contestants in a lived-in home: dishes, music, a television, outbursts, ham and stumbles."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import numpy as np
from scipy import signal

from benchmarks import hearing
from benchmarks.contestants import CONTESTANTS
from simulation import corpus, rooms
from simulation.recordings import Recordings
from simulation.rooms import at_level
from simulation.scenes import add
from voice_ref.samples import RATE, Samples, silence

SET, LEAD, TAIL, VOICE = "held-out", 3.0, 1.6, -28  # seconds, and dBFS
# What else is heard in each scene, and how many decibels below the voice.
SCENES = {
    "dishes": ("dishes", 20),
    "music": ("music", 10),
    "television": ("television", 12),
    "outbursts": ("outbursts", 0),
    "hammed up": ("dishes", 25),
    "stumbles": ("dishes", 25),
}
REWORDINGS = {
    "hammed up": ("Feel my wrath! {}", "{} How do you like that?", "Prepare yourself, villain. {}"),
    "stumbles": ("Um, {}", "Er, I, I, {}", "Right, uh, hang on. {}"),
}


class Home:
    def __init__(self, folder: Path | None) -> None:
        self._recordings = Recordings(folder)
        self._sounds = cache(self._recordings.sounds)

    def sound(self, kind: str, count: int, rng: np.random.Generator) -> Samples:
        """A recording of that kind if there is one, and otherwise a sound of our own."""
        if recorded := self._sounds(kind):
            one = recorded[rng.integers(len(recorded))]
            return (
                one
                if kind == "outbursts"
                else np.resize(np.roll(one, rng.integers(len(one))), count)
            )
        if kind == "television":
            remarks = [c.samples for c in hearing.clips(SET) if c.kind == "remark"]
            talk = (
                np.append(remarks[at], silence(RATE // 5)) for at in rng.permutation(len(remarks))
            )
            return np.resize(np.concatenate([at_level(one, 0) for one in talk]), count)
        if kind == "outbursts":  # two barks
            since = np.arange(int(0.7 * RATE)) / RATE % 0.35
            bark = signal.sawtooth(2 * np.pi * rng.uniform(350, 600) * since * (1 - since))
            return (bark + rng.standard_normal(len(since)) / 3) * np.exp(-since / 0.07)
        return rooms.noise("clatter" if kind == "dishes" else kind, count, rng, [])

    def in_a_room(self, dry: Samples, rng: np.random.Generator) -> Samples:
        measured = self._sounds("rooms")
        room = rooms.response(rooms.Distance(0, 3, 7000, 0), 0.4, rng)
        wet = signal.fftconvolve(dry, measured[rng.integers(len(measured))] if measured else room)
        return wet / np.sqrt(np.mean(wet[: len(dry)] ** 2))

    def stage(self, dry: Samples, scene: str, seed: int) -> Samples:
        rng, (kind, below), lead = np.random.default_rng(seed), SCENES[scene], int(LEAD * RATE)
        count = lead + len(dry) + int(TAIL * RATE)
        mix = at_level(self.sound("dishes", count, rng), -below if kind == "dishes" else -30)
        add(mix, self.in_a_room(dry, rng), lead)
        if kind != "dishes":
            other, gap, at = self.sound(kind, count, rng), int(rng.uniform(0.05, 0.3) * RATE), 0
            if kind == "outbursts":
                at = lead + len(dry) + gap if rng.random() < 0.5 else lead - gap - len(other)
            add(mix, self.in_a_room(other, rng), at, -below)
        return np.clip(mix * 10 ** (VOICE / 20), -1, 1).astype(np.float32)


_home = cache(Home)


def clip_for(scene: str, index: int) -> corpus.Clip:
    clip = hearing.clips(SET)[index]
    if ways := REWORDINGS.get(scene):
        return replace(clip, text=ways[index % len(ways)].format(clip.text))
    return clip


def try_clip(folder: Path | None, scene: str, index: int) -> list[hearing.Trial]:
    clip = clip_for(scene, index)
    return hearing.tried(
        SET, clip, _home(folder).stage(clip.samples, scene, index), LEAD, scene, ""
    )


def television_alone(folder: Path | None, minutes: float) -> None:
    rng, home, count = np.random.default_rng(0), _home(folder), int(minutes * 60 * RATE)
    sound = at_level(home.in_a_room(home.sound("television", count, rng), rng), VOICE - 12)
    sound += at_level(rooms.noise("fan", len(sound), rng, []), VOICE - 30)
    for name, contestant in CONTESTANTS.items():
        match, listener = hearing.clips(SET)[0].match(corpus.settings(SET)["house"]), contestant()
        steps, run = len(match.steps), listener.listen(match, sound)
        print(
            f"{minutes:g} minutes of television, {name}: {len(match.steps) - steps} changes, "
            f"{run.cpu / minutes / 60:.3f} CPU seconds a second, "
            f"memory {' and '.join(f'{size:.0f}' for size in run.megabytes)} MB at each quarter"
        )


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark homes", description=__doc__)
    parser.add_argument("--recordings", type=Path, help="see simulation/recordings.py")
    parser.add_argument("--every", type=int, default=1, help="take every Nth clip")
    parser.add_argument("--television", type=float, metavar="MINUTES", help="just that, alone")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if options.television:
        return television_alone(options.recordings, options.television)
    indices = range(0, len(hearing.clips(SET)), options.every)
    hearing.prepare(SET, indices)
    jobs = zip(*product([options.recordings], SCENES, indices), strict=True)
    with ProcessPoolExecutor(options.workers, mp_context=get_context("spawn")) as pool:
        trials = [trial for pair in pool.map(try_clip, *jobs, chunksize=12) for trial in pair]
    print("| Scene | Who | Plays right | Plays wrong | Unwanted changes | Decided in (s) |")
    print("|---|---|---|---|---|---|")
    for scene, who in product(SCENES, CONTESTANTS):
        mine = [t for t in trials if (t.distance, t.contestant) == (scene, who)]
        plays, others = (
            Counter(t.outcome for t in mine if (t.kind == "play") == is_play)
            for is_play in (True, False)
        )
        delay = median([t.delay for t in mine if t.delay is not None] or [float("nan")])
        print(
            f"| {scene} | {who} | {plays['right'] / plays.total():.0%} | {plays['wrong']} of "
            f"{plays.total()} | {others['wrong']} of {others.total()} | {delay:.2f} |"
        )
    return None


if __name__ == "__main__":
    main()
