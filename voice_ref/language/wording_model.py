"""The wording model: a few small recurrent networks that label each word of an utterance.

A word gets the kind of play, question or command that it is part of, or none; whether it begins
one; and, if it is a name, its role. Names are masked, so the model serves any house. It is fitted
by training/wording.py. One network is too sure of its mistakes, so their answers are averaged.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice_ref.data import data_folder

Array = NDArray[np.float32]
ROLES = ("", "to", "via", "own", "with", "who", "actor", "card")
ENDINGS = 512  # classes of a word's last letters, which tell something of a word that is new
LAYERS = 2
UNKNOWN_WORD = "<unknown>"


@dataclass(frozen=True)
class Labelling:
    """Probabilities, with a row for each word."""

    labels: Array  # the first column is for no label
    roles: Array
    begins: Array
    asks: Array  # whether a play is only asked about


def ending_of(word: str) -> int:
    return zlib.crc32(word[-3:].encode(errors="replace")) % ENDINGS


class WordingModel:
    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self.labels: list[str] = arrays["labels"].tolist()
        self.words: dict[str, int] = {word: at for at, word in enumerate(arrays["words"].tolist())}
        self._classes: dict[str, int] = {c: at for at, c in enumerate(arrays["classes"].tolist())}
        self._weights = {k: v.astype(np.float32) for k, v in arrays.items() if v.dtype.kind == "f"}

    def label(self, words: Sequence[str], classes: Sequence[str]) -> Labelling:
        """`classes` are what the grammar takes each word for."""
        weights = self._weights
        rows = weights["word.weight"][:, [self.words.get(word, 0) for word in words]]
        rows = rows + weights["ending.weight"][:, [ending_of(word) for word in words]]
        rows = rows + weights["kind.weight"][:, [self._classes.get(one, 0) for one in classes]]
        for layer in range(LAYERS):
            backward = self._lstm(rows[:, ::-1], f"l{layer}_reverse")[:, ::-1]
            rows = np.concatenate((self._lstm(rows, f"l{layer}"), backward), axis=-1)
        out = rows @ weights["out.weight"].swapaxes(1, 2) + weights["out.bias"][:, None]
        labels, roles, flags = np.split(out, [len(self.labels), len(self.labels) + len(ROLES)], -1)
        begins, asks = _sigmoid(flags).mean(axis=0).T
        return Labelling(_softmax(labels).mean(axis=0), _softmax(roles).mean(axis=0), begins, asks)

    def _lstm(self, rows: Array, name: str) -> Array:
        """The axes are network, word and feature."""
        weights = self._weights
        inputs = rows @ weights[f"lstm.weight_ih_{name}"].swapaxes(1, 2)
        inputs += (weights[f"lstm.bias_ih_{name}"] + weights[f"lstm.bias_hh_{name}"])[:, None]
        recurrent = weights[f"lstm.weight_hh_{name}"]
        networks, _, size = recurrent.shape
        out = np.empty((networks, rows.shape[1], size), np.float32)
        hidden = cell = np.zeros((networks, size), np.float32)
        for at in range(rows.shape[1]):
            gates = inputs[:, at] + (recurrent @ hidden[..., None])[..., 0]
            admit, keep, _, show = _sigmoid(gates).reshape(networks, 4, size).swapaxes(0, 1)
            cell = keep * cell + admit * np.tanh(gates[:, 2 * size : 3 * size])
            out[:, at] = hidden = show * np.tanh(cell)
        return out


@cache
def wording_model() -> WordingModel:
    with np.load(data_folder("models") / "wording.npz") as arrays:
        return WordingModel(dict(arrays))


def _sigmoid(values: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values))


def _softmax(values: Array) -> Array:
    powers = np.exp(values - values.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
