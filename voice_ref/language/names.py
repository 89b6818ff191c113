"""Names as people say them: the ways to say a room, and which known name some words are."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from voice_ref.game.house import Exit, House, Place
from voice_ref.language.phrases import Words, load, name_forms, name_words, plain

T = TypeVar("T")
Places = dict[Words, tuple[Place, ...]]

ALIKE = 84  # of 100, in spelling with no spaces
SHORTEST_ALIKE = 5  # letters; below that, one slip makes another word


class Resolver(Generic[T]):
    """Finds a name however it is spaced, with a slip in it, or with a word that describes it."""

    def __init__(self, known: Mapping[Words, T]) -> None:
        self._known = known
        self._squashed = {_squashed(words): value for words, value in known.items()}

    def exactly(self, words: Words) -> T | None:
        return self._known.get(words) or self._squashed.get(_squashed(words))

    def nearly(self, words: Words) -> T | None:
        if found := self.exactly(words):
            return found
        text, numbers = _squashed(words), set(load("things")["numbers"])
        if len(text) < SHORTEST_ALIKE or not numbers.isdisjoint(words):
            return None
        near = process.extract(text, list(self._squashed), scorer=fuzz.ratio, score_cutoff=ALIKE)
        best = [
            self._squashed[one]
            for one, score, _ in near
            if score == near[0][1] and one[0] == text[0] and _may_own(one, words)
        ]
        return best[0] if best and all(value == best[0] for value in best) else None

    def described(self, words: Words) -> T | None:
        """The "old fridge" is the fridge."""
        tails = (self.exactly(words[start:]) for start in range(1, len(words)))
        return self.nearly(words) or next(filter(None, tails), None)


def _may_own(known: str, words: Words) -> bool:
    """A slip in "Max's room" is likelier to be someone else's room than Mia's misspelt."""
    owner = words[0] if "is" in words[1:2] else ""
    return len(owner) >= SHORTEST_ALIKE or known.startswith(owner)


def _squashed(words: Words) -> str:
    """So "mud room" is "mudroom", and "Mia's" is "Mias"."""
    return "".join("s" if word == "is" else word for word in words)


@lru_cache(8)
def place_names(house: House, *, has_more: bool = False) -> tuple[Places, Places]:
    """Places by their own names, and by the shorter and other names that people use.

    If it `has_more` rooms, "the bedroom" may be another than the spare bedroom that is known.
    """
    things = load("things")
    named: dict[Words, list[Place]] = defaultdict(list)
    close: dict[Words, list[Place]] = defaultdict(list)
    loose: dict[Words, list[Place]] = defaultdict(list)
    places: list[Place] = [*house.room, *house.exits]
    apart = set() if house.complete else set(map(name_words, things["often_apart"]))
    for place in places:
        is_exit = isinstance(place, Exit)
        name = place.name if isinstance(place, Exit) else place
        others = house.room[place].also if isinstance(place, str) else ()
        for form in (form for one in (name, *others) for form in name_forms(one)):
            named[form].append(place)
        for form in dict.fromkeys(_spellings(name, is_room=not is_exit)):
            close[form].append(place)
        nicknames = _nicknames(name_words(name), things["exits" if is_exit else "rooms"])
        is_unsure = has_more and not is_exit
        # A toilet may be another room than the bathroom, but is the downstairs loo.
        unlike = set() if name_words(name)[-1:] in apart else apart
        for nickname in set(_synonyms(name) if is_unsure else nicknames) - unlike:
            loose[nickname].append(place)
    for words, found in loose.items():  # a room's own last word counts before a synonym
        own = [one for one in found if isinstance(one, str) and name_words(one)[-1:] == words]
        loose[words] = [*own] or found
    for way in house.exits:
        loose[name_words(way.room) + name_words(way.name)[-1:]].append(way)
        loose[name_words(way.room) + name_words(way.name)].append(way)
        for word in things["any_exit"]:
            loose[(word,)].append(way)
    nicknamed = {**loose, **close, **_by_floor(house, named, loose)}
    return _tidy(named), _tidy({w: p for w, p in nicknamed.items() if w not in named})


def _tidy(table: Mapping[Words, list[Place]]) -> Places:
    return {words: tuple(dict.fromkeys(table[words])) for words in sorted(table)}


def same_room_names(name: str) -> set[Words]:
    """The ways to say it that could be no other room's name."""
    return {*name_forms(name), *_spellings(name, is_room=True)}


