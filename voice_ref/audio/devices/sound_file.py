"""A sound file, block by block, as a microphone would deliver it."""

from collections.abc import Iterator
from pathlib import Path

import soundfile

from voice_ref.audio.devices.microphone import Block
from voice_ref.audio.devices.portaudio import BLOCK
from voice_ref.errors import UserError

RATES = range(8000, 384001)
MOST_CHANNELS = 16
MOST_HOURS = 12


def blocks_of(path: Path, start: float) -> Iterator[Block]:
    """The file's blocks, timed as if it began to play at `start`."""
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise UserError(f"{path} is not a file.")
        with path.open("rb") as opened, soundfile.SoundFile(opened) as file:
            rate, fed = file.samplerate, 0
            _check(path, file)
            size = int(rate * BLOCK)
            while len(second := file.read(size * 50, dtype="float32", always_2d=True)):
                for at in range(0, len(second), size):
                    samples = second[at : at + size]
                    fed += len(samples)
                    yield Block(samples, rate, start + fed / rate)
    except (OSError, ValueError) as error:
        raise UserError(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from error
    except soundfile.LibsndfileError as error:
        raise UserError(f"{path} is not a sound file. Use WAV, FLAC, Ogg or MP3.") from error


def _check(path: Path, file: soundfile.SoundFile) -> None:
    if (rate := file.samplerate) not in RATES:
        raise UserError(f"{path} has {rate} samples a second. Save it with 8,000 to 384,000.")
    if file.channels > MOST_CHANNELS:
        raise UserError(f"{path} has {file.channels} channels. The most is {MOST_CHANNELS}.")
    if file.frames > MOST_HOURS * 3600 * rate:
        raise UserError(f"{path} lasts over {MOST_HOURS} hours. Cut it into shorter files.")
