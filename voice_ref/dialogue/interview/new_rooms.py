"""A room that is in no list, known for one by the words around it."""

from voice_ref.dialogue.interview.mentions import (
    Mentions,
    Sort,
    as_written,
    has,
    length_at,
    may_name_a_room,
    phrases,
    sentences_in,
)
from voice_ref.language import english

LONGEST = 3  # words


def room_called(said: Mentions, words: Mentions) -> str:
    """As in "add a room called the snug", or "the hot press is a room"."""
    if has(said, "denials") and not length_at(said, 0, "no"):
        return ""
    return _name(words, "room_called", "is_a_room", needs_article=False)


def room_in_passing(said: Mentions) -> str:
    """As in "you forgot the hot press", where doors are spoken of."""
    return _name(said, "before_a_room", "after_a_room", needs_article=True)


def _name(said: Mentions, before: str, after: str, *, needs_article: bool) -> str:
    for sentence in sentences_in(said):
        for at in range(len(sentence)):
            has_article = (sentence[at].value,) in phrases("articles") | phrases("owners")
            start = end = at + has_article
            while end < len(sentence) and _is_part(sentence, end, is_first=end == start):
                end += 1
            is_led = any(length_at(sentence, i, before) == at - i for i in range(at))
            is_cued = is_led or (has_article and length_at(sentence, end, after))
            is_cut = end < len(sentence) and sentence[end].sort not in (Sort.WORD, Sort.FLOOR)
            is_name = 0 < end - start <= LONGEST and not is_cut
            if is_cued and is_name and (has_article or not needs_article):
                name = as_written(sentence[start:end]).removesuffix(english.POSSESSIVE)
                return name if english.POSSESSIVE in name else name.lower()
    return ""


def _is_part(sentence: Mentions, at: int, *, is_first: bool) -> bool:
    word = sentence[at]
    if word.sort is not Sort.WORD or length_at(sentence, at, "after_a_name"):
        return False
    is_head = _is_head(word.value)
    is_owner = not word.written and at + 1 < len(sentence) and _is_head(sentence[at + 1].value)
    return not is_first if is_head or is_owner else may_name_a_room(word.value)


def _is_head(word: str) -> bool:
    return (word,) in phrases("room_heads")
