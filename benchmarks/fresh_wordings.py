"""Scores a file of wordings, typed: `python -m benchmarks.fresh_wordings FILE.jsonl`.

A line gives a situation, what is said, and the plain plays that it means; a remark means none.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from simulation.driver import refereeing
from voice_ref.app.lineup_options import lineup_from, presets_from
from voice_ref.dialogue.messages import Reply, Verdict
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.history import MatchHistory

HOUSES = {"standard": "two-storey", "classic": "line"}


def _after(case: dict[str, Any], lines: list[str]) -> tuple[object, list[Reply]]:
    given = presets_from(HOUSES[case["rules"]], case["rules"], case["players"], [])
    referee = refereeing(MatchHistory(*lineup_from(given, Preferences()).begin(0)))
    for line in case["setup"]:
        referee.read(line, 0)
    said = (message for line in lines for message in referee.read(line, 0))
    replies = [message for message in said if isinstance(message, Reply)]
    state = referee.match.state
    return (state.players, state.clock, state.waiting, state.broken), replies


def score(case: dict[str, Any]) -> tuple[str, list[Reply]]:
    """Right, missed or wrong for a play; silent, spoke or wrong for a remark."""
    wanted, plain = _after(case, case["plain"])
    if any(reply.verdict is not Verdict.APPLIED for reply in plain):
        return "mislabelled", plain
    got, replies = _after(case, [case["text"]])
    verdicts = {reply.verdict for reply in replies}
    if got != wanted:
        return "wrong" if Verdict.APPLIED in verdicts else "missed", replies
    if case["plain"]:
        return "right", replies
    return "silent" if verdicts == {Verdict.IGNORED} else "spoke", replies


def main() -> None:
    for path in sys.argv[1:]:
        counts: Counter[str] = Counter()
        for case in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
            result, replies = score(case)
            counts[result] += 1
            if result not in ("right", "silent"):
                print(f"  {result}: {case['text']!r} {case['plain']} -> {[r.say for r in replies]}")
        print(path, dict(counts))


if __name__ == "__main__":
    main()
