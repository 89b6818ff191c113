"""Simulated rooms and noises, all computed here from a seed."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import signal

from voice_ref.samples import RATE, Samples

SHOEBOXES = 400
LEAD, TAIL = 1.0, 1.8  # seconds of the room alone, before and after the voice


@dataclass(frozen=True)
class Distance:
    level: float  # of the voice, in dBFS
    direct: float  # decibels by which the direct sound exceeds the reverberation
    brightest: float  # Hz; walls and doors take the treble
    snr: float  # the usual noise there, in decibels below the voice


DISTANCES = {
    "close": Distance(-22, 10, 7500, 25),
    "across": Distance(-30, -1, 6000, 15),
    "next-room": Distance(-40, -8, 2000, 10),
}


def at_level(samples: Samples, dbfs: float) -> Samples:
    return (samples * (10 ** (dbfs / 20) / np.sqrt(np.mean(samples**2)))).astype(np.float32)


def response(distance: Distance, reverberation: float, rng: np.random.Generator) -> Samples:
    """A direct path, and a diffuse tail that falls by 60 dB in `reverberation` seconds."""
    time = np.arange(int(reverberation * RATE)) / RATE
    tail = rng.standard_normal(len(time)) * 10 ** (-3 * time / reverberation) * (time > 0.003)
    tail *= 10 ** (-distance.direct / 20) / np.sqrt(np.sum(tail**2))
    tail[0] = 1
    return signal.lfilter(*signal.butter(1, distance.brightest, fs=RATE), tail).astype(np.float32)


@cache
def shoebox(number: int) -> Samples:
    """A room of a home's size with its early echoes, by the image method."""
    import pyroomacoustics  # slow to import

    rng = np.random.default_rng(number)
    pyroomacoustics.random.seed(number)
    size = rng.uniform((2.2, 2.5, 2.3), (7, 10, 3.2))
    absorbed, order = pyroomacoustics.inverse_sabine(rng.uniform(0.25, 0.75), size)
    room = pyroomacoustics.ShoeBox(
        size,
        fs=RATE,
        materials=pyroomacoustics.Material(absorbed),
        max_order=min(order, 45),
        air_absorption=True,
        use_rand_ism=True,
    )
    room.add_source(rng.uniform(0.3, size - 0.3))
    room.add_microphone(rng.uniform(0.1, size - 0.1))
    room.compute_rir()
    return room.rir[0][0].astype(np.float32)


