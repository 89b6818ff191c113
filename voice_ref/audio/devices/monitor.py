"""Noticing that a device has failed or come back, and choosing when to try it again."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto

from voice_ref.audio.devices.device import STALL, Device
from voice_ref.audio.devices.microphone import Microphone
from voice_ref.audio.devices.reopener import Reopener

# In seconds.
LOST = 6.0  # without a block; a device that is mended sooner is not worth a word
ZEROS = 20.0  # of nothing but zeros, before the microphone is tried afresh
GATED = 90.0  # before they are reported, if it has given sound since it was found
LONGEST_WAIT = 10.0  # between two looks for a device
LONGEST_STEP = 0.5  # a longer gap between two checks is this program's stall, not a device's


# Dropouts are reported once they are this many, and this share of the blocks.
DROPOUTS, DROPPED = 10, 0.005


class DeviceEvent(StrEnum):
    LOST = auto()
    FOUND = auto()
    SILENT = auto()
    SOUNDING = auto()
    DROPPING = auto()


@dataclass
class _Record:
    device: Device
    blocks: int = 0
    stalled: float = 0.0
    lost: bool = False
    report_at: float = LOST  # of `stalled`
    tries: int = 0
    wait: float = 0.0  # until the next try
    dropping: bool = False
    # Of a microphone:
    sounded: int = 0
    zeros: float = 0.0
    allowed_zeros: float = 0.0  # if more than ZEROS
    silent: bool = False


class DeviceMonitor:
    def __init__(self, speaking: Callable[[], bool]) -> None:
        self._devices: list[Device] = []
        self._records: list[_Record] = []
        self.reopener = Reopener(self._devices, speaking)
        self._checked = time.monotonic()

    @property
    def all_work(self) -> bool:
        return all(record.blocks and record.stalled < STALL for record in self._records)

    def add(self, device: Device) -> None:
        self._devices.append(device)
        self._records.append(_Record(device))

    def is_lost(self, device: Device | None) -> bool:
        return any(record.lost for record in self._records if record.device is device)

    def check(self) -> list[tuple[Device, DeviceEvent]]:
        """To be called several times a second. It never waits."""
        now = time.monotonic()
        step, self._checked = min(now - self._checked, LONGEST_STEP), now
        changes = [(r.device, change) for r in self._records if (change := _follow(r, step))]
        if any(change is DeviceEvent.FOUND for _, change in changes):
            # The other may have come with it. If not, it is reported again, perhaps now aloud.
            for record in filter(lambda record: record.lost, self._records):
                record.wait, record.tries, record.report_at = 0.0, 0, record.stalled + LOST
        if not self.reopener.busy:
            for record in self._records:
                record.wait -= step
            for record in sorted(self._records, key=lambda record: record.wait):
                if record.wait <= 0 and self._try(record):
                    break
        return changes

    def _try(self, record: _Record) -> bool:
        device = record.device
        if record.stalled >= STALL or not device.is_open:
            record.wait = min(STALL + record.tries, LONGEST_WAIT)
            self.reopener.look_for(device)
        elif record.zeros >= ZEROS and isinstance(device, Microphone):
            record.wait = ZEROS * min(1 + record.tries, 6)
            self.reopener.listen_afresh(device)
        else:
            return False
        record.tries += 1
        return True


def _follow(record: _Record, step: float) -> DeviceEvent | None:
    device, stalled = record.device, record.stalled
    if device.blocks == record.blocks:
        record.stalled += step
        if stalled < STALL <= record.stalled:
            device.give_up()
            if record.zeros >= ZEROS:  # its tries so far were for another fault
                record.tries, record.wait = 0, 0.0
        if record.stalled >= record.report_at:
            record.lost, record.report_at = True, float("inf")
            return DeviceEvent.LOST
        return None
    record.blocks, record.stalled, record.report_at = device.blocks, 0.0, LOST
    if stalled >= STALL:
        record.tries, record.zeros = 0, 0.0
    if record.lost:
        record.lost, record.silent, record.allowed_zeros = False, False, 0.0
        return DeviceEvent.FOUND
    if not record.dropping and device.dropouts >= max(DROPOUTS, DROPPED * device.blocks):
        record.dropping = True
        return DeviceEvent.DROPPING
    return _follow_zeros(record, device, step + stalled) if isinstance(device, Microphone) else None


def _follow_zeros(record: _Record, microphone: Microphone, step: float) -> DeviceEvent | None:
    if microphone.sounded == record.sounded:
        record.zeros += step
        if record.zeros >= max(ZEROS, record.allowed_zeros) and not record.silent:
            record.silent = True
            return DeviceEvent.SILENT
        return None
    record.sounded, record.zeros, record.tries, record.wait = microphone.sounded, 0.0, 0, 0.0
    if record.silent:
        # It was only a quiet room, or the players know the cure: once is enough.
        record.silent, record.allowed_zeros = False, float("inf")
        return DeviceEvent.SOUNDING
    record.allowed_zeros = max(record.allowed_zeros, GATED)
    return None
