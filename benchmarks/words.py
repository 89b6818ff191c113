"""The referee's words over simulated evenings, beside those of the release for the same lines."""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.limits import print_limits
from benchmarks.running import COMMAND
from simulation.evenings import Evening
from voice_ref.dialogue.preferences import Preferences

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "64045d9"
MOST = {"Dealt": 0.5, "Paper": 0.7}  # of the release's words


def spoken(
    code: Path, home: Path, evening: Evening, lines: list[str]
) -> tuple[Counter[str], object]:
    """The words by kind of event, and the score in which the evening ended."""
    done = subprocess.run(
        [*COMMAND, "play", "--json", "--text", "--mute", *evening.options],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        text=True,
        check=True,
        cwd=code,
        env=os.environ | {"VOICE_REF_HOME": str(home)},
    )
    events, words = [json.loads(line) for line in done.stdout.splitlines()], Counter[str]()
    for event in (event for event in events if event["event"] != "sound"):
        words[event["event"]] += len((event.get("say") or event.get("text") or "").split())
    return words, events[-1]["state"]["evening"]["wins"]


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark words", description=__doc__)
    parser.add_argument("--evenings", type=int, default=6, help="of one family, for each way")
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT")
    options, rows = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as made:
        old = Path(made)
        archive = subprocess.check_output(["git", "archive", options.against], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
        for way, most in MOST.items():
            totals = {ROOT: Counter[str](), old: Counter[str]()}
            for seed in range(options.evenings):
                evening, scores = Evening(seed, way == "Dealt"), []
                lines = [line for line, _ in evening.played(Preferences()) if line]
                for number, (code, total) in enumerate(totals.items()):
                    words, score = spoken(code, old / f"{way}-{number}", evening, lines)
                    total += words
                    scores.append(score)
                assert scores[0] == scores[1], f"Evening {seed} went differently: {scores}"
            for name, total in zip(("now", options.against), totals.values(), strict=True):
                print(f"{way} cards, {name}: {total.total()} words, {dict(total.most_common())}")
            rows[f"{way} cards: share of the words"] = (
                totals[ROOT].total() / totals[old].total(),
                most,
            )
    print_limits(rows)


if __name__ == "__main__":
    main()
