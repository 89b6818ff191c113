"""How two versions of one house differ, and making that change to a third."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Literal, TypeVar

from voice_ref.game.building import minus
from voice_ref.game.house import House, Room

T = TypeVar("T")


@dataclass(frozen=True)
class Loss:
    """Something that a house had, and its next version lacks."""

    kind: Literal["room", "name", "door", "object", "exit", "weapon", "card"]
    name: str
    room: str = ""


@dataclass(frozen=True)
class HouseToSave:
    house: House
    replaces: House | None  # the saved house that it is a change of


def change_in_play(old: House, new: House) -> HouseToSave | None:
    """What a match has done to its saved house. Leaving a room out, or a line, is nothing."""
    away = {*old.left_out, *new.left_out}

    def in_play(house: House) -> House:
        rooms = (room for room in house.rooms if room.name not in away)
        kept = (replace(r, doors=tuple(d for d in r.doors if d not in away)) for r in rooms)
        return replace(house, rooms=tuple(kept), line=())

    if old is new or not old.file or old.file != new.file or in_play(old) == in_play(new):
        return None
    return HouseToSave(in_play(new), in_play(old))


def new_names(old: House, new: House) -> dict[str, str]:
    """Each room that both have, with its name in the new one."""
    found = {name: name for name in old.room if name in new.room}
    fresh = [room for room in new.rooms if room.name not in found]
    for was in (room for room in old.rooms if room.name not in found):
        same = (now for now in fresh if was.name in now.formerly or now.name in was.formerly)
        if now := next(same, None):
            found[was.name] = now.name
            fresh.remove(now)
    return found


def losses(old: House, new: House) -> Iterator[Loss]:
    """By the names in the old one. What goes with a room is not listed apart."""
    names = new_names(old, new)
    for was in old.rooms:
        if was.name not in names:
            yield Loss("room", was.name)
            continue
        now = new.room[names[was.name]]
        if now.name != was.name:
            yield Loss("name", was.name)
        for door in old.adjacent[was.name]:
            if door > was.name and door in names and names[door] not in new.adjacent[now.name]:
                yield Loss("door", door, was.name)
        yield from (Loss("object", one, was.name) for one in was.objects if one not in now.objects)
        yield from (Loss("exit", one, was.name) for one in was.exits if one not in now.exits)
    yield from (Loss("weapon", one) for one in old.weapons if one not in new.weapons)
    yield from (Loss("card", card.name) for card in old.cards if card not in new.cards)


def with_room_renamed(house: House, old: str, new: str) -> House:
    def swap(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    def renamed(room: Room) -> Room:
        if room.name == old:
            return replace(room, name=new, formerly=(*room.formerly, old))
        return replace(room, doors=swap(room.doors))

    return replace(house, rooms=tuple(map(renamed, house.rooms)), line=swap(house.line))


def rebased(old: House, new: House, other: House) -> House:
    """`other` with the change from old to new. All else that it has stays."""
    if other == old:
        return new
    for was, now in new_names(old, new).items():
        if was != now:
            old = with_room_renamed(old, was, now)
            other = other if now in other.room else with_room_renamed(other, was, now)
    # A room that has been worked on since is more than this change knew of, so it stays.
    gone = (name for name in old.room if name not in new.room and name in other.room)
    if kept := {name for name in gone if _has_more(other, old, name)}:
        rest = (replace(r, doors=minus(r.doors, *kept)) for r in old.rooms if r.name not in kept)
        old = replace(old, rooms=tuple(rest))
    rooms = []
    for name in _merged(tuple(old.room), tuple(new.room), tuple(other.room)):
        theirs = other.room.get(name, Room(name))
        ours = new.room.get(name, theirs)
        rooms.append(
            _room(old.room.get(name, Room(name) if name in new.room else theirs), ours, theirs)
        )
    names = {room.name for room in rooms}
    line = _chosen(old.line, new.line, other.line)
    was_ruled, now_ruled = asdict(old.rules), asdict(new.rules)
    return replace(
        other,
        name=_chosen(old.name, new.name, other.name),
        rooms=tuple(replace(r, doors=tuple(d for d in r.doors if d in names)) for r in rooms),
        weapons=_merged(old.weapons, new.weapons, other.weapons),
        line=line if names.issuperset(line) else (),
        rules=replace(other.rules, **{k: v for k, v in now_ruled.items() if v != was_ruled[k]}),
        cards=_merged(old.cards, new.cards, other.cards),
        complete=_chosen(old.complete, new.complete, other.complete),
    )


def _has_more(house: House, than: House, name: str) -> bool:
    def parts(one: House) -> set[str]:
        return {*one.adjacent[name], *one.room[name].objects, *one.room[name].exits}

    return bool(parts(house) - parts(than))


def _room(old: Room, new: Room, other: Room) -> Room:
    return replace(
        other,
        doors=_merged(old.doors, new.doors, other.doors),
        objects=_merged(old.objects, new.objects, other.objects),
        exits=_merged(old.exits, new.exits, other.exits),
        floor=_chosen(old.floor, new.floor, other.floor),
        at=_chosen(old.at, new.at, other.at),
        also=_merged(old.also, new.also, other.also),
    )


def _merged(old: tuple[T, ...], new: tuple[T, ...], other: tuple[T, ...]) -> tuple[T, ...]:
    kept = (item for item in other if item in new or item not in old)
    return (*kept, *(item for item in new if item not in old and item not in other))


def _chosen(old: T, new: T, other: T) -> T:
    return other if new == old else new
