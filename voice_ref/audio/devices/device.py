"""What the microphone and the speaker share: a stream that can be closed and opened again."""

from abc import ABC, abstractmethod
from typing import Any

from voice_ref.audio.devices.portaudio import NAMES, Direction, open_stream, sounddevice
from voice_ref.errors import UserError
from voice_ref.samples import RATE, Samples

STALL = 3.0  # seconds without a block; a stream that stops tells nobody


class Device(ABC):
    direction: Direction

    def __init__(self, name: str | None) -> None:
        self.name, self.rate = name, RATE
        self.blocks = 0
        self.dropouts = 0  # blocks before which the device lost sound
        self.fresh = True  # no block has passed since it was opened, or since a dropout
        self._stream: Any = None

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    def open(self) -> None:
        self.fresh = True
        self._stream = open_stream(self.direction, self.name, self._called)
        self.rate = int(self._stream.samplerate)

    def start(self) -> None:
        try:
            self._stream.start()
        except sounddevice().PortAudioError as error:
            self.close()
            raise UserError(f"The {NAMES[self.direction]} does not start ({error}).") from error

    def close(self) -> None:
        """This waits for ever on a sound server that hangs."""
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    @abstractmethod
    def give_up(self) -> None:
        """The stream has stalled, and whatever waits for more of it should not."""

    @abstractmethod
    def _exchange(self, samples: Samples, /) -> None:
        """Take or fill a block. Only copy here: an exception stops the stream."""

    def _called(self, samples: Samples, frames: int, time: object, status: Any) -> None:
        self.blocks += 1
        if status.input_overflow or status.output_underflow:
            self.dropouts += 1
            self.fresh = True
        self._exchange(samples)
        self.fresh = False
