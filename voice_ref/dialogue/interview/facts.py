"""What each fact does to the draft. Those about the house itself are in dialogue/house/edits.py."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from voice_ref.dialogue.house import edits, usual
from voice_ref.dialogue.house.aliases import checked_alias
from voice_ref.dialogue.house.names import SAVED, fighters, free_file, unused
from voice_ref.dialogue.house.refusals import refusal
from voice_ref.dialogue.interview.checks import check
from voice_ref.dialogue.interview.draft import Ask, Draft, Memory, Question
from voice_ref.game.building import minus
from voice_ref.game.cards import HANDS
from voice_ref.game.evening import LIVES, Entrant, Level, Series, with_sides
from voice_ref.game.house import House
from voice_ref.language.disputes import sides_of
from voice_ref.language.facts import About, Fact, amount
from voice_ref.language.names import Resolver
from voice_ref.language.phrases import load, name_words
from voice_ref.language.wording import say

LONGEST_HOUSE_NAME = 50  # letters; a file allows ten more, for the name of a house's copy


def with_facts(draft: Draft, facts: Sequence[Fact], memory: Memory) -> Draft:
    """Raises RefusedError, unless all of them can be so."""
    draft = taken(draft, facts, memory)[0]
    check(draft)
    return draft


def taken(draft: Draft, facts: Sequence[Fact], memory: Memory) -> tuple[Draft, tuple[Fact, ...]]:
    """The draft, which is yet to be checked, and those of the facts that are worth reading back."""
    told = []
    for fact in facts:
        before = draft
        if fact.about is About.HOUSE:
            draft = draft.in_house(_house_called(fact.value, memory))
            fact = replace(fact, value=draft.house.name)
        elif fact.about is About.KIND:
            draft = _made_ours(draft.in_house(usual.home(fact.value)), memory)
        elif fact.about is About.HOUSE_NAME:
            draft = _named(draft, fact.value, memory)
        else:
            is_edit = edits.is_of_the_house(fact, draft.names)
            draft = (_edit if is_edit else _EFFECTS[fact.about])(draft, fact)
            if draft.house != before.house and not draft.saved_as:
                draft = _made_ours(draft, memory)
        if fact.holds or draft != before or fact.about is About.CARDS:
            told.append(fact)
    house, left_out = draft.house, map(draft.house.now_called, draft.left_out)
    draft = replace(draft, left_out=tuple(filter(None, left_out)))
    rooms = {
        e.room: r for e in draft.entrants if (r := house.now_called(e.room)) not in draft.left_out
    }
    draft = replace(
        draft, entrants=tuple(replace(e, room=rooms.get(e.room)) for e in draft.entrants)
    )
    return draft, tuple(told)


def _edit(draft: Draft, fact: Fact) -> Draft:
    """Half of an Exit leads to a question for the other half."""
    if fact.about is About.EXIT and fact.holds and not (fact.of and fact.value):
        ask = Ask.EXIT_NAME if fact.of else Ask.EXIT_ROOM
        return replace(draft, urgent=(*draft.urgent, Question(ask, fact.of or fact.value)))
    if fact.about is About.OWN_CARD and not draft.rulebook.takes_own_cards:
        raise refusal("no_own_card")
    if fact.about is About.EXIT and fact.holds:
        draft = draft.past(Question(Ask.EXIT_ROOM, fact.value), Question(Ask.EXIT_NAME, fact.of))
    return replace(draft, house=edits.edited(draft.house, fact))


def _house_called(name: str, memory: Memory) -> House:
    houses = Resolver({name_words(key): house for key, house in memory.houses.items()})
    if house := memory.houses.get(name) or houses.nearly(name_words(name)):
        return house
    raise refusal("no_such_house", name=name)


def _made_ours(draft: Draft, memory: Memory) -> Draft:
    """A new house gets a name, and so does the copy that is made of a changed sample."""
    old = re.sub(load("set_up")["stock"]["before_a_houses_name"], "", draft.house.name)
    name = say("interview", "copy" if old else "new_house", name=old[:LONGEST_HOUSE_NAME])
    name = unused(name, [*memory.houses, *memory.saved])
    file = _free_file(name, memory)
    return replace(draft, house=replace(draft.house, name=name, file=file), saved_as=file)


def _named(draft: Draft, name: str, memory: Memory) -> Draft:
    """A saved house is found by its file's name, so that changes too. One from elsewhere stays."""
    if not name_words(name):
        raise refusal("no_name")
    if len(name) > LONGEST_HOUSE_NAME:
        raise refusal("too_long", limit=LONGEST_HOUSE_NAME)
    ours = memory.files.get(draft.saved_as, draft.house).file
    others = (n for n, house in memory.houses.items() if not ours or house.file != ours)
    if unused(name, others) != name:
        raise refusal("house_taken", name=name)
    file = ours
    if not ours or (ours.startswith(SAVED) and ours != free_file(name, ())):
        file = _free_file(name, memory)
    house = replace(draft.house, name=name, file=file)
    return replace(draft, house=house, saved_as=draft.saved_as or file)


def _free_file(name: str, memory: Memory) -> str:
    since = (h.file.removeprefix(SAVED).removesuffix(".toml") for h in memory.files.values())
    return free_file(name, {*memory.stems, *since})


def _entrant(draft: Draft, name: str) -> Entrant:
    if name not in draft.names:
        raise refusal("no_player", name=name) if name else refusal("who")
    return draft.entrants[draft.names.index(name)]


def _with_entrant(draft: Draft, name: str, /, **changes: Any) -> Draft:
    one = _entrant(draft, name)
    return replace(
        draft, entrants=tuple(replace(e, **changes) if e is one else e for e in draft.entrants)
    )


