"""Moonshine base with our adapter: a recogniser with no grammar, for a whole utterance at once."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voice_ref.audio.recognition.favour import Favour
from voice_ref.audio.recognition.word_pieces import END, START, WordPieces
from voice_ref.language.phrases import word_list
from voice_ref.onnx_models import model_call, open_model
from voice_ref.samples import RATE, Samples
from voice_ref.utterance import LikelyNames, Transcript

FILES = ("moonshine_encoder", "moonshine_decoder", "moonshine_tokens")  # in the manifest
HEADS, HEAD_SIZE = 8, 52
TOKENS_A_SECOND = 6.5  # more than anyone speaks; beyond it the model is repeating itself
LEVEL = 0.07
WIDTH, TRIED = 4, 8  # paths that are followed, and next tokens for each
MARGIN, NEGLIGIBLE = 3.5, 12.0  # in log units: behind the best path, and behind the best token
NONE = Favour(LikelyNames())
FOREIGN = re.compile(r"[^\x00-\u024f\u2010-\u2026]")  # it may write a name in another script


class _Path(NamedTuple):
    text: str = ""
    last: int = START
    length: int = 0  # in tokens
    fit: float = 0.0  # their log probability
    score: float = 0.0  # the fit, and what its words are favoured by
    row: int = 0  # in the decoder's past


class Moonshine:
    def __init__(self, encoder: Path, decoder: Path, tokens: Path) -> None:
        self._encoder, self._decoder = open_model(encoder), open_model(decoder)
        self._of_sound = [_as_input(output.name) for output in self._encoder.get_outputs()]
        self._of_words = [_as_input(output.name) for output in self._decoder.get_outputs()[1:]]
        self._pieces = WordPieces(tokens)
        self._foreign = np.flatnonzero([bool(FOREIGN.search(text)) for text in self._pieces.texts])

    def transcribe(
        self, sound: Samples, is_wanted: Callable[[], bool] = lambda: True, favour: Favour = NONE
    ) -> Transcript:
        """By a beam search, which stops early once it is no longer wanted."""
        with model_call():
            encoded = self._encoder.run(None, {"input_values": at_its_level(sound)[None]})
        inputs = dict(zip(self._of_sound, encoded, strict=True))
        past = [np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32)] * len(self._of_words)
        paths, ended = [_Path()], _Path(score=-np.inf)
        for _ in range(4 + int(TOKENS_A_SECOND * len(sound) / RATE)):
            if not (paths and is_wanted()):
                break
            rows = [path.row for path in paths]
            inputs |= {name: one[rows] for name, one in zip(self._of_words, past, strict=True)}
            inputs["input_ids"] = np.array([[path.last] for path in paths])
            with model_call():
                logits, *past = self._decoder.run(None, inputs)
            longer = sorted(self._longer(paths, logits[:, -1], favour), key=lambda p: -p.score)
            ended = max([ended, *(p for p in longer if p.last == END)], key=lambda p: p.score)
            least = max(ended.score, longer[0].score - MARGIN)
            paths = [path for path in longer if path.last != END and path.score > least][:WIDTH]
        best = paths[0] if paths else ended
        text = best.text if best.last == END else without_repeats(best.text)
        return Transcript(without_offence(text), best.fit / max(best.length, 1))

    def _longer(self, paths: list[_Path], logits: np.ndarray, favour: Favour) -> Iterator[_Path]:
        """Each path with each of its likeliest next tokens."""
        logits[:, self._foreign] = -np.inf
        for row, (path, scores) in enumerate(zip(paths, logits, strict=True)):
            likely = np.flatnonzero(scores > scores.max() - NEGLIGIBLE)
            fits = scores[likely] - np.logaddexp.reduce(scores[likely])
            for at in np.argsort(-fits)[:TRIED]:
                token, fit = int(likely[at]), path.fit + float(fits[at])
                text = path.text + self._pieces.text_of(token)
                score = fit + favour.of(text, is_whole=token == END)
                yield _Path(text, token, path.length + 1, fit, score, row)


def _as_input(output: str) -> str:
    return output.replace("present", "past_key_values")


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
