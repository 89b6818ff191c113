"""`voice-ref history`."""

import sys

from voice_ref.dialogue.match.score import Result, rivalries, tally
from voice_ref.language.wording import listed, say
from voice_ref.storage.folders import matches
from voice_ref.storage.results import results
from voice_ref.terminal.lines import printable

MOST_RIVALRIES = 8


def history() -> None:
    """List the finished matches, the newest first, and then the rivalries and the wins."""
    found = []
    for result in results(matches()):
        if not isinstance(result, Result):
            print(f"voice-ref: {printable(str(result))}", file=sys.stderr)
            continue
        found.append(result)
        who = f"{listed(result.winners)} beat {listed(result.losers)}"
        line = f"{result.date}  {who} in {result.house}, {result.rules} rules."
        verdict = f". Verdict: {result.side}." if result.side else ""
        print(
            printable(
                f"{line} Settled: {result.dispute}{verdict}" if result.dispute else line
            ).strip()
        )
    for leader, won, rival, lost in rivalries(found)[:MOST_RIVALRIES]:
        print(printable(f"Rivalry: {leader} {won}, {rival} {lost}."))
    wins = ", ".join(f"{name} {count}" for name, count in tally(found))
    print(printable(f"Wins: {wins}.") if found else say("score", "none"))
