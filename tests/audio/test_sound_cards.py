"""Real PortAudio on ALSA devices that take few formats, as a bare speakerphone does."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from commands import SEATS
from listening import clip

from benchmarks.running import Running
from voice_ref.audio.devices import portaudio
from voice_ref.audio.devices.converter import Converter
from voice_ref.audio.devices.microphone import Block, Microphone
from voice_ref.audio.devices.monitor import DROPOUTS, DeviceEvent, DeviceMonitor
from voice_ref.samples import FRAME, RATE

pytestmark = [pytest.mark.real_time, pytest.mark.xdist_group("devices")]
OPEN = """
import json, sys
from voice_ref.audio.devices.portaudio import find, open_stream
from voice_ref.errors import UserError
try:
    with open_stream(*json.loads(sys.argv[1]), lambda *_: None) as stream:
        name = find(*json.loads(sys.argv[1]))["name"]
        print(json.dumps([name, stream.samplerate, stream.channels]))
except UserError as error:
    print(json.dumps(str(error)))
"""
# ALSA has no plug-in that narrows a device's formats, so this is one.
PLUGIN = "pcm_type.narrow {{ lib {library} }}\npcm.spare {{ type empty }}\n"


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    library = tmp_path_factory.mktemp("alsa") / "narrow.so"
    source = Path(__file__).with_name("narrow_card.c")
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-DPIC", source, "-o", library, "-lasound"], check=True
    )
    return library


@pytest.fixture
def cards(plugin, tmp_path):
    """Each card is its capture's and its playback's (rate, channels), or None for no such side."""

    def configure(**cards):
        text = PLUGIN.format(library=json.dumps(str(plugin)))
        for name, sides in cards.items():
            slaves = (
                f"{side}.pcm {{ type narrow rate {form[0]} channels {form[1]} }}"
                for side, form in zip(("capture", "playback"), sides, strict=True)
                if form
            )
            text += f"pcm.{name} {{ type asym {' '.join(slaves)} }}\n"
        (tmp_path / "alsa.conf").write_text(text)
        return {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}

    return configure


def opened(env, direction, name=None):
    command = [sys.executable, "-c", OPEN, json.dumps([direction, name])]
    return json.loads(subprocess.run(command, env=env, capture_output=True, check=True).stdout)


@pytest.mark.parametrize(
    ("capture", "playback"),
    [((16000, 1), (48000, 2)), ((48000, 2), (44100, 1)), ((16000, 6), (16000, 2))],
)
def test_each_direction_gets_a_format_that_it_takes(cards, capture, playback):
    env = cards(default=(capture, playback))
    assert (opened(env, "input")[1], opened(env, "output")[1]) == (capture[0], playback[0])


def test_a_speakerphone_is_preferred_to_hdmi_unless_that_is_named(cards):
    env = cards(
        default=(None, (48000, 2)),
        usb_camera=((48000, 2), None),
        usb_phone=((16000, 1), (48000, 2)),
    )
    assert [opened(env, side)[0] for side in ("input", "output")] == ["usb_phone"] * 2
    assert opened(env, "output", "default")[0] == "default"


def test_a_default_with_both_directions_is_kept(cards):
    env = cards(default=((48000, 2), (48000, 2)), usb_phone=((16000, 1), (48000, 2)))
    assert opened(env, "output")[0] == "default"


def test_a_card_with_no_usual_rate_is_not_blamed_on_another_program(cards):
    message = opened(cards(default=((11025, 1), (22050, 2))), "input")
    assert "none of the usual sample rates" in message
    assert "Close any program" not in message


def test_the_referee_starts_on_a_speakerphone(cards, home):
    with Running(home, *SEATS, env=cards(default=((16000, 1), (48000, 2)))) as referee:
        referee.send("stun Bob")
        assert referee.spoken_reply()["verdict"] == "applied"


def test_a_device_gets_at_least_its_own_low_latency(monkeypatch):
    mme = {
        "name": "MME",
        "index": 0,
        "default_samplerate": 44100,
        "default_low_input_latency": 0.09,
    }
    library = SimpleNamespace(InputStream=lambda *given, callback: given[-1])
    monkeypatch.setattr(portaudio, "sounddevice", lambda: library)
    monkeypatch.setattr(portaudio, "find", lambda *_: mme | {"max_input_channels": 2})
    assert portaudio.open_stream("input", None, print) == 0.09


def test_overflows_mark_a_break_and_are_reported_once(monkeypatch):
    blocks, watch = [], DeviceMonitor(lambda: False)
    microphone = Microphone(None, blocks.append)
    monkeypatch.setattr(Microphone, "is_open", True)
    watch.add(microphone)
    changes = []
    for overflow in (False, False, *[True] * 2 * DROPOUTS):
        status = SimpleNamespace(input_overflow=overflow, output_underflow=False)
        microphone._called(np.ones((FRAME, 1), np.float32), FRAME, None, status)
        changes += [change for _, change in watch.check()]
    assert [block.first for block in blocks[:3]] == [True, False, True]
    assert changes == [DeviceEvent.DROPPING]


@pytest.mark.parametrize(
    ("gains", "offset"),
    [((1, -1), 0), ((1, -0.9, 1, -1), 0), ((1,), 0.1), ((1, -1), -0.3), ((1, 1), 0)],
)
def test_a_quiet_voice_survives_an_offset_and_opposite_phase(gains, offset):
    voice, converter = clip("yes", level=-46), Converter()
    voice = np.pad(voice, (RATE, -len(voice) % FRAME))
    blocks = np.split(np.outer(voice, gains) + offset, len(voice) // FRAME)
    mono = np.concatenate([converter.convert(Block(b, RATE, 0)) for b in blocks])
    assert min(np.linalg.norm(mono - sign * voice) for sign in (1, -1)) < 0.1 * np.linalg.norm(
        voice
    )
