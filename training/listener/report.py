"""Word errors on real people's speech in rooms, with the adapter and without."""

import argparse
import random
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from simulation.recordings import Recordings
from simulation.scenes import Scenes
from training.listener import real
from training.listener.staging import staged
from voice_ref.audio.loading import fetch_moonshine, load_moonshine
from voice_ref.audio.recognition.adapter import merge
from voice_ref.audio.recognition.moonshine import Moonshine
from voice_ref.language.phrases import spoken
from voice_ref.samples import RATE


def published() -> Moonshine:
    """With an adapter that adds nothing."""
    encoder, decoder, tokens = fetch_moonshine()
    with tempfile.TemporaryDirectory() as name:
        merge(encoder, decoder, defaultdict(lambda: np.zeros((1, 1))), folder := Path(name))
        return Moonshine(folder / "encoder.onnx", folder / "decoder.onnx", tokens)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/fit listener.report", description=__doc__)
    parser.add_argument("recordings", type=Path, help="with no speaker or room that was fitted on")
    parser.add_argument("--clips", type=int, default=150, help="a piece may be staged twice")
    options = parser.parse_args()
    recordings = Recordings(options.recordings)
    every = real.pieces(recordings)
    pieces = list(islice(cycle(random.Random(0).sample(every, len(every))), options.clips))
    dry = [piece.samples() for piece in pieces]
    scenes = Scenes(recordings, dry, seed=0)
    sounds = [staged(one, len(one) + RATE // 2, scenes) for one in dry]
    print(f"{len(every)} pieces of speech, in {len(pieces)} clips")
    said = [spoken(piece.text).split() for piece in pieces]
    for name, model in (("Published", published()), ("Adapted", load_moonshine())):
        heard = (spoken(model.transcribe(sound).text).split() for sound in sounds)
        errors, words = sum(map(Levenshtein.distance, heard, said)), sum(map(len, said))
        print(f"{name}: {errors / words:.1%} errors in {words} words", flush=True)
