"""Changing a house, which need not be whole."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from voice_ref.game.house import House, Room


def with_room(house: House, name: str, floor: int = 0) -> House:
    room = Room(name, floor=floor)
    return house if name in house.room else replace(house, rooms=(*house.rooms, room))


def changed(house: House, name: str, **changes: Any) -> House:
    rooms = (replace(room, **changes) if room.name == name else room for room in house.rooms)
    return replace(house, rooms=tuple(rooms))


def minus(items: tuple[str, ...], *gone: str) -> tuple[str, ...]:
    return tuple(item for item in items if item not in gone)


def without_rooms(house: House, *names: str) -> House:
    rooms = (replace(r, doors=minus(r.doors, *names)) for r in house.rooms if r.name not in names)
    rest = replace(house, rooms=tuple(rooms))
    return _with_line(rest, minus(house.line, *names)) if set(names) & set(house.line) else rest


def with_door(house: House, first: str, second: str) -> House:
    if second in house.adjacent[first]:
        return house
    return changed(house, first, doors=(*house.room[first].doors, second))


def without_door(house: House, first: str, second: str) -> House:
    for room, other in ((first, second), (second, first)):
        house = changed(house, room, doors=minus(house.room[room].doors, other))
    return _with_line(house, house.line)


def _with_line(house: House, line: tuple[str, ...]) -> House:
    """A stated line is dropped once there is a gap in it."""
    whole = all(b in house.adjacent[a] for a, b in pairwise(line))
    return replace(house, line=line if whole else ())


def with_rooms_merged(house: House, twin: str, kept: str) -> House:
    """Two names were one room."""
    one, other = house.room[kept], house.room[twin]
    for door in minus(house.adjacent[twin], kept):
        house = with_door(house, kept, door)
    return changed(
        without_rooms(house, twin),
        kept,
        objects=tuple(dict.fromkeys(one.objects + other.objects)),
        exits=tuple(dict.fromkeys(one.exits + other.exits)),
        formerly=(*one.formerly, twin),
        also=tuple(dict.fromkeys((*one.also, twin, *other.also))),
    )
