"""The service, with stand-ins for systemctl and loginctl, and the unit's own command."""

import getpass
import os
import shlex
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from commands import SEATS, TYPED, fails, run
from listening import clip

from benchmarks.pages import Client
from benchmarks.running import COMMAND
from benchmarks.sound_server import REFEREE, SoundServer, wait_until
from voice_ref.errors import UserError
from voice_ref.service.unit import unit_path, unit_text
from voice_ref.storage.journal import journals, latest_unfinished
from voice_ref.storage.lock import only_referee

STAND_IN = """#!/bin/sh
here=${0%/*} name=${0##*/}
echo "$name $*" >> "$here/calls"
for word; do
  if [ -e "$here/$word.fails" ]; then echo "Access denied" >&2; exit 1; fi
  if [ -e "$here/$word.says" ]; then cat "$here/$word.says"; fi
done
"""
RUNNING = "ActiveState=active\nUnitFileState=enabled\nStatusText=asleep\nNRestarts=0\n"


@pytest.fixture(autouse=True)
def systemd(tmp_path, monkeypatch):
    (folder := tmp_path / "bin").mkdir()
    for name in ("systemctl", "loginctl"):
        (folder / name).write_text(STAND_IN)
        (folder / name).chmod(0o755)
    (folder / "calls").touch()
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return folder


@pytest.fixture
def room():
    with SoundServer() as server:
        yield server


def changes(systemd):
    calls = (systemd / "calls").read_text().splitlines()
    return [call.removesuffix(" voice-ref.service") for call in calls if " show" not in call]


