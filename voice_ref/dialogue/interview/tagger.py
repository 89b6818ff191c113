"""Finding the names and the cue words in what was said."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref.dialogue.interview.draft import FOR_PLAYERS, FOR_ROOMS, Ask, Draft
from voice_ref.dialogue.interview.names import number_word
from voice_ref.dialogue.interview.usual import floor_of, kind_of
from voice_ref.game.house import Exit
from voice_ref.language import english
from voice_ref.language.phrases import (
    BREAKS,
    MARKS,
    WORD,
    Words,
    expand,
    load,
    name_forms,
    name_words,
    split,
    spoken,
    word_list,
)
from voice_ref.language.vocabulary import Vocabulary, known_objects, object_named

LONGEST = 7  # words in a phrase
LONGEST_NAME = 4  # words
SHORTEST_FUZZY = 5  # letters
_TITLE = rf"(?i:{'|'.join(load('set_up')['stock']['titles'])})\.? "  # "Dr. Who" is one name
WRITTEN = re.compile(rf"(?:{_TITLE})?[^\W_][\w{MARKS}]*(?:['’-]{WORD})*|[&,;:.!?]")


class Tag(StrEnum):
    """Each is a letter, so that the shape of a sentence is a regular expression."""

    ROOM_NAME = "R"
    OBJECT = "O"
    EXIT_NAME = "E"
    PERSON = "P"
    HOUSE = "B"
    BOT = "C"
    LEVEL = "V"
    RULEBOOK = "K"
    CARDS = "D"
    UNKNOWN = "N"
    ROOM_OF_EXIT = "Q"  # "the bedroom window"
    # The keys of [cues].
    HAS = "h"
    HAVE = "H"
    LEADS = "l"
    LEAD = "L"
    BETWEEN = "b"
    JOINED = "j"
    INSIDE = "i"
    STARTS = "s"
    NOT = "n"
    REMOVE = "x"
    ABSENT = "X"
    ADD = "a"
    WEAPON = "w"
    NO_WEAPON = "W"
    EXIT = "e"
    ROOM = "r"
    PLAYER = "p"
    LEAVE_OUT = "g"
    LEFT_OUT = "G"
    BRING_BACK = "k"
    ALL_ROOMS = "y"
    EVERYONE = "Y"
    FIRST = "f"
    NOTHING = "z"
    I_MEAN = "m"
    SEPARATOR = "&"
    SMALL = "_"
    TALK = "T"


@dataclass(frozen=True)
class Term:
    tag: Tag
    value: str = ""
    written: str = ""
    holds: bool = True


TermTable = dict[Words, Term]
NAMED_BY = {
    **dict.fromkeys(FOR_PLAYERS, Tag.PERSON),
    **dict.fromkeys((*FOR_ROOMS, Ask.DOORS, Ask.START, Ask.EXIT_ROOM), Tag.ROOM_NAME),
    **dict.fromkeys((Ask.EXITS, Ask.EXIT_NAME), Tag.EXIT_NAME),
    Ask.OBJECTS: Tag.OBJECT,
}
# What a name that is in no list must be, by the cue just after it, or else the last one before.
_BY_NEXT = {
    "h": "R",
    "H": "R",
    "l": "R",
    "L": "R",
    "G": "R",
    "w": "O",
    "W": "O",
    "p": "P",
    "s": "P",
}
_BY_LAST = {"h": "O", "H": "O", "w": "O", "e": "E", "p": "P"} | dict.fromkeys("lLbisrgk", "R")


@cache
def stock(tag: Tag) -> list[str]:
    """The rooms, Exits, objects or first names that are known before anyone says them."""
    ours, things = load("set_up"), load("things")
    if tag is Tag.PERSON:
        names = [*" ".join(ours["first_names"].values()).split(), *things["fighters"]]
    elif tag is Tag.OBJECT:
        names = [name for key, others in known_objects().items() for name in (key, *others)]
        names += ours["stock"]["objects"]
    else:
        key = "rooms" if tag is Tag.ROOM_NAME else "exits"
        names = [name for kind in things[key] for name in kind] + expand(ours["stock"][key])
    return list(dict.fromkeys(names))


def is_known_kind(room: str) -> bool:
    words = name_words(room)
    is_stock = any(
        _everywhere().get(words[at:], Term(Tag.SMALL)).tag is Tag.ROOM_NAME
        for at in range(len(words))
    )
    return is_stock or bool(kind_of(room)) or words[-1] in load("set_up")["free"]["room_heads"]


def _table(tag: Tag, names: Iterable[str]) -> TermTable:
    return {words: Term(tag, n) for n in names for words in (*name_forms(n), split(spoken(n)))}


@cache
def _objects() -> TermTable:
    names = stock(Tag.OBJECT)
    plurals = {split(english.plural(name)): Term(Tag.OBJECT, object_named(name)) for name in names}
    return plurals | {split(name): Term(Tag.OBJECT, object_named(name)) for name in names}


@cache
def _people() -> TermTable:
    return _table(Tag.PERSON, (name.title() for name in stock(Tag.PERSON)))


@cache
def _everywhere() -> TermTable:
    """The phrases of every interview. Of two alike, the later holds."""
    ours = load("set_up")
    table = _people() | _objects()
    for key in sorted(ours["cues"], key=lambda key: key not in ("talk", "small")):
        table |= dict.fromkeys(map(split, expand(ours["cues"][key])), Term(Tag[key.upper()]))
    for section, tag in (("rulebooks", Tag.RULEBOOK), ("levels", Tag.LEVEL), ("cards", Tag.CARDS)):
        for value, templates in ours[section].items():
            table |= dict.fromkeys(map(split, expand(templates)), Term(tag, value))
    for plural, room in ours["stock"]["several"].items():
        table[plural,] = Term(Tag.ROOM_NAME, room)
        for count in range(2, 5):
            rooms = ",".join(f"{room} {number_word(n + 1)}" for n in range(count))
            table[number_word(count), plural] = Term(Tag.ROOM_NAME, rooms, holds=False)
    table |= {(word,): Term(Tag.BOT) for word in ours["bot"]["words"]}
    for tag in (Tag.EXIT_NAME, Tag.ROOM_NAME):
        table |= _table(tag, stock(tag))
    return table


def _several(rooms: Iterable[str]) -> TermTable:
    """Words such as "both bedrooms", for those of the house that are of that kind."""
    table: TermTable = {}
    ours = load("set_up")["stock"]
    for plural, kind in ours["several"].items():
        if len(alike := [room for room in rooms if kind_of(room) == kind and "," not in room]) > 1:
            phrases = (split(f"{words} {plural}") for words in expand(ours["all_of_a_kind"]))
            table |= dict.fromkeys(phrases, Term(Tag.ROOM_NAME, ",".join(alike), holds=False))
    return table


def as_heard(name: str) -> str:
    spellings = load("set_up")["heard_as"]
    return " ".join(spellings.get(word, word) for word in spoken(name).split())


class Terms:
    """The words of one draft."""

    def __init__(self, draft: Draft, houses: Iterable[str]) -> None:
        house = draft.house
        self.vocabulary = Vocabulary(house, draft.names)
        own = [*house.weapons, *(thing for room in house.rooms for thing in room.objects)]
        self._objects = _objects() | _table(Tag.OBJECT, own)
        self._own = _table(Tag.EXIT_NAME, (way.name for way in house.exits))
        self._own |= _table(Tag.ROOM_NAME, house.room) | _table(Tag.PERSON, draft.names)
        self._own |= _several(house.room)
        self._most_words = max([LONGEST, *map(len, self._own)])
        self._houses: TermTable = {}
        for name in houses:
            for words in (name_words(name), split(as_heard(name))):
                self._houses.setdefault(words, Term(Tag.HOUSE, name))
        self._nicknames: TermTable = {}
        for nickname in self.vocabulary.nicknames():
            first, *others = self.vocabulary.find(split(nickname), names_only=True)
            if not others and len(first.places) == 1 and not isinstance(first.places[0], Exit):
                self._nicknames[split(nickname)] = Term(Tag.ROOM_NAME, first.places[0])
        self._table = _table(Tag.OBJECT, own) | self._houses | _everywhere() | self._own

    def own_room(self, words: Words) -> str | None:
        """The room, or the rooms with commas between, that the house has by this name."""
        forms = (words, (*words[:-1], english.singular(words[-1])))
        found = (table.get(form) for form in forms for table in (self._own, self._nicknames))
        return next((term.value for term in found if term and term.tag is Tag.ROOM_NAME), None)

    def on_floor(self, name: str) -> str | None:
        """The first room on the floor that this name, such as "basement", stands for."""
        house = self.vocabulary.house
        floor = floor_of(name, house)
        return next((room.name for room in house.rooms if floor and room.floor == floor), None)

    def known(self, words: Words, tag: Tag) -> str | None:
        term = (self._objects if tag is Tag.OBJECT else _everywhere()).get(words)
        if (
            term is None
            and not words[1:]
            and len(words[0]) > SHORTEST_FUZZY
            and words[0] not in word_list("decoys")
        ):
            near = process.extractOne(words[0], stock(tag), scorer=OSA.distance, score_cutoff=1)
            term = (near and near[0][0] == words[0][0] and self._table.get(split(near[0]))) or None
        return term.value if term and term.tag is tag else None

    def find(self, text: str, ask: Ask, *, takes_new_names: bool) -> list[Term]:
        written = WRITTEN.findall(text.replace("’", "'"))
        placed = [(word, at) for at, one in enumerate(written) for word in split(one)]
        words = tuple(word for word, _ in placed)
        terms: list[Term] = []
        start = 0
        while start < len(words):
            end, term = self._longest(words, start, ask, terms)
            owns = (
                written[placed[start][1]].endswith(english.POSSESSIVE)
                and end == start + 1 < len(words) - 1
            )
            if owns and words[end] == english.IS and term.tag not in (Tag.SMALL, Tag.TALK):
                after, room = self._longest(words, end + 1, Ask.ROOMS, [])
                if room.tag is Tag.ROOM_NAME or words[end + 1 : after] == (english.ROOM,):
                    end, term = after, Term(Tag.ROOM_NAME)
            source = " ".join(written[placed[start][1] : placed[end - 1][1] + 1])
            if words[end : end + 1] == (english.IS,):
                source = source.removesuffix(english.POSSESSIVE)
            if term.tag is Tag.ROOM_NAME and not term.holds:  # "two bedrooms"
                terms += [Term(term.tag, room, room) for room in term.value.split(",")]
            elif (
                start
                and placed[start - 1][1] == placed[start][1]
                and {*"- "} & {*written[placed[start][1]]}
            ):
                terms[-1] = Term(Tag.UNKNOWN, written=source)
            else:
                value = _capital(source) if term == Term(Tag.ROOM_NAME) else term.value
                terms.append(Term(term.tag, value, source))
            start = end
        if any(term.tag is Tag.NOT for term in terms):
            terms = _told_apart(terms)
        return self._named(_joined(terms), ask) if takes_new_names else terms

    def _longest(self, words: Words, start: int, ask: Ask, before: list[Term]) -> tuple[int, Term]:
        if words[start] in BREAKS:
            return start + 1, Term(Tag.SEPARATOR if words[start] != "?" else Tag.SMALL)
        last = next((t.tag for t in reversed(before) if t.tag.islower()), None)
        wanted = _BY_LAST.get(last or "") or NAMED_BY.get(ask)
        tables = [self._table]
        if ask not in FOR_ROOMS and last is not Tag.ADD:
            tables = [self._own, self._nicknames, self._table]
        for end in range(min(len(words), start + self._most_words), start, -1):
            phrase = (
                words[start:end] if end - start <= LONGEST or words[start:end] in self._own else ()
            )
            term = next((table[phrase] for table in tables if phrase in table), None)
            if term is None:
                continue
            subject = self._table.get(words[end : end + 1], term).tag in (Tag.HAS, Tag.LEADS)
            if phrase in self._objects and term.tag in (Tag.ROOM_NAME, Tag.BOT):
                is_opponent = ask in (*FOR_PLAYERS, Ask.LEVEL) or last in (Tag.PLAYER, Tag.REMOVE)
                is_opponent |= any(t.tag is Tag.LEVEL for t in before)
                placed = self._table.get(words[end : end + 1], term).tag is Tag.INSIDE
                placed &= ask not in FOR_PLAYERS  # "the computer on easy"
                is_object = (
                    not is_opponent if term.tag is Tag.BOT else wanted == "O" and not subject
                )
                term = self._objects[phrase] if is_object or placed else term
            if wanted == "P" and term.tag is Tag.TALK and end - start == 1:
                term = _people().get(phrase, term)
            return end, term
        return start + 1, Term(Tag.UNKNOWN)

    def _named(self, terms: list[Term], ask: Ask) -> list[Term]:
        """Typed words that are in no list are new names, of the kind that their place calls for."""
        named: list[Term] = []
        for index, term in enumerate(terms):
            if term.tag in (Tag.SMALL, Tag.SEPARATOR):
                named.append(term)
                continue
            later = [t.tag for t in terms[index + 1 :] if t.tag is not Tag.SMALL]
            last = next((t.tag for t in reversed(named) if t.tag.islower()), "")
            tag = _BY_NEXT.get(later[0] if later else "") or _BY_LAST.get(last) or NAMED_BY.get(ask)
            if tag is None and last == Tag.ADD:  # "add a harp to the den", "add a nook", "add Cy"
                has_article = named[-1].tag is Tag.SMALL
                tag = "O" if Tag.ROOM_NAME in later else "R" if has_article else "P"
            if (
                ask in FOR_ROOMS
                and term.tag is Tag.PERSON
                and not (last or {*later} & {*"pisfXDhH"})
            ):
                term = Term(Tag.ROOM_NAME, term.written, term.written)
            if term.tag is Tag.UNKNOWN and tag and len(term.written.split()) <= LONGEST_NAME:
                term = self._respelled(term, Tag(tag))
            elif term.tag is Tag.PERSON and name_words(term.written) not in self._own:
                term = self._respelled(
                    term, Tag(tag) if tag and ask not in FOR_PLAYERS else term.tag
                )
            elif term.tag is Tag.ROOM_NAME:
                own = self._own.get(name_words(term.value), term)
                term = own if own.tag is term.tag else term
            named.append(term)
        return named

    def _respelled(self, term: Term, tag: Tag) -> Term:
        written = term.written
        if name_words(written) in self._own:
            return self._own[name_words(written)]
        if tag is Tag.PERSON:
            return Term(tag, written.title() if written.islower() else written, written)
        known = {" ".join(w): t for w, t in self._table.items() if t.tag is tag and t.holds}
        near = process.extractOne(written.lower(), list(known), scorer=OSA.distance, score_cutoff=1)
        if near and len(written) >= SHORTEST_FUZZY:
            return known[near[0]]
        return Term(tag, written if tag is Tag.ROOM_NAME else written.lower(), written)


def _told_apart(terms: list[Term]) -> list[Term]:
    """In "not the hall, the corridor", the second is no nickname of the first."""
    rooms = [term.value for term in terms if term.tag is Tag.ROOM_NAME]
    return [
        replace(term, value=term.written.lower())
        if rooms.count(term.value) > 1 and name_words(term.written) != name_words(term.value)
        else term
        for term in terms
    ]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _joined(terms: list[Term]) -> list[Term]:
    """Typed words that make one name: "purple bedroom", "Mary Jane"."""
    is_list = any(term.tag in (Tag.SEPARATOR, Tag.BOT) for term in terms)
    has_commas = any(term.written == "," for term in terms)
    joined: list[Term] = []
    for term in terms:
        pair = joined[-1].tag + term.tag if joined else ""
        both = f"{joined[-1].written} {term.written}" if joined else ""
        if term.written.lower() == english.ROOM and pair[:1] in ("N", "O", "R", "P", "C"):
            joined[-1] = Term(Tag.ROOM_NAME, both, both)
        elif pair == "NO":
            joined[-1] = replace(term, written=both)
        elif pair in ("NR", "NE"):
            joined[-1] = Term(term.tag, both, both)
        elif pair in ("NN", "PN", "NP") or (
            pair == "PP" and is_list and (has_commas or not both.islower())
        ):
            joined[-1] = Term(Tag.UNKNOWN, written=both)
        else:
            joined.append(term)
    return joined
