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
from voice_ref.sound import RATE, Samples, to_int16

ALTERNATIVES = 16
# The model's own lattice is too narrow to show a close second hearing.
SEARCH = "--beam=15\n--max-active=5000\n--lattice-beam=6\n"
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

    def decoder(self, phrases: Sequence[str]) -> "VoskDecoder":
        # Always a new one: SetGrammar leaks, and during an utterance it kills the process.
        grammar = json.dumps(list(phrases), ensure_ascii=False)
        return VoskDecoder(vosk.KaldiRecognizer(self._model, RATE, grammar))


class VoskDecoder:
    def __init__(self, kaldi: "vosk.KaldiRecognizer") -> None:
        self._kaldi = kaldi
        kaldi.SetMaxAlternatives(ALTERNATIVES)

    def feed(self, samples: Samples) -> None:
        self._kaldi.AcceptWaveform(to_int16(samples).tobytes())

    def finish(self) -> list[Hearing]:
        found = json.loads(self._kaldi.FinalResult()).get("alternatives", [])
        best = found[0]["confidence"] if found else 0.0
        return [Hearing(one["text"].strip(), best - one["confidence"]) for one in found]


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
