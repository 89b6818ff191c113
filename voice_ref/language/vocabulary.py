"""Every phrase that can be part of a play in one house, and finding them in what was said."""

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache, cached_property, lru_cache
from itertools import chain, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref.game.cards import CARDS, OwnCard, cards_with, objects_of
from voice_ref.game.house import DOWNSTAIRS, UPSTAIRS, Exit, House, Place
from voice_ref.game.plays import Action
from voice_ref.language import english
from voice_ref.language.card_names import card_names
from voice_ref.language.english import Form, forms_of
from voice_ref.language.matcher import phrase_ends
from voice_ref.language.names import Resolver, kin_names, place_names
from voice_ref.language.phrases import (
    BREAKS,
    Words,
    expand,
    load,
    name_forms,
    name_words,
    split,
    word_list,
)

SHORTEST_FUZZY = 4  # letters; below that, one slip makes another word
LONG_WORD = 8  # letters, from which two slips are forgiven


class Kind(StrEnum):
    """Names, the sections of words.toml, and the keys of its [parts]."""

    PLAYER = auto()
    PLACE = auto()
    ELSEWHERE = auto()
    OBJECT = auto()
    CARD = auto()
    TITLE = auto()
    CARD_VERB = auto()
    EVERYDAY_VERB = auto()
    SET_PHRASE = auto()
    CRY_OF_PLAY = auto()
    TENTATIVE = auto()
    TURN_OF = auto()
    BREAK = auto()
    UNKNOWN = auto()

    SUBJECT = auto()
    INTENT = auto()
    ANNOUNCE = auto()
    YOU = auto()
    ME = auto()
    GUARDIAN = auto()
    TO = auto()
    IN = auto()
    OUT = auto()
    THROUGH = auto()
    FROM = auto()
    WITH = auto()
    AT = auto()
    DOWN = auto()
    OVER = auto()
    SENSELESS = auto()
    OUTSIDE = auto()
    BANISH = auto()
    OFF = auto()
    POWER = auto()
    PLAIN = auto()
    FORWARD = auto()
    BACK = auto()
    AND = auto()
    THEN = auto()
    AGAIN = auto()
    TWICE = auto()
    ARTICLE = auto()
    THIS_TURN = auto()
    NEXT_TURN = auto()
    UNFINISHED = auto()
    SORRY = auto()
    ACTUALLY = auto()
    MEND = auto()
    TALK = auto()
    SMALL = auto()
    IT = auto()
    CRY = auto()


NAMED = {Kind.PLAYER, Kind.PLACE, Kind.OBJECT, Kind.TITLE, Kind.CARD_VERB, Kind.GUARDIAN}


@dataclass(frozen=True)
class Part:
    kind: Kind
    value: str = ""
    places: tuple[Place, ...] = ()
    form: Form = Form.BASE
    words: Words = ()
    fuzzy: bool = False


def known_objects() -> dict[str, list[str]]:
    """Each object that a card uses or that has other names, with those names."""
    listed: dict[str, list[str]] = load("things")["objects"]
    return listed | {thing: [] for thing in objects_of(CARDS) if thing not in listed}


def object_named(name: str) -> str:
    """The game's name for an object, given any of its everyday names."""
    return _object_names().get(name_words(name), name)


def is_card_word(words: Words) -> bool:
    """Whether plays cannot be called without these words, so that nobody may be named so."""
    needed = (Kind.TITLE, Kind.CARD_VERB, Kind.GUARDIAN, Kind.YOU, Kind.SUBJECT, Kind.MEND, Kind.TO)
    part = _game_parts().get(words)
    return part is not None and part.kind in (*needed, Kind.AND, Kind.WITH, Kind.SET_PHRASE)


@cache
def _common_words() -> set[str]:
    """Words that are meant as they stand, and are no slip for a name."""
    requests = [template for row in load("commands").values() for template in row["say"]]
    requests += chain(*load("words")["around_commands"].values())
    return set(split(" ".join([*word_list("decoys"), *word_list("small_talk"), *requests])))


@cache
def _object_names() -> dict[Words, str]:
    objects = known_objects().items()
    return {name_words(name): thing for thing, names in objects for name in (thing, *names)}


@cache
def _game_parts() -> dict[Words, Part]:
    """The phrases that are the same in every house. Of two alike, the later holds."""
    words = load("words")
    parts: dict[Words, Part] = {}
    for kind in (Kind.EVERYDAY_VERB, Kind.CARD_VERB):
        for verb, templates in words[f"{kind}s"].items():
            for phrase, form in (
                pair for base in expand(templates) for pair in forms_of(base, words["past_tense"])
            ):
                is_past = form is Form.PAST
                parts[split(phrase)] = (
                    Part(Kind.TALK, verb, form=form) if is_past else Part(kind, verb, form=form)
                )
    for key, templates in words["parts"].items():
        parts |= dict.fromkeys(map(split, expand(templates)), Part(Kind(key)))
    sections = {"cries_of_play": Kind.CRY_OF_PLAY, "set_phrases": Kind.SET_PHRASE}
    for section, kind in (sections | {"tentative": Kind.TENTATIVE, "titles": Kind.TITLE}).items():
        for value, templates in words[section].items():
            parts |= dict.fromkeys(map(split, expand(templates)), Part(kind, value))
    return parts


