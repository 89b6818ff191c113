"""Views that write line after line: for a pipe or a log, and for programs."""

import json
import os
import shlex
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from voice_ref.dialogue.engine import Snapshot
from voice_ref.dialogue.inputs import Source
from voice_ref.dialogue.match.queries import positions
from voice_ref.dialogue.messages import Notice, Reply, is_ignored
from voice_ref.events import explanation_json, message_json, state_json
from voice_ref.game.state import State
from voice_ref.language.phrases import load
from voice_ref.language.wording import say

EXPLAINED = 4  # options
LONGEST_LINE = 2000  # bytes


def is_too_long(line: str) -> bool:
    return len(line.encode(errors="replace")) > LONGEST_LINE


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def cannot_write(error: OSError) -> str:
    return f"The output cannot be written: {error.strerror}. Make room, or send it elsewhere."


def input_lines() -> Iterator[str]:
    """Standard input. A line over the limit comes cut just past it, so memory stays bounded."""
    line = b""
    # Not through sys.stdin, whose lock would be held when the program ends.
    while chunk := _read():
        *whole, rest = chunk.split(b"\n")
        for piece in whole:
            yield _text((line + piece)[: LONGEST_LINE + 1])
            line = b""
        line = (line + rest)[: LONGEST_LINE + 1]
    if line:
        yield _text(line)


def _read() -> bytes:
    try:
        return os.read(sys.stdin.fileno(), 1 << 16) if sys.stdin else b""
    except OSError:
        return b""


def _text(line: bytes) -> str:
    encoding = os.device_encoding(0) or "utf-8"  # a console has its own, and a pipe has none
    return line.decode(encoding, errors="replace").removeprefix("\ufeff").rstrip("\r")


def pasted_path(text: str) -> Path:
    """A path as it stands, or as a terminal pastes one: in quotes, or with backslashes."""
    forms = [text, text.strip("\"'")]
    with suppress(ValueError):
        forms.append(" ".join(shlex.split(text)))
    paths = list(map(os.path.expanduser, forms))  # Path's own raises for an unknown user
    return Path(next(filter(os.path.exists, paths), paths[1]))


def explanation_lines(reply: Reply) -> Iterator[str]:
    if why := reply.why:
        for text, effect, score in why.options[:EXPLAINED]:
            yield say("terminal", "option", score=f"{score:.2f}", effect=effect, words=text)
        yield say("terminal", "decided", rule=why.rule, threshold=why.threshold or "-")


class Lines:
    """Captions for all that is said and sounded, with what was heard and where everyone is."""

    explains = False

    def __init__(self) -> None:
        self._positions = ""
        self._output_failed = False

    def read_lines(self, deliver: Callable[[str | None], None]) -> None:
        def read() -> None:
            for line in input_lines():
                deliver(line)
            deliver(None)

        threading.Thread(target=read, daemon=True).start()

    def ready(self, state: State | None) -> None:
        self._show_positions(state)

    def reply(self, reply: Reply, came_by: Source, at: float | None) -> None:
        if came_by is Source.MICROPHONE and reply.heard:
            self._write(
                say("terminal", "talk" if is_ignored(reply) else "heard", words=reply.heard)
            )
        if reply.say:
            chime = load("replies")["chime"].get(reply.sound)
            self._write(
                say("terminal", "says", text=f"[{chime}] {reply.say}" if chime else reply.say)
            )
        self._show_positions(reply.state)

    def explain(self, reply: Reply) -> None:
        for line in explanation_lines(reply) if self.explains else ():
            self._write(line)

    def notice(self, notice: Notice) -> None:
        self._write(say("terminal", "says", text=notice.text))
        if notice.state:
            self._show_positions(notice.state)

    def show(self, snapshot: Snapshot) -> None:
        """Lines have no status bar."""

    def level(self, decibels: float) -> None:
        """A line of text has no meter."""

    def close(self) -> None:
        """Every line has been flushed."""

    def _show_positions(self, state: State | None) -> None:
        if state and (text := positions(state)) != self._positions:
            self._positions = text
            self._write(f"  {text}")

    def _write(self, line: str) -> None:
        try:
            print(printable(line), flush=True)
        except BrokenPipeError:
            raise
        except OSError as error:  # the voice and the page still work, so play goes on
            if not self._output_failed:
                self._output_failed = True
                with suppress(OSError):
                    print(f"voice-ref: {cannot_write(error)}", file=sys.stderr)


class PlainLines(Lines):
    """For a screen reader or a braille display: the referee's words alone, a line to an event."""

    def reply(self, reply: Reply, came_by: Source, at: float | None) -> None:
        if reply.say:
            self._write(reply.say)

    def notice(self, notice: Notice) -> None:
        self._write(notice.text)

    def _show_positions(self, state: State | None) -> None:
        """They are there for the asking."""


class JsonLines(Lines):
    url = ""  # of the page, once it is served

    def ready(self, state: State | None) -> None:
        page = {"url": self.url} if self.url else {}
        self._emit({"event": "ready", "state": state_json(state)} | page)

    def reply(self, reply: Reply, came_by: Source, at: float | None) -> None:
        why = {"why": explanation_json(reply)} if self.explains else {}
        self._emit(message_json(reply) | why | ({} if at is None else {"at": round(at, 3)}))

    def explain(self, reply: Reply) -> None:
        """It is part of the reply."""

    def notice(self, notice: Notice) -> None:
        self._emit(message_json(notice))

    def _emit(self, event: dict[str, Any]) -> None:
        self._write(json.dumps(event))
