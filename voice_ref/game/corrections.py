"""The real world wins: setting the match to what the players say is so."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from voice_ref.game.attacks import land
from voice_ref.game.cards import HAND
from voice_ref.game.game import Game
from voice_ref.game.house import Addition
from voice_ref.game.plays import FORCING, STUNS, Action, IllegalPlayError, Reason, Refusal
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


@dataclass(frozen=True)
class Correction:
    fact: CorrectionKind
    player: str
    room: str | None = None
    cards: int | None = None
    addition: Addition | None = None


def correct(game: Game, state: State, correction: Correction) -> State:
    """The state with this fact put right, at no cost. Raises IllegalPlayError if it cannot be."""
    if refusal := _why_not(game, state, correction):
        raise IllegalPlayError(refusal)
    if correction.addition:
        return replace(state, added=(*state.added, correction.addition))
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


def _why_not(game: Game, state: State, correction: Correction) -> Refusal | None:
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
    if (correction.cards or 0) > HAND:
        return Refusal(Reason.TOO_MANY_CARDS)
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
