"""What an attack does at each force, and how a Block revises it."""

from dataclasses import replace

from voice_ref.game.house import Exit, HouseRules
from voice_ref.game.plays import FORCING, STUNS, Reason, Refusal
from voice_ref.game.state import NEVER, Attack, State


def why_no_block(state: State, rules: HouseRules) -> Refusal | None:
    attack, defender = state.attack, state.defender
    if attack is None or defender is None:
        return Refusal(Reason.NOTHING_TO_BLOCK)
    if not attack.force:
        return Refusal(Reason.ALREADY_BLOCKED)
    if not rules.block_stops_stuns and attack.action not in FORCING:
        return Refusal(Reason.ONLY_MOVEMENT)
    # The stun that is being blocked does not itself forbid the Block.
    if not rules.block_while_stunned and state.stunned(attack.target):
        return Refusal(Reason.STUNNED, defender.name)
    if not defender.cards_left:
        return Refusal(Reason.NO_CARD_TO_BLOCK, defender.name)
    return None


def land(state: State, attack: Attack, rules: HouseRules, *, final: bool = False) -> State:
    """Give the attack its effect afresh, from where the target was before it."""
    state = replace(state, attack=replace(attack, waiting=False))
    was, route = attack.target, attack.route[: attack.force]
    way_out = route[-1] if route and isinstance(route[-1], Exit) else None
    # It waits by the count of cards, so that waiting gives no hand away.
    if (way_out or attack.asks) and not final and why_no_block(state, rules) is None:
        return replace(state, attack=replace(attack, waiting=True))
    if attack.action in STUNS:
        ends = (NEVER, state.clock, state.clock + len(state.players))[attack.force]
        return state.with_player(was.name, stun_ends=max(was.stun_ends, ends))
    if attack.action not in FORCING:
        return state.with_player(was.name, down=was.down or attack.force > 0)
    if way_out:
        return replace(state, attack=None).with_player(was.name, out=True, room=way_out.room)

    room = route[-1] if route else was.room
    state = state.with_player(was.name, room=room)
    return state.with_player(state.turn.name, room=room) if attack.followed else state
