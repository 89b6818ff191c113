"""Who takes part, and the series of matches that they play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from voice_ref.game.cards import HAND, Deck

Names = tuple[str, ...]
ENTRANTS = range(3, 17)  # of an evening whose players take turns to play
LONGEST_SERIES = 99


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


class Series(StrEnum):
    BEST_OF = auto()
    TOURNAMENT = auto()
    WINNER_STAYS_ON = auto()


@dataclass(frozen=True)
class Bout:
    winners: Names
    losers: Names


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
        won = Counter(name for bout in self.bouts for name in bout.winners)
        return {entrant.name: won[entrant.name] for entrant in self.entrants}

    @property
    def leaders(self) -> Names:
        most = max(self.wins.values())
        return tuple(name for name, count in self.wins.items() if count == most and most)

    @property
    def is_over(self) -> bool:
        is_won = not self.rotates and 2 * max(self.wins.values()) > self.best_of
        return self.is_ended or is_won or self._is_one_side_left

    @property
    def _is_one_side_left(self) -> bool:
        here = (entrant for entrant in self.entrants if entrant.name in self.queue)
        return len({e.name if e.team is None else e.team for e in here}) < 2

    @property
    def champions(self) -> Names:
        """Several, for a team or a tie. A knock-out that is broken off has none."""
        if self._is_one_side_left and self.series is not Series.WINNER_STAYS_ON:
            return tuple(name for name in self.wins if name in self.queue)
        return self.leaders if self.is_over and self.series is not Series.TOURNAMENT else ()

    @property
    def next(self) -> Names:
        """The players of the next match, in turn order."""
        return () if self.is_over else self.queue[:2] if self.rotates else self.queue

    def after(self, bout: Bout, left: Names = ()) -> "Evening":
        """A knock-out's winner queues behind those with byes, so that each round ends in turn."""
        waiting = tuple(name for name in self.queue if name not in bout.winners + bout.losers)
        if self.series is Series.TOURNAMENT:
            queue = waiting + bout.winners
        elif self.series is Series.WINNER_STAYS_ON:  # the challenger starts
            queue = waiting[:1] + bout.winners + waiting[1:] + bout.losers
        else:
            first = next((at for at, name in enumerate(self.queue) if name in bout.losers), 0)
            queue = self.queue[first:] + self.queue[:first]
        # Nobody has beaten a player who went home.
        bouts = (*self.bouts, bout) if bout.losers else self.bouts
        return replace(self, queue=tuple(name for name in queue if name not in left), bouts=bouts)

    def with_entrant(self, entrant: Entrant) -> "Evening":
        return replace(self, entrants=(*self.entrants, entrant), queue=(*self.queue, entrant.name))

    def with_side(self, name: str, side: str) -> "Evening":
        entrants = tuple(replace(e, side=side) if e.name == name else e for e in self.entrants)
        return replace(self, entrants=entrants)

    def renamed(self, old: str, new: str) -> "Evening":
        def swap(names: Names) -> Names:
            return tuple(new if name == old else name for name in names)

        entrants = tuple(replace(e, name=new) if e.name == old else e for e in self.entrants)
        bouts = tuple(Bout(swap(bout.winners), swap(bout.losers)) for bout in self.bouts)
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
