"""`voice-ref history`."""

import sys

from voice_ref.dialogue.match.score import PastMatch, rivalries, tally
from voice_ref.language.wording import listed, say
from voice_ref.storage.folders import matches
from voice_ref.storage.results import past_matches
from voice_ref.terminal.lines import printable

MOST_RIVALRIES = 8


def history() -> None:
    """List the finished matches, the newest first, and then the rivalries and the wins."""
    found = []
    for match in past_matches(matches()):
        if isinstance(match, PastMatch):
            found.append(match)
            print(printable(_line(match)))
        else:
            print(f"voice-ref: {printable(str(match))}", file=sys.stderr)
    for leader, won, rival, lost in rivalries(found)[:MOST_RIVALRIES]:
        print(printable(f"Rivalry: {leader} {won}, {rival} {lost}."))
    wins = ", ".join(f"{name} {count}" for name, count in tally(found))
    print(printable(f"Wins: {wins}.") if found else say("score", "none"))


def _line(match: PastMatch) -> str:
    result, winners = match.result, listed(match.winners)
    if not result.bout:
        what = "The evening was ended"
    elif result.bout.losers:
        what = f"{winners} beat {listed(match.losers)}"
    else:
        what = f"{winners} had a walk-over against {listed(result.bout.left)}"
    told = [f"{match.date}  {what} in {match.house}, {match.rules} rules.".strip()]
    if result.gave_up:
        told.append(f"Then {listed(result.gave_up)} went home, which was a walk-over.")
    if result.champions:
        title = "Tie" if result.is_tie else "Champions" if result.champions[1:] else "Champion"
        told.append(f"{title}: {listed(result.champions)}.")
    if settled := result.settlement:
        about = settled.dispute or settled.side
        has_both = settled.dispute and settled.side
        told.append(
            f"Settled: {about}. Verdict: {settled.side}." if has_both else f"Settled: {about}"
        )
    return " ".join(told)
