"""What came of a match. The speech, the board and the history are all made from this."""

from collections.abc import Iterable
from dataclasses import dataclass

from voice_ref.game.evening import Bout, Names
from voice_ref.game.state import State


@dataclass(frozen=True)
class Settlement:
    winners: Names
    dispute: str
    side: str  # the winners', which is declared true
    losers: Names = ()  # all who were beaten, and are still here


@dataclass(frozen=True)
class Result:
    bout: Bout | None = None  # None while it goes on, or if it was broken off
    champions: Names = ()  # of an evening that ended with it
    settlement: Settlement | None = None
    is_tie: bool = False  # between those champions
    gave_up: Names = ()  # who ended the evening by going home after this match


def result_of(states: Iterable[State]) -> Result:
    """Of a match's states, in order. What is said after a verdict cannot change it."""
    over = [state for state in states if state.is_over]
    if not over:
        return Result()
    evening, decided = over[-1].evening_now, next(filter(is_decided, over), None)
    return Result(
        over[0].bout,
        evening.champions if evening else (),
        _settlement(decided) if decided else None,
        bool(evening and evening.is_tie),
        decided.gone[-1:] if decided and len(decided.gone) > len(over[0].gone) else (),
    )


def is_decided(state: State) -> bool:
    """In an evening, only its end decides the dispute."""
    evening = state.evening_now
    return evening.is_over if evening and state.is_over else state.is_over


def _settlement(state: State) -> Settlement | None:
    """A tie settles nothing."""
    evening = state.evening_now
    names = evening.champions if evening else tuple(player.name for player in state.winners)
    if not names or (evening and evening.is_tie):
        return None
    sides = {entrant.name: entrant.side for entrant in evening.entrants} if evening else {}
    side = (sides | {player.name: player.side for player in state.players})[names[0]]
    bouts = evening.bouts if evening else filter(None, [state.bout])
    beaten = dict.fromkeys(name for bout in bouts for name in bout.losers)
    losers = tuple(name for name in beaten if name not in (*names, *state.gone))
    return Settlement(names, state.dispute, side, losers) if state.dispute or side else None
