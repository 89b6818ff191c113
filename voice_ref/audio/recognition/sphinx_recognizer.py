"""PocketSphinx, whose wheel holds a model: the fallback when no Vosk model can be had."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pocketsphinx
from pocketsphinx.lm import ArpaBoLM

from voice_ref.audio.recognition.coverage import Coverage
from voice_ref.audio.samples import Samples, silence, to_int16
from voice_ref.language import english
from voice_ref.scratch import scratch_folder
from voice_ref.utterance import Hypothesis

MODEL = english.SPHINX_MODEL
FRAMES = 100  # a second


class SphinxRecognizer:
    name = "pocketsphinx"

    def __init__(self) -> None:
        self._sounds: dict[str, list[str]] = {}
        path = Path(pocketsphinx.get_model_path(f"{MODEL}/cmudict-{MODEL}.dict"))
        for line in path.read_text(encoding="utf-8").splitlines():
            self._sounds.setdefault(line.split()[0].partition("(")[0], []).append(line)

    def knows(self, word: str) -> bool:
        return word in self._sounds

    def lexicon(self) -> list[str]:
        return list(self._sounds)

    def decoder(self, phrases: Sequence[str], likeliest: Sequence[str]) -> "SphinxDecoder":
        """With no phrases, it hears any words, by the language model in the wheel."""
        with scratch_folder(ascii_path=True) as folder:
            wheel = Path(pocketsphinx.get_model_path(MODEL))
            if not str(wheel).isascii():
                wheel = shutil.copytree(wheel, Path(folder) / "model")
            grammar, sounds = wheel / f"{MODEL}.lm.bin", wheel / f"cmudict-{MODEL}.dict"
            if phrases:
                grammar, sounds = Path(folder) / "plays.lm", Path(folder) / "plays.dict"
                model = ArpaBoLM(text="\n".join(phrases), add_start=True)
                model.compute()
                model.write_file(str(grammar))
                words = sorted({word for phrase in phrases for word in phrase.split()})
                lines = (f"{line}\n" for word in words for line in self._sounds[word])
                sounds.write_text("".join(lines), "utf-8")
            files = {"hmm": str(wheel / MODEL), "lm": str(grammar), "dict": str(sounds)}
            return SphinxDecoder(pocketsphinx.Decoder(**files, loglevel="FATAL"))


class SphinxDecoder:
    def __init__(self, sphinx: "pocketsphinx.Decoder") -> None:
        self._sphinx = sphinx
        self._sound: list[Samples] = []

    def feed(self, samples: Samples) -> None:
        self._sound.append(samples)

    def finish(self) -> list[Hypothesis]:
        sound, self._sound = np.concatenate([silence(0), *self._sound]), []
        if not len(sound):
            return []
        self._sphinx.start_utt()
        self._sphinx.process_raw(to_int16(sound).tobytes(), full_utt=True)
        self._sphinx.end_utt()
        if not (best := self._sphinx.hyp()):
            return []
        words = (word for word in self._sphinx.seg() if word.word[0] not in "<[")  # not fillers
        spans = ((word.start_frame / FRAMES, word.end_frame / FRAMES) for word in words)
        return [Coverage(sound).measured(Hypothesis(best.hypstr), list(spans))]

    def among(self, phrases: Sequence[str]) -> list[Hypothesis]:
        """It has no model of an unknown word, so any sound would be taken for one of them."""
        return []
