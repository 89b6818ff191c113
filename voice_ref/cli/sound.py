"""The speaker and the microphone of a running referee."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from voice_ref.cli.voices import VoiceName, load_voice
from voice_ref.devices.microphone import Block, Converter, Microphone
from voice_ref.devices.recording import blocks_of
from voice_ref.devices.speaker import Speaker
from voice_ref.referee.messages import Notice
from voice_ref.referee.preferences import Settings
from voice_ref.sound import RATE, resample
from voice_ref.speaking.mouth import Mouth
from voice_ref.speaking.sounds import TUNES

LONGEST_GOODBYE = 30.0


class Sound(ExitStack):
    """Either may be left unopened. `deliver` takes their sound and faults, from any thread."""

    def __init__(self, deliver: Callable[[Block | Notice], None]) -> None:
        super().__init__()
        self._deliver = deliver
        self.speaker: Speaker | None = None
        self._mouth: Mouth | None = None
        self._microphone: Microphone | None = None
        self._chimes = False

    @property
    def listens(self) -> bool:
        return self._microphone is not None

    @property
    def speaking(self) -> bool:
        return self._mouth is not None and self._mouth.busy

    def open_speaker(self, name: str | None, voice: VoiceName, *, chimes: bool) -> None:
        self._chimes = chimes
        self.speaker = Speaker(name)
        self.callback(self.speaker.close)
        self._mouth = Mouth(load_voice(voice, self._warn), self.speaker, self._warn)
        self.callback(self._mouth.close)

    def open_microphone(self, name: str | None) -> None:
        self._microphone = Microphone(name, self._deliver)
        self.callback(self._microphone.close)

    def start(self) -> None:
        if self._microphone:
            self._microphone.start()

    def say(self, text: str, settings: Settings) -> None:
        if self._mouth and text:
            self._mouth.say(text, settings.volume, settings.speed)

    def chime(self, name: str, settings: Settings) -> None:
        if self._mouth and self._chimes and name in TUNES:
            self._mouth.chime(name, settings.volume)

    def hush(self) -> str:
        """Stop at once, and return what was left unsaid."""
        return self._mouth.hush() if self._mouth else ""

    def play_aloud(self, path: Path) -> None:
        """Play a recording on the speaker, if there is one, and wait for its end."""
        if self.speaker:
            converter = Converter()
            samples = np.concatenate([converter.convert(block) for block in blocks_of(path, 0)])
            self.speaker.play(resample(samples, RATE, self.speaker.rate), "")
            self.finish_speaking()

    def finish_speaking(self) -> None:
        deadline = time.monotonic() + LONGEST_GOODBYE
        while self.speaking and time.monotonic() < deadline:
            time.sleep(0.05)

    def _warn(self, fault: str) -> None:
        self._deliver(Notice("warning", fault))
