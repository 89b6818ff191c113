"""The installed command, run from outside as a program would run it."""

import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

COMMAND = [sys.executable, "-m", "voice_ref"]
PATIENCE = 60  # seconds


class Running:
    def __init__(self, home: Path, *options: str, env: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            [*COMMAND, "play", "--json", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"VOICE_REF_HOME": str(home)} | (env or {}),
        )
        self.events: list[dict[str, Any]] = []
        self.state: dict[str, Any] = {}
        self._lines: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        try:
            self.until("ready")
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self) -> "Running":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE)

    def until(self, kind: str, patience: float = PATIENCE) -> list[dict[str, Any]]:
        """The events up to the next of this kind. Raises queue.Empty if none comes."""
        first = len(self.events)
        while len(self.events) == first or self.events[-1]["event"] != kind:
            if not (line := self._lines.get(timeout=patience)):
                raise RuntimeError(f"voice-ref ended with status {self.process.wait()}")
            self.events.append(json.loads(line))
            self.state = self.events[-1].get("state", self.state)
        return self.events[first:]

    def spoken_reply(self, patience: float = PATIENCE) -> dict[str, Any]:
        while (reply := self.until("reply", patience)[-1])["verdict"] == "ignored":
            pass
        return reply

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def type(self, line: str) -> list[dict[str, Any]]:
        """With --text: the replies to one line."""
        self.send(line)
        return [event for event in self.until("ready") if event["event"] == "reply"]

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self._lines.put(line)
        self._lines.put("")
