"""Time and memory for each input at its usual size, at ten times that, and past its limit."""

import argparse
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile
import tomli_w

from benchmarks.limits import marked
from simulation.driver import Driver
from voice_ref.api import Match
from voice_ref.app.lineup_options import presets_from
from voice_ref.app.session import Session
from voice_ref.app.startup import new_engine, open_match
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.cli.house_report import house_report
from voice_ref.data import data_folder
from voice_ref.errors import UserError
from voice_ref.printing.pages import deck_pdf
from voice_ref.samples import RATE
from voice_ref.storage.decks import read_deck
from voice_ref.storage.houses import read_house
from voice_ref.storage.journal import Journal, read_journal
from voice_ref.terminal.lines import Lines

SEATS = ["Alice:kitchen", "Bob:kitchen"]
MOST = 15  # times the cost, for ten times the job: the rest is room for noise
Job = Callable[[], object]


class Unseen(Lines):
    def _write(self, line: str) -> None:
        """Only the work is wanted."""


def house(folder: Path, rooms: int) -> Job:
    names = [f"room {number}" for number in range(rooms)]
    tables = {
        name: {
            "doors": [names[(at - 1) // 2]] if at else [],
            "objects": ["lamp"],
            "exits": ["door"],
        }
        for at, name in enumerate(names)
    }
    (path := folder / f"{rooms}.toml").write_text(tomli_w.dumps({"rooms": tables}))
    return lambda: (
        list(house_report(read_house(path))),
        Match(path, ["Al:room 0", "Bo:room 1"]),
    )


def deck(folder: Path, cards: int) -> Job:
    (path := folder / f"deck-{cards}.toml").write_text(f"[cards]\nTable = {cards}")
    return lambda: deck_pdf([read_deck(path, "standard")], "standard", "a4", False)


def journal(folder: Path, plays: int) -> Job:
    engine = Driver(new_engine(0))
    open_match(engine, presets_from("flat", None, SEATS, [], dealt=True), resume=False)
    for _ in range(plays):
        engine.read("end turn", 0)
    Journal(folder / str(plays)).write(engine.take_unsaved())
    return lambda: read_journal(folder / str(plays) / "000001.jsonl")


def line(_: Path, letters: int) -> Job:
    match, starts = Match("flat", SEATS), iter(range(99))
    text = "well the lamp and the hallway, " * letters
    return lambda: match.say(text[next(starts) :][:letters])  # a new line, so none is cached


def sound(folder: Path, seconds: int) -> Job:
    talk = soundfile.read(data_folder("audio_fixtures") / "clips/chat.opus", dtype="float32")[0]
    soundfile.write(
        path := folder / "talk.wav", np.resize([*talk, *[0] * RATE], seconds * RATE), RATE
    )
    engine = Driver(new_engine(0))
    open_match(engine, presets_from("flat", None, SEATS, []), resume=False)
    model = Path(os.environ["VOICE_REF_MODEL"])
    session = Session(engine, Unseen(), RecognizerChoice(model=model), None)
    return lambda: session.hear_file(path)


def cost(job: Job) -> tuple[float, float]:
    """The least processor milliseconds of three runs, and Python's peak kilobytes."""
    times = []
    for _ in range(3):
        began = time.process_time()
        with suppress(UserError):
            job()
        times.append(1000 * (time.process_time() - began))
    tracemalloc.start()
    with suppress(UserError):
        job()
    peak = tracemalloc.get_traced_memory()[1] / 1000
    tracemalloc.stop()
    return min(times), peak


JOBS = {
    "House, rooms": (house, 8, 2000),
    "Deck, cards": (deck, 48, 10**9),
    "Journal, plays": (journal, 100, None),
    "Typed line, letters": (line, 60, 10**6),
    "Sound file, seconds": (sound, 10, None),
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark scale", description=__doc__)
    parser.add_argument("--only", choices=[make.__name__ for make, _, _ in JOBS.values()])
    only = parser.parse_args().only
    print("| Input | Usual | ms | kB | Ten times: ms | kB | Refused at | ms |\n" + "|---" * 8 + "|")
    met = True
    with tempfile.TemporaryDirectory() as made:
        os.environ["VOICE_REF_HOME"] = made
        for name, (make, usual, beyond) in JOBS.items():
            if only not in (None, make.__name__):
                continue
            small, large = (cost(make(Path(made), size)) for size in (usual, 10 * usual))
            refusal = f"{beyond:,} | {cost(make(Path(made), beyond))[0]:.0f}" if beyond else " | "
            figures = " | ".join(f"{figure:.0f}" for figure in (*small, *large))
            is_met = all(more <= MOST * less for less, more in zip(small, large, strict=True))
            print(
                f"| {name} | {usual} | {marked(figures, is_met=is_met)} | {refusal} |", flush=True
            )
            met &= is_met
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
