"""Moonshine base: a recogniser with no grammar, which transcribes a whole utterance at once."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from voice_ref.audio.samples import RATE, Samples
from voice_ref.language.phrases import word_list
from voice_ref.utterance import Transcript

FILES = ("moonshine_encoder", "moonshine_decoder", "moonshine_tokens")  # in the manifest
START, END = 1, 2  # tokens
WORD_START = "\u2581"
HEADS, HEAD_SIZE = 8, 52
TOKENS_A_SECOND = 6.5  # more than anyone speaks; beyond it the model is repeating itself
PEAK = 0.5
FOREIGN = re.compile(r"[^\x00-\u024f\u2010-\u2026]")  # it may write a name in another script


class Moonshine:
    def __init__(self, encoder: Path, decoder: Path, tokens: Path) -> None:
        import onnxruntime  # slow to import

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are for the microphone and the voice
        options.enable_cpu_mem_arena = False  # or it keeps what the longest utterance took
        options.log_severity_level = 3
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
            for path in (encoder, decoder)
        )
        self._pasts = [i.name for i in self._decoder.get_inputs() if i.name.startswith("past")]
        self._outputs = ["logits", *(n.replace("past_key_values", "present") for n in self._pasts)]
        vocabulary = json.loads(tokens.read_bytes())["model"]["vocab"]
        self._pieces = {
            number: "" if piece.startswith("<") else piece.replace(WORD_START, " ")
            for piece, number in vocabulary.items()
        }
        self._foreign = np.array([n for n, piece in self._pieces.items() if FOREIGN.search(piece)])

    def transcribe(
        self, sound: Samples, is_wanted: Callable[[], bool] = lambda: True
    ) -> Transcript:
        """It stops early once it is no longer wanted."""
        scaled = (sound * (PEAK / max(np.abs(sound).max(), 1e-6))).astype(np.float32)
        inputs: dict[str, Any] = {
            "encoder_hidden_states": self._encoder.run(None, {"input_values": scaled[None]})[0],
            **dict.fromkeys(self._pasts, np.zeros((0, HEADS, 1, HEAD_SIZE), np.float32)),
        }
        token, text, fits = START, "", list[float]()
        while len(fits) < 4 + TOKENS_A_SECOND * len(sound) / RATE and is_wanted():
            inputs |= {"input_ids": np.array([[token]]), "use_cache_branch": np.array([bool(fits)])}
            logits, *presents = self._decoder.run(self._outputs, inputs)
            for name, present in zip(self._pasts, presents, strict=True):
                if "decoder" in name or not fits:
                    inputs[name] = present
            scores = logits[0, -1] - logits[0, -1].max()
            scores[self._foreign] = -np.inf
            if not fits:
                scores[END] = -np.inf  # it often gives up at once on a short word
            token = int(scores.argmax())
            fits.append(float(scores[token] - np.log(np.exp(scores).sum())))
            if token == END:
                break
            text += self._pieces.get(token, "")
        text = text if token == END else without_repeats(text)
        return Transcript(without_offence(text), float(np.mean(fits or [0.0])))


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
