"""Runs the referee and the baseline side by side, and prints the tables of docs/measurements.md."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks import hearing, whole
from benchmarks.contestants import CONTESTANTS
from benchmarks.hearing import Trial
from benchmarks.limits import marked
from simulation import corpus
from simulation.rooms import DISTANCES


def _count(trials: list[Trial], outcome: str, **where: object) -> tuple[int, int]:
    chosen = [t for t in trials if all(getattr(t, key) in value for key, value in where.items())]
    return sum(trial.outcome == outcome for trial in chosen), len(chosen)


def accuracy(name: str, every: int, workers: int | None) -> list[Trial]:
    indices = range(0, len(corpus.clips(name)), every)
    hearing.prepare(name, indices)
    jobs = list(zip(*product([name], indices, DISTANCES), strict=True))
    with ProcessPoolExecutor(workers, mp_context=get_context("spawn")) as pool:
        trials = [
            trial for pair in pool.map(hearing.try_clip, *jobs, chunksize=12) for trial in pair
        ]
    print("| Distance | Who | Plays right | Plays wrong | Unwanted changes | Remarks answered |")
    print("|---|---|---|---|---|---|")
    for distance, who in product(DISTANCES, CONTESTANTS):
        mine = [t for t in trials if (t.distance, t.contestant) == (distance, who)]
        right, plays = _count(mine, "right", kind=["play"])
        shares = (
            _count(mine, "wrong", kind=["play"]),
            _count(mine, "wrong", kind=["illegal", "remark"]),
            _count(mine, "spoke", kind=["remark"]),
        )
        cells = " | ".join(f"{part} of {total}" for part, total in shares)
        print(f"| {distance} | {who} | {right / plays:.0%} | {cells} |")
    return trials


def plot(trials: list[Trial], path: Path) -> None:
    from matplotlib.figure import Figure

    noises = list(dict.fromkeys(trial.noise for trial in trials))
    figure = Figure((3.2 * len(noises), 3.2), layout="constrained")
    for axes, noise in zip(figure.subplots(1, len(noises), sharey=True), noises, strict=True):
        for who, style in zip(CONTESTANTS, ("o-", "s--"), strict=True):
            where = {"kind": ["play"], "noise": [noise], "contestant": [who]}
            counts = [_count(trials, "right", distance=[d], **where) for d in DISTANCES]
            labels = [f"{name}\n{distance.snr} dB" for name, distance in DISTANCES.items()]
            axes.plot(labels, [100 * right / plays for right, plays in counts], style, label=who)
        axes.set(title=f"Noise: {noise}", ylim=(0, 103), xmargin=0.15)
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("Plays applied rightly (%)")
    figure.axes[0].legend(loc="lower left")
    figure.supxlabel("Distance, and the voice's level above the noise", fontsize="medium")
    figure.savefig(path, dpi=90)


def speed(name: str, trials: list[Trial]) -> bool:
    """Prints each measure beside its limit, and returns whether all are met."""
    close = [trial for trial in trials if trial.distance == "close" and trial.delay is not None]
    delay = {who: median(t.delay for t in close if t.contestant == who) for who in CONTESTANTS}
    busy, quiet = hearing.cpu_in_a_match(name), hearing.cpu_in_a_quiet_room(name)
    live = whole.live_match()

    def against(figures: dict[str, float], share: float, most: float = float("inf")):
        return figures["voice-ref"], figures["baseline"], min(most, share * figures["baseline"])

    rows = {
        "Last word to decision, median (s)": against(delay, 0.4, 0.35),
        "Last word to the referee's voice, median (s)": (median(live.gaps), None, 0.5),
        "Last word to the referee's voice, longest (s)": (max(live.gaps), None, 1),
        "CPU seconds per second of a match": against(busy, 0.35),
        "CPU seconds per second of constant talk": against(hearing.cpu_in_constant_talk(name), 0.7),
        "CPU seconds per second in a quiet room": against(quiet, 0.25),
        "Peak memory (MB)": (live.megabytes, None, 450),
        "Start to listening (s)": (live.start, None, 2),
        "Understanding a play in 60 rooms, slowest (ms)": (
            1000 * whole.slowest_in_a_mansion(),
            None,
            50,
        ),
    }
    print("\n| Measure | voice-ref | Baseline | Limit |\n|---|---|---|---|")
    for measure, (ours, theirs, limit) in rows.items():
        baseline = "" if theirs is None else f"{theirs:.3g}"
        most = marked(f"{limit:.3g}", is_met=ours <= limit)
        print(f"| {measure} | {ours:.3g} | {baseline} | {most} |")
    return all(ours <= limit for ours, _, limit in rows.values())


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("--set", choices=corpus.NAMES, default="held-out")
    parser.add_argument("--every", type=int, default=1, help="take every Nth clip")
    parser.add_argument("--workers", type=int, help="processes; by default, one for each core")
    parser.add_argument("--plot", type=Path, help="draw accuracy by distance and noise here")
    parser.add_argument("--accuracy-only", action="store_true")
    options = parser.parse_args()
    results = accuracy(options.set, options.every, options.workers)
    if options.plot:
        plot(results, options.plot)
    sys.exit(0 if options.accuracy_only or speed(options.set, results) else 1)


if __name__ == "__main__":
    main()
