"""The microphone of a running referee, and its voice on the speaker and on phones."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from voice_ref.devices.converter import Converter
from voice_ref.devices.microphone import Block, Microphone
from voice_ref.devices.portaudio import NAMES
from voice_ref.devices.recording import blocks_of
from voice_ref.devices.speaker import Speaker
from voice_ref.devices.watch import Change, Watch
from voice_ref.language.wording import say
from voice_ref.referee.messages import Notice
from voice_ref.referee.preferences import Settings
from voice_ref.running.relay import Relay
from voice_ref.running.speech import Speech
from voice_ref.running.voices import VoiceName, load_voice
from voice_ref.sound import RATE, resample
from voice_ref.speaking.sounds import TUNES

LONGEST_GOODBYE = 30.0
BETWEEN_APOLOGIES = 600.0  # seconds


class Sound(ExitStack):
    """Either may be left unopened. `deliver` takes their sound and faults, from any thread."""

    def __init__(self, deliver: Callable[[Block | Notice], None]) -> None:
        super().__init__()
        self._deliver = deliver
        self.speaker: Speaker | None = None
        self.relay = Relay()
        self._on_speaker: Speech | None = None
        self._on_phones: Speech | None = None
        self._microphone: Microphone | None = None
        self._chimes = False
        self._watch = Watch(lambda: self.speaking)
        self._apologised = float("-inf")
        self.callback(self._watch.mender.close)
        self.callback(self._close_speeches)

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
        return self._on_speaker is not None and self._on_speaker.mouth.busy

    def open_speaker(
        self, name: str | None, voice: VoiceName, *, chimes: bool, wait: bool = False
    ) -> None:
        """With `wait`, the device is left for `check` to find, however late it comes."""
        speaker, self._chimes = Speaker(name), chimes
        if not wait:
            speaker.open()
            speaker.start()
        self.speaker = speaker
        self._watch.add(speaker)
        self._on_speaker = Speech(load_voice(voice, self._warn), speaker, self._warn)

    def open_relay(self, voice: VoiceName) -> None:
        if not self._on_phones:
            self._on_phones = Speech(load_voice(voice, self._warn), self.relay, self._warn)

    def open_microphone(self, name: str | None, *, wait: bool = False) -> None:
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
            if change in (Change.SOUNDING, Change.DROPPING):  # speech would interrupt someone
                self._warn(text)
            else:
                self._report(text)
        if self._on_speaker and self._watch.is_lost(self.speaker):
            self._on_speaker.mouth.hush()  # or it would all be said, too late, when it is back
        failed = [speech for speech in self._speeches() if speech.recover()]
        if failed and time.monotonic() > self._apologised + BETWEEN_APOLOGIES:
            self._apologised = time.monotonic()
            self._report(say("device", "voice_stuck"))

    def say(self, text: str, settings: Settings) -> None:
        for speech in self._speeches():
            if speech is self._on_speaker or self.relay.listeners:
                speech.say(text, settings)

    def chime(self, name: str, settings: Settings) -> None:
        if self._on_speaker and self._chimes and name in TUNES:
            self._on_speaker.mouth.chime(name, settings.volume)

    def hush(self) -> str:
        """Stop at once, and return what was left unsaid."""
        unsaid = [speech.mouth.hush() for speech in self._speeches()]
        return unsaid[0] if unsaid else ""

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

    def _speeches(self) -> list[Speech]:
        return [speech for speech in (self._on_speaker, self._on_phones) if speech]

    def _close_speeches(self) -> None:
        for speech in self._speeches():
            speech.mouth.close()

    def _report(self, text: str) -> None:
        self._deliver(Notice("device", text))

    def _warn(self, fault: str) -> None:
        self._deliver(Notice("warning", fault))
