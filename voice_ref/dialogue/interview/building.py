"""Changing a house, which need not be whole yet."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from voice_ref.game.house import House, Room
from voice_ref.language.phrases import load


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


def with_line_longer(house: House, name: str) -> House:
    line = house.classic_line() if house.rooms else ()
    if name in line:
        return house
    house = replace(with_room(house, name), line=(*line, name))
    return with_door(house, line[-1], name) if line else house


def renamed(house: House, old: str, new: str) -> House:
    def swap(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    rooms = (replace(r, name=swap((r.name,))[0], doors=swap(r.doors)) for r in house.rooms)
    return replace(house, rooms=tuple(rooms), line=swap(house.line))


def hub(house: House) -> str:
    """The room that most others are likely to open from."""
    hubs = load("set_up")["stock"]["hubs"]
    rooms = [room.name for room in house.rooms if not room.floor] or list(house.room)
    return next((room for name in hubs for room in rooms if room.endswith(name)), rooms[0])


def cut_off(house: House) -> list[str]:
    """The rooms that cannot be reached from the hub."""
    reached = house.routes_from(hub(house)) if house.rooms else ()
    return [room for room in house.room if room not in reached]
