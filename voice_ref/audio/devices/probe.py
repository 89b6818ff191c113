"""Trying a device from a process of its own.

PortAudio sees a new device only after it has closed every stream, it prints its failures, and it
can hang. A second process can look without any of that touching the device that still works.
"""

import faulthandler
import json
import subprocess
import sys
import time
from dataclasses import asdict, dataclass

from voice_ref.audio.devices.portaudio import BLOCK, NAMES, WITHOUT, Direction, find, open_stream
from voice_ref.errors import UserError
from voice_ref.samples import Samples

PATIENCE = 15.0  # seconds for the whole process
FIRST_BLOCK = 4.0  # seconds; an idle sound server takes up to two
LISTENED = 25  # blocks


@dataclass(frozen=True)
class Found:
    name: str = ""
    sounded: bool = False  # a microphone gave something other than zeros
    fault: str = ""  # with its cure


def probe(direction: Direction, name: str | None) -> Found:
    command = [sys.executable, "-m", "voice_ref.audio.devices.probe", json.dumps([direction, name])]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        return Found(**json.loads(done.stdout))
    except (OSError, ValueError):
        return _dead(direction)


def _dead(direction: Direction) -> Found:
    return Found(
        fault=f"The {NAMES[direction]} does not answer. Plug it in again, or restart the computer."
    )


def _try(direction: Direction, name: str | None) -> Found:
    blocks: list[bool] = []

    def exchange(block: Samples, *_: object) -> None:
        if direction == "output":
            block.fill(0)
        blocks.append(bool(block.any()))

    wanted, deadline = LISTENED if direction == "input" else 1, time.monotonic() + FIRST_BLOCK
    with open_stream(direction, name, exchange):
        while len(blocks) < wanted and not any(blocks) and time.monotonic() < deadline:
            time.sleep(BLOCK)
    return Found(find(direction, name)["name"], any(blocks)) if blocks else _dead(direction)


def main() -> None:
    faulthandler.dump_traceback_later(PATIENCE, exit=True)  # even if the referee has gone
    direction, name = json.loads(sys.argv[1])
    try:
        found = _try(direction, name)
    except UserError as error:
        found = Found(fault=str(error).removesuffix(f" {WITHOUT[direction]}"))
    print(json.dumps(asdict(found)))


if __name__ == "__main__":
    main()