@lru_cache(8)
def _spent_cards(own: tuple[OwnCard, ...]) -> dict[Words, Part]:
    things, parts = load("things"), dict[Words, Part]()
    for words, cards in card_names(own).items():
        name = " ".join(words)
        templates = list(things["spent_card"])
        if words in _object_names():
            templates += things["object_card"]
        if cards == cards_with(Action.WEAPON_GRIP) and len(words) == 1:
            templates += things["weapon_card"]
        for phrase in expand(templates):
            parts.setdefault(split(phrase.replace("{card}", name)), Part(Kind.CARD, name))
    return parts


class Vocabulary:
    def __init__(
        self,
        house: House,
        players: Sequence[str],
        *,
        dealt: bool = False,
        aliases: Sequence[tuple[str, str]] = (),
        houses: Sequence[str] | None = None,
    ) -> None:
        """`aliases` are other names, each with its player. Only set-up has `houses`."""
        self.house, self.players, self.dealt = house, tuple(players), dealt
        self.aliases, self.houses, self.in_set_up = tuple(aliases), houses or (), houses is not None
        self._objects = {words: Part(Kind.OBJECT, name) for words, name in _object_names().items()}
        own = {thing for room in house.rooms for thing in room.objects} | set(house.weapons)
        own |= {thing for card in house.cards for thing in card.objects}
        self._objects |= {
            w: Part(Kind.OBJECT, thing) for thing in sorted(own) for w in name_forms(thing)
        }
        self._places = place_names(house, has_more=not (house.complete or self.in_set_up))
        named, nicknamed = (
            {words: Part(Kind.PLACE, places=places) for words, places in table.items()}
            for table in self._places
        )
        # A nickname gives way to the game's words, and those give way to a real name.
        self._parts = {**_elsewhere(), **nicknamed, **_game_parts()}
        rooms = {
            *nicknamed,
            *(() if house.complete else _elsewhere()),
        }  # "the staircase" may be one
        self._parts |= {w: part for w, part in self._objects.items() if w not in rooms}
        self._parts |= _ways_between_floors() if house.floors[1:] else {}
        self._parts |= named | (_spent_cards(house.cards) if dealt else {})
        self._players: dict[Words, str] = {}
        known = (*aliases, *zip(players, players, strict=True))
        for called, player in (*kin_names(known), *known):
            name = name_words(called)
            self._players |= dict.fromkeys(name_forms(called), player)
            self._parts |= dict.fromkeys(name_forms(called), Part(Kind.PLAYER, player))
            if called == player and sum(name_words(o)[0] == name[0] for o in players) == 1:
                self._parts.setdefault(name[:1], self._parts[name])  # Mary, for Mary Jane
            for template, form in product(load("words")["turn_of"]["phrases"], name_forms(called)):
                for phrase in expand([template.replace("{player}", " ".join(form))]):
                    self._parts[split(phrase)] = Part(Kind.TURN_OF, player)
        self._parts.pop((), None)
        self._longest = max(map(len, self._parts))
        self._names = {words: p for words, p in self._parts.items() if p.kind in NAMED}
        self._known = {word for words in self._parts for word in words} | _common_words()
        self._spellable = sorted({word for words in self._names for word in words} | {"turn"})

    def nicknames(self) -> list[str]:
        """The other names by which this house's places go."""
        return [" ".join(words) for words in self._places[1] if len(words) < 4]

    def has_strangers(self, words: Words) -> bool:
        return not self._known.issuperset(words)

    def player(self, words: Words, *, exactly: bool = False) -> str | None:
        """Whom these words name. A new name may be like a known one, so it is matched `exactly`."""
        words = words[:-1] if words[1:] and words[-1] == "is" else words
        if exactly:
            return self._player_resolver.exactly(words)
        part = self._names.get(self.respelled(words))
        if part and part.kind is Kind.PLAYER:
            return part.value
        ends = {p for name, p in self._players.items() if name[-len(words) :] == words}
        return self._player_resolver.described(words) or (ends.pop() if len(ends) == 1 else None)

    def places(self, words: Words) -> tuple[Place, ...]:
        """Every room or Exit that these words could name."""
        while words[1:] and words[0] in load("things")["before_a_name"]:
            if found := self._place_resolver.exactly(words):
                return found
            words = words[1:]
        resolver = self._place_resolver  # a usual name is no slip for another
        return (resolver.exactly if words in _elsewhere() else resolver.nearly)(words) or ()

    def thing(self, words: Words) -> str | None:
        """The game's or the house's name for an object."""
        singular = (*words[:-1], english.singular(words[-1]))
        return self._object_resolver.described(words) or self._object_resolver.described(singular)

    def ends_of(self, kinds: Collection[Kind], words: Words, at: int) -> Iterator[int]:
        """Where each name of these kinds that starts here ends."""
        ends = phrase_ends(self._names, words, at, self._longest)
        return (end for end in ends if self._names[words[at:end]].kind in kinds)

    def respelled(self, words: Words, ordinary: Container[str] = ()) -> Words:
        """With slips for names and cards mended. The `ordinary` words are no slips."""
        return tuple(word if word in ordinary else self._respell(word) for word in words)

    def find(self, said: Words, *, names_only: bool = False) -> list[Part]:
        """The parts in these words, taking the longest phrase at each point."""
        table = self._names if names_only else self._parts
        words = self.respelled(said)
        parts: list[Part] = []
        start = 0
        while start < len(words):
            ends = phrase_ends(table, words, start, self._longest)
            end = next((e for e in ends if _leaves_names_whole(table, words, start, e)), start + 1)
            phrase = words[start:end]
            part = self._part(table, phrase, parts)
            part = replace(part, words=phrase, fuzzy=phrase != said[start:end])
            if part.kind is Kind.ELSEWHERE and parts and parts[-1].kind is Kind.PLACE:
                both = parts.pop().words + phrase  # the "hall closet" is not the hall
                part = Part(Kind.ELSEWHERE, " ".join(both), words=both)
            parts.append(part)
            start = end
        return parts

    @cached_property
    def kinds(self) -> dict[Words, str]:
        """Each known name, with what the tagger is told of it."""
        cards = (*(own.card for own in self.house.cards), *CARDS)
        uses = {thing: card.plays[0] for card in reversed(cards) for thing in card.objects}
        uses |= dict.fromkeys(self.house.weapons, Action.WEAPON_GRIP)

        def kind(part: Part) -> str:
            if part.kind is Kind.PLACE:
                return "exit" if isinstance(part.places[0], Exit) else "room"
            return str(uses.get(part.value, part.kind) if part.kind is Kind.OBJECT else part.kind)

        told = (Kind.PLAYER, Kind.PLACE, Kind.ELSEWHERE, Kind.OBJECT, Kind.GUARDIAN)
        ways = _ways_between_floors()  # which tell more as words
        return {w: kind(p) for w, p in self._parts.items() if p.kind in told and w not in ways}

    @cached_property
    def _player_resolver(self) -> Resolver[str]:
        return Resolver(self._players)

    @cached_property
    def _place_resolver(self) -> Resolver[tuple[Place, ...]]:
        ways = {w: p.places for w, p in _ways_between_floors().items() if self.house.floors[1:]}
        return Resolver(self._places[1] | ways | self._places[0])

    @cached_property
    def _object_resolver(self) -> Resolver[str]:
        return Resolver({words: part.value for words, part in self._objects.items()})

    def _part(self, table: dict[Words, Part], phrase: Words, before: list[Part]) -> Part:
        if phrase[0] in BREAKS:
            return Part(Kind.BREAK, phrase[0])
        if phrase in self._objects:  # a staircase is an object after "with", and else a room
            lead = next((p for p in reversed(before) if p.kind is not Kind.ARTICLE), None)
            if lead and (lead.kind is Kind.WITH or lead.value == "take"):
                return self._objects[phrase]
        adverb = english.is_adverb(phrase[0]) and phrase[0] not in load("words")["denials"]["words"]
        return table.get(phrase) or Part(Kind.SMALL if adverb else Kind.UNKNOWN)

    def _respell(self, word: str) -> str:
        """The name or card word that this is a slip for, or the word itself."""
        if word in self._known or len(word) < SHORTEST_FUZZY:
            return word
        slips = 2 if len(word) >= LONG_WORD else 1
        near = process.extract(word, self._spellable, scorer=OSA.distance, score_cutoff=slips)
        best = [str(w) for w, distance, _ in near if distance == near[0][1] and w[0] == word[0]]
        return best[0] if len(best) == 1 else word


