"""A recording of one run: each microphone's sound, and what came of every input.

The sound is kept as the echo canceller left it, with the level of the echo in each frame, so that
hearing it again needs no speaker. docs/recording.md has the format.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np
import soundfile

from voice_ref.dialogue.preferences import Settings
from voice_ref.errors import UserError
from voice_ref.game.house import House
from voice_ref.game.state import State
from voice_ref.samples import FRAME, RATE, Samples
from voice_ref.storage.json_files import DAMAGE, convert
from voice_ref.storage.toml_files import check_version

VERSION = 1
EVENTS = "events.jsonl"
REFUSALS = (OSError, soundfile.LibsndfileError, AssertionError)  # the last is for a short write


class _Event(msgspec.Struct, tag_field="event", tag=str.lower, frozen=True):
    at: float  # seconds into the run


class Run(_Event, frozen=True):
    version: int
    settings: Settings
    call_word: bool


class Sound(_Event, frozen=True):
    source: str
    file: str


class Spoke(_Event, frozen=True):
    end: float
    text: str


class Position(_Event, frozen=True):
    """The match as it stands from now on. The house is given when it changes."""

    rules: str
    state: State
    house: House | None = None


class Ruling(_Event, frozen=True):
    end: float
    meant: str | None = None  # a label: the words that were really said, or "" for talk
    heard: str = ""
    verdicts: tuple[str, ...] = ()
    say: str = ""
    typed: bool = False


Event = Run | Sound | Spoke | Position | Ruling


@dataclass
class _Track:
    sound: soundfile.SoundFile
    echo: BinaryIO


class RecordingWriter:
    """Its methods raise one of REFUSALS if the disk refuses."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if any(folder.iterdir()):
                raise UserError(f"{folder} is not empty. Name a new folder for the recording.")
            self._events = (folder / EVENTS).open("xb", buffering=0)
        except OSError as error:
            raise UserError(f"Nothing can be recorded in {folder}: {error.strerror}.") from error
        self._folder, self._tracks, self._count = folder, dict[str, _Track](), 0

    def write(self, event: Event) -> None:
        self._events.write(msgspec.json.encode(event, enc_hook=str) + b"\n")

    def write_frame(self, source: str, frame: Samples, echo: float, end: float) -> None:
        if source not in self._tracks:
            self._count += 1
            path = self._folder / f"{self._count:03}.wav"
            self.write(Sound(round(end - FRAME / RATE, 3), source, path.name))
            sound = soundfile.SoundFile(path, "w", RATE, 1, "PCM_16")
            self._tracks[source] = _Track(sound, path.with_suffix(".echo").open("wb"))
        self._tracks[source].sound.write(frame.clip(-1, 1))
        self._tracks[source].echo.write(np.int8(np.clip(round(echo), -128, 127)).tobytes())

    def end_sound(self, source: str) -> None:
        if track := self._tracks.pop(source, None):
            with track.echo:
                track.sound.close()

    def close(self) -> None:
        with self._events:
            for source in list(self._tracks):
                self.end_sound(source)


def read_events(folder: Path) -> list[Event]:
    """In order of time. A last line that was cut short is left out."""
    path, events, house = folder / EVENTS, list[Any](), House("", ())
    try:
        *lines, last = path.read_bytes().split(b"\n")
    except OSError as error:
        raise UserError(f"{folder} holds no recording ({EVENTS}: {error.strerror}).") from error
    for number, line in enumerate([*lines, last * last.rstrip().endswith(b"}")], 1):
        try:
            if line.strip():
                record = msgspec.json.decode(line)
                check_version(record.get("version", VERSION), VERSION)
                house = convert(record["house"], House) if record.get("house") else house
                events.append(convert(record, Event, house.cards))  # type: ignore[arg-type]
        except (*DAMAGE, AttributeError) as error:
            raise UserError(f"{path} is damaged at line {number}: {error}") from error
    if not (events and isinstance(events[0], Run)):
        raise UserError(f"{path} does not begin with a run, so it is no recording.")
    return [events[0], *sorted(events[1:], key=lambda event: event.at)]


def read_frames(folder: Path, sound: Sound) -> Iterator[tuple[float, Samples, float]]:
    """Each frame's end, its sound, and the level of the echo in it."""
    path = folder / Path(sound.file).name
    try:
        levels = np.frombuffer(path.with_suffix(".echo").read_bytes(), np.int8).tolist()
        frames = soundfile.blocks(path, FRAME, dtype="float32", fill_value=0)
        for count, (frame, echo) in enumerate(zip(frames, levels, strict=False), 1):
            yield sound.at + count * FRAME / RATE, frame, echo
    except (OSError, soundfile.LibsndfileError) as error:
        raise UserError(f"{path} or its .echo file cannot be read: {error}") from error
