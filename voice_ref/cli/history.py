"""`voice-ref history`."""

import sys

from voice_ref.dialogue.match.score import Result, tally
from voice_ref.language.wording import listed, say
from voice_ref.storage.folders import matches
from voice_ref.storage.results import results
from voice_ref.terminal.lines import printable


def history() -> None:
    """List the finished matches, the newest first, and each player's wins."""
    found = []
    for result in results(matches()):
        if not isinstance(result, Result):
            print(f"voice-ref: {printable(str(result))}", file=sys.stderr)
            continue
        found.append(result)
        beaten = listed(name for name in result.players if name != result.winner)
        line = (
            f"{result.date}  {result.winner} beat {beaten} in {result.house}, {result.rules} rules."
        )
        print(printable(f"{line} Settled: {result.dispute}" if result.dispute else line).strip())
    wins = ", ".join(f"{name} {count}" for name, count in tally(found))
    print(printable(f"Wins: {wins}.") if found else say("score", "none"))
