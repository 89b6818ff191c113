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
    winners: tuple[str, ...]
    dispute: str
    side: str = ""  # the winners', in that dispute
    number: int = 0  # of its journal

    @property
    def losers(self) -> tuple[str, ...]:
        return tuple(name for name in self.players if name not in self.winners)


def tally(results: Sequence[Result]) -> list[tuple[str, int]]:
    """Each player's wins, the most first, under the latest spelling of their name."""
    names = {name.casefold(): name for result in reversed(results) for name in result.players}
    wins = Counter(dict.fromkeys(names, 0))
    wins.update(name.casefold() for result in results for name in result.winners)
    return [(names[name], count) for name, count in wins.most_common()]


def rivalries(results: Sequence[Result]) -> list[tuple[str, int, str, int]]:
    """Each two who have met more than once, with how often each won, the leader first."""
    names = {name.casefold(): name for result in reversed(results) for name in result.players}
    beaten = Counter(
        (names[a.casefold()], names[b.casefold()])
        for r in results
        for a in r.winners
        for b in r.losers
    )
    pairs = ((a, count, b, beaten[b, a]) for (a, b), count in beaten.items())
    leading = [
        pair for pair in pairs if (pair[1], pair[2]) > (pair[3], pair[0]) and pair[1] + pair[3] > 1
    ]
    return sorted(leading, key=lambda pair: -pair[1] - pair[3])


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
        say("score", "last", player=listed(last.winners)),
        say("score", "about", dispute=last.dispute) if last.dispute else "",
    )
