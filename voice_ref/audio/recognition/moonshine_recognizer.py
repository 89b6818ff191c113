"""Moonshine as the first listener too, where Vosk's model cannot be had."""

from collections.abc import Sequence

import numpy as np

from voice_ref.audio.recognition.moonshine import Moonshine
from voice_ref.language.phrases import spoken
from voice_ref.samples import Samples
from voice_ref.utterance import Hypothesis


class MoonshineRecognizer:
    """It takes no grammar: the game's words are in its adapter."""

    name = "moonshine"

    def __init__(self, model: Moonshine) -> None:
        self._model = model

    def knows(self, word: str) -> bool:
        return True

    def lexicon(self) -> list[str]:
        return []

    def decoder(self, phrases: Sequence[str], likeliest: Sequence[str]) -> "MoonshineDecoder":
        return MoonshineDecoder(self._model)


class MoonshineDecoder:
    def __init__(self, model: Moonshine) -> None:
        self._model, self._sound = model, list[Samples]()

    def feed(self, samples: Samples) -> None:
        self._sound.append(samples)

    def finish(self) -> list[Hypothesis]:
        sound, self._sound = self._sound, []
        text = spoken(self._model.transcribe(np.concatenate(sound)).text) if sound else ""
        return [Hypothesis(text)] if text else []

    def among(self, phrases: Sequence[str]) -> list[Hypothesis]:
        return []
