"""Hours of matches, talk and silence through one running referee, as fast as it can hear them.

Each round is five minutes: the demo's match, a minute of talk, and a quiet room. The noise and the
levels are new in every round. It reads /proc, so it needs Linux.
"""

import argparse
import statistics
import tempfile
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.running import Running
from simulation.rooms import at_level, noise
from voice_ref.data import data_folder
from voice_ref.samples import RATE, Samples, silence

FIXTURES = data_folder("audio_fixtures")
TALK = ("clips/chat", "clips/past", "clips/negation", "clips/question", "demo/06")
ROUND, TALKING, BEFORE, AFTER = 300, 60, 1.5, 1.5  # seconds


@dataclass
class Hour:
    matches: int = 0
    won: int = 0
    waits: list[float] = field(default_factory=list)  # from a play's last word to its ruling
    work: list[float] = field(default_factory=list)  # processor time for a play's whole file
    memory: float = 0.0  # resident megabytes
    files: int = 0
    threads: int = 0


@cache
def _clip(name: str) -> Samples:
    return soundfile.read(FIXTURES / name, dtype="float32")[0]


class Soak:
    def __init__(self, referee: Running, folder: Path, lines: list[dict[str, str]]) -> None:
        self._referee, self._file, self._lines = referee, folder / "sound.wav", lines
        self._process = Path(f"/proc/{referee.process.pid}")
        self._chance = np.random.default_rng(0)
        self._fed = 0.0

    def round(self, hour: Hour) -> None:
        end = self._fed + ROUND
        for line in self._lines:
            voice = self._voice(f"demo/{line['file']}")
            replies, work = self._feed(silence(int(BEFORE * RATE)), voice, after=AFTER)
            if ruled := [reply["at"] for reply in replies if reply["verdict"] == "applied"]:
                hour.waits.append(ruled[-1] - BEFORE - len(voice) / RATE)
                hour.work.append(work)
        hour.matches += 1
        hour.won += self._referee.state["winner"] == "Alice"
        talk: list[Samples] = []
        while sum(map(len, talk)) < TALKING * RATE:
            gap = silence(int(self._chance.uniform(0.1, 2) * RATE))
            talk += [gap, self._voice(f"{self._chance.choice(TALK)}.opus")]
        self._feed(*talk, after=AFTER)
        self._feed(after=end - self._fed)
        for _ in range(2):  # the second gives Alice the first turn again
            if self._referee.type("rematch")[-1]["verdict"] == "asked":
                self._referee.type("yes")
        status = dict(row.split(":", 1) for row in self._read("status").splitlines())
        hour.memory, hour.threads = int(status["VmRSS"].split()[0]) / 1024, int(status["Threads"])
        hour.files = len(list((self._process / "fd").iterdir()))

    def _voice(self, name: str) -> Samples:
        return at_level(_clip(name), self._chance.uniform(-28, -20))

    def _feed(self, *pieces: Samples, after: float) -> tuple[list[dict], float]:
        sound = np.concatenate([*pieces, silence(int(after * RATE))])
        hum = at_level(noise("fan", min(len(sound), 16 * RATE), self._chance, []), -55)
        soundfile.write(self._file, (sound + np.resize(hum, len(sound))).clip(-1, 1), RATE)
        self._fed += len(sound) / RATE
        before = self._worked()
        self._referee.send(f"@{self._file}")
        events = self._referee.until("ready", patience=600)
        return [event for event in events if event["event"] == "reply"], self._worked() - before

    def _worked(self) -> float:
        return int(self._read("schedstat").split()[0]) / 1e9

    def _read(self, name: str) -> str:
        return (self._process / name).read_text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=8)
    rounds = max(1, round(parser.parse_args().hours * 3600 / ROUND))
    script = tomllib.loads((FIXTURES / "demo/match.toml").read_text(encoding="utf-8"))
    seats = [word for player in script["players"] for word in ("--player", player)]
    options = ("--house", "two-storey", *seats, "--text", "--mute", "--recognizer", "vosk")
    print("| Hour | Matches followed | Memory | Open files | Threads | Wait | Processor time |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Running(Path(folder), *options) as referee:
        soak, hour = Soak(referee, Path(folder), script["lines"]), Hour()
        for done in range(1, rounds + 1):
            soak.round(hour)
            if done * ROUND % 3600 == 0 or done == rounds:
                print(
                    f"| {done * ROUND / 3600:.2g} | {hour.won} of {hour.matches} "
                    f"| {hour.memory:.1f} MB | {hour.files} | {hour.threads} "
                    f"| {statistics.median(hour.waits):.2f} s "
                    f"| {statistics.median(hour.work):.3f} s |",
                    flush=True,
                )
                hour = Hour()


if __name__ == "__main__":
    main()
