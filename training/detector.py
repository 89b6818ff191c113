"""Fits the voice detector on random scenes, and reports on scenes with the other recordings."""

import argparse
from pathlib import Path

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, ndimage, signal
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from simulation.recordings import Recordings
from simulation.scenes import Scenes, add, sounding
from simulation.voices import kept_speech
from training.listener import synthetic
from voice_ref.audio.listening.level import TAPER, WINDOW
from voice_ref.audio.listening.voice_detector import BANDS, DELAY, Features, band_levels
from voice_ref.data import data_folder
from voice_ref.samples import FRAME, RATE, Samples

FRAMES, SCENES, EPOCHS, BATCH = 450, 6000, 8, 24
COUNT = FRAMES * FRAME
FIRST, HIDDEN = 96, 128
UNJUDGED = -1.0


def levels(sound: Samples) -> Samples:
    frames = sliding_window_view(np.pad(sound, (WINDOW - FRAME, 0)), WINDOW)[::FRAME]
    return band_levels(np.abs(fft.rfft(frames * TAPER)) ** 2)


def speaker(scenes: Scenes, at: int) -> tuple[Samples, np.ndarray, list[int]]:
    """A few phrases from one place, the frames in which they sound, and their starts and ends."""
    rng, room = scenes.rng, scenes.room()
    wet, active, edges = np.zeros(COUNT, np.float32), np.zeros(FRAMES, bool), list[int]()
    while at < FRAMES - 20 and (not edges or scenes.chance(0.7)):
        dry = scenes.phrase()
        frames = sounding(np.pad(dry, (0, FRAME)))[: FRAMES - at]
        # A player may shout a part of a call, and that part is no new voice.
        swell = rng.normal(0, 4 if scenes.chance(0.3) else 1, 3)
        dry = dry * 10 ** (np.interp(np.arange(len(dry)), np.linspace(0, len(dry), 3), swell) / 20)
        add(wet, scenes.heard_in(room, dry.astype(np.float32)), at * FRAME, rng.normal(0, 1.7))
        active[at : at + len(frames)] |= frames
        edges += [at * FRAME, at * FRAME + len(dry)]
        at += len(frames) + int(rng.choice([rng.uniform(3, 30), rng.uniform(30, 160)]))
    return wet, active, edges


def scene(scenes: Scenes) -> tuple[Samples, Samples]:
    """The bands' levels in each frame, and what the network should say of each."""
    rng, kind = scenes.rng, scenes.rng.choice(["plain", "music", "talk"], p=(0.42, 0.22, 0.36))
    start = rng.integers(70, 300) if kind == "talk" else rng.integers(200) * scenes.chance(0.93)
    wet, active, edges = speaker(scenes, FRAMES if scenes.chance(0.1) else int(start))
    below = rng.uniform(6, 35) if kind == "plain" else rng.uniform(22, 45)
    rest = scenes.noise(COUNT) * np.float32(10 ** (-below / 20) * scenes.chance(0.94))
    anyone = active.astype(np.float32)
    if kind == "music" or (kind == "talk" and scenes.chance(0.25)):
        add(rest, scenes.music(COUNT), 0, -rng.uniform(5, 20) - 12 * (kind == "talk"))
    if kind == "talk":
        dry, below = scenes.talk(COUNT), rng.triangular(8, 11, 25)
        add(rest, scenes.heard_in(scenes.room(), dry), 0, -below)
        anyone[~active & sounding(dry)] = 1 if below < 18 else UNJUDGED
    for _ in range(rng.choice(4, p=(0.4, 0.3, 0.2, 0.1))):
        dry, at = scenes.outburst(), int(rng.integers(COUNT))
        if edges and scenes.chance(0.6):
            edge, gap = rng.integers(len(edges)), int(rng.uniform(0.02, 0.5) * RATE)
            at = edges[edge] + gap if edge % 2 else edges[edge] - gap - len(dry)
        add(rest, scenes.heard_in(scenes.room(), dry), at, rng.uniform(-12, 5))
    colour = ([1, rng.uniform(-0.6, 0.6)], [1, rng.uniform(-0.5, 0.3)])
    if scenes.chance(0.15):
        colour = signal.butter(3, (rng.uniform(100, 300), rng.uniform(3400, 7000)), "band", fs=RATE)
    gain = 10 ** (rng.uniform(-48, -14) / 20)
    wet, rest = (signal.lfilter(*colour, x * gain).astype(np.float32) for x in (wet, rest))
    bands, own = levels(np.clip(wet + rest, -1, 1)), levels(wet)
    share = np.minimum(10 ** ((own - bands) / 2), 1)
    share[~ndimage.binary_dilation(active, np.ones(31))] = UNJUDGED if kind == "talk" else 0
    return bands, np.column_stack((anyone, active * (kind == "talk"), share))


