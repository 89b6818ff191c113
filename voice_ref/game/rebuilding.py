"""Carrying a match over into a house that has been changed."""

from collections.abc import Mapping
from dataclasses import replace

from voice_ref.game.game import Game
from voice_ref.game.house import Exit, House, safest_room
from voice_ref.game.state import Player, State


def in_house(game: Game, state: State, house: House, rooms: Mapping[str, str]) -> State:
    """`rooms` places players anew. Raises SetupError if the rules cannot be played there."""
    held = (card for card in game.house.cards if card.name not in {c.name for c in house.cards})
    rebuilt = type(game)(house := replace(house, cards=(*house.cards, *held)))
    found = {p.name: rooms.get(p.name) or house.now_called(p.room) for p in state.players}
    spare = safest_room(house, [room for room in found.values() if room])

    def moved(player: Player) -> Player:
        guardian = house.now_called(player.guardian)
        return replace(player, room=found[player.name] or spare, guardian=guardian)

    broken = ((house.now_called(room), thing) for room, thing in state.broken)
    after = replace(
        state,
        house=house,
        players=tuple(map(moved, state.players)),
        broken=tuple((room, thing) for room, thing in broken if room),
    )
    if rebuilt.why_not_placed(after):  # the line is another, so both go back to its middle
        for start in rebuilt.start([(player.name, None) for player in state.players]).players:
            after = after.with_player(start.name, room=start.room, guardian=None)
    if attack := state.attack:
        places = (attack.target.room, *attack.route)
        named = [place.room if isinstance(place, Exit) else place for place in places]
        is_as_it_was = after.players == state.players and all(room in house.room for room in named)
        after = after if is_as_it_was else replace(after, attack=None)
    return after
