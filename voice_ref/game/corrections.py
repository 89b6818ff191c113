"""The real world wins: setting the match to what the players say is so."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from voice_ref.game.attacks import land
from voice_ref.game.evening import Evening, Series
from voice_ref.game.game import Game
from voice_ref.game.house import Addition
from voice_ref.game.lineup import lineup_of
from voice_ref.game.plays import FORCING, STUNS, Action, IllegalPlayError, Reason, Refusal
from voice_ref.game.seating import with_newcomer, with_substitute, without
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


OF_THE_FIGHT = tuple(CorrectionKind)[: tuple(CorrectionKind).index(CorrectionKind.ADDITION)]


@dataclass(frozen=True)
class Correction:
    fact: CorrectionKind
    player: str
    room: str | None = None
    cards: int | None = None  # or the matches of a best-of
    addition: Addition | None = None
    words: str = ""  # a newcomer's name, or a side in the dispute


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
        return land(corrected, attack, game.house.rules)
    return corrected


def _arranged(game: Game, state: State, correction: Correction) -> State:
    """A change to the house, the company or the evening."""
    player = state.player(correction.player)
    match correction.fact:
        case CorrectionKind.LEAVES:
            return without(state, player.name)
        case CorrectionKind.JOINS:
            return with_newcomer(game, state, correction.words)
        case CorrectionKind.STANDS_IN:
            return with_substitute(state, player.name, correction.words)
        case CorrectionKind.SIDE:
            sides = (
                replace(p, side=correction.words) if p.is_with(player) else p for p in state.players
            )
            evening = state.evening and state.evening.with_side(player.name, correction.words)
            return replace(state, players=tuple(sides), evening=evening)
        case CorrectionKind.BEST_OF:
            entrants = lineup_of(game, state).entrants
            new = Evening(Series.BEST_OF, entrants, tuple(entrant.name for entrant in entrants))
            return replace(
                state, evening=replace(state.evening or new, best_of=correction.cards or 0)
            )
        case CorrectionKind.EVENING_ENDS if state.evening:
            return replace(state, evening=replace(state.evening, is_ended=True))
    return replace(state, added=(*state.added, *filter(None, [correction.addition])))


def _why_not_arranged(game: Game, state: State, correction: Correction) -> Refusal | None:
    kind, evening, player = correction.fact, state.evening_now, state.player(correction.player)
    if kind is CorrectionKind.EVENING_ENDS:
        return None if evening and not evening.is_over else Refusal(Reason.NO_EVENING)
    if kind is CorrectionKind.BEST_OF:
        return Refusal(Reason.NO_SERIES_NOW) if evening and evening.rotates else None
    if kind is CorrectionKind.SIDE:
        return None
    if state.winner:
        return Refusal(Reason.MATCH_OVER, state.winner.name)
    if kind in (CorrectionKind.LEAVES, CorrectionKind.JOINS) and game.on_a_line:
        return Refusal(Reason.NOT_IN_RULEBOOK)
    if kind is CorrectionKind.JOINS:
        is_full = len(state.players) >= game.most_players or (evening and evening.rotates)
        return Refusal(Reason.MATCH_IS_FULL) if is_full else None
    if kind is CorrectionKind.LEAVES and all(p.bot or p.left or p == player for p in state.players):
        return Refusal(Reason.LAST_PERSON, player.name)
    return Refusal(Reason.IS_OUT, player.name) if player.left else None


def _why_not(game: Game, state: State, correction: Correction) -> Refusal | None:
    if correction.fact not in OF_THE_FIGHT:
        return _why_not_arranged(game, state, correction)
    if state.winner:
        return Refusal(Reason.MATCH_OVER, state.winner.name)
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
