"""A house as the page draws it: rooms, and where in their walls the doors and Exits are."""

from functools import lru_cache
from typing import Any, NamedTuple

from voice_ref.game.house import House
from voice_ref.web.layout import Box, lay_out

SIDES = {"bottom": (0, 1), "top": (0, -1), "left": (-1, 0), "right": (1, 0)}


class _Wall(NamedTuple):
    """One cell's length of a room's wall."""

    side: str
    x: float  # of its middle
    y: float
    beyond: tuple[int, int]


@lru_cache(4)
def floor_plan(house: House) -> dict[str, Any]:
    """A door between rooms that share no wall is a passage, which both rooms name."""
    boxes = lay_out(house)
    owner = {cell: name for name, box in boxes.items() for cell in box.cells()}
    columns, rows = (max(cell[axis] for cell in owner) + 1 for axis in (0, 1))
    rooms, openings = [], []
    for name, box in boxes.items():
        walls, passages = _walls(box), []
        for other in house.adjacent[name]:
            if not (shared := [wall for wall in walls if owner.get(wall.beyond) == other]):
                passages.append(other)
            elif name < other:
                openings.append(_opening("door", shared[len(shared) // 2]))
        outer = [wall for wall in walls if wall.beyond not in owner]
        outer.sort(key=lambda wall: 0 <= wall.beyond[0] < columns and 0 <= wall.beyond[1] < rows)
        exits = house.room[name].exits
        openings += [_opening("exit", wall) for wall in outer[: len(exits)]]
        rooms.append(
            {"name": name, **box._asdict(), "exits": exits, "passages": passages}
            | {"doors": house.adjacent[name]}
        )
    return {"columns": columns, "rows": rows, "rooms": rooms, "openings": openings}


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