vocabulary_of = lru_cache(4)(Vocabulary)


def _leaves_names_whole(table: dict[Words, Part], words: Words, start: int, end: int) -> bool:
    """The phrase in "go back | door" does not."""
    part = table[words[start:end]]
    names = (Kind.PLACE, Kind.TITLE)
    overlapping = (table.get(words[end - 1 : stop]) for stop in (end + 1, end + 2))
    splits_name = end < len(words) and any(other and other.kind in names for other in overlapping)
    return part.kind in names or not splits_name


@cache
def _ways_between_floors() -> dict[Words, Part]:
    ways = zip((UPSTAIRS, DOWNSTAIRS), (load("things")[key] for key in ("up", "down")), strict=True)
    return {split(p): Part(Kind.PLACE, places=(way,)) for way, said in ways for p in expand(said)}


@cache
def is_staircase(room: str) -> bool:
    kind = next(kind for kind in load("things")["rooms"] if kind[0] == "staircase")
    return any(name_words(room)[-1:] == (name,) for name in kind)


def is_an_exit(name: str) -> bool:
    return any(name.endswith(one) for kind in load("things")["exits"] for one in kind)


@cache
def _elsewhere() -> dict[Words, Part]:
    things = load("things")
    names = (name for kind in things["rooms"] + things["exits"] for name in kind)
    return {name_words(name): Part(Kind.ELSEWHERE, name) for name in names}
