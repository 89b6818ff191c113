"""Laying rooms out on a grid, so that those with a door between them share a wall.

Rooms are placed one at a time, each against one that it opens into, and the best few partial
plans are kept (a beam search). A room with many doors is a corridor of several cells. At the end,
rooms grow into the gaps. A set of cells is an integer with a bit for each, which keeps this quick.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from voice_ref.game.house import House

EFFORT = 1500  # partial plans extended, over all rooms
WIDE = 1.45  # columns to a row, on a television
VAST, FEW = 40, 3  # with more rooms than this, each is placed by a few others, and for good
# Doorways beyond the two a room that join a house up: so many a room, and so many more. With
# more than that, no search is worth its time.
TANGLED, SPARE = 1.5, 12
LONGEST = 8  # cells
CROWDED, ROOMY = 5, 12  # a room with so much to show gets two cells, in a house of so few rooms

# Costs, in cells.
NO_WALL = 40.0  # a door between rooms that do not touch
WALLED_IN = 25.0  # a door or Exit with no wall left for it
TOO_FAR = 8.0  # each cell by which the two ends of a loop can no longer meet
INDOOR_EXIT = 6.0


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    def gap(self, other: "Box") -> int:
        """The cells on the shortest way from one to the other: 0 if they share a wall."""
        across = max(0, other.x - self.x - self.w + 1, self.x - other.x - other.w + 1)
        down = max(0, other.y - self.y - self.h + 1, self.y - other.y - other.h + 1)
        return across + down - 1

    def around(self, other: "Box") -> "Box":
        x, y = min(self.x, other.x), min(self.y, other.y)
        right = max(self.x + self.w, other.x + other.w)
        return Box(x, y, right - x, max(self.y + self.h, other.y + other.h) - y)

    def cells(self) -> set[tuple[int, int]]:
        return {(self.x + i, self.y + j) for i in range(self.w) for j in range(self.h)}

    def is_outermost(self, frame: "Box") -> bool:
        return (
            self.x == frame.x
            or self.y == frame.y
            or self.x + self.w == frame.x + frame.w
            or self.y + self.h == frame.y + frame.h
        )


class _Plan(NamedTuple):
    cost: float
    debt: float  # the part of the cost that no later room can mend
    boxes: tuple[Box, ...]
    taken: int
    frame: Box


def lay_out(house: House) -> dict[str, Box]:
    """Each room's place. The top left corner is at 0, 0."""
    doors = [len(others) for others in house.adjacent.values()]
    if (
        sum(doors) > TANGLED * min(len(doors), VAST) + 2 * len(doors) + SPARE
        or max(doors) > 3 * LONGEST
    ):
        return _in_rows(house)
    search = _Search(house)
    plan = search.run()
    boxes = {
        name: box._replace(x=box.x - plan.frame.x, y=box.y - plan.frame.y)
        for name, box in zip(search.order, plan.boxes, strict=True)
    }
    _fill_gaps(house, boxes, plan.frame._replace(x=0, y=0))
    return {name: boxes[name] for name in house.room}


def _in_rows(house: House) -> dict[str, Box]:
    """For more doors than walls can hold: back and forth, so that each room touches the last."""
    columns, boxes = round((len(house.rooms) * WIDE) ** 0.5), {}
    for at, name in enumerate(_order(house)):
        row, column = divmod(at, columns)
        boxes[name] = Box(columns - 1 - column if row % 2 else column, row, 1, 1)
    return {name: boxes[name] for name in house.room}


