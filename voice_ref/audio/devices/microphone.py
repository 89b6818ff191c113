"""The microphone."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from voice_ref.audio.devices.device import Device
from voice_ref.samples import RATE, Samples, silence

STALE = 2.0  # seconds; older sound would be ruled on too late


@dataclass(frozen=True)
class Block:
    """Sound as a device gives it, a column to a channel."""

    samples: Samples
    rate: int
    end: float  # on the monotonic clock
    wall: float = 0.0  # on the wall clock, which alone runs on while the computer sleeps
    first: bool = False  # of a stream, whose delay is not that of the one before


def is_stale(block: Block, previous: Block | None, now: float, wall: float) -> bool:
    """Whether this sound has waited in a backlog, or is the first after a suspend."""
    slept = previous is not None and abs(block.wall - previous.wall) > STALE
    return slept or now - block.end > STALE or wall - block.wall > STALE


class Microphone(Device):
    direction = "input"

    def __init__(self, name: str | None, deliver: Callable[[Block], None]) -> None:
        super().__init__(name)
        self._deliver = deliver
        self.sounded = 0  # blocks that were not all zeros

    def give_up(self) -> None:
        # A stale block drops the half of an utterance that would otherwise stay open.
        self._deliver(Block(silence(1)[:, None], RATE, time.monotonic() - 2 * STALE))

    def _exchange(self, samples: Samples) -> None:
        self.sounded += bool(samples.any())
        self._deliver(Block(samples.copy(), self.rate, time.monotonic(), time.time(), self.fresh))
