"""Vosk."""

import json
import shutil
import struct
import tempfile
from collections.abc import Sequence
from pathlib import Path

import vosk

from voice_ref.errors import UserError
from voice_ref.heard import Hearing
from voice_ref.hearing.recognizer import word_pairs
from voice_ref.sound import RATE, Samples, to_int16

ALTERNATIVES = 16
OPEN_ALTERNATIVES = 3  # with no grammar
HEARD_TWICE = 3.0  # seconds of sound, at most
NARROWER = 0.5  # what a phrase gains in score just by having fewer rivals
# The model's own lattice is too narrow to show a close second hearing.
SEARCH = "--beam=13\n--lattice-beam=6\n--frames-per-chunk=51\n"
SYMBOL_TABLE = struct.pack("<i", 2125658996)  # how OpenFst marks one


class VoskRecognizer:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        vosk.SetLogLevel(-2)
        # Vosk reads its search settings only from the model, which may not be ours to change.
        with tempfile.TemporaryDirectory(prefix="voice-ref-") as private:
            try:
                _mirror(self._folder, Path(private))
                self._model = vosk.Model(private)
            except Exception as error:  # Vosk raises nothing more exact
                raise UserError(
                    f"The Vosk model in {folder} is damaged. Fetch or unpack it again."
                ) from error

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def lexicon(self) -> list[str]:
        listed = self._folder / "graph/words.txt"
        if listed.is_file():
            return listed.read_text(encoding="utf-8").split()[::2]
        return _symbols((self._folder / "graph/Gr.fst").read_bytes())

    def decoder(self, phrases: Sequence[str], likeliest: Sequence[str]) -> "VoskDecoder":
        """With no phrases, it hears any words of the model."""
        return VoskDecoder(
            self._kaldi(phrases), self._kaldi(likeliest) if likeliest else None, likeliest
        )

    def _kaldi(self, phrases: Sequence[str]) -> "vosk.KaldiRecognizer":
        # Always a new one: SetGrammar leaks, and during an utterance it kills the process.
        grammar = [json.dumps(list(phrases), ensure_ascii=False)] if phrases else []
        kaldi = vosk.KaldiRecognizer(self._model, RATE, *grammar)
        kaldi.SetMaxAlternatives(ALTERNATIVES if phrases else OPEN_ALTERNATIVES)
        return kaldi


class VoskDecoder:
    """Hears by the whole grammar, and a short oddity once more by the likeliest phrases alone.

    The first list of alternatives can fill up with variants of nonsense. The second search finds
    the nearest play however far down that list it is, and the scores of the two can be compared.
    """

    def __init__(
        self,
        wide: "vosk.KaldiRecognizer",
        narrow: "vosk.KaldiRecognizer | None",
        likeliest: Sequence[str],
    ) -> None:
        self._wide, self._narrow = wide, narrow
        self._usual = {pair for phrase in set(likeliest) for pair in word_pairs(phrase)}
        self._sound = bytearray()

    def feed(self, samples: Samples) -> None:
        sound = to_int16(samples).tobytes()
        self._wide.AcceptWaveform(sound)
        self._sound += sound

    def finish(self) -> list[Hearing]:
        sound, self._sound = bytes(self._sound), bytearray()
        if not (scores := _result(self._wide)):
            return []
        text, best = next(iter(scores.items()))
        if (
            self._narrow
            and text
            and len(sound) <= 2 * RATE * HEARD_TWICE
            and not word_pairs(text) <= self._usual
        ):
            self._narrow.AcceptWaveform(sound)
            for other, score in list(_result(self._narrow).items())[: ALTERNATIVES // 2]:
                if word_pairs(other) <= self._usual:
                    scores.setdefault(other, min(score - NARROWER, best))
        hearings = (Hearing(text, best - score) for text, score in scores.items())
        return sorted(hearings, key=lambda hearing: hearing.cost)


def _result(kaldi: "vosk.KaldiRecognizer") -> dict[str, float]:
    found = json.loads(kaldi.FinalResult()).get("alternatives", [])
    return {one["text"].strip(): one["confidence"] for one in found}


def _mirror(model: Path, private: Path) -> None:
    shutil.copytree(model / "conf", private / "conf", copy_function=shutil.copyfile)
    (private / "conf").chmod(0o700)
    with (private / "conf/model.conf").open("a", encoding="utf-8") as conf:
        conf.write("\n" + SEARCH)
    for part in model.iterdir():
        if part.is_dir() and part.name != "conf":
            try:
                (private / part.name).symlink_to(part, target_is_directory=True)
            except OSError:  # Windows lets few users make links
                shutil.copytree(part, private / part.name)


def _symbols(fst: bytes) -> list[str]:
    """The words of the symbol table that a small model keeps inside its grammar file."""
    at = fst.find(SYMBOL_TABLE, 0, 1000)
    if at < 0:
        return []
    (name_length,) = struct.unpack_from("<i", fst, at + 4)
    at += 8 + name_length + 8
    (count,) = struct.unpack_from("<q", fst, at)
    at += 8
    words = []
    for _ in range(count):
        (length,) = struct.unpack_from("<i", fst, at)
        words.append(fst[at + 4 : at + 4 + length].decode())
        at += 4 + length + 8
    return words
