"""Opening a device again, on a thread: any call to PortAudio can take seconds, or never return."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from voice_ref.audio.devices import portaudio
from voice_ref.audio.devices.device import Device
from voice_ref.audio.devices.microphone import Microphone
from voice_ref.audio.devices.probe import probe
from voice_ref.errors import UserError

# In seconds.
LONGEST_SPEECH = 20.0  # that is waited out before the speaker is closed
LONGEST_CLOSE = 2.0
STUCK = 90.0


class Reopener:
    def __init__(self, devices: list[Device], speaking: Callable[[], bool]) -> None:
        self._devices, self._speaking = devices, speaking
        self._portaudio = threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None
        self._began = 0.0

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    @property
    def stuck(self) -> bool:
        return self.busy and time.monotonic() - self._began > STUCK

    def look_for(self, device: Device) -> None:
        """For a device that gives no blocks."""
        self._begin(lambda: self._look_for(device))

    def listen_afresh(self, microphone: Microphone) -> None:
        """For a microphone that gives only zeros. It may be broken, or just have a noise gate."""
        self._begin(lambda: self._listen_afresh(microphone))

    def close(self) -> None:
        self._closed.set()
        closing = threading.Thread(target=self._close, args=self._devices, daemon=True)
        closing.start()
        closing.join(LONGEST_CLOSE)
        if closing.is_alive():
            portaudio.abandon()

    def _begin(self, work: Callable[[], None]) -> None:
        self._thread, self._began = threading.Thread(target=work, daemon=True), time.monotonic()
        self._thread.start()

    def _look_for(self, device: Device) -> None:
        self._close(device)
        found = probe(device.direction, device.name)
        if found.fault:
            return
        if any(other.is_open for other in self._devices) and self._listed(device) == found.name:
            self._open(device)
        if not device.is_open:
            self._start_over(device)

    def _listen_afresh(self, microphone: Microphone) -> None:
        sounded = microphone.sounded
        found = probe("input", microphone.name)
        if self._closed.wait(0.5) or microphone.sounded != sounded:
            return
        if found.sounded:
            self._start_over(microphone)
        elif found.fault:  # a bare sound card lets in one listener at a time
            self._close(microphone)
            self._open(microphone)

    def _start_over(self, device: Device) -> None:
        deadline = time.monotonic() + LONGEST_SPEECH
        while self._speaking() and time.monotonic() < deadline:
            if self._closed.wait(0.05):
                return
        wanted = [other for other in self._devices if other.is_open or other is device]
        self._close(*wanted)
        with self._portaudio, suppress(UserError):
            if not self._closed.is_set():
                portaudio.rescan()
        self._open(*wanted)

    def _listed(self, device: Device) -> str:
        with self._portaudio, suppress(UserError):
            return str(portaudio.find(device.direction, device.name)["name"])
        return ""

    def _open(self, *devices: Device) -> None:
        for device in devices:
            with self._portaudio, suppress(UserError):
                if not self._closed.is_set():
                    device.open()
                    device.start()

    def _close(self, *devices: Device) -> None:
        with self._portaudio:
            for device in devices:
                device.close()
