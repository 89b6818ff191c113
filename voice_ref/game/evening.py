"""Who takes part, and the series of matches that they play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from voice_ref.game.cards import HAND, Deck

Names = tuple[str, ...]
ENTRANTS = range(3, 17)  # of an evening whose players take turns to play
LONGEST_SERIES = 99
LIVES = range(1, 4)


class Level(StrEnum):
    """How well a bot plays."""

    EASY = auto()
    FULL = auto()


@dataclass(frozen=True)
class Entrant:
    name: str
    room: str | None = None  # the classic rules choose it themselves
    bot: Level | None = None
    dealt: bool = False  # a bot's cards always are
    deck: Deck = ()  # their own, under the classic rules
    team: int | None = None
    hand: int = HAND
    side: str = ""  # what they hold in the dispute
    lives: int = 1


class Series(StrEnum):
    BEST_OF = auto()
    TOURNAMENT = auto()
    WINNER_STAYS_ON = auto()


@dataclass(frozen=True)
class Bout:
    winners: Names
    losers: Names  # none in a walk-over
    left: Names = ()  # who went home while they were still in, which is no loss

    @property
    def players(self) -> Names:
        return self.winners + self.losers + self.left


@dataclass(frozen=True)
class Evening:
    series: Series
    entrants: tuple[Entrant, ...]
    queue: Names  # all who are still in, those of the next match first
    best_of: int = 0
    bouts: tuple[Bout, ...] = ()
    is_ended: bool = False  # by the players

    @property
    def rotates(self) -> bool:
        """Whether each match is between just two of them."""
        return self.series is not Series.BEST_OF

    @property
    def wins(self) -> dict[str, int]:
        """Nobody has beaten a player who went home, so a walk-over adds none."""
        won = Counter(name for bout in self.bouts if bout.losers for name in bout.winners)
        return {entrant.name: won[entrant.name] for entrant in self.entrants}

    @property
    def results(self) -> tuple[tuple[Names, Names], ...]:
        """The same at the end of one match as at the start of the next."""
        return tuple((bout.winners, bout.losers) for bout in self.bouts if bout.losers)

    @property
    def sides(self) -> list[Names]:
        """Each team, or each player who is in none."""
        teams = {e.name: e.name if e.team is None else e.team for e in self.entrants}
        return list(dict.fromkeys(tuple(n for n in teams if teams[n] == t) for t in teams.values()))

    @property
    def leaders(self) -> Names:
        """With their partners who are still here, however late those joined."""
        wins = self.wins
        best = [name for name in wins if wins[name] == max(wins.values()) > 0]
        partners = {name for side in self.sides if set(side) & set(best) for name in side}
        return tuple(name for name in wins if name in best or name in partners & set(self.queue))

    @property
    def is_over(self) -> bool:
        is_won = not self.rotates and 2 * max(self.wins.values()) > self.best_of
        return self.is_ended or is_won or self._is_one_side_left

    @property
    def _is_one_side_left(self) -> bool:
        return sum(not set(side).isdisjoint(self.queue) for side in self.sides) < 2

    @property
    def champions(self) -> Names:
        """Several, for a team or a tie. A knock-out that is broken off has none."""
        if self._is_one_side_left and self.series is not Series.WINNER_STAYS_ON:
            return tuple(name for name in self.wins if name in self.queue)
        return self.leaders if self.is_over and self.series is not Series.TOURNAMENT else ()

    @property
    def is_tie(self) -> bool:
        return not any(set(self.champions) <= set(side) for side in self.sides)

    @property
    def next(self) -> Names:
        """The players of the next match, in turn order."""
        return () if self.is_over else self.queue[:2] if self.rotates else self.queue

    def after(self, bout: Bout) -> "Evening":
        """A knock-out's winner queues behind those with byes, so that each round ends in turn."""
        waiting = tuple(name for name in self.queue if name not in bout.players)
        last = bout.losers + bout.left  # those who have left may yet come back
        if self.series is Series.TOURNAMENT:
            queue = waiting + bout.winners
        elif self.series is Series.WINNER_STAYS_ON:  # the challenger starts
            queue = waiting[:1] + bout.winners + waiting[1:] + last
        else:
            first = next((at for at, name in enumerate(self.queue) if name in bout.losers), 0)
            queue = self.queue[first:] + self.queue[:first]
        return replace(self, queue=queue, bouts=(*self.bouts, bout))

    def without(self, name: str) -> "Evening":
        """Once it is over, going home changes nothing."""
        queue = tuple(other for other in self.queue if other != name)
        return self if self.is_over else replace(self, queue=queue)

    def is_knocked_out(self, name: str) -> bool:
        return self.series is Series.TOURNAMENT and any(name in b.losers for b in self.bouts)

    def gave_a_walk_over(self, name: str) -> bool:
        return self.series is Series.TOURNAMENT and any(name in b.left for b in self.bouts)

    @property
    def has_an_open_bye(self) -> bool:
        """Whether a knock-out's draw has byes, and nobody has yet come to their second match."""
        played = Counter(name for bout in self.bouts for name in bout.players) + Counter(self.next)
        return len(self.entrants).bit_count() > 1 and max(played.values(), default=2) == 1

    def with_entrant(self, entrant: Entrant) -> "Evening":
        """Someone who has played before keeps their seat and their wins."""
        name, entrants, queue = entrant.name, self.entrants, self.queue
        # In a knock-out they come before those who are through to the next round.
        through = {
            n for bout in self.bouts for n in bout.winners if self.series is Series.TOURNAMENT
        }
        at = next((at for at in range(2, len(queue)) if queue[at] in through), len(queue))
        return replace(
            self,
            entrants=entrants if name in self.wins else (*entrants, entrant),
            queue=queue if name in queue else (*queue[:at], name, *queue[at:]),
        )

    def changed(self, name: str, /, **changes: Any) -> "Evening":
        entrants = tuple(replace(e, **changes) if e.name == name else e for e in self.entrants)
        return replace(self, entrants=entrants)

    def with_substitute(self, old: str, new: str) -> "Evening":
        """A series is between seats. Where players take turns, a win stays with whoever won it."""
        if not self.rotates:
            return self.renamed(old, new)
        seat = next(replace(e, name=new) for e in self.entrants if e.name == old)
        queue = tuple(new if name == old else name for name in self.queue)
        return replace(self, queue=queue).with_entrant(seat)

    def renamed(self, old: str, new: str) -> "Evening":
        def swap(names: Names) -> Names:
            return tuple(new if name == old else name for name in names)

        entrants = tuple(replace(e, name=new) if e.name == old else e for e in self.entrants)
        bouts = tuple(Bout(swap(b.winners), swap(b.losers), swap(b.left)) for b in self.bouts)
        return replace(self, entrants=entrants, queue=swap(self.queue), bouts=bouts)


def with_sides(entrants: Sequence[Entrant], sides: Sequence[str]) -> tuple[Entrant, ...]:
    """Two players or teams each take one of two sides, unless someone has chosen already."""
    parties = [e.name if e.team is None else e.team for e in entrants]
    order = list(dict.fromkeys(parties))
    if len(order) != len(sides) or any(entrant.side for entrant in entrants):
        return tuple(entrants)
    return tuple(
        replace(e, side=sides[order.index(p)]) for e, p in zip(entrants, parties, strict=True)
    )
