"""Every phrase that can be part of a play in one house, and finding them in what was said."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache, cached_property, lru_cache
from itertools import chain, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref.game.cards import CARDS, OwnCard, cards_with, objects_of
from voice_ref.game.house import DOWNSTAIRS, UPSTAIRS, Exit, House, Place
from voice_ref.game.plays import GUARDIAN, Action
from voice_ref.language import english
from voice_ref.language.card_names import card_names
from voice_ref.language.english import Form, forms_of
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

POWER_OBJECT = f"<{Action.POWER_ATTACK}>"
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


@dataclass(frozen=True)
class Token:
    """A word, or a name under its mask, as the wording model is shown it."""

    text: str
    words: Words
    kind: str = ""  # what the grammar takes it for
    player: str | None = None
    places: tuple[Place, ...] = ()
    elsewhere: str | None = None
    object: str | None = None

    def is_of(self, kinds: Collection[Kind]) -> bool:
        return self.kind.partition(" ")[0] in kinds

    def fits(self, role: str) -> bool:
        named = {"with": self.object, "who": self.player, "actor": self.player, "card": None}
        return bool(named.get(role, self.places or self.elsewhere))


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
        templates = things["spent_card"] + things["object_card"] * (words in _object_names())
        templates += things["weapon_card"] * (
            cards == cards_with(Action.WEAPON_GRIP) and len(words) == 1
        )
        for phrase in expand(templates):
            parts.setdefault(split(phrase.replace("{card}", name)), Part(Kind.CARD, name))
    return parts


class Vocabulary:
    def __init__(self, house: House, players: Sequence[str], *, dealt: bool = False) -> None:
        self.house, self.players, self.dealt = house, tuple(players), dealt
        self._objects = {words: Part(Kind.OBJECT, name) for words, name in _object_names().items()}
        own = {thing for room in house.rooms for thing in room.objects} | set(house.weapons)
        own |= {thing for card in house.cards for thing in card.objects}
        self._objects |= {
            w: Part(Kind.OBJECT, thing) for thing in sorted(own) for w in name_forms(thing)
        }
        named, nicknamed = _places(house)
        # A nickname gives way to the game's words, and those give way to a real name.
        self._parts = {**_elsewhere(), **nicknamed, **_game_parts()}
        self._parts |= {w: part for w, part in self._objects.items() if w not in nicknamed}
        self._parts |= _ways_between_floors() if house.floors[1:] else {}
        self._parts |= named | (_spent_cards(house.cards) if dealt else {})
        for player in players:
            name = name_words(player)
            self._parts |= dict.fromkeys(name_forms(player), Part(Kind.PLAYER, player))
            if sum(name_words(other)[0] == name[0] for other in players) == 1:
                self._parts.setdefault(name[:1], self._parts[name])  # Mary, for Mary Jane
            for template, form in product(load("words")["turn_of"]["phrases"], name_forms(player)):
                for phrase in expand([template.replace("{player}", " ".join(form))]):
                    self._parts[split(phrase)] = Part(Kind.TURN_OF, player)
        self._parts.pop((), None)
        self._longest = max(map(len, self._parts))
        self._names = {words: p for words, p in self._parts.items() if p.kind in NAMED}
        self._known = {word for words in self._parts for word in words} | _common_words()
        self._spellable = sorted({word for words in self._names for word in words} | {english.TURN})

    def nicknames(self) -> list[str]:
        """The other names by which this house's places go."""
        return [" ".join(words) for words in _places(self.house)[1]]

    def has_strangers(self, words: Words) -> bool:
        return not self._known.issuperset(words)

    def find(self, said: Words, *, names_only: bool = False) -> list[Part]:
        """The parts in these words, taking the longest phrase at each point."""
        table = self._names if names_only else self._parts
        words = tuple(self._respell(word) for word in said)
        parts: list[Part] = []
        start = 0
        while start < len(words):
            end = min(start + self._longest, len(words))
            while end > start + 1 and not _is_phrase(table, words, start, end):
                end -= 1
            phrase = words[start:end]
            part = self._part(table, phrase, parts)
            part = replace(part, words=phrase, fuzzy=phrase != said[start:end])
            if part.kind is Kind.ELSEWHERE and parts and parts[-1].kind is Kind.PLACE:
                both = parts.pop().words + phrase  # the "hall closet" is not the hall
                part = Part(Kind.ELSEWHERE, " ".join(both), words=both)
            parts.append(part)
            start = end
        return parts

    def masked(self, said: Words, ordinary: Collection[str] | None = None) -> list[Token]:
        """With names masked. Given the `ordinary` words, any other may be a slip for a name."""
        words = tuple(w if ordinary is None or w in ordinary else self._respell(w) for w in said)
        tokens, start = [], 0
        while start < len(words):
            ends = range(min(start + self._longest, len(words)), start, -1)
            end = next((end for end in ends if words[start:end] in self._maskable), start + 1)
            tokens.append(self._token(words[start:end]))
            start = end
        return tokens

    @cached_property
    def _maskable(self) -> dict[Words, Part]:
        kinds = (Kind.PLAYER, Kind.PLACE, Kind.ELSEWHERE, Kind.OBJECT, Kind.GUARDIAN)
        return {words: part for words, part in self._parts.items() if part.kind in kinds}

    def _token(self, words: Words) -> Token:
        part = self._maskable.get(words) or _game_parts().get(words) or Part(Kind.UNKNOWN)
        thing = self._objects[words].value if words in self._objects else None
        match part.kind:
            case Kind.PLAYER:
                return Token("<player>", words, player=part.value)
            case Kind.GUARDIAN:
                return Token("<guardian>", words, player=GUARDIAN)
            case Kind.PLACE:
                mask = "<exit>" if isinstance(part.places[0], Exit) else "<room>"
                return Token(mask, words, places=part.places, object=thing)
            case Kind.ELSEWHERE:
                return Token("<room>", words, elsewhere=part.value)
            case Kind.OBJECT:
                cards = (*(own.card for own in self.house.cards), *CARDS)
                plays = (play for card in cards if thing in card.objects for play in card.plays)
                use = next(plays, Action.WEAPON_GRIP if thing in self.house.weapons else "")
                return Token(f"<{use}>" if use else words[-1], words, object=thing)
        return Token(words[0], words, f"{part.kind} {part.value} {part.form.name}")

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


