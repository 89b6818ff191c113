"""The facts that an answer states, and what each does to the draft."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from voice_ref.dialogue.interview import building, usual
from voice_ref.dialogue.interview.building import minus
from voice_ref.dialogue.interview.checks import LONGEST_NAME, check, may_have_a_card, refusal
from voice_ref.dialogue.interview.draft import About, Ask, Draft, Fact, Memory, Question
from voice_ref.dialogue.interview.names import fighters, joined, unused
from voice_ref.game.cards import HANDS, OwnCard
from voice_ref.game.evening import Entrant, Level, Series, with_sides
from voice_ref.language.disputes import sides_of
from voice_ref.language.phrases import load, name_words
from voice_ref.language.vocabulary import is_card_word
from voice_ref.language.wording import say, the


def with_facts(draft: Draft, facts: Sequence[Fact], memory: Memory) -> Draft:
    """Raises RefusedError, unless all of them can be so."""
    for fact in facts:
        if (
            fact.about not in (About.DISPUTE, About.SIDE)
            and max(len(fact.value), len(fact.of)) > LONGEST_NAME
        ):
            raise refusal("too_long", limit=LONGEST_NAME)
        if fact.about is About.HOUSE:
            house = memory.houses[fact.value]
            draft = draft.in_house(house, memory.key_of(house))
        elif fact.about is About.KIND:
            draft = _made_ours(draft.in_house(usual.home(fact.value)), memory)
            draft = replace(draft, changing=True).without(Ask.CHANGES)
        elif fact.about is About.HOUSE_NAME:
            draft = _named(draft, fact.value, memory)
        else:
            before, draft = draft.house, _EFFECTS[fact.about](draft, fact)
            if draft.house != before and not draft.saved_as:
                draft = _made_ours(draft, memory)
    check(draft)
    rooms = minus(tuple(draft.house.room), *draft.left_out)
    entrants = (e if e.room in rooms else replace(e, room=None) for e in draft.entrants)
    return replace(draft, entrants=tuple(entrants))


def _made_ours(draft: Draft, memory: Memory) -> Draft:
    """A new house gets a name, and so does the copy that is made of a changed sample."""
    old = re.sub(load("set_up")["stock"]["before_a_houses_name"], "", draft.house.name)[
        :LONGEST_NAME
    ]
    name = say("interview", "copy", name=old) if old else say("interview", "new_house")
    name = unused(name, [*memory.houses, *memory.saved])
    return replace(draft, house=replace(draft.house, name=name), saved_as=name)


def _named(draft: Draft, name: str, memory: Memory) -> Draft:
    ours = memory.saved.get(draft.saved_as)
    if unused(name, (n for n, house in memory.houses.items() if house is not ours)) != name:
        raise refusal("house_taken", name=name)
    saved_as = draft.saved_as or unused(name, memory.saved)
    return replace(draft, house=replace(draft.house, name=name), saved_as=saved_as)


def _known_room(draft: Draft, name: str) -> str:
    if name in draft.house.room:
        return name
    if name and len(alike := [the(room) for room in draft.house.room if name in room]) > 1:
        raise refusal("which_room", rooms=joined(alike, "or"))
    raise refusal("no_room", name=name) if name else refusal("where")


def _with_room(draft: Draft, name: str) -> Draft:
    """A room that is spoken of is there, unless the words could mean several that are."""
    if not name or sum(name in room for room in draft.house.room) > 1:
        _known_room(draft, name)
    return _room(draft, Fact(About.ROOM, name))


def _with_entrant(draft: Draft, name: str, /, **changes: Any) -> Draft:
    if name not in draft.names:
        raise refusal("no_player", name=name)
    entrants = (replace(e, **changes) if e.name == name else e for e in draft.entrants)
    return replace(draft, entrants=tuple(entrants))


def _rules(draft: Draft, fact: Fact) -> Draft:
    return replace(draft, rules=fact.value).past(Question(Ask.RULES))


def _player(draft: Draft, fact: Fact) -> Draft:
    if not fact.holds:
        entrants = _with_entrant(draft, fact.value).entrants
        return replace(draft, entrants=tuple(e for e in entrants if e.name != fact.value))
    entrants = (*draft.entrants, Entrant(fact.value))
    seat = max((index + 1 for index, e in enumerate(draft.entrants) if not e.bot), default=0)
    return replace(draft, entrants=(*entrants[:seat], entrants[-1], *entrants[seat:-1]))


def _bot(draft: Draft, fact: Fact) -> Draft:
    bots = [entrant for entrant in draft.entrants if entrant.bot]
    if not fact.holds:
        people = tuple(entrant for entrant in draft.entrants if not entrant.bot)
        return replace(draft, entrants=people).without(Ask.LEVEL)
    if not bots:
        name = fighters([*draft.names, *draft.house.room])[0]
        draft = replace(draft, entrants=(*draft.entrants, Entrant(name, bot=Level.EASY)))
    return draft.without(Ask.MORE_PLAYERS).asking(Ask.LEVEL)


def _level(draft: Draft, fact: Fact) -> Draft:
    draft = _bot(draft, fact)
    entrants = (replace(e, bot=Level(fact.value)) if e.bot else e for e in draft.entrants)
    return replace(draft, entrants=tuple(entrants)).past(Question(Ask.LEVEL))


def _first(draft: Draft, fact: Fact) -> Draft:
    entrants = _with_entrant(draft, fact.value).entrants
    return replace(draft, entrants=tuple(sorted(entrants, key=lambda e: e.name != fact.value)))


def _renamed(draft: Draft, fact: Fact) -> Draft:
    old, new = fact.of, fact.value
    if old in draft.names:
        return _with_entrant(draft, old, name=new)
    if new in draft.house.room:
        raise refusal("taken", name=new)
    _room(draft, Fact(About.ROOM, new))
    entrants = (replace(e, room=new) if e.room == old else e for e in draft.entrants)
    answered = (replace(q, about=new) if q.about == old else q for q in draft.answered)
    house = building.renamed(draft.house, _known_room(draft, old), new)
    draft = replace(draft, left_out=minus(draft.left_out, old))
    return replace(draft, house=house, entrants=tuple(entrants), answered=tuple(answered))


def _start(draft: Draft, fact: Fact) -> Draft:
    if draft.rulebook.on_a_line:
        raise refusal("no_start")
    if fact.value in draft.left_out:
        raise refusal("no_room", name=fact.value)
    return _with_entrant(draft, fact.of, room=_known_room(draft, fact.value))


def _cards(draft: Draft, fact: Fact) -> Draft:
    """With no name, it is for all who join later too."""
    if fact.value:
        _with_entrant(draft, fact.value)
    return replace(draft, dealt=(draft.dealt if fact.value else {}) | {fact.value: fact.holds})


def _dispute(draft: Draft, fact: Fact) -> Draft:
    entrants = with_sides(draft.entrants, () if draft.rotates else sides_of(fact.value))
    return replace(draft, dispute=fact.value, entrants=entrants).past(Question(Ask.DISPUTE))


def _side(draft: Draft, fact: Fact) -> Draft:
    team = next((e.team for e in draft.entrants if e.name == fact.of), None)
    mates = [e.name for e in draft.entrants if team is not None and e.team == team]
    for name in mates or [fact.of]:
        draft = _with_entrant(draft, name, side=fact.value)
    return draft


def _series(draft: Draft, fact: Fact) -> Draft:
    count = int(fact.of or 0)
    if fact.value == Series.BEST_OF and (count < 3 or not count % 2):
        raise refusal("odd_count")
    series = Series(fact.value) if fact.value else None
    return replace(draft, series=series, best_of=count).past(Question(Ask.TOURNAMENT))


def _team(draft: Draft, fact: Fact) -> Draft:
    return _with_entrant(draft, fact.value, team=int(fact.of) if fact.holds else None)


def _hand(draft: Draft, fact: Fact) -> Draft:
    if int(fact.value) not in HANDS:
        raise refusal("hand_size")
    return _with_entrant(draft, fact.of, hand=int(fact.value))


def _own_card(draft: Draft, fact: Fact) -> Draft:
    if not may_have_a_card(fact.value, draft):
        raise refusal("no_own_card", thing=the(fact.value))
    card = OwnCard(fact.value.title(), (fact.value,), "throw" if fact.of == "throw" else "melee")
    draft = replace(draft, house=replace(draft.house, cards=(*draft.house.cards, card)))
    return draft.past(Question(Ask.OWN_CARD, fact.value))


def _room(draft: Draft, fact: Fact) -> Draft:
    name = fact.value
    if fact.holds:
        if name not in draft.house.room and is_card_word(name_words(name)):
            raise refusal("taken", name=name)
        floor = usual.floor_of(name, draft.house) or 0
        return replace(draft, house=building.with_room(draft.house, name, floor))
    return replace(
        draft,
        house=building.without_rooms(draft.house, _known_room(draft, name)),
        left_out=minus(draft.left_out, name),
        urgent=tuple(q for q in draft.urgent if q.about != name),
        answered=tuple(q for q in draft.answered if q.about != name),
    )


def _line(draft: Draft, fact: Fact) -> Draft:
    _room(draft, fact)
    house = building.with_line_longer(draft.house, fact.value)
    return replace(draft, house=house).past(Question(Ask.MORE_DOORS))


def _door(draft: Draft, fact: Fact) -> Draft:
    first, second = fact.of, fact.value
    if first == second:
        raise refusal("self_door")
    if fact.holds:
        known = [draft.house.room[name] for name in (first, second) if name in draft.house.room]
        for name in (first, second):
            is_new = name not in draft.house.room and usual.floor_of(name, draft.house) is None
            draft = _with_room(draft, name)
            if is_new and known:
                draft = _floor(draft, Fact(About.FLOOR, str(known[0].floor), name))
        house = building.with_door(draft.house, first, second)
        is_whole_at_last = (
            building.cut_off(draft.house) and Question(Ask.MORE_DOORS) not in draft.answered
        )
        house = usual.with_upstairs(house) if is_whole_at_last else house
        return replace(draft, house=house).past(Question(Ask.DOORS, first))
    if _known_room(draft, second) not in draft.house.adjacent[_known_room(draft, first)]:
        if (
            building.cut_off(draft.house)
            or (min(first, second), max(first, second)) in draft.no_doors
        ):  # it was guessed
            return replace(
                draft, no_doors=(*draft.no_doors, (min(first, second), max(first, second)))
            )
        what = say("interview_noted", "door", of=the(first), value=the(second))
        raise refusal("no_such", what=what)
    no_doors = (*draft.no_doors, (min(first, second), max(first, second)))
    house = building.without_door(draft.house, first, second)
    return replace(draft, house=house, no_doors=no_doors)


def _floor(draft: Draft, fact: Fact) -> Draft:
    room = draft.house.room[_known_room(draft, fact.of)]
    floor = int(fact.value)
    at = room.at if floor == room.floor else None
    return replace(draft, house=building.changed(draft.house, room.name, floor=floor, at=at))


def _spot(draft: Draft, fact: Fact) -> Draft:
    at = tuple(map(int, fact.value.split()))
    return replace(draft, house=building.changed(draft.house, _known_room(draft, fact.of), at=at))


def _contents(draft: Draft, fact: Fact) -> Draft:
    """An object or an Exit. Half of an Exit leads to a question for the other half."""
    key, name = "exits" if fact.about is About.EXIT else "objects", fact.value
    if not fact.holds:
        places = [_known_room(draft, fact.of)] if fact.of else list(draft.house.room)
        rooms = [room for room in places if name in getattr(draft.house.room[room], key)]
        if len(rooms) != 1:
            raise refusal("where") if rooms else refusal("no_such", what=the(name))
        items = minus(getattr(draft.house.room[rooms[0]], key), name)
        return replace(draft, house=building.changed(draft.house, rooms[0], **{key: items}))
    if key == "exits" and not fact.of:
        return replace(draft, urgent=(*draft.urgent, Question(Ask.EXIT_ROOM, name)))
    draft = _with_room(draft, fact.of)
    if not name:
        return replace(draft, urgent=(*draft.urgent, Question(Ask.EXIT_NAME, fact.of)))
    had = getattr(draft.house.room[fact.of], key)
    items = had if name_words(name) in map(name_words, had) else (*had, name)
    draft = replace(draft, house=building.changed(draft.house, fact.of, **{key: items}))
    if key == "objects":
        return draft.past(Question(Ask.OBJECTS, fact.of))
    return draft.past(Question(Ask.EXIT_ROOM, name), Question(Ask.EXIT_NAME, fact.of))


def _empty(draft: Draft, fact: Fact) -> Draft:
    house = building.changed(draft.house, _known_room(draft, fact.of), objects=())
    return replace(draft, house=house).past(Question(Ask.OBJECTS, fact.of))


def _weapon(draft: Draft, fact: Fact) -> Draft:
    if not (fact.holds or fact.value in draft.house.weapons):
        raise refusal("no_such", what=say("interview_noted", "weapon", value=the(fact.value)))
    weapons = minus(draft.house.weapons, fact.value) + (fact.value,) * fact.holds
    return replace(draft, house=replace(draft.house, weapons=weapons))


def _house_rule(draft: Draft, fact: Fact) -> Draft:
    if not draft.house.rooms:
        raise refusal("no_house")
    rules = replace(draft.house.rules, **{fact.value: fact.holds})
    return replace(draft, house=replace(draft.house, rules=rules))


def _left_out(draft: Draft, fact: Fact) -> Draft:
    room = _known_room(draft, fact.value)
    return replace(draft, left_out=minus(draft.left_out, room) + (room,) * fact.holds)


_EFFECTS: dict[About, Callable[[Draft, Fact], Draft]] = {
    About.RULES: _rules,
    About.PLAYER: _player,
    About.BOT: _bot,
    About.LEVEL: _level,
    About.FIRST: _first,
    About.RENAMED: _renamed,
    About.START: _start,
    About.CARDS: _cards,
    About.DISPUTE: _dispute,
    About.ROOM: _room,
    About.LINE: _line,
    About.DOOR: _door,
    About.OBJECT: _contents,
    About.EXIT: _contents,
    About.EMPTY: _empty,
    About.WEAPON: _weapon,
    About.HOUSE_RULE: _house_rule,
    About.LEFT_OUT: _left_out,
    About.FLOOR: _floor,
    About.SPOT: _spot,
    About.SERIES: _series,
    About.TEAM: _team,
    About.HAND: _hand,
    About.SIDE: _side,
    About.QUICK: lambda draft, fact: replace(draft, quick=fact.holds),
    About.OWN_CARD: _own_card,
}
