"""What each fact does to a house. A denial of what is not there does nothing."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from voice_ref.dialogue.house import usual
from voice_ref.dialogue.house.names import LONGEST_NAME
from voice_ref.dialogue.house.refusals import refusal
from voice_ref.game import building
from voice_ref.game.building import minus
from voice_ref.game.cards import CARDS, LONGEST_CARD_NAME, MOST_OWN_CARDS, OwnCard, objects_of
from voice_ref.game.house import MOST_IN_A_LIST, MOST_ROOMS, House
from voice_ref.game.house_changes import with_room_renamed
from voice_ref.language.card_names import written_cards
from voice_ref.language.facts import ANEW, HERE, IN_A_ROOM, About, Fact
from voice_ref.language.names import place_names
from voice_ref.language.phrases import load, name_words
from voice_ref.language.vocabulary import is_card_word
from voice_ref.language.wording import listed, the


def is_of_the_house(fact: Fact, players: Collection[str]) -> bool:
    is_of_a_player = fact.about in (About.RENAMED, About.ALIAS) and fact.of in (*players, "")
    is_of_a_player |= fact.about is About.ALIAS and fact.value in players
    return fact.about in _EDITS and not is_of_a_player


def placed(facts: Iterable[Fact], house: House, here: str, last: str = "") -> Iterator[Fact]:
    """With the rooms that were not named, as far as they can be told.

    `here` is where the speaker is, and `last` is the room that was spoken of before.
    """
    for fact in facts:
        if fact.about not in IN_A_ROOM or fact.of not in ("", HERE):
            yield fact
        elif fact.of == HERE:
            yield replace(fact, of=here or last)
        elif len(rooms := _rooms_with(house, fact)) == 1 and (
            fact.about is About.EXIT or not fact.holds
        ):
            yield replace(fact, of=rooms[0])
        else:
            yield replace(fact, of=last or here)


def edited(house: House, fact: Fact) -> House:
    """Raises RefusedError."""
    if max(len(fact.value), len(fact.of)) > LONGEST_NAME:
        raise refusal("too_long", limit=LONGEST_NAME)
    return _EDITS[fact.about](house, fact)


def check(house: House) -> None:
    lists = (house.weapons, *(items for r in house.rooms for items in (r.objects, r.exits, r.also)))
    if len(house.rooms) > MOST_ROOMS or max(map(len, lists)) > MOST_IN_A_LIST:
        raise refusal("full")
    names = [name for room in house.rooms for name in (room.name, *room.also)]
    counts = Counter(map(name_words, names))
    twice = [name for name in names if counts[name_words(name)] > 1]
    if taken := twice + [way.name for way in house.exits if name_words(way.name) in counts]:
        raise refusal("taken", name=taken[0])


def known_room(house: House, name: str) -> str:
    if name not in house.room:
        _check_name(house, name)
        raise refusal("no_room", name=name)
    return name


def with_room(house: House, name: str, beside: str = "") -> House:
    """A room that is spoken of is there, unless the words could mean several that are."""
    if name not in house.room:
        _check_name(house, name)
    return _with_new_room(house, name, house.room[beside].floor if beside in house.room else 0)


def may_have_a_card(thing: str, house: House) -> bool:
    """Whether the house has it, no card uses it, and it could be a card's name."""
    used = {*objects_of(CARDS), *house.weapons, *(o for card in house.cards for o in card.objects)}
    is_there = any(thing in room.objects for room in house.rooms)
    is_taken = written_cards(thing) or is_card_word(name_words(thing))
    is_name = len(thing) <= LONGEST_CARD_NAME and not is_taken
    return is_there and is_name and len(house.cards) < MOST_OWN_CARDS and thing not in used


def _check_name(house: House, name: str) -> None:
    if not name:
        raise refusal("where")
    rooms = [
        place for place in place_names(house)[1].get(name_words(name), ()) if place in house.room
    ]
    if rooms[1:]:
        raise refusal("which_room", rooms=listed(map(the, rooms), "or"))


def _with_new_room(house: House, name: str, floor: int = 0) -> House:
    if name not in house.room and (is_card_word(name_words(name)) or not name_words(name)):
        raise refusal("taken", name=name)
    named = usual.floor_of(name, house)
    return building.with_room(house, name, floor if named is None else named)


def _rooms_with(house: House, fact: Fact) -> list[str]:
    key, words = "exits" if fact.about is About.EXIT else "objects", name_words(fact.value)
    return [room.name for room in house.rooms if words in map(name_words, getattr(room, key))]


