"""How much likelier some words are here and now than the second listener can know."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from voice_ref.language.expected import Expected
from voice_ref.language.phrases import plain

# In log units, for a word of full length. A short one is too easily found where it is not.
OWN, STOCK, GUESSED = 3.0, 1.5, 3.5
FULL_LENGTH = 5  # letters
_WORD = re.compile(r"[\w']+")


class Favour:
    def __init__(self, expected: Expected, guess: str = "") -> None:
        """A name gains more if it is in `guess`, the first listener's words."""
        self._odds, self._beginnings = _odds_of(expected)
        guessed = _odds_for(set(_words([guess])) & self._odds.keys(), GUESSED)
        self._guessed, self._guessed_beginnings = guessed, _beginnings_of(guessed)

    def of(self, text: str, *, is_whole: bool) -> float:
        """A last word that may yet become a name has its share, or the search would drop it."""
        words = _words([text])
        last = words.pop() if words and not is_whole and text[-1].isalpha() else ""
        whole = sum(self._odds.get(word, 0) + self._guessed.get(word, 0) for word in words)
        return whole + self._beginnings.get(last, 0) + self._guessed_beginnings.get(last, 0)


def _words(names: Iterable[str]) -> list[str]:
    return [word.removesuffix("'s") for name in names for word in _WORD.findall(plain(name))]


def _odds_for(words: Iterable[str], odds: float) -> dict[str, float]:
    return {word: odds * min(1, len(word) / FULL_LENGTH) for word in words if len(word) > 2}


@lru_cache(4)
def _odds_of(expected: Expected) -> tuple[dict[str, float], dict[str, float]]:
    odds = _odds_for(_words(expected.stock), STOCK) | _odds_for(_words(expected.names), OWN)
    return odds, _beginnings_of(odds)


def _beginnings_of(odds: Mapping[str, float]) -> dict[str, float]:
    found: dict[str, float] = {}
    for word, whole in odds.items():
        for end in range(1, len(word) + 1):
            found[word[:end]] = max(found.get(word[:end], 0), whole * (end / len(word)) ** 0.5)
    return found