def noise(kind: str, count: int, rng: np.random.Generator, voices: list[Samples]) -> Samples:
    """One kind of household noise, at 0 dBFS. `voices` are what babble is made of."""
    time = np.arange(count) / RATE
    hiss = at_level(signal.lfilter([1], [1, -0.95], rng.standard_normal(count)), 0)
    if kind == "fan":
        return at_level(hiss + 0.5 * np.sin(2 * np.pi * 100 * time), 0)
    if kind == "tap":
        water = signal.lfilter(
            *signal.butter(2, (400, 5000), "band", fs=RATE), rng.standard_normal(count)
        )
        return at_level(water * (1 + 0.3 * np.sin(2 * np.pi * 3 * time)), 0)
    if kind == "traffic":
        rumble = signal.lfilter(*signal.butter(2, 900, fs=RATE), rng.standard_normal(count))
        return at_level(rumble * (1.5 + np.sin(2 * np.pi * time / 5 + rng.uniform(0, 6))), 0)
    if kind == "dishwasher":  # a motor, and water that is thrown round
        water = signal.lfilter(
            *signal.butter(1, (150, 1500), "band", fs=RATE), rng.standard_normal(count)
        )
        surge = 1 + 0.6 * np.sin(2 * np.pi * 0.9 * time + rng.uniform(0, 6))
        motor = sum(np.sin(2 * np.pi * 120 * n * time) / n for n in range(1, 6))
        return at_level(at_level(water * surge, 0) + 0.5 * motor, 0)
    if kind == "vacuum":  # a whine that rises and falls with each stroke, over rushing air
        stroke = np.sin(2 * np.pi * 0.5 * time + rng.uniform(0, 6))
        phase = 2 * np.pi * np.cumsum(420 + 25 * stroke) / RATE
        air = signal.lfilter(*signal.butter(1, 2500, fs=RATE), rng.standard_normal(count))
        whine = sum(np.sin(n * phase) / n for n in range(1, 5))
        return at_level(at_level(air, 0) * (1 + 0.2 * stroke) + 0.5 * whine, 0)
    made = np.zeros(count)
    if kind == "clatter":
        for start in rng.uniform(0, time[-1], 1 + count // RATE):
            since = np.maximum(time - start, 0)
            rings = sum(np.sin(2 * np.pi * pitch * since) for pitch in rng.uniform(500, 6000, 5))
            made += rings * np.exp(-since / rng.uniform(0.02, 0.12))
    elif kind == "frying":  # many small pops, and a few loud ones
        pops = rng.standard_t(3, count) * (rng.random(count) < 200 / RATE)
        crackle = rng.standard_normal(80) * np.exp(-np.arange(80) / 20)
        made = signal.lfilter(*signal.butter(1, 1000, "high", fs=RATE), np.convolve(pops, crackle))
        made = made[:count]
    elif kind == "rain":  # drops on a window
        drops = rng.standard_normal(count) * (rng.random(count) < 120 / RATE)
        made = signal.lfilter(*signal.butter(2, (700, 3500), "band", fs=RATE), drops)
    elif kind == "washer":  # a load that falls once in each turn of the drum
        since = (time + rng.uniform(0, 1)) % 1.1
        thud = signal.lfilter(*signal.butter(2, 500, fs=RATE), rng.standard_normal(count))
        made = thud * (0.3 + np.exp(-since / 0.12))
    elif kind == "kettle":  # a roar of small bubbles, and some large ones
        roar = signal.lfilter(
            *signal.butter(2, (300, 2500), "band", fs=RATE), rng.standard_normal(count)
        )
        made = at_level(roar, 0).astype(float)
        for start in rng.uniform(0, time[-1], 1 + 6 * count // RATE):
            since = np.maximum(time - start, 0)
            made += 3 * np.sin(2 * np.pi * rng.uniform(300, 900) * since) * np.exp(-since / 0.015)
    elif kind == "blender":  # a buzz that wavers with its load
        phase = 2 * np.pi * np.cumsum(260 + 12 * np.sin(2 * np.pi * 2.3 * time)) / RATE
        made = sum(np.sin(n * phase) / np.sqrt(n) for n in range(1, 14)) + rng.standard_normal(
            count
        )
    elif kind == "wind":  # gusts round a window
        rush = signal.lfilter(
            *signal.butter(2, (200, 900), "band", fs=RATE), rng.standard_normal(count)
        )
        gusts = sum(np.sin(2 * np.pi * time / span + rng.uniform(0, 6)) for span in (1.7, 4.3))
        made = rush * (1 + 0.3 * gusts)
    elif kind == "music":
        for start in np.arange(0, time[-1], 0.35):
            since, pitch = (
                np.maximum(time - start, 0),
                220 * 2 ** (rng.choice([0, 3, 5, 7, 10, 12]) / 12),
            )
            made += sum(np.sin(2 * np.pi * pitch * n * since) / n for n in (1, 2, 3)) * np.exp(
                -since / 0.4
            )
    else:  # babble: several voices at once, backwards so that they say nothing
        for _ in range(6):
            talk = np.concatenate(
                [voices[i][::-1] for i in rng.integers(len(voices), size=2 + count // 8000)]
            )
            made += np.resize(talk, count)
    return at_level(at_level(made, 0) + 0.6 * hiss, 0)


def stage(
    dry: Samples,
    distance: Distance,
    reverberation: float,
    background: Samples,
    snr: float,
    rng: np.random.Generator,
) -> Samples:
    """The voice in the room, LEAD seconds into `background`."""
    wet = signal.fftconvolve(dry, response(distance, reverberation, rng))
    wet *= 10 ** (distance.level / 20) / np.sqrt(np.mean(wet[: len(dry)] ** 2))
    mix, lead = background * 10 ** ((distance.level - snr) / 20), int(LEAD * RATE)
    mix[lead : lead + len(wet)] += wet
    return np.clip(mix, -1, 1).astype(np.float32)
