"""A text as the tagger and the matcher see it: each word as it was written, and as matched."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from voice_ref.language.matcher import phrase_ends
from voice_ref.language.phrases import BREAKS, WORD, Words, split

LONGEST_NAME = 7  # words
_TOKEN = re.compile(
    rf"\[unk\]|(?:[^\W\d_]\.){{2,}}|{WORD}(?:['’]{WORD})*(?:(?<=s)['’](?!\w))?|\.\.\.|(?<=\s)-+(?=\s)|[&,;:—–….!?]"
)


@dataclass(frozen=True)
class Token:
    """A word or a mark."""

    written: str
    words: Words  # "I'm" is two
    start: int = 0  # in the text

    @property
    def is_break(self) -> bool:
        return all(word in BREAKS for word in self.words)


@lru_cache(256)
def tokens_of(text: str) -> tuple[Token, ...]:
    found = _TOKEN.finditer(text)
    return tuple(Token(one[0], _words(one[0]), one.start()) for one in found)


@lru_cache(4096)
def _words(written: str) -> Words:
    words = split(written) or (",",)
    return words if len(written) < 4 else tuple(w for w in words if w not in BREAKS) or words


def words_of(tokens: Sequence[Token]) -> Words:
    return tuple(word for token in tokens for word in token.words)


def written(text: str, tokens: Sequence[Token]) -> str:
    """The stretch of the text that these tokens are."""
    return " ".join(text[tokens[0].start : tokens[-1].start + len(tokens[-1].written)].split())


def kinds_of(tokens: Sequence[Token], words: Words, names: Mapping[Words, str]) -> list[str]:
    """For each token, the kind of known name that it is part of. `words` may be respelled."""
    kinds: list[str] = []
    while (at := len(kinds)) < len(words):
        end = next(phrase_ends(names, words, at, LONGEST_NAME), None)
        kinds += [names[words[at:end]]] * (end - at) if end else [""]
    found, at = [], 0
    for token in tokens:
        found.append(kinds[at])
        at += len(token.words)
    return found
