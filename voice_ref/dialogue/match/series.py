"""From one match to the next, and back."""

from dataclasses import replace
from itertools import pairwise

from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.game.corrections import Correction, CorrectionKind, with_side
from voice_ref.game.history import Abandon, Change, MatchHistory, Step
from voice_ref.game.lineup import Lineup, following, with_own_hand
from voice_ref.game.rebuilding import in_house
from voice_ref.game.result import is_decided
from voice_ref.game.state import State


def begin_another(mode: MatchMode) -> MatchHistory:
    """An evening that is under way keeps its score. One that is over is played anew."""
    old, state = mode.match, mode.state
    lineup = following(old.game, old.start, state)
    entrants = tuple(replace(e, dealt=mode.dealt.get(e.name, e.dealt)) for e in lineup.entrants)
    evening = lineup.evening and replace(lineup.evening, entrants=entrants)
    lineup = replace(lineup, entrants=entrants, evening=evening, deck=old.deck)
    game, start = lineup.begin(mode.shared.chance.getrandbits(48))
    if not state.evening:  # the next player starts
        start = replace(start, clock=(old.start.clock + 1) % len(start.players))
    new = MatchHistory(game, start, old.deck)
    if not old.finished:
        old.enter(Abandon())
    previous = old if state.winner else old.previous
    before = previous and previous.state.evening_now
    if evening and before and before.results == evening.results:  # not so after a change of names
        new.previous = previous
    mode.take_up(new)
    return new


def change_cards_now(mode: MatchMode, name: str, *, dealt: bool) -> None:
    """Before the first play. Raises SetupError if the deck cannot give them a hand."""
    match, state = mode.match, mode.state
    if dealt:
        seed = mode.shared.chance.getrandbits(48)
        _restart(mode, with_own_hand(match.game, state, name, match.deck, seed))
    else:
        _restart(mode, state.with_player(name, pockets=None, cards_left=state.player(name).hand))


def take_set_up(mode: MatchMode, lineup: Lineup) -> None:
    """Go on in the house, and with the dispute, that set-up has left."""
    match, state = mode.match, mode.state
    inside = [] if state.is_over else [player.name for player in state.inside]
    rooms = {e.name: e.room for e in lineup.entrants if e.room and e.name in inside}
    house = lineup.house
    if match.game.on_a_line:
        rooms = {}
        house = (
            house
            if house.line or not _has_line(lineup, match)
            else replace(house, line=match.game.line)
        )
    after = in_house(match.game, state, house, rooms)
    if after.house == match.game.house:
        after = replace(after, house=state.house)
    if not is_decided(state):
        after = replace(after, dispute=lineup.dispute)
        for entrant in lineup.entrants:
            after = with_side(after, entrant.name, entrant.side)
    if after != state and not match.can_undo:
        _restart(mode, after)
    elif after != state:
        match.enter(Change((Step(Correction(CorrectionKind.SET_UP, state.turn.name), after),)))


def _has_line(lineup: Lineup, match: MatchHistory) -> bool:
    """Whether the line that is in play is still there."""
    adjacent = lineup.house.adjacent
    return all(b in adjacent.get(a, ()) for a, b in pairwise(match.game.line))


def _restart(mode: MatchMode, start: State) -> None:
    """The same match from another start, with no new deal."""
    old = mode.match
    game = type(old.game)(start.house or old.game.house)
    new = MatchHistory(game, replace(start, house=None), old.deck)
    new.previous = old.previous
    old.enter(Abandon())
    mode.take_up(new)
