"""Phones as ears: accuracy beside the counter's microphone, keeping up, and the board's delay."""

import argparse
import os
import runpy
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import phones_live
from benchmarks.hearing import _visible
from benchmarks.limits import print_limits
from simulation import corpus, rooms
from simulation.driver import Driver
from voice_ref.app.session import Session
from voice_ref.audio.listeners import MICROPHONE, Stream
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Memory
from voice_ref.dialogue.messages import Reply, Verdict
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.history import MatchHistory
from voice_ref.samples import FRAME, RATE, Samples

CLOCK_ERROR = 0.1  # seconds, at most, by which a phone stamps its sound late
RIGHT = 0.97
BOARD = 0.2  # seconds
KEPT_UP = 1.0  # seconds from the last word to the ruling

Stage = Callable[[Samples, str, int], Samples]


def own_stage(name: str, voices: list[Samples], dry: Samples, place: str, seed: int) -> Samples:
    chosen, rng, distance = (
        corpus.settings(name),
        np.random.default_rng(seed),
        rooms.DISTANCES[place],
    )
    kind = chosen["noises"][seed % len(chosen["noises"])]
    background = rooms.noise(kind, len(dry) + int((rooms.LEAD + rooms.TAIL) * RATE), rng, voices)
    return rooms.stage(dry, distance, chosen["reverberation"], background, distance.snr, rng)


class _Unseen:
    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *_, **__: None


class Simulated(Session):
    """The real session, on a clock that the benchmark moves."""

    now = 0.0

    def __init__(self) -> None:
        engine = Driver(Engine(Preferences(), Memory))
        choice = RecognizerChoice(model=Path(os.environ["VOICE_REF_MODEL"]))
        super().__init__(engine, _Unseen(), choice, None)
        self.replies: list[Reply] = []
        self.watchers.append(
            lambda delivery: self.replies.extend(
                m
                for m in delivery.messages
                if isinstance(m, Reply) and m.verdict != Verdict.IGNORED
            )
        )

    def open(self, match: MatchHistory) -> None:
        """Clips with the same players and rules share a grammar, which is slow to make."""
        self.engine.modes.open_match(match)
        self.replies.clear()
        key = (match.game.name, len(match.start.players))
        if key != getattr(self, "_key", None):
            self._key, expected = key, self.engine.mode.expected()
            self.engine.expected = lambda: expected

    def play(self, counter: Samples, phone: Samples | None, rng: np.random.Generator) -> None:
        start = self.now + 60
        arrivals = [
            (end := start + (at + FRAME) / RATE, MICROPHONE, counter[at : at + FRAME], end)
            for at in range(0, len(counter) - FRAME, FRAME)
        ]
        arrived, error, piece = start, rng.uniform(0, CLOCK_ERROR), phones_live.PIECE
        for at in range(0, len(phone) - piece, piece) if phone is not None else ():
            end = start + (at + piece) / RATE + error
            arrived = max(arrived, end + rng.uniform(0, phones_live.JITTER))
            arrivals.append((arrived, "phone", phone[at : at + piece], end))
        for self.now, source, samples, end in sorted(arrivals, key=lambda arrival: arrival[0]):
            self.hear_stream(Stream(source), samples, end)
        self.now += 1
        self.listeners.merger.pass_on(self.now)
        for source in (MICROPHONE, "phone"):
            self.listeners.break_off(source, self.now)


def accuracy(name: str, stage: Stage, every: int, *, with_phone: bool) -> Counter[str]:
    clips = list(enumerate(corpus.clips(name)))[::every]
    count: Counter[str] = Counter()
    with Simulated() as session:
        for index, clip in sorted(clips, key=lambda pair: (pair[1].rules, len(pair[1].seats))):
            session.open(match := clip.match(corpus.settings(name)["house"]))
            before, steps = match.state, len(match.steps)
            # The two microphones hear the same shout, with noises of their own.
            phone = stage(clip.samples, "close", index + 1000) if with_phone else None
            session.play(
                stage(clip.samples, "next-room", index), phone, np.random.default_rng(index)
            )
            if clip.kind != "play":
                count.update(others=1, unwanted=match.state != before)
                continue
            right = _visible(match.state) == _visible(match.game.apply(before, clip.play))
            count.update(plays=1, right=right, wrong=not right and match.state != before)
            count.update(twice=len(match.steps) > steps + 1, answered=len(session.replies) > 1)
    return +count


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark phones", description=__doc__)
    parser.add_argument("--set", choices=corpus.NAMES, default="held-out")
    parser.add_argument("--every", type=int, default=1, help="take every Nth clip")
    parser.add_argument("--only", choices=["accuracy", "counter", "live", "board"])
    parser.add_argument(
        "--stage", type=Path, metavar="FILE", help="a module with stage(dry, place, seed)"
    )
    options = parser.parse_args()
    stage: Stage = partial(own_stage, options.set, [c.samples for c in corpus.clips(options.set)])
    if options.stage:
        stage = runpy.run_path(str(options.stage))["stage"]
    limits: dict[str, tuple[float, float]] = {}
    if options.only in (None, "accuracy", "counter"):
        with_phone = options.only != "counter"
        c = accuracy(options.set, stage, options.every, with_phone=with_phone)
        print(f"Plays right: {c['right']} of {c['plays']} ({c['right'] / c['plays']:.1%})")
        print(
            f"Plays wrong: {c['wrong']}; applied twice: {c['twice']}; two replies: {c['answered']}"
        )
        print(f"Unwanted changes, from illegal plays and remarks: {c['unwanted']} of {c['others']}")
        if with_phone:
            limits["Share of plays that were not right"] = 1 - c["right"] / c["plays"], 1 - RIGHT
            limits["Plays applied twice"] = c["twice"], 0
    if options.only in (None, "live"):
        live = phones_live.four_phones(stage)
        print(
            f"Four phones and the counter: {live.right} of {live.calls} calls ruled once, rightly"
        )
        print(
            f"Last word to ruling: median {median(live.gaps):.2f} s, longest {max(live.gaps):.2f} s"
        )
        print(f"Pieces of sound refused: {live.refused}; CPU seconds per second: {live.cpu:.2f}")
        limits["Live calls that were not ruled once and rightly"] = live.calls - live.right, 0
        limits["Pieces of sound refused"] = live.refused, 0
        limits["Last word to ruling, median (s)"] = median(live.gaps), KEPT_UP
    if options.only in (None, "board"):
        delays = phones_live.board_delays()
        print(f"A change to the board: median {median(delays):.3f} s, longest {max(delays):.3f} s")
        limits["A change to the board, longest (s)"] = max(delays), BOARD
    print_limits(limits)


if __name__ == "__main__":
    main()
