"""A free list of players."""

import re
from collections.abc import Iterator

from voice_ref.dialogue.interview.draft import About, Fact
from voice_ref.dialogue.interview.mentions import (
    Mention,
    Mentions,
    clauses_in,
    has,
    length_at,
    may_be_named,
    sentences_in,
    words_in,
)
from voice_ref.dialogue.interview.tagger import Tag, stock
from voice_ref.language import english

WORDS_A_NAME = 8  # with more, it is talk that happens to have a name in it


def players_in(words: Mentions, *, only_known: bool) -> tuple[Fact, ...]:
    """Where capitals are used they mark the names, and otherwise any word may be one."""
    has_capitals = any(one.written[:1].isupper() and one.value != "i" for one in words[1:])
    clauses = (clause for sentence in sentences_in(words) for clause in clauses_in(sentence))
    playing = (clause for clause in clauses if not has(clause, "denied_after"))
    found = (
        n for c in playing for n in _names(c, has_capitals=has_capitals, only_known=only_known)
    )
    names = dict.fromkeys(found)
    is_list = only_known or len(words) <= WORDS_A_NAME * (len(names) + 1)
    return tuple(Fact(About.PLAYER, name) for name in names if is_list)


def garbled_names(transcript: str) -> int:
    """How many items a bare list has, if some are not written as names: "Annie and way"."""
    items = [item.split() for item in re.split(rf"(?i),|\b{english.AND}\b", transcript)]
    items = [item for item in items if item]
    is_garbled = any(word.islower() for item in items for word in item)
    is_bare = all(len(item) <= 2 for item in items) and not has(
        words_in(transcript), "introductions"
    )
    return len(items) * (is_garbled and is_bare and len(items) > 1)


def _names(clause: Mentions, *, has_capitals: bool, only_known: bool) -> Iterator[str]:
    def is_name(word: Mention) -> bool:
        is_known = word.value in stock(Tag.PERSON)
        if has_capitals and not word.written[:1].isupper():
            return False
        return (is_known and has_capitals) or (
            may_be_named(word.value) and word.written[:1].isalpha() and (is_known or not only_known)
        )

    end = next((at for at in range(len(clause)) if length_at(clause, at, "denials")), len(clause))
    name: list[Mention] = []
    for word in (*(one for one in clause[:end] if one.written), None):
        is_next = word and is_name(word)
        are_two = word and name and {word.value, name[-1].value} <= set(stock(Tag.PERSON))
        if name and (not is_next or are_two or not has_capitals):
            written = " ".join(one.written for one in name).removesuffix(english.POSSESSIVE)
            yield written.title() if written.islower() else written
            name = []
        name += [word] if word and is_next else []
