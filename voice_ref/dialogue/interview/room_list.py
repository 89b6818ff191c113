"""A free list of rooms, and the floor that each is on."""

from collections.abc import Iterator
from itertools import groupby

from voice_ref.dialogue.interview import usual
from voice_ref.dialogue.interview.draft import About, Fact
from voice_ref.dialogue.interview.mentions import (
    Mention,
    Mentions,
    Sort,
    as_written,
    has,
    is_between_items,
    length_at,
    may_be_named,
    may_name_a_room,
    phrases,
    sentences_in,
)
from voice_ref.game.house import House, Room
from voice_ref.language import english
from voice_ref.language.phrases import BREAKS, load

Listed = list[tuple[str, int | None]]  # each room with its floor, if that was said


def rooms_listed(said: Mentions, house: House, about: About) -> list[Fact]:
    """`about` is ROOM, or LINE for the classic rules."""
    listed: Listed = []
    floor, start = None, 0
    for sentence in sentences_in(said):
        names = [one for one in sentence if one.sort is not Sort.WORD]
        if length_at(sentence, 0, "they_are") and [one.sort for one in names] == [Sort.FLOOR]:
            listed[start:] = [(name, int(names[0].value)) for name, _ in listed[start:]]
        elif not has(sentence, "denied_after"):
            start = len(listed)
            floor = _read(list(_with_unknown_rooms(sentence)), floor, listed)
    floors = _floors(listed, house)
    facts = [Fact(about, name) for name in floors]
    if len({*floors.values(), *house.floors}) > 1:
        facts += (
            Fact(About.FLOOR, str(floors[n]), n) for n in sorted(floors, key=floors.__getitem__)
        )
    return facts


def _with_unknown_rooms(sentence: Mentions) -> Iterator[Mention]:
    """A word or two that stand as an item of the list may be a room of a kind that we lack."""
    groups = groupby(
        enumerate(sentence),
        lambda p: (
            p[1].sort is Sort.WORD
            and (
                may_be_named(p[1].value)
                or _follows_an_article(sentence, p[0])
                or "-" in p[1].written
                or (not p[1].written and "-" in sentence[p[0] - 1].written)
            )
        ),
    )
    for is_name, group in groups:
        places, words = zip(*group, strict=True)
        before, after = sentence[: places[0]][-1:], sentence[places[-1] + 1 :][:1]
        is_last = is_between_items(after) or bool(length_at(sentence, places[-1] + 1, "additions"))
        name = as_written(words)
        is_item = is_between_items(before) and is_last and 0 < len(name.split()) <= 2
        is_listed = (
            len(sentence) == len(words)
            or any(m.sort is Sort.ROOM for m in sentence)
            or is_between_items([m for m in sentence if not may_be_named(m.value)])
        )
        yield from [Mention(Sort.ROOM, name, name)] if is_name and is_item and is_listed else words


def _follows_an_article(sentence: Mentions, at: int) -> bool:
    """As both words do in "the hall and the hot press"."""
    while at >= 0 and sentence[at].sort is Sort.WORD and may_name_a_room(sentence[at].value):
        at -= 1
        if at > 0 and (sentence[at].value,) in phrases("articles"):
            return is_between_items(sentence[at - 1 : at])
    return False


def _read(sentence: Mentions, floor: int | None, listed: Listed) -> int | None:
    """Add this sentence's rooms, and return the floor that is still being spoken of."""
    start, denied, is_led = len(listed), False, False
    for at, one in enumerate(sentence):
        if one.sort is Sort.ROOM and not denied:
            listed.append((one.value, floor))
        elif one.sort is Sort.FLOOR and not denied:
            if not _follows_its_rooms(sentence, at):
                floor, start, is_led = int(one.value), len(listed), True
                continue
            is_one = is_led or any(m.value in english.RELATIVE for m in sentence[:at][-2:])
            first = len(listed) - 1 if is_one else start
            listed[first:] = [(name, int(one.value)) for name, _ in listed[first:]]
            floor, start = floor if is_one else int(one.value), len(listed)
        elif length_at(sentence, at, "denials"):
            denied = True
        elif one.value in BREAKS or length_at(sentence, at, "clauses"):
            denied = False
            start = start if one.value in BREAKS else len(listed)
            is_led &= not length_at(sentence, at, "next_part")
    return floor


def _follows_its_rooms(sentence: Mentions, at: int) -> bool:
    """As in "the bedrooms are upstairs", and not "the hall, and upstairs there's ..."."""
    last = max((i for i in range(at) if sentence[i].sort is Sort.ROOM), default=None)
    if last is None:
        return False
    between, after = [m.value for m in sentence[last + 1 : at]], sentence[at + 1 :]
    leads = any(m.sort is Sort.ROOM for m in after)
    if not leads or english.IS in between[-2:] or english.ARE in between[-2:]:
        return english.AND not in between or not leads
    return not between and bool(after) and after[0].value in (",", english.AND)


def _floors(listed: Listed, house: House) -> dict[str, int]:
    said = {floor for _, floor in listed if floor is not None}
    # In America the first floor is on the ground.
    has_ground = house.rooms or any(not floor for _, floor in listed) or max(said, default=0) < 1
    lowered = 0 if has_ground else min(floor for floor in said if floor > 0)
    plain = [(name, (f or 0) - lowered * ((f or 0) > 0)) for name, f in listed]
    below = House(
        "", (*house.rooms, *(Room(n, floor=f) for n, f in plain if usual.kind_of(n) != "attic"))
    )
    floors: dict[str, int] = {}
    for (name, floor), (_, stated) in zip(plain, listed, strict=True):
        own = usual.floor_of(name, below)
        if (
            stated is None
            and max(below.floors, default=0) > 0
            and name.endswith(load("set_up")["stock"]["landing"])
        ):
            own = 1
        floor = floor if own is None else own
        had = floors.get(name, house.room[name].floor if name in house.room else floor)
        if (
            had != floor
            and name in floors
            and (word := load("set_up")["floor_words"].get(str(floor)))
        ):
            name = f"{word} {name}"
        floors[name] = house.room[name].floor if name in house.room and stated is None else floor
    return floors
