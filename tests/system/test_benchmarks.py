"""Each benchmark runs to its end on a small job. Its figures are not judged here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Each with a module's constants that make the job small, and its arguments.
SMALL = {
    "banter": ({"TIMED": 1}, "--every 100"),
    "bots": ({}, "--matches 2 --rules classic"),
    "decks": ({}, "--matches 1 --workers 1 --deck lively"),
    "fresh_wordings": ({}, "{wordings}"),
    "homes": ({}, "--television 0.05"),
    "interview": ({"MOST_BREATHS": 2}, "--every 10"),
    "kills": ({}, "--kills 1"),
    "phones": ({}, "--every 500 --only accuracy"),
    "scale": ({}, "--only line"),
    "soak": ({"ROUND": 100, "TALKING": 2}, "--hours 0.01"),
    "understanding": ({}, "--lines 2"),
    "words": ({"MOST": {"Paper": 2}}, "--evenings 1 --against HEAD"),
    "__main__": ({}, "--every 500 --workers 1 --accuracy-only"),
}


def python(code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *arguments],
        capture_output=True,
        text=True,
        cwd=ROOT,
        env=os.environ | {"ONE_VOICE": "flite:slt"},
    )


def test_no_benchmark_is_left_out():
    texts = {path.stem: path.read_text() for path in (ROOT / "benchmarks").glob("*.py")}
    assert {name for name, text in texts.items() if "def main()" in text} == SMALL.keys()


@pytest.mark.parametrize("name", SMALL)
def test_it_runs_to_its_end_and_fails_only_on_a_missed_limit(name, model, tmp_path):
    constants, arguments = SMALL[name]
    some = next((ROOT / "tests/wordings").glob("*.jsonl")).read_text().splitlines()[:3]
    (wordings := tmp_path / "wordings.jsonl").write_text("\n".join(some))
    code = f"import benchmarks.{name} as it; vars(it).update({constants}); it.main()"
    done = python(code, *arguments.format(wordings=wordings).split())
    assert "Traceback" not in done.stderr and done.stdout, done.stderr
    assert done.returncode == ("MISSED" in done.stdout), done.stdout


def test_the_measures_of_speed_can_be_taken(model):
    done = python(
        "from benchmarks import hearing, whole; hearing.CALLS_TIMED = 1; "
        "print(hearing.cpu_in_a_match('held-out'), hearing.cpu_in_constant_talk('held-out'), "
        "hearing.cpu_in_a_quiet_room('held-out', 1), whole.slowest_in_a_mansion())"
    )
    assert (done.returncode, done.stdout.count("baseline")) == (0, 3), done.stderr
