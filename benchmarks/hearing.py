"""Accuracy, delay and processor time, for both contestants on the same sound."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import signal

from benchmarks.contestants import CONTESTANTS, Contestant
from simulation import corpus, rooms
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.game.state import State
from voice_ref.samples import RATE, Samples, resample, silence

CALL_EVERY = 8.0  # seconds: a call, its ruling, and the acting out
CALLS_TIMED = 30
ECHO = 0.1  # of what the speaker plays reaches the microphone


@dataclass(frozen=True)
class Trial:
    contestant: str
    distance: str
    noise: str
    kind: str
    outcome: str  # right, wrong, spoke or silent
    delay: float | None


clips = cache(corpus.clips)


@cache
def _contestant(name: str) -> Contestant:
    return CONTESTANTS[name]()


def prepare(name: str, indices: range) -> None:
    """Speak the clips that these trials need, so that no two workers do."""
    babble = "babble" in corpus.settings(name)["noises"]
    for index, clip in enumerate(clips(name)):
        if babble or index in indices:
            _ = clip.samples


def _staged(name: str, index: int, distance: str, seconds: float = 0.0) -> tuple[Samples, str]:
    chosen, every, rng = corpus.settings(name), clips(name), np.random.default_rng(index)
    dry, place = every[index].samples, rooms.DISTANCES[distance]
    kind = chosen["noises"][index % len(chosen["noises"])]
    count = max(len(dry) + int((rooms.LEAD + rooms.TAIL) * RATE), int(seconds * RATE))
    voices = [clip.samples for clip in every] if kind == "babble" else []
    background = rooms.noise(kind, count, rng, voices)
    return rooms.stage(dry, place, chosen["reverberation"], background, place.snr, rng), kind


def _visible(state: State) -> object:
    return state.players, state.clock, state.waiting


def try_clip(name: str, index: int, distance: str) -> list[Trial]:
    sound, noise = _staged(name, index, distance)
    return tried(name, clips(name)[index], sound, rooms.LEAD, distance, noise)


def tried(
    name: str, clip: corpus.Clip, sound: Samples, lead: float, distance: str, noise: str
) -> list[Trial]:
    trials = []
    for contestant in CONTESTANTS:
        match = clip.match(corpus.settings(name)["house"])
        wanted = (
            match.game.apply(match.state, clip.play) if clip.play and clip.kind == "play" else None
        )
        run = _contestant(contestant).listen(match, sound)
        if wanted and run.decided and _visible(match.state) == _visible(wanted):
            outcome, delay = "right", run.decided - lead - len(clip.samples) / RATE
        else:
            outcome, delay = "wrong" if run.decided else "spoke" if run.spoke else "silent", None
        trials.append(Trial(contestant, distance, noise, clip.kind, outcome, delay))
    return trials


def cpu_in_a_match(name: str) -> dict[str, float]:
    """Processor time for each second of calls from across the room, with the rulings' echo."""
    voice = SystemVoice()
    ruling = resample(*voice.render("Maya pushed Tom into the kitchen.", 1.0), RATE) * 0.45
    voice.close()
    path = rooms.response(rooms.DISTANCES["close"], 0.3, np.random.default_rng(0)) * ECHO
    cpu, seconds, every = dict.fromkeys(CONTESTANTS, 0.0), 0.0, clips(name)
    for index in range(0, len(every), len(every) // CALLS_TIMED):
        sound = _staged(name, index, "across", CALL_EVERY)[0]
        played = silence(len(sound) + len(ruling))
        begins = len(every[index].samples) + int((rooms.LEAD + 0.5) * RATE)
        played[begins : begins + len(ruling)] = ruling
        sound[1600:] += signal.fftconvolve(played, path)[: len(sound) - 1600]
        seconds += len(sound) / RATE
        for contestant in CONTESTANTS:
            match = every[index].match(corpus.settings(name)["house"])
            cpu[contestant] += _contestant(contestant).listen(match, sound, played).cpu
    return {contestant: total / seconds for contestant, total in cpu.items()}


def cpu_in_constant_talk(name: str) -> dict[str, float]:
    """The set's remarks from across the room, with pauses of a breath between them."""
    rng, every = np.random.default_rng(0), clips(name)
    remarks = [clip.samples for clip in every if clip.kind == "remark"][:CALLS_TIMED]
    pauses = (silence(int(rng.uniform(0.2, 1.2) * RATE)) for _ in remarks)
    talk = np.concatenate([part for pair in zip(remarks, pauses, strict=True) for part in pair])
    count, place = len(talk) + int((rooms.LEAD + rooms.TAIL) * RATE), rooms.DISTANCES["across"]
    sound = rooms.stage(talk, place, 0.4, rooms.noise("fan", count, rng, []), place.snr, rng)
    house = corpus.settings(name)["house"]
    return {
        c: _contestant(c).listen(every[0].match(house), sound).cpu * RATE / len(sound)
        for c in CONTESTANTS
    }


def cpu_in_a_quiet_room(name: str, seconds: int = 60) -> dict[str, float]:
    sound = rooms.at_level(rooms.noise("fan", seconds * RATE, np.random.default_rng(0), []), -55)
    match = clips(name)[0].match(corpus.settings(name)["house"])
    return {
        c: _contestant(c).listen(match, sound, silence(len(sound))).cpu / seconds
        for c in CONTESTANTS
    }