class _Search:
    def __init__(self, house: House) -> None:
        self.order = _order(house)
        index = {name: at for at, name in enumerate(self.order)}
        self._doors = [[index[other] for other in house.adjacent[name]] for name in self.order]
        self._exits = [bool(house.room[name].exits) for name in self.order]
        self._crowded = [
            len(house.rooms) <= ROOMY and len(room.objects) + 2 * len(room.exits) >= CROWDED
            for room in map(house.room.__getitem__, self.order)
        ]
        self._vast = len(house.rooms) > VAST
        self._side = 4 * LONGEST + 4 * int(len(self.order) ** 0.5)
        self._masks = cache(self._masks_afresh)
        cells = sum(self._length(room) for room in range(len(self.order)))
        self._rows = max(1, round((1.1 * cells / WIDE) ** 0.5))
        self._columns = -(-cells // self._rows)

    def run(self) -> _Plan:
        middle = self._side // 2
        firsts = (Box(middle, middle, w, h) for w, h in self._shapes(0))
        plans = [_Plan(0, box.w * box.h, (box,), self._masks(box)[0], box) for box in firsts]
        width = 1 if self._vast else min(120, EFFORT // len(self.order))
        for room in range(1, len(self.order)):
            plans = nsmallest(width, self._extended(plans, room))
        return plans[0]

    def _length(self, room: int) -> int:
        doors = len(self._doors[room]) + self._exits[room]
        return min(LONGEST, max(1 + self._crowded[room], (doors - 1) // 2))

    def _shapes(self, room: int) -> list[tuple[int, int]]:
        least = self._length(room)
        return sorted({shape for n in (least, least + 1) for shape in ((n, 1), (1, n))})

    def _masks_afresh(self, box: Box) -> tuple[int, int]:
        """Its cells, and those that share a wall with it."""
        side = self._side
        own = sum(1 << (y * side + x) for x, y in box.cells())
        return own, (own << 1 | own >> 1 | own << side | own >> side) & ~own

    def _extended(self, plans: list[_Plan], room: int) -> Iterator[_Plan]:
        masks = self._masks
        placed = [other for other in self._doors[room] if other < room]
        loops = self._loops(room)
        wants = [
            (other, want)
            for other in range(room + 1)
            if (want := sum(door > room for door in self._doors[other]) + self._exits[other])
        ]
        exits = [other for other in range(room + 1) if self._exits[other]]
        if self._vast:
            placed, loops, wants, exits = placed[-FEW:], loops[:FEW], wants[-FEW:], exits[-FEW:]
        for plan in plans:
            for box in self._places(plan, room, placed):
                boxes, frame = (*plan.boxes, box), plan.frame.around(box)
                taken = plan.taken | masks(box)[0]
                free = ~taken
                debt = plan.debt + 0.6 * box.w * box.h
                debt += NO_WALL * sum(box.gap(boxes[other]) > 0 for other in placed)
                cost = debt + self._sprawl(frame)
                for other, between in loops:
                    cost += TOO_FAR * max(0, box.gap(boxes[other]) - between)
                for other, want in wants:
                    cost += WALLED_IN * max(0, want - (masks(boxes[other])[1] & free).bit_count())
                cost += INDOOR_EXIT * sum(not boxes[other].is_outermost(frame) for other in exits)
                cost -= 0.3 * (masks(box)[1] & taken).bit_count()
                yield _Plan(cost, debt, boxes, taken, frame)

    def _sprawl(self, frame: Box) -> float:
        """A plan is shrunk to fit the screen, so what sticks out costs every room some size."""
        over = max(1, frame.w / self._columns, frame.h / self._rows)
        return 0.4 * frame.w * frame.h + (over**2 - 1) * self._columns * self._rows * 0.7

    def _places(self, plan: _Plan, room: int, placed: list[int]) -> list[Box]:
        """Against a room that it opens into or, if those are walled in, against any."""
        for anchors in ([plan.boxes[other] for other in placed], plan.boxes):
            near = {box for a in anchors for w, h in self._shapes(room) for box in _beside(a, w, h)}
            if found := [
                box
                for box in near
                if 0 < box.x < self._side - box.w
                and 0 < box.y < self._side - box.h
                and not self._masks(box)[0] & plan.taken
            ]:
                return found
        return []

    def _loops(self, room: int) -> list[tuple[int, int]]:
        """Placed rooms that this one reaches through unplaced ones, and through how many."""
        between, queue = {room: -1}, deque([room])
        while queue:
            here = queue.popleft()
            for other in self._doors[here]:
                if other not in between:
                    between[other] = between[here] + 1
                    if other > room:
                        queue.append(other)
        return [(other, count) for other, count in between.items() if other < room and count]


def _beside(anchor: Box, w: int, h: int) -> Iterator[Box]:
    for x in range(anchor.x - w + 1, anchor.x + anchor.w):
        yield Box(x, anchor.y - h, w, h)
        yield Box(x, anchor.y + anchor.h, w, h)
    for y in range(anchor.y - h + 1, anchor.y + anchor.h):
        yield Box(anchor.x - w, y, w, h)
        yield Box(anchor.x + anchor.w, y, w, h)


def _order(house: House) -> list[str]:
    """The busiest room first, and then whichever has the least choice of where to go."""
    doors = house.adjacent
    looped = set(doors)
    while ends := {room for room in looped if len(looped.intersection(doors[room])) < 2}:
        looped -= ends
    rank: dict[str, int] = {}
    placed: dict[str, list[int]] = {room: [] for room in doors}  # the ranks of its neighbours

    def urgency(room: str) -> tuple[int, bool, int, int]:
        return (
            len(placed[room]),
            room in looped,
            -min(placed[room][:1], default=0),
            len(doors[room]),
        )

    while len(rank) < len(doors):
        chosen = max((room for room in doors if room not in rank), key=urgency)
        for other in doors[chosen]:
            placed[other].append(len(rank))
        rank[chosen] = len(rank)
    return list(rank)


def _fill_gaps(house: House, boxes: dict[str, Box], frame: Box) -> None:
    """Grow rooms into empty cells, the smallest first, but never across an Exit's last wall."""
    free = frame.cells().difference(*(box.cells() for box in boxes.values()))

    def walled_in(empty: set[tuple[int, int]]) -> int:
        return sum(
            not (box.is_outermost(frame) or any(box.gap(Box(*c, 1, 1)) == 0 for c in empty))
            for name, box in boxes.items()
            if house.room[name].exits
        )

    def grow(name: str) -> bool:
        was, before = boxes[name], walled_in(free)
        x, y, w, h = was
        wider = [Box(x - 1, y, w + 1, h), Box(x, y, w + 1, h)]
        taller = [Box(x, y - 1, w, h + 1), Box(x, y, w, h + 1)]
        for box in wider + taller if w <= h else taller + wider:
            if (gained := box.cells() - was.cells()) <= free:
                boxes[name] = box
                if walled_in(free - gained) <= before:
                    free.difference_update(gained)
                    return True
                boxes[name] = was
        return False

    def need(name: str) -> tuple[int, int]:
        room = house.room[name]
        return boxes[name].w * boxes[name].h, -len(room.objects) - len(room.exits)

    while any(grow(name) for name in sorted(boxes, key=need)):
        pass
