"""Vosk.

It reads its search settings and its language model only from a model's folder, which may not be
ours to change. So each model is loaded from a private folder, whose large files are links.
"""

import json
import os
import shutil
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
import vosk

from voice_ref.audio.recognition.ngrams import language_model
from voice_ref.errors import UserError
from voice_ref.samples import RATE, Samples, silence, to_int16
from voice_ref.scratch import scratch_folder
from voice_ref.utterance import UNKNOWN, Hypothesis

ALTERNATIVES = 16
OPEN_ALTERNATIVES = 3  # with no grammar
# Our own language model takes half a second to load, which suits a match but not one question.
WORTH_A_MODEL = 2500  # likeliest phrases
LIFE = 300  # seconds of sound; a recogniser's memory grows with all that it has searched
SEARCH = """
--lattice-beam=6  # the model's own is too narrow to show a close second hypothesis
--max-active=1000  # noise makes every path look alike, and more of them find no more words
--prune-interval=500  # in frames: a burst is short, so its lattice is made once, at its end
--determinize-min-chunk-size=300
--determinize-max-delay=600
--frames-per-chunk=51  # with fewer, the network is mostly fetching its weights
--endpoint.silence-phones=9999  # none, so that it adapts to the room from a burst's first frame
"""
BY_OWN_PHRASES = "--beam=10\n--acoustic-scale=0.8\n"  # they deserve more trust than noisy sound
BY_ANY_WORDS = "--beam=13\n"
SYMBOL_TABLE = struct.pack("<i", 2125658996)  # how OpenFst marks one
_LENGTH, _NUMBER = struct.Struct("<i"), struct.Struct("<q")
GRAMMAR, WORDS = Path("graph/Gr.fst"), Path("graph/words.txt")


class VoskRecognizer:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        vosk.SetLogLevel(-2)
        with self._reading():
            with (self._folder / "am/final.mdl").open("rb") as network:
                network.read(32).index(b"<TransitionModel>")  # loading it all must wait for words
            self._numbers = _word_numbers(self._folder)
        # A model is large, so decoders share it, and only the latest outlasts them.
        self._models: WeakValueDictionary[tuple[str, ...], vosk.Model] = WeakValueDictionary()
        self._latest: vosk.Model | None = None

    def knows(self, word: str) -> bool:
        return word in self._numbers

    def lexicon(self) -> list[str]:
        return list(self._numbers)

    def decoder(self, phrases: Sequence[str], likeliest: Sequence[str]) -> "VoskDecoder":
        """With no phrases, it hears any words of the model."""
        own = tuple(phrases) if len(likeliest) >= WORTH_A_MODEL else ()
        self._latest = self._models.get(own)
        if self._latest is None:
            self._latest = self._models[own] = self._load(own)
        with self._reading():
            count = ALTERNATIVES if phrases else OPEN_ALTERNATIVES
            return VoskDecoder(_Kaldi(self._latest, [] if own else phrases, count))

    def _load(self, phrases: Sequence[str]) -> "vosk.Model":
        """The model, with a language model of the phrases, if any, in place of its own."""
        files = {}
        if phrases:
            words = {"<eps>", *(word for phrase in set(phrases) for word in phrase.split())}
            files[WORDS] = "".join(f"{word} {self._numbers[word]}\n" for word in words).encode()
            files[GRAMMAR] = language_model(phrases, self._numbers)
        with scratch_folder(ascii_path=True) as private, self._reading():
            settings = Path("conf/model.conf")
            search = SEARCH + (BY_OWN_PHRASES if phrases else BY_ANY_WORDS)
            files[settings] = (self._folder / settings).read_bytes() + search.encode()
            _mirror(self._folder, Path(private), files)
            return vosk.Model(private)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Vosk raises nothing more exact
            raise UserError(
                f"The Vosk model in {self._folder} is damaged. Fetch or unpack it again."
            ) from error


class _Kaldi:
    def __init__(self, model: "vosk.Model", phrases: Sequence[str], alternatives: int) -> None:
        self.model, self._phrases, self._alternatives = model, phrases, alternatives
        self._renew()

    def _renew(self) -> None:
        # Always a new one: SetGrammar leaks, and during an utterance it kills the process.
        grammar = [json.dumps(list(self._phrases), ensure_ascii=False)] if self._phrases else []
        self._kaldi = vosk.KaldiRecognizer(self.model, RATE, *grammar)
        self._kaldi.SetMaxAlternatives(self._alternatives)
        self._fed = 0  # samples

    def feed(self, samples: Samples) -> None:
        self._kaldi.AcceptWaveform(to_int16(samples).tobytes())
        self._fed += len(samples)

    def finish(self) -> list[Hypothesis]:
        """Each wording once, the best first."""
        costs: dict[str, float] = {}
        for one in json.loads(self._kaldi.FinalResult()).get("alternatives", []):
            costs.setdefault(one["text"].strip(), -one["confidence"])
        if self._fed > LIFE * RATE:
            self._renew()
        ranked = sorted(costs, key=costs.__getitem__)
        return [Hypothesis(text, costs[text] - costs[ranked[0]]) for text in ranked]


class VoskDecoder:
    def __init__(self, kaldi: _Kaldi) -> None:
        self._kaldi = kaldi
        self._sound: list[Samples] = []
        self._last = silence(0)
        self._few = lru_cache(4)(partial(_Kaldi, kaldi.model, alternatives=ALTERNATIVES // 2))

    def feed(self, samples: Samples) -> None:
        self._kaldi.feed(samples)
        self._sound.append(samples)

    def finish(self) -> list[Hypothesis]:
        self._last, self._sound = np.concatenate([silence(0), *self._sound]), []
        return self._kaldi.finish()

    def among(self, phrases: Sequence[str]) -> list[Hypothesis]:
        few = self._few((*phrases, UNKNOWN))
        few.feed(self._last)
        return few.finish()


def _mirror(model: Path, private: Path, instead: dict[Path, bytes]) -> None:
    for folder, _, names in os.walk(model, followlinks=True):
        (private / Path(folder).relative_to(model)).mkdir(exist_ok=True)
        for path in {Path(folder, name).relative_to(model) for name in names} - instead.keys():
            try:
                (private / path).symlink_to(model / path)
            except OSError:  # Windows lets few users make links
                shutil.copyfile(model / path, private / path)
    for path, content in instead.items():
        (private / path).write_bytes(content)


def _word_numbers(model: Path) -> dict[str, int]:
    """The model's symbol table, which a small one keeps inside its grammar file."""
    with (model / GRAMMAR).open("rb") as fst:
        at = fst.read(1000).find(SYMBOL_TABLE)
        if at < 0:
            listed = (model / WORDS).read_text(encoding="utf-8").split()
            return dict(zip(listed[::2], map(int, listed[1::2]), strict=True))
        fst.seek(at + len(SYMBOL_TABLE))
        fst.read(_LENGTH.unpack(fst.read(4))[0] + 8)  # the table's name, and its next free number
        numbers, read, length, number = {}, fst.read, _LENGTH.unpack, _NUMBER.unpack
        for _ in range(number(read(8))[0]):
            word = read(length(read(4))[0]).decode()
            numbers[word] = number(read(8))[0]
        return numbers
