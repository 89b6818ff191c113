"""What only the whole program shows: its start, its memory and its delay on real devices."""

import re
import tempfile
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

import soundfile

from benchmarks.fixtures import FIXTURES
from benchmarks.running import Running
from benchmarks.sound_server import PLAYERS, SoundServer
from simulation.driver import refereeing
from simulation.rooms import at_level
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House, Room
from voice_ref.game.standard import Standard
from voice_ref.samples import RATE
from voice_ref.utterance import Hypothesis, Utterance


@dataclass(frozen=True)
class Live:
    start: float
    gaps: list[float]
    megabytes: float


def live_match() -> Live:
    """The demo's match, spoken into a PulseAudio device whose microphone also hears the speaker."""
    script = tomllib.loads((FIXTURES / "demo/match.toml").read_text(encoding="utf-8"))
    seats = [word for player in script["players"] for word in ("--player", player)]
    with SoundServer() as room, tempfile.TemporaryDirectory() as home:
        began = time.monotonic()
        with Running(
            Path(home), "--house", "two-storey", *seats, "--no-sounds", env=room.env
        ) as referee:
            start, gaps = time.monotonic() - began, []
            room.wait_for_speech(0)
            for line in (line for line in script["lines"] if "wish" not in line["text"]):
                room.wait_for_quiet()
                since = room.now
                room.say(
                    at_level(
                        soundfile.read(FIXTURES / "demo" / line["file"], dtype="float32")[0], -22
                    )
                )
                referee.spoken_reply()
                first_word = room.wait_for_speech(since)
                gaps.append((first_word - room.audible(PLAYERS, since)[-1]) / RATE)
            return Live(start, gaps, _peak_megabytes(referee.process.pid))


def _peak_megabytes(pid: int) -> float:
    """Of a process and its children, which here is the speech engine."""
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return peak * 1024 / 1e6 + sum(_peak_megabytes(int(child)) for child in children.split())


def slowest_in_a_mansion() -> float:
    """Seconds to understand and rule on a play in 60 rooms, with four players and 16 hearings."""
    colours = ("red", "green", "blue", "white", "black", "yellow", "pink", "grey", "gold", "brown")
    kinds = ("bedroom", "parlour", "gallery", "library", "kitchen", "hall")
    names = [f"{colour} {kind}" for colour in colours for kind in kinds]
    rooms = tuple(
        Room(
            name,
            (names[i - 1], names[i - 7]),
            ("table", "lamp", "chair"),
            ("window",) * (i % 5 == 0),
        )
        for i, name in enumerate(names)
    )
    game = Standard(House("Mansion", rooms))
    seats = [(player, names[0]) for player in ("Alice", "Bob", "Carmen", "David")]
    times = []
    for play in (
        "i move to the {}",
        "i push bob into the {} and follow him",
        "power attack carmen with the table into the {}",
        "attack and move i stun david and move to the {}",
    ):
        referee = refereeing(MatchHistory(game, game.start(seats)))
        referee.read("whose turn", 0)
        hypotheses = tuple(
            Hypothesis(play.format(name), 2.0 * i) for i, name in enumerate(names[1:17])
        )
        voiced, began = 0.06 * len(hypotheses[0].text), time.perf_counter()
        referee.wait_after(heard := Utterance(hypotheses, 10, 12, voiced=voiced))
        (reply,) = referee.hear(heard)
        times.append(time.perf_counter() - began)
        assert reply.verdict == "applied", reply.say
    return max(times)
