"""A player's own word for a play."""

import re
from collections.abc import Mapping

from voice_ref.language.phrases import split
from voice_ref.language.requests import exact_spans
from voice_ref.language.vocabulary import Kind, Vocabulary

FREE = {Kind.UNKNOWN, Kind.CRY, Kind.EVERYDAY_VERB}
LONGEST = 4  # words


def is_free(word: str, vocabulary: Vocabulary) -> bool:
    """Whether no play would be misread if this had a new meaning."""
    words = split(word)
    parts = vocabulary.find(words)
    return 0 < len(words) <= LONGEST and any(p.kind in FREE or p.fuzzy for p in parts)


def with_meanings(text: str, meanings: Mapping[str, str], vocabulary: Vocabulary) -> str:
    if not meanings:
        return text
    own = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    found = re.subn(rf"\b({own})\b", lambda word: meanings[word[1]], " ".join(split(text)))
    is_taught = any(
        span.label in ("own_word", "learn_word") for span in exact_spans(text, vocabulary)
    )
    return found[0] if found[1] and not is_taught else text
