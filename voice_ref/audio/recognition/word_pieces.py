"""Moonshine's tokens: pieces of words, of which the commoner have the lower numbers."""

from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import msgspec

START, END = 1, 2
WORD_START = "\u2581"


class _Model(msgspec.Struct):
    vocab: dict[str, int]


class _File(msgspec.Struct):
    """The rest of it would take far more memory to read."""

    model: _Model


class WordPieces:
    def __init__(self, path: Path) -> None:
        self._numbers = msgspec.json.decode(path.read_bytes(), type=_File).model.vocab
        self.texts = [""] * len(self._numbers)
        for piece, number in self._numbers.items():
            self.texts[number] = "" if piece.startswith("<") else piece.replace(WORD_START, " ")
        self._of_word = lru_cache(4096)(self._merged)

    def tokens(self, text: str) -> tuple[int, ...]:
        return tuple(token for word in text.split() for token in self._of_word(word))

    def text_of(self, token: int) -> str:
        return self.texts[token] if token < len(self.texts) else ""

    def _merged(self, word: str) -> list[int]:
        """Byte-pair encoding: the commonest two neighbours are joined, as long as any can be."""
        numbers = self._numbers
        pieces = [letter for letter in WORD_START + word if letter in numbers]
        while pairs := [
            (numbers[a + b], at) for at, (a, b) in enumerate(pairwise(pieces)) if a + b in numbers
        ]:
            at = min(pairs)[1]
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return [numbers[piece] for piece in pieces]
