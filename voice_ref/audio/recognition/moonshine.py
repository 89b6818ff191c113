"""Moonshine base with our adapter: a recogniser with no grammar, for a whole utterance at once."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from voice_ref.audio.recognition.word_pieces import END, START, WordPieces
from voice_ref.language.phrases import load, word_list
from voice_ref.onnx_models import model_call, open_model
from voice_ref.samples import RATE, Samples
from voice_ref.utterance import Transcript

FILES = ("moonshine_encoder", "moonshine_decoder", "moonshine_tokens")  # in the manifest
HEADS, HEAD_SIZE = 8, 52
TOKENS_A_SECOND = 6.5  # more than anyone speaks; beyond it the model is repeating itself
LEVEL = 0.07
NAME_ODDS = 4.0  # in log units, for a first name that the first listener heard too
FOREIGN = re.compile(r"[^\x00-\u024f\u2010-\u2026]")  # it may write a name in another script


class Moonshine:
    def __init__(self, encoder: Path, decoder: Path, tokens: Path) -> None:
        self._encoder, self._decoder = open_model(encoder), open_model(decoder)
        self._of_sound = [_as_input(output.name) for output in self._encoder.get_outputs()]
        self._of_words = [_as_input(output.name) for output in self._decoder.get_outputs()[1:]]
        self._pieces = WordPieces(tokens)
        self._foreign = np.flatnonzero([bool(FOREIGN.search(text)) for text in self._pieces.texts])

    def transcribe(
        self, sound: Samples, is_wanted: Callable[[], bool] = lambda: True, guess: str = ""
    ) -> Transcript:
        """It stops early once it is no longer wanted. `guess` is the first listener's."""
        with model_call():
            encoded = self._encoder.run(None, {"input_values": at_its_level(sound)[None]})
        start = dict(zip(self._of_sound, encoded, strict=True))
        start |= dict.fromkeys(self._of_words, np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32))
        inputs = dict(start)
        token, tokens, fits = START, list[int](), list[float]()
        while len(fits) < 4 + TOKENS_A_SECOND * len(sound) / RATE and is_wanted():
            with model_call():
                logits, *past = self._decoder.run(None, inputs | {"input_ids": np.array([[token]])})
            inputs.update(zip(self._of_words, past, strict=True))
            scores = logits[0, -1] - logits[0, -1].max()
            scores[self._foreign] = -np.inf
            token = int(scores.argmax())
            fits.append(float(scores[token] - np.log(np.exp(scores).sum())))
            if token == END:
                break
            tokens.append(token)
        text = self._pieces.text(tuple(tokens))
        text = text if token == END else without_repeats(text)
        rival = with_names_from(text, guess)
        if rival != text and is_wanted() and self._fit_of(rival, start) + NAME_ODDS > sum(fits):
            text = rival
        return Transcript(without_offence(text), float(np.mean(fits or [0.0])))

    def _fit_of(self, text: str, start: dict[str, Any]) -> float:
        """How well the whole text fits the sound."""
        tokens = [START, *self._pieces.tokens(text), END]
        with model_call():
            (logits,) = self._decoder.run(
                ["logits"], start | {"input_ids": np.array([tokens[:-1]])}
            )
        scores = logits[0] - logits[0].max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return float(scores[np.arange(len(scores)), tokens[1:]].sum())


def _as_input(output: str) -> str:
    return output.replace("present", "past_key_values")


def with_names_from(text: str, guess: str) -> str:
    """With the guess's first name wherever the text has another: "Myron, Tom" is "Maya and Tom"."""
    words, theirs = list(re.finditer(r"[\w']+", text)), re.findall(r"[\w']+", guess)
    matcher = SequenceMatcher(None, [word[0].lower() for word in words], theirs, autojunk=False)
    for change, at, end, other_at, other_end in reversed(matcher.get_opcodes()):
        said = [w.title() if w in _first_names() else w for w in theirs[other_at:other_end]]
        has_names = any(map(str.istitle, said)) and any(w[0].istitle() for w in words[at:end])
        if change == "replace" and has_names:
            rest = text[words[end - 1].end() :]
            rest = rest if said[-1].istitle() else rest.removeprefix(",")
            text = text[: words[at].start()] + " ".join(said) + rest

    def parted(pair: re.Match[str]) -> str:
        """Two first names in a row are likelier two people than one."""
        return pair[0] + "," * ({pair[1].lower(), pair[2].lower()} <= _first_names())

    return re.sub(r"\b([A-Z]\w+)(?= ([A-Z]\w+))", parted, text)


@cache
def _first_names() -> frozenset[str]:
    return frozenset(" ".join(load("set_up")["first_names"].values()).split())


def at_its_level(sound: Samples) -> Samples:
    """By its power, so that one clink does not turn the voice down."""
    return (sound * (LEVEL / max(np.sqrt(np.mean(sound**2)), 1e-7))).astype(np.float32)


def without_repeats(text: str) -> str:
    """Of a transcript that was cut off in a loop, in the middle of its last word."""
    words = text.split()
    bare = [word.strip(".,?!").lower() for word in words[:-1]]
    for end in range(1, len(bare)):
        for length in range(1, min(end, 4 * (len(bare) - end)) + 1):
            if bare[end:] == bare[end - length : -length]:
                return " ".join(words[:end])
    return text


def without_offence(text: str) -> str:
    return re.sub(rf"(?i) ?\b({'|'.join(word_list('never_said'))})\b", "", text).strip()
