"""A private PulseAudio server, which gives PortAudio real devices with no sound card.

The referee's speaker and the players both sound in one stereo "room", one to a channel. The
microphone hears the two mixed, and a recording of the room has them apart, on one clock.
"""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from voice_ref.samples import RATE, Samples, to_int16

PLAYERS, REFEREE = 0, 1
AUDIBLE = 150  # of 32767
FORMAT = ["--raw", "--format=s16le", f"--rate={RATE}", "--latency-msec=20"]
MONO = "channels=1 channel_map=mono"
SIDE = f"master=room {MONO} remix=no master_channel_map"
SCRIPT = """
load-module module-native-protocol-unix socket={folder}/socket auth-anonymous=1
load-module module-null-sink sink_name=room rate=44100 channels=2
load-module module-remap-sink sink_name=players {side}=front-left
load-module module-remap-sink sink_name=speaker {side}=front-right
load-module module-remap-source source_name=microphone master=room.monitor {mono}
set-default-sink speaker
set-default-source microphone
"""


def wait_until(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


class SoundServer(ExitStack):
    def __init__(self, *, late: bool = False) -> None:
        super().__init__()
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.env = {
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "XDG_RUNTIME_DIR": str(self._folder),
        }
        self._recording = bytearray()
        self._running = self.enter_context(ExitStack())
        if not late:
            self.start()

    def start(self) -> None:
        since = self.now
        script = self._folder / "server.pa"
        script.write_text(SCRIPT.format(folder=self._folder, mono=MONO, side=SIDE))
        self.process = self._run(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "-F", str(script)], HOME=str(self._folder)
        )
        wait_until(lambda: "microphone" in self.pactl("list", "short", "sources"))
        recorder = self._run(["parec", "-d", "room.monitor", "--channels=2", *FORMAT])
        reader = threading.Thread(target=self._record, args=(recorder,), daemon=True)
        reader.start()
        self._running.callback(reader.join)  # before its pipe is closed, and so after the next
        self._running.callback(recorder.terminate)
        wait_until(lambda: self.now > since)

    def stop(self) -> None:
        """Its devices go away, as if they were unplugged."""
        self._running.close()

    @property
    def now(self) -> int:
        """The room's clock, in samples."""
        return len(self._recording) // 4

    def audible(self, channel: int, since: int) -> np.ndarray:
        """The moments since then at which this channel sounded."""
        sound = np.frombuffer(bytes(self._recording[since * 4 : self.now * 4]), np.int16)
        return since + np.flatnonzero(np.abs(sound[channel::2].astype(int)) > AUDIBLE)

    def say(self, samples: Samples) -> None:
        # All of it is handed over at once, so that a busy machine puts no gap into it.
        command = ["pacat", "-d", "players", "--channels=1", *FORMAT, "--latency-msec=20000"]
        subprocess.run(
            command, input=to_int16(samples).tobytes(), env=os.environ | self.env, check=True
        )

    def wait_for_speech(self, since: int) -> int:
        wait_until(lambda: len(self.audible(REFEREE, since)))
        return int(self.audible(REFEREE, since)[0])

    def wait_for_quiet(self, seconds: float = 0.8) -> None:
        span, start = int(seconds * RATE), self.now
        wait_until(
            lambda: self.now > start + span and not len(self.audible(REFEREE, self.now - span))
        )

    def pactl(self, *words: str) -> str:
        return subprocess.run(
            ["pactl", *words], env=os.environ | self.env, capture_output=True, text=True
        ).stdout

    def _run(self, command: list[str], **more: str) -> subprocess.Popen[bytes]:
        env = os.environ | self.env | more
        process = self._running.enter_context(
            subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        self._running.callback(process.terminate)
        return process

    def _record(self, recorder: subprocess.Popen[bytes]) -> None:
        while recorder.stdout and (chunk := recorder.stdout.read(640)):
            self._recording += chunk
