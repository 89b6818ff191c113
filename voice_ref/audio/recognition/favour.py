"""How much likelier some words are here and now than the second listener can know."""

import re
from collections.abc import Iterable, Mapping

from voice_ref.language.phrases import plain
from voice_ref.utterance import LikelyNames

# In log units, for a word of full length. A short one is too easily found where it is not.
OWN, GUESSED = 3.0, 3.0
FULL_LENGTH = 5  # letters
_WORD = re.compile(r"[\w']+")


class Favour:
    """Usual rooms and things get none: the adapter has learnt how likely they are."""

    def __init__(self, likely: LikelyNames, guess: str = "") -> None:
        """A usual first name counts if it is in `guess`, the first listener's words."""
        guessed = set(_words([guess])).intersection(likely.first_names)
        self._odds = _odds_for(guessed, GUESSED) | _odds_for(_words(likely.names), OWN)
        self._beginnings = _beginnings_of(self._odds)

    def of(self, text: str, *, is_whole: bool) -> float:
        """A last word that may yet become a name has its share, or the search would drop it."""
        words = _words([text])
        last = words.pop() if words and not is_whole and text[-1].isalpha() else ""
        return sum(self._odds.get(word, 0) for word in words) + self._beginnings.get(last, 0)


def _words(names: Iterable[str]) -> list[str]:
    return [word.removesuffix("'s") for name in names for word in _WORD.findall(plain(name))]


def _odds_for(words: Iterable[str], odds: float) -> dict[str, float]:
    return {word: odds * min(1, len(word) / FULL_LENGTH) for word in words if len(word) > 2}


def _beginnings_of(odds: Mapping[str, float]) -> dict[str, float]:
    found: dict[str, float] = {}
    for word, whole in odds.items():
        for end in range(1, len(word) + 1):
            found[word[:end]] = max(found.get(word[:end], 0), whole * (end / len(word)) ** 0.5)
    return found
