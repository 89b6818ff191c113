"""Devices that fail. Each is on a PulseAudio server of its own, so one can go and one stay."""

import os
import signal
import threading
import time
from contextlib import contextmanager

import pytest
from listening import clip

from benchmarks.sound_server import REFEREE, SoundServer, wait_until
from voice_ref.audio import device_manager as sound_module
from voice_ref.audio.device_manager import DeviceManager
from voice_ref.audio.devices import monitor as watch
from voice_ref.audio.devices import portaudio, reopener
from voice_ref.audio.devices.microphone import Block
from voice_ref.audio.loading import VoiceName
from voice_ref.audio.speech import speech_queue
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.dialogue.preferences import Settings
from voice_ref.language.wording import say

pytestmark = [pytest.mark.real_time, pytest.mark.xdist_group("devices")]
NO_DEFAULT = "pcm.default { type empty }\npcm.spare { type empty }\n"  # or PortAudio aborts
PCM = 'pcm.{name} {{ type asym {side}.pcm {{ type pulse server "{server}" }} }}\n'


class Bench:
    def __init__(self, sound, got, ear, voice, alsa):
        self.sound, self.got, self.ear, self.voice, self._alsa = sound, got, ear, voice, alsa

    def list_devices(self, *microphones):
        pcms = [(name, "capture", self.ear) for name in microphones]
        pcms.append(("loud", "playback", self.voice))
        self._alsa.with_suffix(".new").write_text(
            NO_DEFAULT
            + "".join(
                PCM.format(name=n, side=s, server=at.env["PULSE_SERVER"]) for n, s, at in pcms
            )
        )
        self._alsa.with_suffix(".new").replace(self._alsa)

    def open(self, wait=False):
        portaudio.rescan()
        self.sound.open_speaker("loud", VoiceName.SYSTEM, chimes=False, wait=wait)
        self.sound.open_microphone("usb", wait=wait)
        self.sound.start()

    @property
    def notices(self):
        return [item.text for item in self.got if not isinstance(item, Block)]

    def until(self, condition):
        wait_until(lambda: self.sound.check() or condition())

    def until_told(self, key):
        self.until(lambda: say("device", key) in self.notices)

    def hears(self):
        first = len(self.got)
        self.ear.say(clip("yes"))
        self.until(lambda: any(isinstance(b, Block) and b.samples.any() for b in self.got[first:]))

    def speaks(self):
        since = self.voice.now
        self.sound.say("Bob's turn.", Settings())
        self.until(lambda: len(self.voice.audible(REFEREE, since)))


@pytest.fixture
def bench(tmp_path, monkeypatch):
    got = []
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    with SoundServer() as ear, SoundServer() as voice, DeviceManager(got.append) as sound:
        bench = Bench(sound, got, ear, voice, tmp_path / "alsa.conf")
        bench.list_devices("usb")
        yield bench


def streams(server, kind):
    """The numbers of the streams that this process has there."""
    entries = server.pactl("list", kind).split("\n\n")
    ours = f'process.id = "{os.getpid()}"'
    return [entry.split("#")[1].split()[0] for entry in entries if ours in entry]


