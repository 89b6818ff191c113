"""Nothing leaves the machine, and only its owner can read the data folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from commands import SEATS, TYPED, run
from listening import FIXTURES

RENDERING = """
import threading
from voice_ref.audio.loading import load_natural_voice

voice, begun = load_natural_voice(), threading.Event()
assert voice is load_natural_voice()

def speak():
    while True:
        assert len(voice.render("Alice pushed Bob into the hallway, " * 9, 1.0)[0])
        begun.set()

threading.Thread(target=speak, daemon=True).start()
begun.wait()
"""


@pytest.fixture
def offline(tmp_path):
    """The environment of a user who is in no CI, and has no network."""
    library, source = tmp_path / "no_network.so", Path(__file__).with_name("no_network.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    (user := tmp_path / "user").mkdir()
    unset = dict.fromkeys(["CI", "ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "XDG_DATA_HOME"])
    return unset | {"LD_PRELOAD": str(library), "NETWORK_LOG": f"{user}/log", "HOME": str(user)}


def traces(offline):
    return [path for path in Path(offline["HOME"]).rglob("*") if path.is_file()]


def test_a_match_with_both_listeners_connects_to_nothing(offline, model):
    done = run(*SEATS, *TYPED, "--json", lines=[f"@{FIXTURES}/clips/flourish.opus"], **offline)
    assert '"applied"' in done.stdout and '"warning"' not in done.stdout
    assert traces(offline) == []


def test_the_natural_voice_connects_to_nothing_and_ends_cleanly_while_it_renders(offline):
    env = {key: value for key, value in (os.environ | offline).items() if value is not None}
    done = subprocess.run([sys.executable, "-c", RENDERING], env=env, capture_output=True)
    assert (done.returncode, done.stderr, traces(offline)) == (0, b"", [])


def test_a_try_to_connect_would_be_seen(offline, tmp_path):
    run("models", "fetch", "--voice", **offline, VOICE_REF_MODELS=str(tmp_path / "none"))
    assert traces(offline) == [Path(offline["NETWORK_LOG"])]


@pytest.mark.parametrize("is_there", [False, True])
def test_only_its_owner_can_read_the_data_folder(home, is_there):
    if is_there:
        home.mkdir(mode=0o755)
    run(*SEATS, *TYPED, lines=["stun Bob"])
    assert home.stat().st_mode & 0o777 == 0o700