def made(scenes: Scenes, count: int) -> tuple[np.ndarray, np.ndarray]:
    bands, wanted = (np.zeros((count, FRAMES, BANDS + more), np.float16) for more in (0, 2))
    for at in range(count):
        bands[at], wanted[at] = scene(scenes)
    features = Features()
    rows = [features.step(f.astype(np.float32)).astype(np.float16) for f in bands.swapaxes(0, 1)]
    return np.stack(rows, axis=1), wanted


class Network(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = torch.nn.Linear(2 * BANDS + 1, FIRST)
        self.lstm = torch.nn.LSTM(FIRST, HIDDEN, batch_first=True)
        self.out = torch.nn.Linear(HIDDEN, BANDS + 2)
        self.lstm.bias_hh_l0.data[HIDDEN : 2 * HIDDEN] = torch.rand(HIDDEN) * 3  # to remember

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return self.out(self.lstm(self.first(rows).relu())[0])[:, DELAY:]

    def save(self, path: Path) -> None:
        """Without the speaker's share of each band, which is only there to help the fit."""
        lstm = self.lstm
        arrays = {
            "in": self.first.weight.T,
            "in_bias": self.first.bias,
            "gates": torch.cat((lstm.weight_ih_l0, lstm.weight_hh_l0), 1).T,
            "gates_bias": lstm.bias_ih_l0 + lstm.bias_hh_l0,
            "out": self.out.weight[:2].T,
            "out_bias": self.out.bias[:2],
        }
        np.savez_compressed(
            path, **{k: v.detach().half().contiguous().numpy() for k, v in arrays.items()}
        )


def fit(rows: np.ndarray, wanted: np.ndarray) -> Network:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network, steps = Network(), EPOCHS * len(rows) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, steps, pct_start=0.1)
    weights = torch.tensor([1.0, 1.5, *[2 / BANDS] * BANDS])
    for _ in range(steps):
        batch = torch.randint(len(rows), (BATCH,)).numpy()
        right = torch.tensor(wanted[batch, :-DELAY]).float()
        said = network(torch.tensor(rows[batch]).float())
        optimiser.zero_grad()
        cross_entropy(said, right.clamp(0), weights * (right != UNJUDGED)).mul(BANDS).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return network


def report(network: Network, rows: np.ndarray, wanted: np.ndarray) -> None:
    said = (network(torch.tensor(rows).float()) > 0).numpy()
    for at, name in enumerate(("voice", "foreground")):
        found, false = (said[..., at][wanted[:, :-DELAY, at] == right].mean() for right in (1, 0))
        print(f"{name}: found in {found:.1%} of its frames, and in {false:.1%} of the others")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="see simulation/recordings.py")
    parser.add_argument("held_out", type=Path, help="other recordings, to report on")
    folders = parser.parse_args()
    voices = [kept_speech(*clip) for clip in synthetic.script()[::6]]
    network = fit(*made(Scenes(Recordings(folders.recordings), voices), SCENES))
    network.save(data_folder("models") / "detector.npz")
    report(network, *made(Scenes(Recordings(folders.held_out), voices), SCENES // 20))


if __name__ == "__main__":
    main()