@contextmanager
def talking(server):
    done = threading.Event()

    def talk():
        while not done.is_set():
            server.say(clip("chat"))

    (thread := threading.Thread(target=talk)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def test_a_microphone_comes_late_and_with_another_number(bench):
    bench.list_devices()
    bench.open(wait=True)
    bench.until_told("microphone_lost")
    bench.speaks()
    bench.list_devices("camera", "usb")
    bench.until_told("microphone_found")
    bench.hears()
    bench.speaks()
    assert bench.sound.works


def test_a_speaker_goes_and_returns_while_the_microphone_is_left_alone(bench):
    bench.open()
    bench.hears()
    listening = streams(bench.ear, "source-outputs")
    bench.voice.stop()
    bench.until_told("speaker_lost")
    bench.sound.say("This is stale by the time that the speaker is back.", Settings())
    bench.hears()
    bench.voice.start()
    bench.until_told("speaker_found")
    assert not bench.sound.hush()
    bench.speaks()
    assert streams(bench.ear, "source-outputs") == listening != []


def test_a_sound_server_that_hangs_holds_up_neither_the_checks_nor_the_end(bench, monkeypatch):
    monkeypatch.setattr(reopener, "STUCK", 1.0)
    bench.open()
    bench.hears()
    bench.ear.process.send_signal(signal.SIGSTOP)
    try:
        bench.until_told("microphone_lost")
        assert bench.sound.stuck
        bench.sound.close()
    finally:
        bench.ear.process.send_signal(signal.SIGCONT)
    wait_until(lambda: not bench.sound.stuck)


def test_zeros_in_a_quiet_room_are_mentioned_once_and_restart_nothing(bench, monkeypatch):
    monkeypatch.setattr(watch, "ZEROS", 0.5)
    monkeypatch.setattr(watch, "GATED", 0.5)
    tries, probe = [], reopener.probe
    monkeypatch.setattr(reopener, "probe", lambda *what: tries.append(what) or probe(*what))
    bench.open()
    before = streams(bench.ear, "source-outputs"), streams(bench.voice, "sink-inputs")
    bench.until(lambda: len(tries) > 1)
    bench.hears()
    bench.until(lambda: len(tries) > 3)
    assert bench.notices == [say("device", f"microphone_{key}") for key in ("silent", "sounding")]
    assert (streams(bench.ear, "source-outputs"), streams(bench.voice, "sink-inputs")) == before


def test_a_stream_of_zeros_is_replaced_if_a_new_one_has_sound(bench, monkeypatch):
    monkeypatch.setattr(watch, "ZEROS", 0.5)
    bench.open()
    bench.ear.pactl("set-source-output-mute", *streams(bench.ear, "source-outputs"), "1")
    with talking(bench.ear):
        bench.until_told("microphone_silent")
        bench.until_told("microphone_sounding")
    bench.speaks()


def test_a_hung_speech_engine_is_reported_and_its_sentence_is_still_said(bench, monkeypatch):
    voice = SystemVoice(patience=3)
    monkeypatch.setattr(sound_module, "load_voice", lambda *_: voice)
    bench.open()
    voice.process.send_signal(signal.SIGSTOP)
    bench.speaks()
    bench.until_told("voice_stuck")


class Hung:
    def render(self, text, speed):
        time.sleep(3600)

    def close(self):
        pass


def test_a_hung_voice_that_cannot_be_killed_gives_way_to_the_system_voice(bench, monkeypatch):
    monkeypatch.setattr(sound_module, "load_voice", lambda *_: Hung())
    bench.open()
    bench.sound.say("Alice wins!", Settings())
    with monkeypatch.context() as hasty:
        hasty.setattr(speech_queue, "STUCK", 0.2)
        bench.until_told("voice_stuck")
    bench.voice.wait_for_speech(0)


def test_so_does_a_hung_voice_on_phones(monkeypatch):
    monkeypatch.setattr(sound_module, "load_voice", lambda *_: Hung())
    notices, clips = [], []
    with sound_module.DeviceManager(notices.append) as sound:
        sound.phones.listeners = (clips.append,)
        sound.open_phone_speaker(VoiceName.PIPER)
        sound.say("Alice wins!", Settings())
        with monkeypatch.context() as hasty:
            hasty.setattr(speech_queue, "STUCK", 0.2)
            wait_until(lambda: sound.check() or notices)
        wait_until(lambda: clips)
        assert (clips[0].text, clips[0].samples.any()) == ("Alice wins!", True)


def test_a_name_finds_its_device_whatever_number_the_card_now_has(monkeypatch):
    cards = [{"name": "Camera: USB Audio (hw:1,0)"}, {"name": "Jabra: USB Audio (hw:2,0)"}]
    monkeypatch.setattr(portaudio, "devices", lambda _: cards)
    assert portaudio.find("input", "Jabra: USB Audio (hw:1,0)") is cards[1]
