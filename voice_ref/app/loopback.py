"""The referee speaks and listens to itself, which shows the level and the echo."""

import queue
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field

import numpy as np

from voice_ref.audio.device_manager import DeviceManager
from voice_ref.audio.devices.converter import Converter, Resampler
from voice_ref.audio.devices.microphone import Block
from voice_ref.audio.listening.echo import EchoCanceller
from voice_ref.audio.listening.level import Meter
from voice_ref.audio.loading import VoiceName
from voice_ref.dialogue.messages import Notice
from voice_ref.dialogue.preferences import Settings
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.samples import FRAME, RATE, silence
from voice_ref.storage.settings import read_settings

# In seconds.
QUIET, TAIL, ANSWER, LONGEST = 1.5, 0.5, 4.0, 45.0
# In decibels.
NOISY = -35.0  # dBFS; a voice across the room is about -30
STANDS_OUT = 10.0
LOUDEST_ECHO = -35.0  # dBFS, after cancelling
CLIPPED = 0.02  # of frames
MIXER = "in the sound settings or with alsamixer"


@dataclass
class Listened:
    """Levels in dBFS, frame by frame."""

    room: list[float] = field(default_factory=list)  # before the referee speaks
    echo: list[float] = field(default_factory=list)  # while it does
    left: list[float] = field(default_factory=list)  # of that, after cancelling
    peaks: list[float] = field(default_factory=list)  # of every frame, from 0 to 1

    @property
    def noise(self) -> float:
        return float(np.median(self.room))


def listen(microphone: str | None, speaker: str | None, voice: VoiceName) -> Listened:
    inbox: queue.SimpleQueue[Block | Notice] = queue.SimpleQueue()
    settings, listened = Settings(), Listened()
    with suppress(UserError):  # reported with the data folder
        settings = read_settings()
    canceller, before, after = EchoCanceller(), Meter(), Meter()
    deadline, spare = time.monotonic() + LONGEST, silence(0)
    with (
        DeviceManager(inbox.put) as sound,
        closing(Converter()) as heard,
        closing(Resampler()) as played,
    ):

        def take(levels: list[float], left: list[float]) -> None:
            nonlocal spare
            try:
                block = inbox.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                block = Notice("warning", "The sound stopped. Plug the devices in again.")
            if isinstance(block, Notice) or time.monotonic() > deadline:
                raise UserError(getattr(block, "text", "The voice hangs. Try again."))
            output = sound.speaker
            while output and output.played and output.played[0].end <= block.end:
                own = output.played.popleft()
                canceller.played(played.resample(own.samples[:, 0], own.rate))
            spare = np.concatenate((spare, heard.convert(block)))
            while len(spare) >= FRAME:
                frame, spare = spare[:FRAME], spare[FRAME:]
                listened.peaks.append(float(np.abs(frame).max()))
                levels.append(before.measure(frame))
                left.append(after.measure(canceller.cancel(frame)[0]))

        def hear(seconds: float, levels: list[float], left: list[float]) -> None:
            end = len(levels) + seconds * RATE / FRAME
            while len(levels) < end:
                take(levels, left)

        sound.open_speaker(speaker, voice, chimes=False)
        sound.open_microphone(microphone)
        sound.start()
        hear(QUIET, listened.room, [])
        sound.say(say("doctor", "test"), settings)
        while sound.speaking:
            take(listened.echo, listened.left)
        hear(TAIL, listened.echo, listened.left)
        if not any(listened.peaks):  # a headset with a noise gate hears only a person
            sound.say(say("doctor", "speak"), settings)
            hear(ANSWER, [], [])
    return listened


def judge_level(listened: Listened) -> str:
    if not any(listened.peaks):
        raise UserError(
            f"The microphone gives only zeros. Unmute it, on the device or {MIXER}. On macOS, "
            "allow your terminal to use it, under Privacy & Security."
        )
    if np.mean(np.array(listened.peaks) > 0.98) > CLIPPED:
        raise UserError(
            f"The microphone overloads. Turn it down {MIXER}, or move it away from the speaker."
        )
    if listened.noise > NOISY:
        raise UserError(
            f"The room is loud, at {listened.noise:.0f} dBFS. Move the microphone away from fans, "
            f"fridges and televisions, or turn it down {MIXER}."
        )
    return f"The room's noise is at {listened.noise:.0f} dBFS."


def judge_echo(listened: Listened) -> str:
    late = len(listened.echo) // 2  # the canceller learns in the first half
    echo, left = (np.percentile(levels[late:], 90) for levels in (listened.echo, listened.left))
    if echo < listened.noise + STANDS_OUT:
        return (
            "The microphone does not hear the speaker. If you heard no voice either, turn the "
            "speaker up, or choose another with --speaker."
        )
    if left > max(LOUDEST_ECHO, listened.noise + STANDS_OUT):
        raise UserError(
            f"The referee's echo is still at {left:.0f} dBFS after cancelling, so it will not hear "
            "players while it speaks. Turn the speaker down, or move it away from the microphone."
        )
    return f"The referee hears itself at {echo:.0f} dBFS, and cancels that to {left:.0f}."
