"""A home: its rooms, what is in them, and the ways between them."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from voice_ref.game.cards import OwnCard

MOST_ROOMS = 200
FLOORS = range(-9, 100)
WIDEST = 40  # cells of a floor's plan
MOST_IN_A_LIST = 30  # of a room's objects, or of its Exits


@dataclass(frozen=True)
class Exit:
    """A way out of the building. Two rooms may each have one of the same name."""

    name: str
    room: str


Place = str | Exit
# Places that depend on where one stands. The brackets keep them apart from any room's name.
UPSTAIRS, DOWNSTAIRS = "<upstairs>", "<downstairs>"


@dataclass(frozen=True)
class Room:
    name: str
    doors: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    exits: tuple[str, ...] = ()
    floor: int = 0  # the ground floor
    at: tuple[int, int, int, int] | None = None  # on its floor's plan: x, y, width and height


def is_on_the_plan(at: tuple[int, int, int, int]) -> bool:
    x, y, w, h = at
    return 0 <= x < x + w <= WIDEST and 0 <= y < y + h <= WIDEST


@dataclass(frozen=True)
class HouseRules:
    block_stops_stuns: bool = True
    block_while_stunned: bool = True
    throw_in_same_room: bool = True
    objects_break: bool = False
    throw_uses_lamp: bool = False


@dataclass(frozen=True)
class Addition:
    """What was left out of a house, and named in the middle of a match."""

    room: str
    kind: Literal["objects", "exits", "doors"]  # a door may lead to a new room
    name: str


@dataclass(frozen=True)
class House:
    name: str
    rooms: tuple[Room, ...]
    weapons: tuple[str, ...] = ()
    line: tuple[str, ...] = ()
    rules: HouseRules = field(default_factory=HouseRules)
    cards: tuple[OwnCard, ...] = ()  # for its own furniture

    @cached_property
    def room(self) -> dict[str, Room]:
        return {room.name: room for room in self.rooms}

    @cached_property
    def adjacent(self) -> dict[str, tuple[str, ...]]:
        """Each room's neighbours in the order of the house file, which breaks ties."""
        joined = {room.name: set(room.doors) for room in self.rooms}
        for room in self.rooms:
            for door in room.doors:
                joined[door].add(room.name)
        order = {name: index for index, name in enumerate(joined)}
        return {name: tuple(sorted(doors, key=order.__getitem__)) for name, doors in joined.items()}

    @cached_property
    def exits(self) -> tuple[Exit, ...]:
        return tuple(way for room in self.rooms for way in self.exits_of(room.name))

    @cached_property
    def floors(self) -> tuple[int, ...]:
        return tuple(sorted({room.floor for room in self.rooms}))

    def with_addition(self, addition: Addition) -> "House":
        room, kind = self.room[addition.room], addition.kind
        more: dict[str, Any] = {kind: (*getattr(room, kind), addition.name)}
        rooms = tuple(replace(room, **more) if other is room else other for other in self.rooms)
        is_new = kind == "doors" and addition.name not in self.room
        return replace(self, rooms=rooms + (Room(addition.name, floor=room.floor),) * is_new)

    def exits_of(self, room: str) -> tuple[Exit, ...]:
        return tuple(Exit(name, room) for name in self.room[room].exits)

    @cached_property
    def _steps(self) -> dict[str, tuple[Place, ...]]:
        return {room: (*doors, *self.exits_of(room)) for room, doors in self.adjacent.items()}

    def steps_from(self, room: str) -> tuple[Place, ...]:
        return self._steps[room]

    def routes_from(self, start: str) -> dict[Place, tuple[Place, ...]]:
        """The shortest route to every place that can be reached, nearest first."""
        routes: dict[Place, tuple[Place, ...]] = {start: ()}
        queue = deque([start])
        while queue:
            room = queue.popleft()
            for place in self.steps_from(room):
                if place not in routes:
                    routes[place] = (*routes[room], place)
                    if isinstance(place, str):
                        queue.append(place)
        return routes

    def classic_line(self) -> tuple[str, ...]:
        """The stated line, or else the longest of the shortest paths."""
        return self.line or max(map(self._longest_from, self.room), key=len)

    def _longest_from(self, start: str) -> tuple[str, ...]:
        routes = (route for end, route in self.routes_from(start).items() if isinstance(end, str))
        longest = max(routes, key=len)
        return (start, *map(str, longest))
