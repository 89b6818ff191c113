"""A player's own word for a play."""

import re
from collections.abc import Mapping

from voice_ref.language.meaning import Request
from voice_ref.language.phrases import Words, split, without_breaks
from voice_ref.language.requests import phrases_of
from voice_ref.language.vocabulary import Kind, Vocabulary

FREE = {Kind.UNKNOWN, Kind.CRY, Kind.EVERYDAY_VERB}
LONGEST = 4  # words


def find_own_word(said: Words) -> Request | None:
    """The request to learn one, whose slots take any words at all."""
    text = " ".join(without_breaks(said))
    for command in ("own_word", "learn_word"):
        for phrase in phrases_of(command):
            if found := re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>.+)", " ".join(phrase)), text):
                slots = found.groupdict()
                word, letters = slots.get("word", ""), len(text.replace(" ", ""))
                return Request(command, word=word, meant=slots["meant"], letters=letters)
    return None


def is_free(word: str, vocabulary: Vocabulary) -> bool:
    """Whether no play would be misread if this had a new meaning."""
    words = split(word)
    parts = vocabulary.find(words)
    return 0 < len(words) <= LONGEST and any(p.kind in FREE or p.fuzzy for p in parts)


def with_meanings(text: str, meanings: Mapping[str, str]) -> str:
    if not meanings:
        return text
    own = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    found = re.subn(rf"\b({own})\b", lambda word: meanings[word[1]], " ".join(split(text)))
    return found[0] if found[1] and not find_own_word(split(text)) else text
