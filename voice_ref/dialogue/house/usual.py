"""Kinds of home to start from, and the usual floor and furniture of a room, by homes.toml."""

from dataclasses import replace

from msgspec import convert

from voice_ref.game.house import House, HouseRules, Room
from voice_ref.language.phrases import load, plain

# Nobody has described it yet. Those who are new to it should not be out before they have played.
NO_HOUSE = House("", (), rules=HouseRules(first_turn_grace=True), complete=False)


def floor_of(room: str, house: House) -> int | None:
    """By its name alone."""
    floor: int | None = load("set_up")["floor_of"].get(plain(room).partition(" ")[0])
    return min(floor, max(house.floors, default=0) + 1) if floor else floor


def objects_in(room: str) -> tuple[str, ...]:
    usual = load("set_up")["furniture"]
    return next((tuple(usual[kind]) for kind in usual if plain(room).endswith(kind)), ())


def home(kind: str) -> House:
    rooms = convert(load("set_up")["homes"][kind]["rooms"], list[Room])
    furnished = (replace(room, objects=objects_in(room.name)) for room in rooms)
    return replace(NO_HOUSE, rooms=tuple(furnished), complete=True)
