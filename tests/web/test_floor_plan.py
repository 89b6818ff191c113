"""Laying a house out."""

import random

import pytest
from shapes import SHAPES, house

from voice_ref.storage.houses import find_house
from voice_ref.web.layout import Box
from voice_ref.web.plan import floor_plan

HOUSES = SHAPES | {name: find_house(name) for name in ("flat", "line", "two-storey")}


def boxes_of(plan):
    return {room["name"]: Box(*(room[key] for key in "xywh")) for room in plan["rooms"]}


def check(home):
    """No rooms overlap, and each way is a door in a shared wall or a passage that both name."""
    plan = floor_plan(home)
    boxes = boxes_of(plan)
    cells = [cell for box in boxes.values() for cell in box.cells()]
    assert len(cells) == len(set(cells))
    assert set(cells) <= Box(0, 0, plan["columns"], plan["rows"]).cells()

    def beside(door):
        touching = (
            name
            for name, (x, y, w, h) in boxes.items()
            if x <= door["x"] <= x + w and y <= door["y"] <= y + h
        )
        return frozenset(touching)

    doors = {beside(way) for way in plan["openings"] if way["kind"] == "door"}
    passages = [frozenset((r["name"], other)) for r in plan["rooms"] for other in r["passages"]]
    ways = {frozenset((room, other)) for room in boxes for other in home.adjacent[room]}
    assert doors | set(passages) == ways
    assert len(passages) == 2 * len(ways - doors)
    return plan, passages


@pytest.mark.parametrize("name", sorted(HOUSES.keys() - {"knot"}))
def test_rooms_with_a_door_share_a_wall_and_exits_are_in_outer_walls(name):
    plan, passages = check(HOUSES[name])
    assert set(passages) == (
        {frozenset(("staircase", "landing"))} if name == "two-storey" else set()
    )
    assert sum(way["kind"] == "exit" for way in plan["openings"]) == len(HOUSES[name].exits)
    assert plan["columns"] * plan["rows"] <= 2 * len(plan["rooms"])


def test_a_house_that_cannot_lie_flat_gets_passages():
    assert check(SHAPES["knot"])[1]


@pytest.mark.parametrize("seed", range(4))
def test_any_house_is_laid_out(seed):
    chance, count = random.Random(seed), (4, 12, 30, 60)[seed]
    doors = {
        f"room {n}": sorted({f"room {chance.randrange(n)}" for _ in range(chance.randint(1, 3))})
        for n in range(1, count)
    }
    assert len(check(house("Random", doors))[0]["rooms"]) == count
