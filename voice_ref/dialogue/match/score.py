"""Past results, and the answer to "what's the score?"."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

from voice_ref.game.evening import Names
from voice_ref.game.result import Result
from voice_ref.language.wording import listed, say, sentences

MOST_NAMED = 4


@dataclass(frozen=True)
class PastMatch:
    number: int  # of its journal
    date: str
    house: str
    rules: str
    result: Result

    @property
    def players(self) -> Names:
        return self.result.bout.players if self.result.bout else ()

    @property
    def winners(self) -> Names:
        return self.result.bout.winners if self.result.bout else ()

    @property
    def losers(self) -> Names:
        return self.result.bout.losers if self.result.bout else ()

    @property
    def dispute(self) -> str:
        """That it settled."""
        return self.result.settlement.dispute if self.result.settlement else ""


def tally(results: Sequence[PastMatch]) -> list[tuple[str, int]]:
    """Each player's wins, the most first, under the latest spelling of their name."""
    names = {name.casefold(): name for result in reversed(results) for name in result.players}
    wins = Counter(dict.fromkeys(names, 0))
    wins.update(name.casefold() for result in results if result.losers for name in result.winners)
    return [(names[name], count) for name, count in wins.most_common()]


def rivalries(results: Sequence[PastMatch]) -> list[tuple[str, int, str, int]]:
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


def run_of(results: Sequence[PastMatch], player: str) -> int:
    """Their latest wins in a row or, below zero, their latest defeats. The newest comes first."""
    name = player.casefold()
    outcomes = [
        1 if name in map(str.casefold, r.winners) else -1
        for r in results
        if r.losers and name in map(str.casefold, r.winners + r.losers)
    ]
    return sum(takewhile(lambda outcome: outcome == outcomes[0], outcomes))


def score(results: Sequence[PastMatch], players: Collection[str]) -> str:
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
