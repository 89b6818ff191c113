"""Putting the game's words back into a transcript, where the first listener heard them."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

from rapidfuzz import fuzz

from voice_ref.language.phrases import WORD, bare_words, plain
from voice_ref.language.vocabulary import NAMED, Kind, Vocabulary

GAME_WORDS = {*NAMED, Kind.TITLE, Kind.CARD_VERB}
ALIKE = 40  # of 100; putting in a quite different word would only echo the first listener
LONGEST = 3  # words that are replaced at one place


def mended(transcript: str, listed: str, vocabulary: Vocabulary) -> str:
    """So "a power stint with the lamb" is mended by a listed "power stun with the lamp"."""
    parts = vocabulary.find(bare_words(listed))
    known = {word for part in parts if part.kind in GAME_WORDS for word in part.words}
    return with_words_from(transcript, listed, known)


def with_words_from(
    transcript: str, listed: str, known: Collection[str], kept: Collection[str] = ()
) -> str:
    """Only stretches of `listed` with a `known` word are put in, and not for `kept` words alone."""
    words, others = (
        list(re.finditer(rf"{WORD}(?:'{WORD})*", text)) for text in (transcript, listed)
    )
    ours, theirs = ([plain(word[0]) for word in found] for found in (words, others))
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    for change, start, end, other_start, other_end in reversed(matcher.get_opcodes()):
        was, instead = " ".join(ours[start:end]), " ".join(theirs[other_start:other_end])
        is_short = max(end - start, other_end - other_start) <= LONGEST
        is_alike = fuzz.ratio(was.replace(" ", ""), instead.replace(" ", "")) >= ALIKE
        is_known = any(word in known for word in bare_words(instead))
        is_kept = all(word in kept for word in bare_words(was))
        if change == "replace" and is_short and is_alike and is_known and not is_kept:
            transcript = (
                transcript[: words[start].start()] + instead + transcript[words[end - 1].end() :]
            )
    return transcript
