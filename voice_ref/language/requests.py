"""Finding a question, a command or a correction, which must be the whole of what was said."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref.language.meaning import Request, Topic
from voice_ref.language.phrases import BREAKS, Words, expand, load, split
from voice_ref.language.vocabulary import Kind, Part, Vocabulary

SHORTEST_FUZZY = 12  # letters; a shorter request must be spelled right
LONGEST = 50  # words in a request, with its names and politeness
MOST_POLITE = 10  # phrases at either end
OPEN_ENDED = {Topic.DISCARD, Topic.OWN_WORD, Topic.LEARN_WORD}  # each has a finder of its own
CARDS = (Kind.TITLE, Kind.CARD_VERB, Kind.OBJECT, Kind.GUARDIAN)


@cache
def _topics() -> dict[str, Topic]:
    phrases, topics = load("requests"), (topic for topic in Topic if topic not in OPEN_ENDED)
    return {" ".join(split(p)): topic for topic in topics for p in expand(phrases[topic])}


@cache
def phrases_of(key: str) -> list[Words]:
    return [split(phrase) for phrase in expand(load("requests")[key])]


def find_request(said: Words, vocabulary: Vocabulary) -> Request | None:
    words = tuple(word for word in said if word not in BREAKS)
    for core in _cores(words):
        for text, slots in _with_slots(core, vocabulary):
            if topic := _topics().get(text):
                if topic is Topic.PICK:
                    slots = {"number": load("things")["numbers"].index(core[-1])}
                if topic is Topic.WHERE_OBJECT and not _names_an_object(core, vocabulary):
                    continue
                return Request(topic, **slots, letters=len("".join(core)))
    text = " ".join(words)
    if len(text) >= SHORTEST_FUZZY and vocabulary.has_strangers(words):
        near = process.extractOne(text, list(_topics()), scorer=OSA.distance, score_cutoff=1)
        return Request(_topics()[near[0]]) if near else None
    return None


def after_call_word(text: str) -> Words | None:
    """What follows the call word, or None if the text does not begin with it."""
    words = tuple(word for word in split(text) if word not in BREAKS)
    calls = phrases_of("call_word")
    return next((words[len(call) :] for call in calls if words[: len(call)] == call), None)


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
    if also == "card" and part.kind in CARDS:
        slots["card"] = part.value or part.kind.value
        return "{card}"
    if also == "number" and text in numbers:
        slots["number"] = numbers[text]
        return "{number}"
    return text