def verify(path, tmp_path):
    """What systemd itself makes of the unit."""
    env = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path), "SYSTEMD_LOG_LEVEL": "debug"}
    done = subprocess.run(
        ["systemd-analyze", "--user", "verify", path], env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert f"{path}:" not in done.stderr
    return done.stdout


class Service(ExitStack):
    """A command, run as systemd would: no input, one log, and a socket for the watchdog."""

    def __init__(self, command, folder, env):
        super().__init__()
        self._log, self.notes = folder / "log", []
        line = self.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        line.bind("")  # Linux gives it an abstract name
        watchdog = {
            "NOTIFY_SOCKET": f"@{line.getsockname()[1:].decode()}",
            "WATCHDOG_USEC": "800000",
        }
        reader = threading.Thread(target=self._read, args=(line,), daemon=True)
        reader.start()
        self.callback(reader.join)
        self.callback(line.shutdown, socket.SHUT_RDWR)
        self.process = self.enter_context(
            subprocess.Popen(
                ["sh", "-c", 'exec "$@" <&-', "sh", *command],
                stdout=self.enter_context(self._log.open("w")),
                stderr=subprocess.STDOUT,
                cwd="/",
                env=os.environ | env | watchdog,
            )
        )
        self.callback(self.process.terminate)

    @property
    def log(self):
        return self._log.read_text()

    def until(self, text, times=1):
        with suppress(TimeoutError):
            wait_until(lambda: self.log.count(text) >= times or self.process.poll() is not None)
        assert self.log.count(text) >= times, self.log

    def _read(self, line):
        while note := line.recv(1000):
            self.notes.append(note.decode())


def test_install_status_and_remove(systemd, room, tmp_path, home):
    assert "not installed" in run("service", "status").stdout
    done = run("service", "install", "--microphone", "pulse", **room.env)
    assert done.returncode == 0, done.stderr
    assert changes(systemd) == [
        *(f"systemctl --user {verb}" for verb in ("daemon-reload", "enable", "restart")),
        f"loginctl --no-ask-password enable-linger {getpass.getuser()}",
    ]
    understood = verify(unit_path(), tmp_path)
    assert "service run --microphone=pulse" in understood
    assert "Type: notify" in understood
    assert f"VOICE_REF_HOME={home}" in understood

    (systemd / "show.says").write_text(RUNNING)
    assert "sudo loginctl enable-linger" in run("service", "status").stdout
    (systemd / "show-user.says").write_text("Linger=yes\n")
    done = run("service", "status")
    assert (done.returncode, "is asleep" in done.stdout) == (0, True)
    assert "--web" in fails("service", "status", "--picture", tmp_path / "code.png")
    (systemd / "show.says").write_text(RUNNING.replace("=active", "=failed"))
    done = run("service", "status")
    assert (done.returncode, "journalctl" in done.stdout) == (1, True)

    assert run("service", "remove").returncode == 0
    assert changes(systemd)[4:] == ["systemctl --user disable --now", changes(systemd)[0]]
    assert not unit_path().exists()


def test_a_failed_install_leaves_the_old_service_running(systemd, room):
    (systemd / "show.says").write_text(RUNNING)
    assert "'pulse'" in fails("service", "install", "--microphone", "nonesuch", **room.env)
    assert changes(systemd) == ["systemctl --user stop", "systemctl --user start"]
    assert not unit_path().exists()


def test_each_failure_to_install_comes_with_its_cure(systemd, room, tmp_path):
    assert "needs Linux with systemd" in fails("service", "install", PATH=str(tmp_path))
    assert "no model at" in fails("service", "install", "--model", tmp_path / "none")
    for word, cure in (("enable-linger", "sudo loginctl enable-linger"), ("show", "without sudo")):
        (systemd / f"{word}.fails").touch()
        assert cure in fails("service", "install", **room.env)


def test_names_stay_text_in_the_unit(tmp_path):
    names = ["a \"b\" 'c' \\", "50%h", "$HOME ${X}", "one\nExecStop=/bin/false", ";", "café"]
    (path := tmp_path / "odd.service").write_text(
        unit_text(sys.executable, names, tmp_path / "100%u $x")
    )
    understood = verify(path, tmp_path)
    # systemd shows the words in a shell's quotes, and halves $$ only when it runs them.
    (line,) = (line for line in understood.splitlines() if "Command Line:" in line)
    words = [word.replace("\\$\\$", "$").replace("\\n", "\n") for word in shlex.split(line)[3:]]
    assert words == names
    assert f"VOICE_REF_HOME={tmp_path}/100%u $x\n" in understood
    with pytest.raises(UserError, match="another folder"):
        unit_text('/opt/"odd"/python', [], tmp_path)


def units_command():
    unit = dict(line.partition("=")[::2] for line in unit_path().read_text().splitlines())
    return shlex.split(unit["ExecStart"])


@pytest.mark.real_time
def test_the_units_command_from_boot_to_sleep(room, tmp_path, home):
    run("play", *SEATS, *TYPED, lines=["stun Bob"])
    assert run("service", "install", **room.env).returncode == 0
    room.stop()

    def call(name, answer):
        for _ in range(4):  # a busy machine chops the sound, and a player would say it again
            room.wait_for_quiet()
            start = room.now
            room.say(clip(name))
            with suppress(TimeoutError):
                wait_until(lambda: answer in service.log, 8)
                break
        assert answer in service.log
        room.wait_for_speech(start)

    def written():
        return service.log, {path: path.stat().st_mtime_ns for path in home.rglob("*")}

    with Service(units_command(), tmp_path, room.env) as service:
        service.until("can't find the microphone")
        assert "READY=1\nWATCHDOG=1\nSTATUS=waiting" in service.notes[0]
        start = room.now
        room.start()
        service.until("I'm ready")
        room.wait_for_speech(start)
        room.wait_for_quiet()

        idle, pings = written(), len(service.notes)
        room.say(clip("chat"))
        wait_until(lambda: len(service.notes) > pings + 15)
        assert (written(), service.notes[-1].endswith("asleep")) == (idle, True)

        call("appliance/play.opus", "unfinished match")
        call("yes", "Back to the match")
        room.stop()
        service.until("can't find the microphone", 2)
        start = room.now
        room.start()
        service.until("I have the microphone", 2)
        service.until("I have the speaker", 2)
        room.wait_for_speech(start)
        call("push", "Bob is in the hallway")
        call("appliance/quit.opus", "Heard: quit")
        call("yes", "I'll sleep")

        service.process.send_signal(signal.SIGTERM)
        assert service.process.wait() == 0
    assert len(journals(home / "matches")) == 1
    assert len(latest_unfinished(home / "matches").match.steps) == 2


def test_the_services_page_keeps_its_qr_code(systemd, room, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run("service", "install", "--web", "--port", port, **room.env).returncode == 0
        command = units_command()
        with Service(command, tmp_path, room.env) as service:
            service.until("I can't show the board")
            service.until("I'm ready")
    (systemd / "show.says").write_text(RUNNING)
    url = run("service", "status", "--picture", tmp_path / "code.png").stdout.splitlines()[-1]
    assert (tmp_path / "code.png").read_bytes().startswith(b"\x89PNG")
    with Service(command, tmp_path, room.env) as service:
        service.until("I'm ready")
        phone = Client(url).open()
        phone.ask("type", line="let's play")
        phone.sees(lambda view: "playing" in view["captions"][-1]["say"])
        assert phone.token not in service.log


def test_a_fault_that_stops_the_service_is_said_aloud(room, home):
    home.mkdir()
    (home / "settings.json").write_text('{"version": 99}')
    assert "Upgrade" in fails("service", "run", **room.env)
    assert len(room.audible(REFEREE, 0))
    assert (home / "settings.json").read_text() == '{"version": 99}'


def test_damaged_settings_are_set_aside_and_the_service_goes_on(room, tmp_path, home):
    home.mkdir()
    assert run("service", "install", **room.env).returncode == 0
    (home / "settings.damaged-1.json").write_text("older")
    (home / "settings.json").write_text("{")
    with Service(units_command(), tmp_path, room.env) as service:
        service.until("settings were damaged")
        service.until("I'm ready")
    assert sorted(path.read_text() for path in home.glob("settings.damaged-*")) == ["older", "{"]


def test_one_referee_to_a_data_folder_and_a_kill_frees_it(tmp_path, home):
    (home / "matches").mkdir(parents=True)
    (home / "matches/000001.jsonl").write_text("damaged\n")
    with Service([*COMMAND, "service", "run"], tmp_path, {}) as service:
        wait_until(lambda: service.notes)
        assert "damaged at line 1" in service.log
        assert "systemctl --user stop voice-ref" in fails("service", "run")
        assert run("house", "check", "flat").returncode == 0
        service.process.kill()
    with only_referee():
        assert "Another referee" in fails("service", "install")


def test_a_folder_that_takes_no_lock_stops_nothing(home):
    home.touch()
    with only_referee(), only_referee():
        assert home.is_file()


def test_the_service_waits_for_a_library_and_then_starts(room, tmp_path):
    (broken := tmp_path / "sounddevice.py").write_text(
        "raise Exception('Error initializing PortAudio')"
    )
    env = room.env | {"PYTHONPATH": str(tmp_path)}
    with Service([*COMMAND, "service", "run"], tmp_path, env) as service:
        service.until("No sound server")
        wait_until(lambda: sum("waiting, because" in note for note in service.notes) > 1)
        broken.unlink()
        service.until("I'm ready")
        assert service.log.count("No sound server") == 1


def test_a_unit_of_the_first_release_still_starts(room, tmp_path):
    unit = (Path(__file__).parents[1] / "stored/service-1.service").read_text()
    _, *arguments = shlex.split(unit.partition("ExecStart=")[2].partition("\n")[0])
    with Service([sys.executable, *arguments], tmp_path, room.env) as service:
        service.until("I'm ready")
