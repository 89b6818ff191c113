"""What most homes are like, so that only what differs need be asked. The data is in homes.toml."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from voice_ref.dialogue.interview import building
from voice_ref.dialogue.interview.draft import About, Draft, Fact
from voice_ref.game.house import House, Room
from voice_ref.language.phrases import load, plain
from voice_ref.language.vocabulary import is_staircase


@cache
def kind_of(room: str) -> str:
    numbers = load("things")["numbers"]
    words = plain(room).replace("s' ", "s ").replace("-", " ").split()
    name = " " + " ".join(word for word in words if not (word.isdigit() or word in numbers))
    kinds = load("set_up")["kinds"].items()
    ends = ((key, word) for key, kind in kinds for word in kind["words"])
    return next((k for k, end in ends if name.endswith(end if end[0] == "'" else f" {end}")), "")


def _trait(room: str, key: str, otherwise: Any = ()) -> Any:
    return load("set_up")["kinds"].get(kind_of(room), {}).get(key, otherwise)


def floor_of(room: str, house: House) -> int | None:
    """By its name alone."""
    named = {word: int(floor) for floor, word in load("set_up")["floor_words"].items()}
    floor: int | None = named.get(plain(room).partition(" ")[0], _trait(room, "floor", None))
    return min(floor, max(house.floors, default=0) + 1) if floor else floor


def objects_in(room: str) -> list[Fact]:
    return [Fact(About.OBJECT, thing, room) for thing in _trait(room, "objects")]


def doors(draft: Draft) -> list[Fact]:
    """Those that would join up the rooms that cannot yet be reached, the likeliest first."""
    house, found = draft.house, list[Fact]()
    while apart := building.cut_off(house):
        reached = [room for room in house.rooms if room.name not in apart]
        pairs = ((a, house.room[b]) for b in apart for a in reached)
        allowed = [p for p in pairs if tuple(sorted(r.name for r in p)) not in draft.no_doors]
        if not allowed:
            break
        first, second = min(allowed, key=lambda pair: tuple(_unlikeliness(house, *pair)))
        house = building.with_door(house, first.name, second.name)
        found.append(Fact(About.DOOR, second.name, first.name))
    return sorted(found, key=lambda door: [one.of for one in found].index(door.of))


def _unlikeliness(house: House, reached: Room, new: Room) -> Iterator[int]:
    kinds = (kind_of(reached.name), kind_of(new.name))
    off, climb = _trait(new.name, "off"), abs(reached.floor - new.floor)
    is_landing = plain(new.name).endswith(load("set_up")["stock"]["landing"])
    leads_up = kinds[0] == "stairs" and len(house.adjacent[reached.name]) < 2
    if leads_up and (is_landing or (climb == 1 and new.floor > reached.floor)):
        climb = 0
    yield climb
    yield 0 if kinds[1] in ("hall", "stairs") else 2 if off else 1  # passages are joined up first
    yield is_landing and not leads_up
    yield (
        not _trait(new.name, "off")
        and bool(house.adjacent[new.name])
        and kinds[1] in ("bathroom", "")
    )
    yield not (kinds[0] in off or (leads_up and (is_landing or reached.floor != new.floor)))
    has_landing = any(
        plain(room).endswith(load("set_up")["stock"]["landing"]) for room in house.room
    )
    sleeps_above = has_landing and not house.floors[1:] and kinds[1] in ("bedroom", "bathroom")
    yield ("hall", "living", "stairs", kinds[0]).index(kinds[0]) + (
        kinds[0] not in ("hall", "living", "stairs")
    )
    yield (
        sleeps_above != plain(reached.name).endswith(load("set_up")["stock"]["landing"])
        and not house.floors[1:]
    )
    is_private = kinds[1] in ("bedroom", "bathroom")
    yield is_private and plain(reached.name).endswith(tuple(load("set_up")["stock"]["entrances"]))
    yield -len(house.adjacent[reached.name])


def with_upstairs(house: House) -> House:
    """Where no floors were named, a landing and what lies beyond it are upstairs."""
    word, hub = load("set_up")["stock"]["landing"], building.hub(house)
    landing = next((room for room in house.room if plain(room).endswith(word)), hub)
    if house.floors != (0,) or landing == hub or building.cut_off(house):
        return house
    below = building.without_rooms(house, landing).routes_from(hub)
    rooms = (
        r if r.name in below or is_staircase(r.name) else replace(r, floor=1) for r in house.rooms
    )
    return replace(house, rooms=tuple(rooms))


def home(kind: str) -> House:
    usual = load("set_up")["homes"][kind]
    rooms = (
        Room(
            name,
            objects=tuple(_trait(name, "objects")),
            exits=(usual["exits"][name],) if name in usual["exits"] else (),
            floor=floor,
        )
        for floor, names in enumerate(usual["floors"])
        for name in names
    )
    house = House("", tuple(rooms))
    for door in doors(Draft(house=house)):
        house = building.with_door(house, door.of, door.value)
    return house