def _room(house: House, fact: Fact) -> House:
    if fact.holds:
        return _with_new_room(house, fact.value, int(fact.of or 0))
    if fact.value not in house.room:
        _check_name(house, fact.value)
    return building.without_rooms(house, fact.value)


def _line(house: House, fact: Fact) -> House:
    # In a house that is half known, the longest known way is no guide to what players will use.
    line = house.line or (house.classic_line() if house.complete else ())
    line = () if fact.of == ANEW else line
    if fact.value in line:
        return house
    house = replace(_with_new_room(house, fact.value), line=(*line, fact.value))
    return building.with_door(house, line[-1], fact.value) if line else house


def _door(house: House, fact: Fact) -> House:
    first, second = fact.of, fact.value
    if first == second:
        raise refusal("self_door")
    if fact.holds:
        house = with_room(with_room(house, first, second), second, first)
        return building.with_door(house, first, second)
    return building.without_door(house, known_room(house, first), known_room(house, second))


def _contents(house: House, fact: Fact) -> House:
    key, name = "exits" if fact.about is About.EXIT else "objects", fact.value
    having = _rooms_with(house, fact)

    def without(house: House, room: str) -> House:
        items = getattr(house.room[room], key)
        kept = (one for one in items if name and name_words(one) != name_words(name))
        return building.changed(house, room, **{key: tuple(kept)})

    if not fact.holds:
        is_known = fact.of in house.room or (house.complete and fact.of) or having
        return without(house, known_room(house, fact.of)) if is_known else house
    if fact.of in having:
        return house
    if not name_words(name):
        raise refusal("no_name")
    for room in having if key == "exits" and name in load("things")["one_of_a_kind"] else ():
        house = without(house, room)
    house = with_room(house, fact.of)
    return building.changed(house, fact.of, **{key: (*getattr(house.room[fact.of], key), name)})


def _floor(house: House, fact: Fact) -> House:
    room, floor = house.room[known_room(house, fact.of)], int(fact.value)
    return building.changed(
        house, room.name, floor=floor, at=room.at if floor == room.floor else None
    )


def _spot(house: House, fact: Fact) -> House:
    return building.changed(
        house, known_room(house, fact.of), at=tuple(map(int, fact.value.split()))
    )


def _renamed(house: House, fact: Fact) -> House:
    old, new = known_room(house, fact.of), fact.value
    if new != old and new in house.room:
        raise refusal("taken_by_a_room", name=the(new), room=the(old))
    _with_new_room(house, new)
    house = building.changed(house, old, also=minus(house.room[old].also, new))
    return with_room_renamed(house, old, new) if new != old else house


def _same_room(house: House, fact: Fact) -> House:
    """Where only one of the two is known, the other is a further name for it."""
    twin, kept = fact.value, fact.of
    if twin in house.room and kept in house.room:
        return building.with_rooms_merged(house, twin, kept) if twin != kept else house
    name, room = (twin, kept) if kept in house.room else (kept, twin)
    return _alias(house, Fact(About.ALIAS, name, room))


def _alias(house: House, fact: Fact) -> House:
    room = house.room[known_room(house, fact.of)]
    others = minus(room.also, fact.value) if fact.value else ()
    if fact.holds:
        _with_new_room(house, fact.value)
    return building.changed(house, room.name, also=(*others, fact.value) if fact.holds else others)


def _weapon(house: House, fact: Fact) -> House:
    if fact.holds == (fact.value in house.weapons):
        return house
    return replace(
        house,
        weapons=(*house.weapons, fact.value) if fact.holds else minus(house.weapons, fact.value),
    )


def _own_card(house: House, fact: Fact) -> House:
    if not (fact.holds and may_have_a_card(fact.value, house)):
        raise refusal("no_own_card")
    card = OwnCard(fact.value.title(), (fact.value,), "throw" if fact.of == "throw" else "melee")
    return replace(house, cards=(*house.cards, card))


def _complete(house: House, fact: Fact) -> House:
    if fact.holds and not house.rooms[1:]:
        raise refusal("no_house")
    return replace(house, complete=fact.holds)


_EDITS: dict[About, Callable[[House, Fact], House]] = {
    About.ROOM: _room,
    About.LINE: _line,
    About.DOOR: _door,
    About.OBJECT: _contents,
    About.EXIT: _contents,
    About.FLOOR: _floor,
    About.SPOT: _spot,
    About.RENAMED: _renamed,
    About.SAME_ROOM: _same_room,
    About.ALIAS: _alias,
    About.WEAPON: _weapon,
    About.OWN_CARD: _own_card,
    About.COMPLETE: _complete,
    About.HOUSE_RULE: lambda h, fact: replace(
        h, rules=replace(h.rules, **{fact.value: fact.holds})
    ),
}
