"""Names that a recogniser does not know, and names that it will confuse."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import jellyfish
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from voice_ref.audio.recognition.recognizer import Recognizer
from voice_ref.language import english

CANDIDATES = 300
LEAST_LIKENESS = 70  # of 100, between a name and its sound-alike
LONGEST_RHYME = 5  # letters


@dataclass(frozen=True)
class StandIn:
    word: str
    heard_as: str
    alike: bool  # it sounds like the word, so players need do nothing new


def stand_ins(
    words: Iterable[str], recognizer: Recognizer, taken: set[str], spares: Sequence[str]
) -> list[StandIn]:
    """For each unknown word, a known one that is in no other use."""
    unknown = [word for word in dict.fromkeys(words) if not recognizer.knows(word)]
    free = [w for w in recognizer.lexicon() if w.isalpha() and w not in taken] if unknown else []
    spare = (word for word in spares if word not in taken)
    found: list[StandIn] = []
    for word in unknown:
        used = {stand_in.heard_as for stand_in in found}
        if alike := _sound_alike(word, recognizer, free, used):
            found.append(StandIn(word, alike, alike=True))
        elif other := next(spare, None):
            found.append(StandIn(word, other, alike=False))
    return found


def _sound_alike(word: str, recognizer: Recognizer, free: list[str], used: set[str]) -> str | None:
    halves = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2)]
    candidates = [" ".join(pair) for pair in halves if all(map(recognizer.knows, pair))]
    candidates += [
        near for near, _, _ in process.extract(word, free, scorer=fuzz.ratio, limit=CANDIDATES)
    ]
    scored = [(_likeness(word, other), other) for other in candidates if other not in used]
    likeness, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if likeness >= LEAST_LIKENESS else None


def _likeness(word: str, other: str) -> float:
    other = other.replace(" ", "")
    sounds = fuzz.ratio(jellyfish.metaphone(word), jellyfish.metaphone(other))
    return (sounds + fuzz.ratio(word, other)) / 2


def confusable(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs such as Ben and den, Ann and Dan, or Jon and John."""
    return [(a, b) for a, b in combinations(dict.fromkeys(names), 2) if _confusable(a, b)]


def _confusable(first: str, second: str) -> bool:
    a, b = english.without_silent_letters(first), english.without_silent_letters(second)
    if a.partition(" ")[0] == b.partition(" ")[0] and " " in a:
        return a == b  # "bedroom one" and "bedroom two" were named to be told apart
    return Levenshtein.distance(a, b, score_cutoff=1) <= (max(len(a), len(b)) <= LONGEST_RHYME) or (
        a[:1] == b[:1] and Levenshtein.distance(a, b, score_cutoff=1) <= 1
    )
