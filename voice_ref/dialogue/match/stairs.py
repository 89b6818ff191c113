"""Which rooms "upstairs" and "downstairs" mean."""

from collections.abc import Iterator

from voice_ref.game.house import DOWNSTAIRS, UPSTAIRS, House, Place
from voice_ref.language.vocabulary import is_staircase


def by_stairs(
    house: House, start: str, places: tuple[Place, ...], *, far: bool = False
) -> tuple[Place, ...]:
    """The rooms beside `start` that lead that way, or with `far` the nearest ones anywhere."""
    if UPSTAIRS not in places and DOWNSTAIRS not in places:
        return places
    sign, here = 1 if UPSTAIRS in places else -1, _height(house, start)
    found = {
        room: len(route)
        for room, route in house.routes_from(start).items()
        if isinstance(room, str) and sign * (_height(house, room) - here) > 0
    }
    steps = min(found.values(), default=1) if far else 1
    return tuple(room for room, count in found.items() if count == steps)


def _height(house: House, room: str) -> float:
    """A staircase lies between the floors of its neighbours."""
    floors = [*_floors_beside(house, room)] if is_staircase(room) else []
    return (min(floors) + max(floors)) / 2 if len({*floors}) > 1 else house.room[room].floor


def _floors_beside(house: House, room: str) -> Iterator[int]:
    return (house.room[other].floor for other in house.adjacent[room])
