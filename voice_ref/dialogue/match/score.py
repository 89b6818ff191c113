"""Past results, and the answer to "what's the score?"."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from voice_ref.language.wording import listed, say, sentences

MOST_NAMED = 4


@dataclass(frozen=True)
class Result:
    date: str
    house: str
    rules: str
    players: tuple[str, ...]
    winner: str
    dispute: str
    number: int = 0  # of its journal


def tally(results: Sequence[Result]) -> list[tuple[str, int]]:
    """Each player's wins, the most first, under the latest spelling of their name."""
    names = {name.casefold(): name for result in reversed(results) for name in result.players}
    wins = Counter(dict.fromkeys(names, 0))
    wins.update(result.winner.casefold() for result in results)
    return [(names[name], count) for name, count in wins.most_common()]


def score(results: Sequence[Result], players: Collection[str]) -> str:
    """Between these players if they have met, and otherwise of all. The newest comes first."""
    here = {name.casefold() for name in players}
    results = [r for r in results if {name.casefold() for name in r.players} == here] or results
    if not results:
        return say("score", "none")
    wins = (say("score", "wins", player=p, count=n) for p, n in tally(results)[:MOST_NAMED])
    last = results[0]
    return sentences(
        say("score", "tally", wins=listed(wins)),
        say("score", "last", player=last.winner),
        say("score", "about", dispute=last.dispute) if last.dispute else "",
    )
