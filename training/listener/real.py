"""Real people's speech, cut into pieces as short as calls are. The cuts are kept."""

import json
import os
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import soundfile
import vosk

from simulation.recordings import Recordings
from simulation.scenes import trimmed
from simulation.voices import CACHE
from training.listener.lines import as_written
from voice_ref.language.expected import stock
from voice_ref.language.phrases import word_list
from voice_ref.samples import RATE, Samples, to_int16

LONGEST = 5.5  # seconds
WANTED = (0.4, 7.0, 0.8)  # seconds of a piece: the least, the most and the likeliest
PAUSE = 0.2  # between two words, which is written as a comma
SPELLED = re.compile(r"(?<!\S)\w(,? \w\b(?!'))+")
ASKING = re.compile(
    r"(wh\w+|how|is|are|do|does|did|can|will|\w+ould) (is|are|do|did|you|i|we|s?he|it)\b"
)


@dataclass(frozen=True)
class Piece:
    path: str
    start: float
    end: float
    text: str

    def samples(self) -> Samples:
        span = {"start": int(self.start * RATE), "stop": int(self.end * RATE)}
        return trimmed(soundfile.read(self.path, **span, dtype="float32")[0])


def pieces(recordings: Recordings) -> list[Piece]:
    found = []
    for path in recordings.paths("speech"):
        if not (kept := CACHE / "listener" / "cuts" / f"{path.stem}.json").is_file():
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(list(_cuts(path))))
        found += (
            Piece(str(path), a, b, _written(text)) for a, b, text in json.loads(kept.read_text())
        )
    return found


def _written(text: str) -> str:
    names = set(stock("names")) - {*word_list("decoys"), "will", "may"}
    text = re.sub(r"\w+", lambda word: word[0].title() if word[0] in names else word[0], text)
    text = SPELLED.sub(lambda letters: ", ".join(re.findall(r"\w", letters[0].upper())), text)
    return as_written(text + ("?" if ASKING.match(text) else ""))


@cache
def _aligner() -> vosk.Model:
    vosk.SetLogLevel(-2)
    return vosk.Model(os.environ["VOICE_REF_MODEL"])


def _cuts(path: Path) -> Iterator[tuple[float, float, str]]:
    text, seconds = (
        path.with_suffix(".txt").read_text().lower().strip(),
        soundfile.info(path).duration,
    )
    if seconds <= LONGEST:
        yield 0.0, seconds, text
        return
    kaldi = vosk.KaldiRecognizer(_aligner(), RATE, json.dumps([text]))
    kaldi.SetWords(True)
    kaldi.AcceptWaveform(to_int16(soundfile.read(path, dtype="float32")[0]).tobytes())
    words = json.loads(kaldi.FinalResult()).get("result", [])
    if [word["word"] for word in words] != text.split():
        return
    chance = random.Random(path.stem)
    gaps = [b["start"] - a["end"] for a, b in pairwise(words)] + [1.0]
    first, wanted = 0, chance.triangular(*WANTED)
    for at, gap in enumerate(gaps):
        length = words[at]["end"] - words[first]["start"]
        if gap > 2 * PAUSE or length > wanted + (0 if gap > 0.03 else 0.8):
            said = (
                words[n]["word"] + ("," if gaps[n] > PAUSE else "") for n in range(first, at + 1)
            )
            start = words[first]["start"] - min(0.1, gaps[first - 1])
            yield max(start, 0), words[at]["end"] + min(0.1, gap), " ".join(said).rstrip(",")
            first, wanted = at + 1, chance.triangular(*WANTED)
