"""Players who leave, come back, join or stand in for another, and a hand that is dealt anew."""

from dataclasses import replace

from voice_ref.game.cards import Card, Pockets, shuffled
from voice_ref.game.evening import Entrant
from voice_ref.game.game import Game, put_out
from voice_ref.game.house import safest_room
from voice_ref.game.state import NEVER, Player, State


def without(state: State, name: str) -> State:
    """Whoever is still in the fight is out, with no loss. A defeat or a win stands."""
    state = replace(state, gone=(*state.gone, name))
    if state.is_over or name not in (player.name for player in state.inside):
        return state
    was_attacking = state.attack and state.turn.name == name
    state = replace(state, attack=None) if was_attacking else state
    return put_out(state, name).with_player(name, left=True)


def with_joiner(game: Game, state: State, name: str) -> State:
    """Someone new, or back. They fight in this match if it goes on and they have not lost it."""
    state = replace(state, gone=tuple(other for other in state.gone if other != name))
    player = next((player for player in state.players if player.name == name), None)
    is_waiting = state.is_over or (not player and state.evening and state.evening.rotates)
    if player and player.left and not is_waiting:
        room = safest_room(game.house, [other.room for other in state.inside])
        return state.with_player(name, out=False, left=False, room=room)
    if not (player or is_waiting):
        return _with_newcomer(game, state, name)
    entrant = Entrant(name, dealt=any(p.pockets and not p.bot for p in state.players))
    return replace(state, evening=state.evening and state.evening.with_entrant(entrant))


def with_fresh_hand(state: State, name: str) -> State:
    """The hand goes back into the draw pile, and as many cards are drawn."""
    if not (pockets := state.player(name).pockets):
        return state
    draw, seed = shuffled(pockets.hand + pockets.draw, pockets.seed)
    return state.with_pockets(
        name, Pockets((), draw, pockets.discards, seed).filled(len(pockets.hand))
    )


def with_substitute(state: State, old: str, new: str) -> State:
    evening = state.evening and state.evening.with_substitute(old, new)
    return replace(renamed(state, old, new), evening=evening)


def renamed(state: State, old: str, new: str) -> State:
    attack, evening = state.attack, state.evening and state.evening.renamed(old, new)
    if attack and attack.target.name == old:
        attack = replace(attack, target=replace(attack.target, name=new))
    players = tuple(replace(p, name=new) if p.name == old else p for p in state.players)
    return replace(state, players=players, attack=attack, evening=evening)


def _with_newcomer(game: Game, state: State, name: str) -> State:
    """They play last. The clock counts turns, so it is set to a longer round."""
    count = len(state.players)

    def later(clock: int) -> int:
        return NEVER if clock == NEVER else clock // count * (count + 1) + clock % count

    def on_time(player: Player) -> Player:
        return replace(player, stun_ends=later(player.stun_ends))

    teams = [player.team for player in state.players if player.team is not None]
    before = [e for e in state.evening.entrants if e.name == name] if state.evening else []
    was = before[0] if before else Entrant(name, team=min(teams, key=teams.count, default=None))
    side = next((p.side for p in state.players if p.team == was.team is not None), was.side)
    room = safest_room(game.house, [player.room for player in state.inside])
    attack = state.attack and replace(state.attack, target=on_time(state.attack.target))
    newcomer = Player(
        name, room, was.hand, team=was.team, hand=was.hand, side=side, lives=was.lives
    )
    players = (*map(on_time, state.players), newcomer)
    state = _dealt_in(
        replace(state, players=players, clock=later(state.clock), attack=attack), name
    )
    entrant = replace(was, dealt=state.player(name).pockets is not None, side=side)
    return replace(state, evening=state.evening and state.evening.with_entrant(entrant))


def _dealt_in(state: State, name: str) -> State:
    """Where the people's cards are dealt, each gives up a share of those that are not in hand."""
    if not any(player.pockets and not player.bot for player in state.players):
        return state
    shared, given, seed = state, list[Card](), 0
    for player in state.players:
        if pockets := player.pockets:
            spare, seed = pockets.draw + pockets.discards[:-1], seed + pockets.seed
            count = min(len(pockets.cards) // len(state.players), len(pockets.cards) - player.hand)
            count = min(count, len(spare))
            given += spare[:count]
            discards = pockets.discards[max(count - len(pockets.draw), 0) :]
            rest = replace(pockets, draw=pockets.draw[count:], discards=discards)
            shared = shared.with_pockets(player.name, rest)
    if len(given) < (size := state.player(name).hand):
        return state
    draw, seed = shuffled(given, seed)
    return shared.with_pockets(name, Pockets((), draw, (), seed).filled(size))
