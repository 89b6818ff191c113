"""A home: its rooms, what is in them, and the ways between them."""

from collections import deque
from collections.abc import Sequence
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
    also: tuple[str, ...] = ()  # other names that it goes by
    formerly: tuple[str, ...] = field(default=(), compare=False)  # its names since it was opened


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
    first_turn_grace: bool = False


@dataclass(frozen=True)
class Addition:
    """What a match added to its house, as journals of format 1 have it."""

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
    complete: bool = True  # if not, plays teach it more, and its rooms need not be connected
    # Where it is kept, as a path from the data folder. A sample has none, and is never written to.
    file: str = field(default="", compare=False)
    left_out: tuple[str, ...] = field(default=(), compare=False)  # rooms that only its file has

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

    @cached_property
    def cut_off(self) -> tuple[str, ...]:
        """The rooms that no way joins to the largest part of the house."""
        seen, largest = set[Place](), set[Place]()
        for room in self.room:
            if room not in seen:
                part = set(self.routes_from(room)) & self.room.keys()
                seen, largest = seen | part, max(largest, part, key=len)
        return tuple(room for room in self.room if room not in largest)

    def now_called(self, name: str | None) -> str | None:
        """The present name of a room that may have been renamed. None if it is gone."""
        if name in self.room:
            return name
        return next((room.name for room in self.rooms if name in room.formerly), None)

    def with_addition(self, addition: Addition) -> "House":
        room, kind = self.room[addition.room], addition.kind
        more: dict[str, Any] = {kind: (*getattr(room, kind), addition.name)}
        rooms = tuple(replace(room, **more) if other is room else other for other in self.rooms)
        if kind == "doors" and addition.name not in self.room:
            rooms += (Room(addition.name, floor=room.floor),)
        return replace(self, rooms=rooms)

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


def safest_room(house: House, taken: Sequence[str]) -> str:
    """With a known way to the others, and then away from the Exits and from them."""

    def safety(room: str) -> tuple[bool, bool, bool, int]:
        routes = house.routes_from(room)
        ways = [len(routes[other]) for other in taken if other in routes]
        return bool(ways), not house.room[room].exits, room not in taken, min(ways, default=0)

    return max(house.room, key=safety)