def _is_phrase(table: dict[Words, Part], words: Words, start: int, end: int) -> bool:
    """Whether this is a phrase that leaves the next name whole: "go back | door" does not."""
    if (part := table.get(words[start:end])) is None:
        return False
    names = (Kind.PLACE, Kind.TITLE)
    overlapping = (table.get(words[end - 1 : stop]) for stop in (end + 1, end + 2))
    splits_name = end < len(words) and any(other and other.kind in names for other in overlapping)
    return part.kind in names or not splits_name


def _places(house: House) -> tuple[dict[Words, Part], dict[Words, Part]]:
    """Places by their own names, and by the shorter and other names that people use."""
    things = load("things")
    named: dict[Words, list[Place]] = defaultdict(list)
    nicknamed: dict[Words, list[Place]] = defaultdict(list)
    places: list[Place] = [*house.room, *house.exits]
    for place in places:
        is_exit = isinstance(place, Exit)
        words, *written = name_forms(place.name if isinstance(place, Exit) else place)
        for form in (words, *written):
            named[form].append(place)
        for nickname in set(_nicknames(words, things["exits" if is_exit else "rooms"])):
            nicknamed[nickname].append(place)
    for way in house.exits:
        nicknamed[name_words(way.room) + name_words(way.name)[-1:]].append(way)
        nicknamed[name_words(way.room) + name_words(way.name)].append(way)
        for word in things["any_exit"]:
            nicknamed[(word,)].append(way)

    def as_parts(table: dict[Words, list[Place]]) -> dict[Words, Part]:
        return {w: Part(Kind.PLACE, places=tuple(dict.fromkeys(table[w]))) for w in sorted(table)}

    return as_parts(named), as_parts({w: p for w, p in nicknamed.items() if w not in named})


def _nicknames(words: Words, kinds: Iterable[list[str]]) -> Iterator[Words]:
    vague = load("things")["vague"]
    yield from (
        (word,)
        for word in (words[0], words[-1])
        if word not in vague and english.IS not in words[1:2]
    )
    for names in ([name_words(name) for name in kind] for kind in kinds):
        for name in names:
            if words[-len(name) :] == name:
                yield from names
                yield from (words[: -len(name)] + other for other in names)


@cache
def _ways_between_floors() -> dict[Words, Part]:
    ways = zip((UPSTAIRS, DOWNSTAIRS), (load("things")[key] for key in ("up", "down")), strict=True)
    return {split(p): Part(Kind.PLACE, places=(way,)) for way, said in ways for p in expand(said)}


@cache
def is_staircase(room: str) -> bool:
    kind = next(kind for kind in load("things")["rooms"] if kind[0] == english.STAIRCASE)
    return any(name_words(room)[-1:] == (name,) for name in kind)


@cache
def _elsewhere() -> dict[Words, Part]:
    things = load("things")
    names = (name for kind in things["rooms"] + things["exits"] for name in kind)
    return {name_words(name): Part(Kind.ELSEWHERE, name) for name in names}
