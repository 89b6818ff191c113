"""Putting the game's words back into a transcript, where the first listener heard them."""

from difflib import SequenceMatcher

from rapidfuzz import fuzz

from voice_ref.language.phrases import BREAKS, split, without_breaks
from voice_ref.language.vocabulary import NAMED, Kind, Vocabulary

GAME_WORDS = {*NAMED, Kind.TITLE, Kind.CARD_VERB}
ALIKE = 40  # of 100; putting in a quite different word would only echo the first listener
LONGEST = 3  # words that are replaced at one place


def mended(transcript: str, listed: str, vocabulary: Vocabulary) -> str:
    """So "a power stint with the lamb" is mended by a listed "power stun with the lamp"."""
    words, others = list(split(transcript)), without_breaks(split(listed))
    places = [at for at, word in enumerate(words) if word not in BREAKS]
    known = {w for part in vocabulary.find(others) if part.kind in GAME_WORDS for w in part.words}
    matcher = SequenceMatcher(None, [words[at] for at in places], others, autojunk=False)
    for change, start, end, other_start, other_end in reversed(matcher.get_opcodes()):
        instead = others[other_start:other_end]
        is_short = max(end - start, len(instead)) <= LONGEST
        was = (words[at] for at in places[start:end])
        is_alike = fuzz.ratio("".join(was), "".join(instead)) >= ALIKE
        if change == "replace" and is_short and is_alike and known.intersection(instead):
            words[places[start] : places[end - 1] + 1] = instead
    return " ".join(words)
