"""Other systems, and libraries that fail on them, through stand-ins."""

import asyncio
import json
import os
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import vosk as vosk_library
from commands import SEATS, TYPED, fails, run
from listening import FIXTURES

from benchmarks.pages import Client
from benchmarks.running import Running
from benchmarks.sound_server import SoundServer
from voice_ref import scratch
from voice_ref.app import doctor as checkup
from voice_ref.audio.loading import VoiceName
from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.errors import UserError
from voice_ref.terminal import lines
from voice_ref.web.access import Keys
from voice_ref.web.certificate import certificate_for
from voice_ref.web.routes import Routes
from voice_ref.web.server import Server

# Each fails as the real one does.
BROKEN = {
    "vosk": "raise OSError('libatomic.so.1: cannot open shared object file')",
    "pyaec": "print('Error loading: version `GLIBC_2.34 not found')\nNone.AecNew",
    "sounddevice": "raise type('PortAudioError', (Exception,), {})('Error initializing PortAudio')",
}
CURES = {"vosk": "libatomic1", "pyaec": "Debian 12", "sounddevice": "sound server"}


def without(folder, *libraries):
    for name in libraries:
        (folder / f"{name}.py").write_text(BROKEN[name])
    return {"PYTHONPATH": str(folder)}


def test_the_doctor_gives_each_librarys_cure_and_checks_the_rest(tmp_path):
    report = run("doctor", **without(tmp_path, *BROKEN)).stdout
    assert all(cure in report for cure in CURES.values())
    assert "The system voice works" in report


def test_typed_play_needs_no_native_library_of_sound(tmp_path):
    done = run(*SEATS, "--text", "--json", lines=["stun"], **without(tmp_path, *BROKEN))
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert "sound server" in events[0]["text"]
    assert events[-1]["state"]["players"]["Bob"]["stunned"]


def test_the_demo_needs_neither_portaudio_nor_the_canceller(tmp_path):
    assert "Alice wins!" in run("demo", **without(tmp_path, "pyaec", "sounddevice")).stdout


def test_without_vosk_its_cause_is_given_and_moonshine_listens(tmp_path):
    env, line = without(tmp_path, "vosk"), f"@{FIXTURES}/clips/yes.opus"
    said = run(*SEATS, *TYPED, lines=[line], **env).stdout
    assert "libatomic1" in said and "Moonshine alone" in said
    assert "libatomic1" in fails(*SEATS, *TYPED, "--recognizer=vosk", lines=[line], **env)
    assert "sound server" in fails(*SEATS, **without(tmp_path, "sounddevice"))


@pytest.mark.real_time
@pytest.mark.xdist_group("devices")
def test_without_the_canceller_it_says_so_and_does_not_answer_itself(tmp_path, home):
    with SoundServer() as room:
        with Running(home, *SEATS, env=room.env | without(tmp_path, "pyaec")) as referee:
            room.wait_for_speech(0)
            room.wait_for_quiet()
            referee.send("stun Bob")
            assert referee.spoken_reply()["heard"] == "stun Bob"
        assert "GLIBC" in referee.events[0]["text"]


@pytest.fixture
def mac(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import mac_speech\nmac_speech.install()\n")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{Path(__file__).parents[1]}/support")


def test_a_mac_speaks_every_sentence_whole_and_tries_an_empty_one_again(mac):
    texts = ("I am shy.", "Alice stunned Bob.", "Bob's turn.")
    with closing(SystemVoice()) as voice:
        assert [len(voice.render(text, 1)[0]) for text in texts] == [1500 * len(t) for t in texts]


def test_the_doctor_notices_a_voice_that_cuts_its_second_sentence(monkeypatch):
    lengths = [100, 20000]
    monkeypatch.setattr(SystemVoice, "render", lambda *_: (np.ones(lengths.pop()), 22050))
    with pytest.raises(UserError, match="second sentence"):
        checkup.try_voice(VoiceName.SYSTEM)


def test_a_model_loads_for_a_windows_user_called_jose(model, tmp_path, monkeypatch):
    def ascii_only(path):
        return load(path.encode("ascii").decode())

    (own := tmp_path / "José").mkdir()
    load = vosk_library.Model
    monkeypatch.setattr(vosk_library, "Model", ascii_only)
    monkeypatch.setattr(scratch, "MEMORY", str(tmp_path / "none"))
    monkeypatch.setattr(tempfile, "tempdir", str(own))
    with pytest.raises(UserError, match="damaged"):
        VoskRecognizer(model).decoder(["yes"], [])
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    assert VoskRecognizer(model).decoder(["yes"], []).finish()[0].text == ""


def test_the_console_is_read_in_its_own_encoding(monkeypatch):
    chunks = [b"", "push José\r\n".encode("cp850")]
    monkeypatch.setattr(lines, "_read", chunks.pop)
    monkeypatch.setattr(os, "device_encoding", lambda _: "cp850")
    assert list(lines.input_lines()) == ["push José"]


def test_the_page_is_not_served_on_the_systems_default_loop(monkeypatch):
    monkeypatch.setattr(asyncio.get_event_loop_policy(), "new_event_loop", None)
    server = Server(Routes(Keys("key"), print, Mock()), 0, certificate_for("127.0.0.1"))
    with closing(server):
        assert Client(f"https://x:{server.port}/?token=key").request("GET", "/").status == 200