def _player(draft: Draft, fact: Fact) -> Draft:
    if not fact.holds:
        rest = [entrant for entrant in draft.entrants if entrant.name != fact.value]
        return replace(
            draft, entrants=tuple(e if rest[2:] else replace(e, team=None) for e in rest)
        )
    if not fact.value:
        return draft.asking(Ask.NAME)
    if fact.value in draft.names:
        return draft
    seat = max((index + 1 for index, e in enumerate(draft.entrants) if not e.bot), default=0)
    return replace(
        draft, entrants=(*draft.entrants[:seat], Entrant(fact.value), *draft.entrants[seat:])
    )


def _bot(draft: Draft, fact: Fact) -> Draft:
    if not fact.holds:
        return replace(draft, entrants=tuple(e for e in draft.entrants if not e.bot))
    if len(draft.people) >= draft.rulebook.most_players and not draft.rotates:
        draft = replace(draft, entrants=())  # every seat is taken, so it is asked anew who plays
    if draft.people == draft.names:
        name = fighters([*draft.names, *draft.house.room])[0]
        draft = replace(draft, entrants=(*draft.entrants, Entrant(name, bot=Level.EASY)))
    return draft.without(Ask.MORE_PLAYERS)


def _level(draft: Draft, fact: Fact) -> Draft:
    draft = _bot(draft, fact)
    return replace(
        draft, entrants=tuple(replace(e, bot=e.bot and Level(fact.value)) for e in draft.entrants)
    )


def _first(draft: Draft, fact: Fact) -> Draft:
    first = _entrant(draft, fact.value)
    return replace(draft, entrants=tuple(sorted(draft.entrants, key=lambda e: e is not first)))


def _renamed(draft: Draft, fact: Fact) -> Draft:
    if not fact.value:
        raise refusal("who")
    dealt = {
        fact.value if name == fact.of else name: is_dealt for name, is_dealt in draft.dealt.items()
    }
    return _with_entrant(replace(draft, dealt=dealt), fact.of, name=fact.value)


def _start(draft: Draft, fact: Fact) -> Draft:
    if draft.rulebook.on_a_line:
        raise refusal("no_start")
    if not fact.holds:
        is_there = _entrant(draft, fact.of).room == fact.value
        return _with_entrant(draft, fact.of, room=None) if is_there else draft
    if fact.value in draft.left_out:
        raise refusal("no_room", name=fact.value)
    house = draft.house if draft.house.complete else edits.with_room(draft.house, fact.value)
    return _with_entrant(
        replace(draft, house=house), fact.of, room=edits.known_room(house, fact.value)
    )


def _cards(draft: Draft, fact: Fact) -> Draft:
    """With no name, it is for all who join later too."""
    if fact.value:
        _entrant(draft, fact.value)
    return replace(draft, dealt=(draft.dealt if fact.value else {}) | {fact.value: fact.holds})


def _dispute(draft: Draft, fact: Fact) -> Draft:
    """Sides that were taken in another dispute go with it."""
    entrants = [replace(e, side="") if draft.dispute else e for e in draft.entrants]
    entrants = list(with_sides(entrants, () if draft.rotates else sides_of(fact.value)))
    return replace(draft, dispute=fact.value if fact.holds else "", entrants=tuple(entrants))


def _side(draft: Draft, fact: Fact) -> Draft:
    team = _entrant(draft, fact.of).team
    for name in [e.name for e in draft.entrants if team is not None and e.team == team] or [
        fact.of
    ]:
        draft = _with_entrant(draft, name, side=fact.value)
    return draft


def _series(draft: Draft, fact: Fact) -> Draft:
    count = int(fact.of or 0)
    if fact.value == Series.BEST_OF and (count < 3 or not count % 2):
        raise refusal("odd_count")
    series = Series(fact.value) if fact.value else None
    return replace(draft, series=series, best_of=count).past(Question(Ask.TOURNAMENT))


def _hand(draft: Draft, fact: Fact) -> Draft:
    if (count := amount(fact, _entrant(draft, fact.of).hand)) not in HANDS:
        raise refusal("hand_size")
    return _with_entrant(draft, fact.of, hand=count)


def _left_out(draft: Draft, fact: Fact) -> Draft:
    others = minus(draft.left_out, room := edits.known_room(draft.house, fact.value))
    return replace(draft, left_out=(*others, room) if fact.holds else others)


def _lives(draft: Draft, fact: Fact) -> Draft:
    if (count := amount(fact, _entrant(draft, fact.of).lives)) not in LIVES:
        raise refusal("lives")
    return _with_entrant(draft, fact.of, lives=count)


def _alias(draft: Draft, fact: Fact) -> Draft:
    fact = checked_alias(fact, draft.names, draft.house)
    return replace(draft, aliases=(*draft.aliases, fact))


_EFFECTS: dict[About, Callable[[Draft, Fact], Draft]] = {
    About.RULES: lambda draft, fact: replace(draft, rules=fact.value),
    About.PLAYER: _player,
    About.STANDS_IN: _renamed,
    About.RENAMED: _renamed,
    About.ALIAS: _alias,
    About.LIVES: _lives,
    About.BOT: _bot,
    About.LEVEL: _level,
    About.FIRST: _first,
    About.START: _start,
    About.CARDS: _cards,
    About.QUICK: lambda draft, fact: replace(draft, quick=fact.holds),
    About.SERIES: _series,
    About.TEAM: lambda d, fact: _with_entrant(
        d, fact.value, team=int(fact.of) if fact.holds else None
    ),
    About.HAND: _hand,
    About.DISPUTE: _dispute,
    About.SIDE: _side,
    About.LEFT_OUT: _left_out,
}
