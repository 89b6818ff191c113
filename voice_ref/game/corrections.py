"""The real world wins: setting the match to what the players say is so."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from voice_ref.game.cards import HANDS
from voice_ref.game.evening import ENTRANTS, LIVES, Evening, Series
from voice_ref.game.game import Game, why_over
from voice_ref.game.house import Addition
from voice_ref.game.lineup import entrant_of
from voice_ref.game.plays import FORCING, STUNS, Action, IllegalPlayError, Reason, Refusal
from voice_ref.game.result import is_decided
from voice_ref.game.seating import renamed, with_fresh_hand, with_joiner, with_substitute, without
from voice_ref.game.state import NEVER, Attack, State


class CorrectionKind(StrEnum):
    ROOM = auto()
    STUNNED = auto()
    NOT_STUNNED = auto()
    DOWN = auto()
    NOT_DOWN = auto()
    CARDS = auto()
    TURN = auto()
    ADDITION = auto()
    LEAVES = auto()
    JOINS = auto()
    STANDS_IN = auto()
    SIDE = auto()
    BEST_OF = auto()
    EVENING_ENDS = auto()
    SET_UP = auto()  # the house, the dispute or the sides, as set-up has changed them
    FRESH_HAND = auto()
    HOUSE = auto()  # as players have put it right, or a play has taught it
    DISPUTE = auto()
    RENAMED = auto()
    HAND = auto()
    LIVES = auto()


OF_THE_FIGHT = tuple(CorrectionKind)[: tuple(CorrectionKind).index(CorrectionKind.ADDITION)]


@dataclass(frozen=True)
class Correction:
    fact: CorrectionKind
    player: str
    room: str | None = None
    cards: int | None = None  # or another count, such as the matches of a best-of
    addition: Addition | None = None
    words: str = ""  # a new name, the dispute or a side in it, or what changed in the house


def correct(game: Game, state: State, correction: Correction) -> State:
    """The state with this fact put right, at no cost. Raises IllegalPlayError if it cannot be."""
    if refusal := _why_not(game, state, correction):
        raise IllegalPlayError(refusal)
    if correction.fact not in OF_THE_FIGHT:
        return _arranged(game, state, correction)
    corrected = _set(state, correction)
    if refusal := game.why_not_placed(corrected):
        raise IllegalPlayError(refusal)
    attack = corrected.attack
    if corrected == state or attack is None:
        return corrected
    if correction.player != attack.target.name:
        moved = correction.fact is CorrectionKind.ROOM and correction.player == state.turn.name
        return replace(corrected, attack=replace(attack, followed=False)) if moved else corrected
    if correction.fact in _overwritten_by(attack):
        return replace(corrected, attack=None)
    if attack.waiting:  # with no card left there is nothing more to wait for
        return game.land(corrected, attack)
    return corrected


def _arranged(game: Game, state: State, correction: Correction) -> State:
    """A change to the house, the company or the evening."""
    name = correction.player
    match correction.fact:
        case CorrectionKind.LEAVES:
            return without(state, name)
        case CorrectionKind.JOINS:
            return with_joiner(game, state, correction.words)
        case CorrectionKind.STANDS_IN:
            return with_substitute(state, name, correction.words)
        case CorrectionKind.RENAMED:
            return renamed(state, name, correction.words)
        case CorrectionKind.DISPUTE:
            for player in state.players if state.dispute else ():  # its sides go with it
                state = with_side(state, player.name, "")
            return replace(state, dispute=correction.words)
        case CorrectionKind.HAND:
            return _with_entrant(state, name, "hand", "next_hand", correction.cards)
        case CorrectionKind.LIVES:
            return _with_entrant(state, name, "lives", "lives", correction.cards)
        case CorrectionKind.FRESH_HAND:
            return with_fresh_hand(state, name)
        case CorrectionKind.SIDE:
            return with_side(state, name, correction.words)
        case CorrectionKind.BEST_OF:
            entrants = tuple(entrant_of(game, player, player) for player in state.players)
            new = Evening(Series.BEST_OF, entrants, tuple(entrant.name for entrant in entrants))
            return replace(
                state, evening=replace(state.evening or new, best_of=correction.cards or 0)
            )
        case CorrectionKind.EVENING_ENDS if state.evening:
            return replace(state, evening=replace(state.evening, is_ended=True), attack=None)
    return state


def _with_entrant(state: State, name: str, key: str, in_match: str, value: object) -> State:
    """For this match, if they are in it, and for the rest of the evening."""
    evening = state.evening and state.evening.changed(name, **{key: value})
    return replace(state.with_player(name, **{in_match: value}), evening=evening)


def with_side(state: State, name: str, side: str) -> State:
    """For this player and their team. They may be waiting to play."""
    own = [player for player in state.players if player.name == name]
    names = [p.name for p in state.players if own and p.is_with(own[0])] or [name]
    for one in names:
        state = _with_entrant(state, one, "side", "side", side)
    return state


def _why_not_arranged(game: Game, state: State, correction: Correction) -> Refusal | None:
    kind, evening = correction.fact, state.evening_now
    match kind:
        case CorrectionKind.EVENING_ENDS:
            return None if evening and not evening.is_over else Refusal(Reason.NO_EVENING)
        case CorrectionKind.BEST_OF if evening and evening.rotates:
            return Refusal(Reason.NO_SERIES_NOW)
        case CorrectionKind.BEST_OF:
            series = _arranged(game, state, correction).evening_now
            is_late = (evening and evening.is_over) or (series and series.is_over)
            return Refusal(Reason.SETTLED) if is_late else None
        case CorrectionKind.SIDE | CorrectionKind.DISPUTE:
            return Refusal(Reason.SETTLED) if is_decided(state) else None
        case CorrectionKind.RENAMED if not state.is_over:
            return None
        case CorrectionKind.HAND:
            held = (
                p.pockets.cards for p in state.players if p.name == correction.player and p.pockets
            )
            fits = all(len(cards) >= (correction.cards or 0) for cards in held)
            return None if fits and correction.cards in HANDS else Refusal(Reason.HAND_SIZE)
        case CorrectionKind.LIVES:
            lost = sum(p.lives_lost for p in state.players if p.name == correction.player)
            is_fit = correction.cards in LIVES and (correction.cards or 0) > lost
            return None if is_fit else Refusal(Reason.LIVES)
        case CorrectionKind.LEAVES:
            return _why_not_leave(game, state, correction.player)
        case CorrectionKind.JOINS:
            return _why_not_join(game, state, correction.words)
    if state.is_over:
        return why_over(state)
    is_gone = correction.player in state.gone
    return Refusal(Reason.HAS_GONE, correction.player) if is_gone else None


def _why_not_leave(game: Game, state: State, name: str) -> Refusal | None:
    evening, playing = state.evening_now, [player.name for player in state.players]
    queue = evening.queue if evening else ()
    if evening and name not in (*playing, *queue) and evening.is_knocked_out(name):
        return Refusal(Reason.KNOCKED_OUT, name)
    if name in state.gone or name not in (*playing, *queue):
        return Refusal(Reason.HAS_GONE, name)
    if game.on_a_line and name in playing and not state.is_over:
        return Refusal(Reason.NOT_IN_RULEBOOK)
    people = {p.name for p in state.players if not p.bot}
    if evening:
        people |= {e.name for e in evening.entrants if e.name in queue and not e.bot}
    return None if people - {name, *state.gone} else Refusal(Reason.LAST_PERSON, name)


def _why_not_join(game: Game, state: State, name: str) -> Refusal | None:
    evening = state.evening_now
    if evening and evening.is_over:
        return Refusal(Reason.EVENING_OVER)
    if evening and (evening.is_knocked_out(name) or evening.gave_a_walk_over(name)):
        return Refusal(Reason.KNOCKED_OUT, name)
    is_back = name in state.gone or bool(evening and name in evening.wins)
    if name in (player.name for player in state.players) or (
        is_back and evening and evening.rotates
    ):
        return None
    if state.evening and state.evening.rotates:
        return _why_no_latecomer(state.evening)
    if state.is_over and not is_back:
        return why_over(state)
    if game.on_a_line:
        return Refusal(Reason.NOT_IN_RULEBOOK)
    seats = {*(player.name for player in state.players), *(evening.queue if evening else ())}
    return Refusal(Reason.MATCH_IS_FULL) if len(seats) >= game.most_players else None


def _why_no_latecomer(evening: Evening) -> Refusal | None:
    if len(evening.entrants) >= ENTRANTS[-1]:
        return Refusal(Reason.MATCH_IS_FULL)
    has_room = evening.series is not Series.TOURNAMENT or evening.has_an_open_bye
    return None if has_room else Refusal(Reason.NO_BYE)


def _why_not(game: Game, state: State, correction: Correction) -> Refusal | None:
    if correction.fact not in OF_THE_FIGHT:
        return _why_not_arranged(game, state, correction)
    if state.is_over:
        return why_over(state)
    if state.player(correction.player).out:
        return Refusal(Reason.IS_OUT, correction.player)
    if (
        correction.fact in (CorrectionKind.STUNNED, CorrectionKind.DOWN)
        and Action.STUN not in game.actions
    ):
        return Refusal(Reason.NOT_IN_RULEBOOK)
    if correction.fact is CorrectionKind.CARDS and state.player(correction.player).pockets:
        return Refusal(Reason.DEALT, correction.player)
    if (correction.cards or 0) > state.player(correction.player).hand:
        return Refusal(Reason.TOO_MANY_CARDS, correction.player)
    return None


def _set(state: State, correction: Correction) -> State:
    player = state.player(correction.player)
    match correction.fact:
        case CorrectionKind.ROOM:
            return state.with_player(player.name, room=correction.room)
        case CorrectionKind.STUNNED:
            return state.with_player(player.name, stun_ends=max(player.stun_ends, state.clock))
        case CorrectionKind.NOT_STUNNED:
            ends = NEVER if state.stunned(player) else player.stun_ends
            return state.with_player(player.name, stun_ends=ends)
        case CorrectionKind.DOWN | CorrectionKind.NOT_DOWN:
            return state.with_player(player.name, down=correction.fact is CorrectionKind.DOWN)
        case CorrectionKind.CARDS:
            return state.with_player(player.name, cards_left=correction.cards)
        case _:
            while state.turn.name != player.name:
                state = state.next_turn()
            return state


def _overwritten_by(attack: Attack) -> set[CorrectionKind]:
    """The facts about its target that a later Block would set again, undoing the correction."""
    if attack.action in FORCING:
        return (
            {CorrectionKind.ROOM, CorrectionKind.NOT_STUNNED}
            if attack.waiting
            else {CorrectionKind.ROOM}
        )
    if attack.action in STUNS:
        return {CorrectionKind.STUNNED, CorrectionKind.NOT_STUNNED}
    return {CorrectionKind.DOWN, CorrectionKind.NOT_DOWN}
