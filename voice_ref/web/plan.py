"""A house as the page draws it: floors, rooms, and where in their walls the doors and Exits are."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from voice_ref.game.house import House
from voice_ref.language.wording import floor_name, say
from voice_ref.web.layout import Box, lay_out

SIDES = {"bottom": (0, 1), "top": (0, -1), "left": (-1, 0), "right": (1, 0)}

Boxes = dict[str, Box]


class _Wall(NamedTuple):
    """One cell's length of a room's wall."""

    side: str
    x: float  # of its middle
    y: float
    beyond: tuple[int, int]


@lru_cache(8)
def floor_plan(house: House, line: tuple[str, ...] = ()) -> dict[str, Any]:
    """The floors stand side by side, a cell apart. A classic `line` is drawn as one row."""
    floors, rooms, openings, left = list[Any](), list[Any](), list[Any](), 0
    for number, (label, boxes) in enumerate(_floors(house, line)):
        columns, rows = (max(b[axis] + b[axis + 2] for b in boxes.values()) for axis in (0, 1))
        floors.append({"label": label, "x": left, "columns": columns, "rows": rows})
        for parts, found in zip(
            (rooms, openings), _drawn(house, boxes, columns, rows), strict=True
        ):
            parts += (part | {"x": part["x"] + left, "floor": number} for part in found)
        left += columns + 1
    size = {
        "columns": max(left - 1, 0),
        "rows": max((floor["rows"] for floor in floors), default=0),
    }
    return size | {"floors": floors, "rooms": rooms, "openings": openings}


def _floors(house: House, line: tuple[str, ...]) -> Iterator[tuple[str, Boxes]]:
    if line:
        yield "", {room: Box(x, 0, 1, 1) for x, room in enumerate(line)}
        others = enumerate(room for room in house.room if room not in line)
        if rest := {room: Box(*divmod(at, len(line))[::-1], 1, 1) for at, room in others}:
            yield say("web", "off_the_line"), rest
        return
    for floor in house.floors:
        names = {room.name for room in house.rooms if room.floor == floor}
        rooms = (r for r in house.rooms if r.name in names)
        own = tuple(replace(r, doors=tuple(d for d in r.doors if d in names)) for r in rooms)
        label = floor_name(floor, "written") if house.floors[1:] else ""
        yield label, _arranged(House(house.name, own))


def _arranged(floor: House) -> Boxes:
    """As the house file has it, with other rooms beside one that they open into."""
    boxes: Boxes = {}
    taken: set[tuple[int, int]] = set()
    for room in floor.rooms:
        if room.at and taken.isdisjoint(cells := Box(*room.at).cells()):
            boxes[room.name], taken = Box(*room.at), taken | cells
    if not boxes:
        return lay_out(floor)
    for name in (room for room in floor.room if room not in boxes):
        near = [boxes[other] for other in floor.adjacent[name] if other in boxes]
        beside = (wall.beyond for box in (*near, *boxes.values()) for wall in _walls(box))
        free = [cell for cell in beside if min(cell) >= 0 and cell not in taken]
        cell = (free or [next((0, y) for y in count() if (0, y) not in taken)])[0]
        boxes[name], taken = Box(*cell, 1, 1), taken | {cell}
    return {name: boxes[name] for name in floor.room}


def _drawn(house: House, boxes: Boxes, columns: int, rows: int) -> tuple[list[Any], list[Any]]:
    """A door between rooms that share no wall is a passage, which both rooms name."""
    owner = {cell: name for name, box in boxes.items() for cell in box.cells()}
    rooms, openings = [], []
    for name, box in boxes.items():
        room, walls, passages = house.room[name], _walls(box), []
        for other in house.adjacent[name]:
            if not (shared := [wall for wall in walls if owner.get(wall.beyond) == other]):
                passages.append(other)
            elif name < other:
                openings.append(_opening("door", shared[len(shared) // 2]))
        outer = [wall for wall in walls if wall.beyond not in owner]
        outer.sort(key=lambda wall: 0 <= wall.beyond[0] < columns and 0 <= wall.beyond[1] < rows)
        openings += [_opening("exit", wall) for wall in outer[: len(room.exits)]]
        rooms.append(
            {"name": name, **box._asdict(), "exits": room.exits, "passages": passages}
            | {"doors": house.adjacent[name], "level": room.floor}
        )
    return rooms, openings


def _walls(box: Box) -> list[_Wall]:
    cells = box.cells()
    return [
        _Wall(side, x + 0.5 + dx / 2, y + 0.5 + dy / 2, (x + dx, y + dy))
        for side, (dx, dy) in SIDES.items()
        for x, y in sorted(cells)
        if (x + dx, y + dy) not in cells
    ]


def _opening(kind: str, wall: _Wall) -> dict[str, Any]:
    return {"kind": kind, "side": wall.side, "x": wall.x, "y": wall.y}
