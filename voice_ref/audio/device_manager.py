"""The microphone of a running referee, and its voice on the speaker and on phones."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from voice_ref.audio.devices.converter import Converter
from voice_ref.audio.devices.microphone import Block, Microphone
from voice_ref.audio.devices.monitor import DeviceEvent, DeviceMonitor
from voice_ref.audio.devices.portaudio import NAMES
from voice_ref.audio.devices.sound_file import blocks_of
from voice_ref.audio.devices.speaker import Speaker
from voice_ref.audio.loading import VoiceName, load_voice
from voice_ref.audio.speech.chimes import TUNES
from voice_ref.audio.speech.phone_speaker import PhoneSpeaker
from voice_ref.audio.speech.speech_queue import FailoverSpeech, Output
from voice_ref.dialogue.messages import Notice
from voice_ref.dialogue.preferences import Settings
from voice_ref.language.wording import say
from voice_ref.samples import RATE, resample

LONGEST_GOODBYE = 30.0
BETWEEN_APOLOGIES = 600.0  # seconds


class DeviceManager(ExitStack):
    """The microphone and the speaker are each optional. `deliver` is called from any thread."""

    def __init__(self, deliver: Callable[[Block | Notice], None]) -> None:
        super().__init__()
        self._deliver = deliver
        self.speaker: Speaker | None = None
        self.phones = PhoneSpeaker()
        self._on_speaker: FailoverSpeech | None = None
        self._on_phones: FailoverSpeech | None = None
        self._microphone: Microphone | None = None
        self._chimes = False
        self._chosen_voice: VoiceName | None = None  # since the start
        self._monitor = DeviceMonitor(lambda: self.speaking)
        self._apologised = float("-inf")
        self.callback(self._monitor.reopener.close)
        self.callback(self._close_speeches)

    @property
    def works(self) -> bool:
        """Whether sound was passing through each device at the last check."""
        return self._monitor.all_work

    @property
    def stuck(self) -> bool:
        """Whether PortAudio hangs, which only a new process cures."""
        return self._monitor.reopener.stuck

    @property
    def listens(self) -> bool:
        return self._microphone is not None

    @property
    def speaking(self) -> bool:
        return self._on_speaker is not None and self._on_speaker.queue.busy

    def open_speaker(
        self, name: str | None, voice: VoiceName, *, chimes: bool, wait: bool = False
    ) -> None:
        """With `wait`, the device is left for `check` to find, however late it comes."""
        speaker, self._chimes = Speaker(name), chimes
        if not wait:
            speaker.open()
            speaker.start()
        self.speaker = speaker
        self._monitor.add(speaker)
        self._on_speaker = self._speech(voice, speaker)

    def use_voice(self, voice: VoiceName) -> None:
        """On the speaker and the phones alike."""
        self._close_speeches()
        if self._on_speaker and self.speaker:
            self._on_speaker = self._speech(voice, self.speaker)
        if self._on_phones:
            self._on_phones = self._speech(voice, self.phones)
        self._chosen_voice = voice

    def play_effect(self, name: str, settings: Settings) -> None:
        for speech in self._speeches():
            if speech is self._on_speaker or self.phones.listeners:
                speech.queue.chime(name, settings.volume)

    def open_phone_speaker(self, voice: VoiceName) -> None:
        if not self._on_phones:
            self._on_phones = self._speech(self._chosen_voice or voice, self.phones)

    def open_microphone(self, name: str | None, *, wait: bool = False) -> None:
        microphone = Microphone(name, self._deliver)
        if not wait:
            microphone.open()
        self._microphone = microphone
        self._monitor.add(microphone)

    def start(self) -> None:
        if self._microphone and self._microphone.is_open:
            self._microphone.start()

    def check(self) -> None:
        """Report what has failed or come back, and have it tried again. It never waits."""
        for device, change in self._monitor.check():
            text = say("device", f"{NAMES[device.direction]}_{change}")
            if change in (
                DeviceEvent.SOUNDING,
                DeviceEvent.DROPPING,
            ):  # speech would interrupt someone
                self._warn(text)
            else:
                self._report(text)
        if self._on_speaker and self._monitor.is_lost(self.speaker):
            self._on_speaker.queue.hush()  # or it would all be said, too late, when it is back
        failed = [speech for speech in self._speeches() if speech.recover()]
        if failed and time.monotonic() > self._apologised + BETWEEN_APOLOGIES:
            self._apologised = time.monotonic()
            self._report(say("device", "voice_stuck"))

    def say(self, text: str, settings: Settings) -> None:
        for speech in self._speeches():
            if speech is self._on_speaker or self.phones.listeners:
                speech.say(text, settings.volume, settings.speed)

    def chime(self, name: str, settings: Settings) -> None:
        if self._on_speaker and self._chimes and name in TUNES:
            self._on_speaker.queue.chime(name, settings.volume)

    def hush(self) -> str:
        """Stop at once, and return what was left unsaid."""
        unsaid = [speech.queue.hush() for speech in self._speeches()]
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

    def _speech(self, voice: VoiceName, output: Output) -> FailoverSpeech:
        return FailoverSpeech(load_voice(voice, self._warn), output, self._warn)

    def _speeches(self) -> list[FailoverSpeech]:
        return [speech for speech in (self._on_speaker, self._on_phones) if speech]

    def _close_speeches(self) -> None:
        for speech in self._speeches():
            speech.queue.close()

    def _report(self, text: str) -> None:
        self._deliver(Notice("device", text))

    def _warn(self, fault: str) -> None:
        self._deliver(Notice("warning", fault))
