"""Sentences that take a room away or rename it, which may come in answer to any question."""

import re

from voice_ref.dialogue.interview import building
from voice_ref.dialogue.interview.draft import About, Fact
from voice_ref.dialogue.interview.mentions import (
    Mentions,
    Sort,
    as_written,
    clauses_in,
    has,
    length_at,
    mentions_in,
    phrases,
    sentences_in,
)
from voice_ref.dialogue.interview.tagger import LONGEST_NAME, Terms
from voice_ref.game.house import House
from voice_ref.language import english
from voice_ref.language.phrases import BREAKS


def room_edits(text: str, terms: Terms) -> tuple[tuple[Fact, ...], str]:
    """The edits, and the text without their sentences."""
    facts, rest = list[Fact](), list[str]()
    for written in re.split(r"(?<=[.!?])\s+", text):
        said = mentions_in(written, terms, lists_rooms=False)
        found = [f for one in sentences_in(said) for f in _renamed(one) or _removed(one)]
        facts += found
        rest += [] if found else [written]
    return tuple(dict.fromkeys(facts)), " ".join(rest)


def edited(house: House, edits: tuple[Fact, ...]) -> House:
    for edit in edits:
        if edit.about is About.ROOM:
            house = building.without_rooms(house, edit.value)
        elif edit.value not in house.room:
            house = building.renamed(house, edit.of, edit.value)
    return house


def _removed(sentence: Mentions) -> list[Fact]:
    """Not in "take out the lamp", nor where more is said: "we have no hall, it's a corridor"."""
    first, *later = [clause for clause in clauses_in(sentence) if _has_names(clause)] or [()]
    if not first:
        return []
    is_no_room = has(first, "not_a_room")
    if any(one.sort is not Sort.WORD and not one.is_own for one in first):
        return []
    gone = [one.value for one in first if one.is_own]
    says_more = any(one.sort is not Sort.WORD and one.value not in gone for c in later for one in c)
    if not is_no_room and (says_more or has(first, "door_words") or not _is_removal(sentence)):
        return []
    return [Fact(About.ROOM, room, holds=False) for room in gone]


def _has_names(said: Mentions) -> bool:
    return any(one.sort is not Sort.WORD for one in said)


def _is_removal(sentence: Mentions) -> bool:
    at = next(at for at, one in enumerate(sentence) if one.sort is not Sort.WORD)
    at -= at > 0 and (sentence[at - 1].value,) in phrases("articles")
    return any(length_at(sentence, start, "removals") == at - start for start in range(at))


def _renamed(sentence: Mentions) -> list[Fact]:
    """As in "rename the hall to lobby", "we call the den the snug" or "the den is called ..."."""
    at = next((at for at, one in enumerate(sentence) if one.is_own), None)
    if at is None:
        return []
    link = length_at(sentence, at + 1, "is_called")
    if link or has(sentence[:at], "renames"):
        after = list(sentence[at + 1 + link :])
    elif (lead := length_at(sentence, 0, "it_is")) and at == len(sentence) - 1:
        words = [one.value for one in sentence[:at]]  # "it's the snug, not the den"
        after = list(sentence[lead : words.index(english.NOT)]) if english.NOT in words else []
        after *= any(one.sort is Sort.ROOM for one in after) and not has(after, "door_words")
    else:
        return []
    while after and (after[0].value,) in phrases("before_a_new_name"):
        del after[0]
    end = next((i for i, one in enumerate(after) if one.value in BREAKS), len(after))
    name = as_written(after[:end])
    if not 0 < len(name.split()) <= LONGEST_NAME or has(after[:end], "denials"):
        return []
    name = name if english.POSSESSIVE in name else name.lower()
    return [Fact(About.RENAMED, name, sentence[at].value)]