def _spellings(name: str, *, is_room: bool) -> Iterator[Words]:
    things, words = load("things"), name_words(name)
    if owned := re.fullmatch(r"(.+?) *\((.+)\)", name):  # "Office (Robin)"
        yield name_words(f"{owned[2]}'s {owned[1]}")
        yield name_words(f"{owned[2]} {owned[1]}")
    if len(words) > 1 and words[-1] in things["numerals"]:
        words = (*words[:-1], things["numbers"][things["numerals"].index(words[-1]) + 1])
        yield words
    if len(words) > 1 and words[-1] in things["numbers"][1:]:
        yield (*words[:-1], "number", words[-1])
        yield (things["ordinals"][things["numbers"].index(words[-1]) - 1], *words[:-1])
    if not is_room:
        if leads := re.fullmatch(r"(.+) to (?:the )?(.+)", name):  # "door to the garage"
            yield name_words(f"{leads[2]} {leads[1]}")
        return
    if len(words) == 2 and words[1] == "room":
        yield (words[0] + "room",)
    if words[-1].endswith("room") and words[-1] != "room":
        yield (*words[:-1], words[-1].removesuffix("room"), "room")
    elif words[-1] != "room":
        yield (*words, "room")
    if _is_owned(name) and words[-1] in ("room", "bedroom"):
        for other in ("room", "bedroom"):
            yield from ((*form[:-1], other) for form in name_forms(name))


def _is_owned(name: str) -> bool:
    first = name_words(name)[0]
    return bool(re.search(r"'s |s' ", plain(name))) or first in load("things")["bedroom_kinds"]


def _synonyms(name: str) -> Iterator[Words]:
    things, words = load("things"), name_words(name)
    if words[1:] == ("room",) and words[0] not in things["vague"]:
        yield words[:1]  # "the lounge" for the lounge room
    for kind in things["rooms"]:
        names = [name_words(one) for one in kind if one not in things["often_apart"]]
        yield from names if name_words(name) in names else ()


def _nicknames(words: Words, kinds: Iterable[list[str]]) -> Iterator[Words]:
    vague = load("things")["vague"]
    yield from ((w,) for w in (words[0], words[-1]) if w not in vague and "is" not in words[1:2])
    if len(words) > 2 and words[-1] == "room" and words[-2] != "is":
        yield words[:-1]
    for names in ([name_words(name) for name in kind] for kind in kinds):
        for name in names:
            if words[-len(name) :] == name:
                yield from names
                yield from (words[: -len(name)] + other for other in names)


def _by_floor(
    house: House, named: Mapping[Words, list[Place]], loose: Mapping[Words, list[Place]]
) -> dict[Words, list[Place]]:
    """Where a name fits rooms on several floors, "the downstairs bathroom" is the lowest."""
    found: dict[Words, list[Place]] = {}
    for words in {*named, *loose} if house.floors[1:] else ():
        rooms = [p for p in (*named.get(words, ()), *loose.get(words, ())) if isinstance(p, str)]
        floors = {house.room[room].floor for room in rooms}
        if not floors or words[0] in ("upstairs", "downstairs"):
            continue
        ways = {"downstairs": min(floors), "upstairs": max(floors)}
        if len(floors) == 1:
            ways = {"upstairs" if max(floors) > 0 else "downstairs": max(floors)}
        for way, floor in ways.items():
            there: list[Place] = [room for room in rooms if house.room[room].floor == floor]
            found[(way, *words)] = there
            if len(floors) > 1:
                found[(*words, way)] = found[(way, "to", "the", *words)] = there
                found[(way, "into", "the", *words)] = there
    return found


def as_room_name(written: str) -> str:
    """In small letters, but for its owners and such as "TV"."""
    words = re.sub(r"(?i)^(the|a|an|our) (?!room$|bedroom$)", "", written.replace("’", "'")).split()
    owners = max((at + 1 for at, w in enumerate(words) if re.search("'s$|s'$", w)), default=0)
    is_shouted = written.isupper()

    def cased(at: int, word: str) -> str:
        if at < owners and word != "and" and word.lower() not in _common_owners():
            return word[0].upper() + (word[1:].lower() if is_shouted else word[1:])
        return word if word.isupper() and len(word) < 4 and not is_shouted else word.lower()

    return " ".join(cased(at, word) for at, word in enumerate(words))


@cache
def _common_owners() -> set[str]:
    return {*load("things")["common_owners"]}


def kin_names(names: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Takes and gives names, each with its player. "Mummy" is Mum, if nobody else could be."""
    for kind in load("things")["same_kin"]:
        if len(players := {player for name, player in names if name.lower() in kind}) == 1:
            yield from product(kind, players)


def as_player_name(written: str) -> str:
    name = re.sub(r"^(?:[a-z]{3,} )+(?=[A-Z])|['’]s$", "", written)  # "little Poppy's"
    is_cased = not (name.islower() or (name.isupper() and len(name) > 4 and "." not in name))
    return name if is_cased else re.sub(r"(?<!['’])\b\w", lambda m: m[0].upper(), name.lower())
