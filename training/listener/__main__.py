"""Fits the adapter, or goes on from where that stopped."""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch

from simulation.recordings import Recordings
from simulation.scenes import Scenes
from simulation.voices import CACHE, kept_speech
from training.listener import real, synthetic
from training.listener.network import Decoder, Encoder
from training.listener.staging import said_anew, staged
from voice_ref.audio.loading import fetch_moonshine
from voice_ref.audio.recognition.word_pieces import END, START, WordPieces
from voice_ref.data import data_folder
from voice_ref.samples import RATE, Samples, silence

STEPS, SECONDS, RATE_OF_LEARNING = 3000, 40, 1e-3  # of sound in a step, in two batches
# How much of what is heard is of each kind.
SHARES = {
    "kokoro": 0.2,
    "piper": 0.2,
    "flite": 0.12,
    "espeak": 0.05,
    "real": 0.38,
    "nobody": 0.05,
}
POOL = 600  # clips that are sorted by length together
ADAPTER = data_folder("models") / "listener.npz"
CHECKPOINT = CACHE / "listener" / "checkpoint.pt"

Source = tuple[Callable[[], Samples], str]


def sources(recordings: Recordings) -> dict[str, list[Source]]:
    found: dict[str, list[Source]] = {"nobody": [(partial(silence, 0), "")]}
    found["real"] = [(piece.samples, piece.text) for piece in real.pieces(recordings)]
    for voice, text, speed in synthetic.script():
        found.setdefault(voice.partition(":")[0], []).append(
            (partial(kept_speech, voice, text, speed), text)
        )
    return found


def batches(
    every: dict[str, list[Source]], scenes: Scenes, chance: random.Random
) -> Iterator[tuple[np.ndarray, list[str]]]:
    """The room fills each batch's clips to one length, so none needs padding."""
    while True:
        clips = []
        for kind in chance.choices(list(SHARES), list(SHARES.values()), k=POOL):
            read, text = chance.choice(every[kind])
            dry = said_anew(read(), scenes) if text else read()
            margin = chance.uniform(0.25, 0.8) + (
                chance.uniform(0.2, 1.2) if chance.random() < 0.15 or not text else 0
            )
            clips.append((len(dry) + int(margin * RATE), dry, text))
        clips.sort(key=lambda clip: -clip[0])
        groups = []
        while clips:
            size = max(1, SECONDS // 2 * RATE // clips[0][0])
            groups.append(clips[:size])
            del clips[:size]
        for group in chance.sample(groups, len(groups)):
            sounds = [staged(dry, group[0][0], scenes) for _, dry, _ in group]
            yield np.stack(sounds), [text for *_, text in group]


def wanted_of(texts: list[str], pieces: WordPieces) -> tuple[torch.Tensor, torch.Tensor]:
    """The tokens, and what follows each."""
    rows = [torch.tensor([START, *pieces.tokens(text), END]) for text in texts]
    padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
    return padded[:, :-1].clamp(min=0), padded[:, 1:]


def fit(recordings: Recordings, steps: int, *, goes_on: bool) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    device, paths = "cuda" if torch.cuda.is_available() else "cpu", fetch_moonshine()
    halves = torch.nn.ModuleDict({"encoder": Encoder(paths[0]), "decoder": Decoder(paths[1])})
    # Half the bits take half the time, but only on a processor that is built for them.
    is_halved = device == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    for name, half in halves.items():
        if goes_on:
            half.go_on_from(np.load(ADAPTER), name)
        half.move_to(device, torch.bfloat16 if is_halved else torch.float32)
    optimiser, pieces = (
        torch.optim.AdamW(halves.parameters(), betas=(0.9, 0.98), weight_decay=0.02),
        WordPieces(paths[2]),
    )
    first, losses, began = 0, list[float](), time.monotonic()
    if CHECKPOINT.is_file():
        first, fitted, moments = torch.load(CHECKPOINT, device)
        halves.load_state_dict(fitted)
        optimiser.load_state_dict(moments)
    every = sources(recordings)
    others = [
        read() for read, _ in every["piper"][:300] + every["espeak"][:100]
    ]  # as a referee's voice is
    scenes = Scenes(recordings, others, seed=first)
    stream = batches(every, scenes, random.Random(first))
    for step in range(first + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = (RATE_OF_LEARNING * (0.7 if goes_on else 1)) * min(
            step / 60, 1, 1.4 * (1.01 - step / steps)
        )
        optimiser.zero_grad()
        for sounds, texts in (next(stream), next(stream)):
            tokens, following = (part.to(device) for part in wanted_of(texts, pieces))
            with torch.autocast(device, torch.bfloat16, is_halved):
                encoded = halves["encoder"](torch.tensor(sounds, device=device))
                logits = halves["decoder"](tokens, encoded, following >= 0)
            loss = torch.nn.functional.cross_entropy(
                logits.float(), following[following >= 0], label_smoothing=0.01
            )
            loss.backward()
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(halves.parameters(), 1.0)
        optimiser.step()
        if step % 50 == 0 or step == steps:
            torch.save(
                (step, halves.state_dict(), optimiser.state_dict()), CHECKPOINT.with_suffix(".part")
            )
            CHECKPOINT.with_suffix(".part").replace(CHECKPOINT)
            minutes = (time.monotonic() - began) / 60
            print(
                f"Step {step} of {steps}: loss {np.mean(losses[-100:]):.3f}, {minutes:.0f} min",
                flush=True,
            )
    arrays = {
        f"{name}/{key}": one for name, half in halves.items() for key, one in half.adapter().items()
    }
    np.savez_compressed(ADAPTER, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/fit listener", description=__doc__)
    parser.add_argument("recordings", type=Path, help="see simulation/recordings.py")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--more", action="store_true", help="go on from the adapter in models/")
    options = parser.parse_args()
    fit(Recordings(options.recordings), options.steps, goes_on=options.more)
