"""PocketSphinx, whose wheel holds a model: the fallback when no Vosk model can be had."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import pocketsphinx
from pocketsphinx.lm import ArpaBoLM

from voice_ref.heard import Hearing
from voice_ref.sound import Samples, to_int16


class SphinxRecognizer:
    name = "pocketsphinx"

    def __init__(self) -> None:
        self._sounds: dict[str, list[str]] = {}
        path = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict"))
        for line in path.read_text(encoding="utf-8").splitlines():
            self._sounds.setdefault(line.split()[0].partition("(")[0], []).append(line)

    def knows(self, word: str) -> bool:
        return word in self._sounds

    def lexicon(self) -> list[str]:
        return list(self._sounds)

    def decoder(self, phrases: Sequence[str], likeliest: Sequence[str]) -> "SphinxDecoder":
        """With no phrases, it hears any words, by the language model in the wheel."""
        if not phrases:
            return SphinxDecoder(pocketsphinx.Decoder(loglevel="FATAL"))
        words = sorted({word for phrase in phrases for word in phrase.split()})
        model = ArpaBoLM(text="\n".join(phrases), add_start=True)
        model.compute()
        with tempfile.TemporaryDirectory(prefix="voice-ref-") as folder:
            grammar, sounds = Path(folder) / "plays.lm", Path(folder) / "plays.dict"
            model.write_file(str(grammar))
            sounds.write_text(
                "".join(f"{line}\n" for w in words for line in self._sounds[w]), "utf-8"
            )
            return SphinxDecoder(
                pocketsphinx.Decoder(lm=str(grammar), dict=str(sounds), loglevel="FATAL")
            )


class SphinxDecoder:
    def __init__(self, sphinx: "pocketsphinx.Decoder") -> None:
        self._sphinx = sphinx
        self._sound = bytearray()

    def feed(self, samples: Samples) -> None:
        self._sound += to_int16(samples).tobytes()

    def finish(self) -> list[Hearing]:
        if not self._sound:
            return []
        self._sphinx.start_utt()
        self._sphinx.process_raw(bytes(self._sound), full_utt=True)
        self._sphinx.end_utt()
        self._sound.clear()
        best = self._sphinx.hyp()
        return [Hearing(best.hypstr)] if best else []
