"""Finding a question, a command or a correction, which must be the whole of what was said."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref.language.meaning import Request
from voice_ref.language.phrases import (
    Words,
    bare_words,
    expand,
    load,
    split,
    without_breaks,
)
from voice_ref.language.vocabulary import Kind, Part, Vocabulary

SHORTEST_FUZZY = 12  # letters; a shorter request must be spelled right
LONGEST = 50  # words in a request, with its names and politeness
MOST_POLITE = 10  # phrases at either end
CARD_KINDS = (Kind.TITLE, Kind.CARD_VERB, Kind.OBJECT, Kind.GUARDIAN)


@cache
def commands_with(trait: str) -> frozenset[str]:
    return frozenset(name for name, row in load("commands").items() if row.get(trait))


def templates_of(command: str) -> list[str]:
    return list(load("commands")[command]["say"])


@cache
def _commands() -> dict[str, str]:
    """Each phrase, with its command."""
    names = (name for name in load("commands") if name not in commands_with("open_ended"))
    return {" ".join(phrase): name for name in names for phrase in phrases_of(name)}


@cache
def phrases_of(key: str) -> list[Words]:
    """Of a command, or of a key of [around_commands] in words.toml."""
    templates = load("words")["around_commands"].get(key) or templates_of(key)
    return [split(phrase) for phrase in expand(templates)]


def find_request(said: Words, vocabulary: Vocabulary) -> Request | None:
    words = without_breaks(said)
    for core in _cores(words):
        for text, slots in _with_slots(core, vocabulary):
            if command := _commands().get(text):
                if command == "pick":
                    slots = {"number": load("things")["numbers"].index(core[-1])}
                if command == "where_object" and not _names_an_object(core, vocabulary):
                    continue
                return Request(command, **slots, letters=len("".join(core)))
    text = " ".join(words)
    if len(text) >= SHORTEST_FUZZY and vocabulary.has_strangers(words):
        near = process.extractOne(text, list(_commands()), scorer=OSA.distance, score_cutoff=1)
        return Request(_commands()[near[0]]) if near else None
    return None


def after_call_word(text: str) -> Words | None:
    """What follows the call word, or None if the text does not begin with it."""
    words = bare_words(text)
    calls = phrases_of("call_word")
    return next((words[len(call) :] for call in calls if words[: len(call)] == call), None)


def from_call_word(text: str) -> str:
    """The text from the first call word in it, or all of it if it has none."""
    found = re.search(rf"\b(?:{_call_words()})\b", text, flags=re.IGNORECASE)
    return text[found.start() :] if found else text


def _call_words() -> str:
    return "|".join(r"\W+".join(call) for call in phrases_of("call_word"))


def usual_call_word() -> str:
    return " ".join(next(call for call in phrases_of("call_word") if len(call) == 1))


def without_call_word(text: str) -> str:
    return re.sub(rf"^(?:{_call_words()})\b\W*", "", text, flags=re.IGNORECASE)


def _names_an_object(words: Words, vocabulary: Vocabulary) -> bool:
    return any(part.kind is Kind.OBJECT for part in vocabulary.find(words, names_only=True))


def _cores(words: Words) -> Iterator[Words]:
    """The words as they stand, then with more and more politeness left off the ends."""
    polite = phrases_of("polite")
    if len(words) > LONGEST:  # "no no no ..."
        words = tuple(word for word, _ in groupby(words))
    for _ in range(MOST_POLITE if len(words) <= LONGEST else 0):
        core = words
        for _ in range(MOST_POLITE):
            if core:
                yield core
                core = core[: -len(next((p for p in polite if core[-len(p) :] == p), core))]
        words = words[len(next((p for p in polite if words[: len(p)] == p), words)) :]


def _with_slots(words: Words, vocabulary: Vocabulary) -> Iterator[tuple[str, dict[str, Any]]]:
    yield " ".join(words), {}
    parts = vocabulary.find(words, names_only=True)
    for slot in ("", "card", "number"):
        slots: dict[str, Any] = {}
        yield " ".join(_slot(part, slots, slot) for part in parts), slots


def _slot(part: Part, slots: dict[str, Any], also: str) -> str:
    """The part as a template has it. Names are always slots; `also` is one more kind."""
    text, things = " ".join(part.words), load("things")
    numbers = things["number_words"] | {word: n for n, word in enumerate(things["numbers"])}
    if part.kind is Kind.PLAYER:
        slots["player"] = part.value
        return "{player}"
    if part.kind is Kind.PLACE:
        slots["places"] = part.places
        return "{place}"
    if also == "card" and part.kind in CARD_KINDS:
        slots["card"] = part.value or part.kind.value
        return "{card}"
    if also == "number" and text in numbers:
        slots["number"] = numbers[text]
        return "{number}"
    return text
