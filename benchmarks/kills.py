"""Typed matches, killed with SIGKILL at random moments and then resumed.

Every state that was announced must be in the journal, in order, and the resumed referee must begin
from the journal's end. A kill spares the system's buffers, so this is no test of a power cut.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.limits import marked
from benchmarks.running import COMMAND
from voice_ref.events import state_json
from voice_ref.language.wording import name_play
from voice_ref.storage.journal import journals, read_journal

STANDARD = ["--house", "two-storey", "--player", "Alice:office"]
CLASSIC = ["--house", "line", "--rules", "classic", "--player", "Alice"]
KINDS = {
    "paper cards": [*STANDARD, "--player", "Bob:kitchen", "--player", "Carol:hallway"],
    "dealt cards": [*STANDARD, "--player", "Bob:kitchen", "--cards", "dealt"],
    "a bot": [*STANDARD, "--bot", "Robo:kitchen", "--cards", "dealt"],
    "classic": [*CLASSIC, "--player", "Bob"],
}
ODD_LINES = ("undo", "redo", "block", "no block", "end turn", "move", "where is everyone")
KILLS_A_MATCH = 5
MOST_LINES = 20  # typed before a kill
AT_LAUNCH = 0.1  # of kills are timed from the launch, and the rest from a line
AFTER_LINE, AFTER_LAUNCH = 0.008, 1.0  # seconds within which the kill comes


class Trial:
    """One match in a data folder of its own."""

    def __init__(self, home: Path, options: list[str], chance: random.Random) -> None:
        self._home, self._chance = home, chance
        self._options = [*options, "--seed", str(chance.getrandbits(30))]
        self._announced: list[Any] = []
        self._saved: list[Any] = []  # the state after each line of the journal
        self.counts: Counter[str] = Counter()

    def kill(self) -> None:
        known = len(self._saved)
        self._run(kill=True)
        self.counts["kills"] += 1
        if len(self._saved) > known and self._saved[-1:] != self._announced[-1:]:
            self.counts["saved but not yet announced"] += 1

    def finish(self) -> None:
        if not self.over:
            self._run(kill=False)
        self.counts["changes announced"] = len(self._announced)

    @property
    def over(self) -> bool:
        return bool(self._saved and self._saved[-1]["winner"])

    def _run(self, *, kill: bool) -> None:
        chance, known = self._chance, len(self._saved)
        options = ["--resume"] if known else self._options
        early = kill and chance.random() < AT_LAUNCH
        with subprocess.Popen(
            [*COMMAND, "play", "--json", "--text", "--mute", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=os.environ | {"VOICE_REF_HOME": str(self._home)},
        ) as process:
            assert process.stdin and process.stdout
            delay = chance.uniform(0, AFTER_LAUNCH if early else AFTER_LINE)
            lines = chance.randint(1, MOST_LINES) if kill else 1
            timer, first = threading.Timer(delay, process.kill), None
            if early:
                timer.start()
            for line in process.stdout:
                event = json.loads(line) if line.endswith(b"\n") else {}
                if (state := event.get("state")) and [state] != self._announced[-1:]:
                    self._announced.append(state)
                if event.get("event") == "ready":
                    first, lines = first or state, lines - 1
                    with suppress(BrokenPipeError):
                        process.stdin.write(f"{self._next_line()}\n".encode())
                    if not (lines or early):
                        timer.start()
        self._read_journal()
        saved = iter(self._saved)
        self.counts["lost"] += not (
            process.returncode < 0
            and all(state in saved for state in self._announced)
            and (first is None or first in self._saved[max(0, known - 1) :])
        )

    def _next_line(self) -> str:
        path = next(iter(journals(self._home / "matches")), None)
        saved = path and read_journal(path)
        if not saved or saved.match.finished:
            return "where is everyone"
        game, state = saved.match.game, saved.match.state
        plays = game.legal_plays(state)
        if self._chance.random() < 0.25 or not plays:
            return self._chance.choice(ODD_LINES)
        return name_play(self._chance.choice(plays), game.house)

    def _read_journal(self) -> None:
        part = self._home / "part.jsonl"
        for path in journals(self._home / "matches")[:1]:
            lines = path.read_bytes().splitlines(keepends=True)
            for count in range(len(self._saved) + 1, len(lines) + 1):
                part.write_bytes(b"".join(lines[:count]))
                if lines[count - 1].endswith(b"\n") and (saved := read_journal(part)):
                    self._saved.append(state_json(saved.match.state))


def run_kills(kills: int, seed: int = 0, each: int = KILLS_A_MATCH) -> dict[str, Counter[str]]:
    chance = random.Random(seed)
    totals: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    while (done := sum(counts["kills"] for counts in totals.values())) < kills:
        kind = min(totals, key=lambda kind: totals[kind]["kills"])
        with tempfile.TemporaryDirectory() as home:
            trial = Trial(Path(home), KINDS[kind], chance)
            while trial.counts["kills"] < min(each, kills - done) and not trial.over:
                trial.kill()
            trial.finish()
        totals[kind].update(trial.counts + Counter(matches=1))
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    totals = run_kills(arguments.kills, arguments.seed)
    columns = ("matches", "kills", "changes announced", "saved but not yet announced", "lost")
    print("| Kind |", " | ".join(column.capitalize() for column in columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for kind, counts in totals.items():
        row = " | ".join(str(counts[column]) for column in columns)
        print(f"| {kind.capitalize()} | {marked(row, is_met=not counts['lost'])} |")
    sys.exit(any(counts["lost"] for counts in totals.values()))


if __name__ == "__main__":
    main()
