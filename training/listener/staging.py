"""A clip as the listener may be given it: in a room, amid the sounds of a home, and closely cut."""

import numpy as np
from scipy import signal

from simulation.scenes import Scenes, add
from voice_ref.audio.recognition.moonshine import at_its_level
from voice_ref.samples import RATE, Samples

TROUBLES = {"none": 0.3, "music": 0.17, "talk": 0.26, "outburst": 0.17, "echo": 0.1}


def said_anew(dry: Samples, scenes: Scenes) -> Samples:
    """By a larger or smaller person, a child among them, who may shout a part of it."""
    least, most = (1.15, 1.35) if scenes.chance(0.15) else (0.86, 1.15)
    dry = scenes.varied(dry, least, most)
    swell = np.interp(
        np.arange(len(dry)), np.linspace(0, len(dry), 4), scenes.rng.normal(0, 2.5, 4)
    )
    return (dry * 10 ** (swell / 20)).astype(np.float32)


def staged(dry: Samples, count: int, scenes: Scenes) -> Samples:
    """`count` samples in all. With no voice, what is left must be heard as no words."""
    rng = scenes.rng
    start = int((count - len(dry)) * rng.uniform(0.35, 0.85))
    trouble = rng.choice(list(TROUBLES), p=list(TROUBLES.values()))
    below = rng.triangular(3, 13, 38) if trouble == "none" else rng.uniform(14, 40)
    mix = scenes.noise(count) * np.float32(10 ** (-below / 20))
    if len(dry):
        room = scenes.room() if scenes.chance(0.9) else np.ones(1, np.float32)
        add(mix, scenes.heard_in(room, dry), start)
    if trouble == "music":
        add(mix, scenes.music(count), 0, -rng.uniform(4, 18))
    elif trouble == "outburst" or (not len(dry) and trouble != "none"):
        cry, gap = scenes.outburst(), int(rng.uniform(-0.1, 0.3) * RATE)
        at = start + len(dry) + gap if scenes.chance(0.5) else start - gap - len(cry)
        at = at if len(dry) else (count - len(cry)) // 2
        add(mix, scenes.heard_in(scenes.room(), cry), at, rng.uniform(-8, 4))
    elif trouble != "none":
        other = scenes.heard_in(scenes.room(), scenes.talk(count))
        if trouble == "echo":  # what a canceller leaves comes and goes
            other *= np.repeat(rng.random(len(other) // 1600 + 1) ** 2, 1600)[: len(other)]
        add(mix, other, 0, -rng.triangular(7, 11, 22))
    return at_its_level(_through_a_microphone(mix, scenes))


def _through_a_microphone(sound: Samples, scenes: Scenes) -> Samples:
    rng = scenes.rng
    if scenes.chance(0.12):  # a telephone's band, or nearly
        band = (rng.uniform(120, 350), rng.uniform(3200, 5000))
        sound = signal.sosfilt(signal.butter(4, band, "band", fs=RATE, output="sos"), sound)
    spectrum = np.fft.rfft(sound)
    tone = np.interp(
        np.sqrt(np.linspace(0, 1, len(spectrum))), np.linspace(0, 1, 8), rng.normal(0, 3.5, 8)
    )
    sound = np.fft.irfft(spectrum * 10 ** (tone / 20), len(sound))
    most = np.abs(sound).max() * (rng.uniform(0.25, 1) if scenes.chance(0.06) else 1)
    return np.clip(sound, -most, most)
