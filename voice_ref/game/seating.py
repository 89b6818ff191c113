"""Players who leave, join or stand in for another in the middle of a match."""

from dataclasses import replace

from voice_ref.game.cards import HAND, Card, Pockets, shuffled
from voice_ref.game.evening import Entrant
from voice_ref.game.game import Game, put_out
from voice_ref.game.lineup import safest_room
from voice_ref.game.state import NEVER, Player, State


def without(state: State, name: str) -> State:
    was_attacking = state.attack and state.turn.name == name
    state = replace(state, attack=None) if was_attacking else state
    state = state if state.player(name).out else put_out(state, name)
    return state.with_player(name, left=True)


def with_substitute(state: State, old: str, new: str) -> State:
    attack, evening = state.attack, state.evening and state.evening.renamed(old, new)
    if attack and attack.target.name == old:
        attack = replace(attack, target=replace(attack.target, name=new))
    players = tuple(replace(p, name=new) if p.name == old else p for p in state.players)
    return replace(state, players=players, attack=attack, evening=evening)


def with_newcomer(game: Game, state: State, name: str) -> State:
    """They play last. The clock counts turns, so it is set to a longer round."""
    count = len(state.players)

    def later(clock: int) -> int:
        return NEVER if clock == NEVER else clock // count * (count + 1) + clock % count

    def on_time(player: Player) -> Player:
        return replace(player, stun_ends=later(player.stun_ends))

    teams = [player.team for player in state.players if player.team is not None]
    team = min(teams, key=teams.count, default=None)
    room = safest_room(game.house, [player.room for player in state.inside])
    attack = state.attack and replace(state.attack, target=on_time(state.attack.target))
    players = (*map(on_time, state.players), Player(name, room, team=team))
    state = _dealt_in(
        replace(state, players=players, clock=later(state.clock), attack=attack), name
    )
    entrant = Entrant(name, dealt=state.player(name).pockets is not None, team=team)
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
    if len(given) < HAND:
        return state
    draw, seed = shuffled(given, seed)
    return shared.with_pockets(name, Pockets((), draw, (), seed).filled())
