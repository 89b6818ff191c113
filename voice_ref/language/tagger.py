"""The tagger: a small transformer that labels each word of an utterance.

It is the lower layers of all-MiniLM-L6-v2, fitted by training/tagger.py, and runs on numpy. Beside
the words it is given the open question, and which words are names that the house knows.
"""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice_ref.data import data_folder
from voice_ref.language.phrases import plain
from voice_ref.language.tokens import Token
from voice_ref.utterance import UNKNOWN

Array = NDArray[np.float32]

HEADS = 12
LONGEST = 120  # pieces that are labelled together
UNKNOWN_PIECE = "[UNK]"
# Each is a probability: a span or a name begins; it is only asked about; it is denied; a prop.
FLAGS = ("begins", "name_begins", "can", "not", "prop")


class Asked(StrEnum):
    """The open question, as the example lines name it."""

    NOTHING = ""
    CONFIRM = auto()
    BLOCK = auto()
    WHICH = auto()
    REFUSED = auto()
    PLAYERS = auto()
    START = auto()
    EXITS = auto()
    CARDS = auto()
    CHANGES = auto()
    DISPUTE = auto()


@dataclass(frozen=True)
class Labelling:
    """Probabilities, with a row for each token. The first label and the first role are none."""

    labels: Array
    roles: Array
    flags: Mapping[str, Array]


def pieces_of(written: str, known: Container[str]) -> list[str]:
    """WordPiece: the longest known piece at each point."""
    pieces = []
    for word in re.findall(r"\w+|\S", plain(written)) if written != UNKNOWN else ():
        start = 0
        while start < len(word):
            mark = "##" if start else ""
            ends = range(min(len(word), start + 16), start, -1)
            if not (end := next((e for e in ends if mark + word[start:e] in known), None)):
                return [UNKNOWN_PIECE]
            pieces.append(mark + word[start:end])
            start = end
    return pieces[:8] or [UNKNOWN_PIECE]


def is_capitalised(tokens: Sequence[Token], at: int) -> bool:
    """In a way that tells of a name."""
    word, is_first = tokens[at].written, at == 0 or tokens[at - 1].written in ".!?"
    return word[0].isupper() and not is_first and tokens[at].words[0] != "i"


class Tagger:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.labels: list[str] = arrays["labels"].tolist()
        self.roles: list[str] = arrays["roles"].tolist()
        self.fits: NDArray[np.bool_] = arrays["fits"]  # which roles a label's names can have
        self.pieces = {piece: at for at, piece in enumerate(arrays["pieces"].tolist())}
        self._kinds = {kind: at for at, kind in enumerate(arrays["kinds"].tolist())}
        # Matrices are stored as bytes, with a scale for each row. The largest stays so.
        self._piece_rows, self._piece_scales = arrays["piece.weight"], arrays["piece.weight.scale"]
        self._weights = {
            name: np.multiply(arrays[name], arrays.get(f"{name}.scale", 1), dtype=np.float32)
            for name in arrays
            if name.endswith((".weight", ".bias")) and name != "piece.weight"
        }
        self._layers = sum(name.endswith(".qkv.bias") for name in self._weights)

    def label(self, tokens: Sequence[Token], kinds: Sequence[str], asked: Asked) -> Labelling:
        pieces = [pieces_of(token.written, self.pieces) for token in tokens]
        rows, firsts, outs = list[tuple[int, int, int]](), list[int](), list[Array]()
        for at, (some, kind) in enumerate(zip(pieces, kinds, strict=True)):
            firsts.append(len(rows) + 1)
            marks = self._kinds.get(kind, 0), int(is_capitalised(tokens, at))
            rows += [(self.pieces[piece], *marks) for piece in some]
            is_full = len(rows) > LONGEST or (2 * len(rows) > LONGEST and some == ["."])
            if is_full or at == len(tokens) - 1:
                outs.append(self._run(np.array(rows), asked)[firsts])
                rows, firsts = [], []
        sizes = np.cumsum([len(self.labels), len(self.roles)])
        labels, roles, flags = np.split(np.concatenate(outs), sizes, axis=1)
        chances = 0.5 + 0.5 * np.tanh(0.5 * flags)
        return Labelling(
            _softmax(labels), _softmax(roles), dict(zip(FLAGS, chances.T, strict=True))
        )

    def _run(self, rows: NDArray[np.int64], asked: Asked) -> Array:
        weights, (pieces, kinds, capitals) = self._weights, rows.T
        words = self._piece_rows[pieces] * self._piece_scales[pieces]
        words += weights["kind.weight"][kinds] + weights["capital.weight"][capitals]
        question, end = weights["asked.weight"][[list(Asked).index(asked)]], weights["end.weight"]
        state = np.concatenate((question, words, end), dtype=np.float32)
        state = self._normed(state + weights["position.weight"][: len(state)], "norm")
        for layer in (f"layers.{number}" for number in range(self._layers)):
            heads = self._dense(state, f"{layer}.qkv").reshape(len(state), 3, HEADS, -1)
            query, key, value = heads.transpose(1, 2, 0, 3)
            attention = _softmax(query @ key.swapaxes(1, 2) * query.shape[-1] ** -0.5)
            mixed = (attention @ value).swapaxes(0, 1).reshape(state.shape)
            state = self._normed(state + self._dense(mixed, f"{layer}.mix"), f"{layer}.mix_norm")
            inner = _gelu(self._dense(state, f"{layer}.up"))
            state = self._normed(state + self._dense(inner, f"{layer}.down"), f"{layer}.norm")
        return self._dense(state, "out")

    def _dense(self, rows: Array, name: str) -> Array:
        """With so few rows, BLAS is a third faster with the weights on the left."""
        product = self._weights[f"{name}.weight"] @ rows.T
        return np.asarray(product.T + self._weights[f"{name}.bias"])

    def _normed(self, rows: Array, name: str) -> Array:
        rows = rows - rows.mean(axis=1, keepdims=True)
        rows /= np.sqrt((rows * rows).mean(axis=1, keepdims=True) + 1e-12)
        return np.asarray(rows * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])


@cache
def tagger() -> Tagger:
    with np.load(data_folder("models") / "tagger.npz") as arrays:
        return Tagger(arrays)


def _gelu(values: Array) -> Array:
    return np.asarray(0.5 * values * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values**2))))


def _softmax(values: Array) -> Array:
    powers = np.exp(values - values.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
