"""The speaker and the microphone of a running referee."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from voice_ref.devices.microphone import Block, Converter, Microphone
from voice_ref.devices.portaudio import NAMES, sounddevice
from voice_ref.devices.recording import blocks_of
from voice_ref.devices.speaker import Speaker
from voice_ref.devices.watch import Change, Watch
from voice_ref.language.wording import say
from voice_ref.referee.messages import Notice
from voice_ref.referee.preferences import Settings
from voice_ref.running.voices import VoiceName, load_voice
from voice_ref.sound import RATE, resample
from voice_ref.speaking.mouth import Mouth
from voice_ref.speaking.sounds import TUNES
from voice_ref.speaking.voice import SystemVoice

LONGEST_GOODBYE = 30.0
BETWEEN_APOLOGIES = 600.0  # seconds


class Sound(ExitStack):
    """Either may be left unopened. `deliver` takes their sound and faults, from any thread."""

    def __init__(self, deliver: Callable[[Block | Notice], None]) -> None:
        super().__init__()
        self._deliver = deliver
        self.speaker: Speaker | None = None
        self._mouth: Mouth | None = None
        self._microphone: Microphone | None = None
        self._chimes = False
        self._watch = Watch(lambda: self.speaking)
        self._apologised = float("-inf")
        self.callback(self._watch.mender.close)
        self.callback(lambda: self._mouth.close() if self._mouth else None)

    @property
    def works(self) -> bool:
        """Whether sound was passing through each device at the last check."""
        return self._watch.all_work

    @property
    def stuck(self) -> bool:
        """Whether PortAudio hangs, which only a new process cures."""
        return self._watch.mender.stuck

    @property
    def listens(self) -> bool:
        return self._microphone is not None

    @property
    def speaking(self) -> bool:
        return self._mouth is not None and self._mouth.busy

    def open_speaker(
        self, name: str | None, voice: VoiceName, *, chimes: bool, wait: bool = False
    ) -> None:
        """With `wait`, the device is left for `check` to find, however late it comes."""
        sounddevice()
        speaker, self._chimes = Speaker(name), chimes
        if not wait:
            speaker.open()
            speaker.start()
        self.speaker = speaker
        self._watch.add(speaker)
        self._mouth = Mouth(load_voice(voice, self._warn), speaker, self._warn)

    def open_microphone(self, name: str | None, *, wait: bool = False) -> None:
        sounddevice()
        microphone = Microphone(name, self._deliver)
        if not wait:
            microphone.open()
        self._microphone = microphone
        self._watch.add(microphone)

    def start(self) -> None:
        if self._microphone and self._microphone.is_open:
            self._microphone.start()

    def check(self) -> None:
        """Report what has failed or come back, and have it tried again. It never waits."""
        for device, change in self._watch.check():
            text = say("device", f"{NAMES[device.direction]}_{change}")
            if change is Change.SOUNDING:  # someone is talking, so this is only shown
                self._warn(text)
            else:
                self._report(text)
        if self._watch.is_lost(self.speaker):
            self.hush()  # or it would all be said, too late, when the speaker is back
        self._check_voice()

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

    def _check_voice(self) -> None:
        mouth = self._mouth
        if not (mouth and self.speaker and (mouth.stumbles or mouth.stuck)):
            return
        mouth.stumbles = 0
        if mouth.stuck:
            unsaid = mouth.hush()
            mouth.close()
            self._mouth = Mouth(SystemVoice(), self.speaker, self._warn)
            self.say(unsaid, Settings())
        if time.monotonic() > self._apologised + BETWEEN_APOLOGIES:
            self._apologised = time.monotonic()
            self._report(say("device", "voice_stuck"))

    def _report(self, text: str) -> None:
        self._deliver(Notice("device", text))

    def _warn(self, fault: str) -> None:
        self._deliver(Notice("warning", fault))
