"""Telling systemd that the referee is ready, what it is doing, and that it still runs."""

import os
import socket
import time
from contextlib import suppress

PINGS = 4  # within the watchdog's time


class Notifier:
    """Outside systemd it does nothing."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(os.environ.get("WATCHDOG_USEC") or 60_000_000) / 1e6 / PINGS
        self._due = 0.0
        self._status: str | None = None
        self.served = False  # the referee itself has run, and not just waited to

    def alive(self, status: str) -> None:
        now = time.monotonic()
        if status != self._status or now >= self._due:
            self._status, self._due = status, now + self._interval
            # READY is repeated, so that one lost datagram costs nothing.
            self._send(f"READY=1\nWATCHDOG=1\nSTATUS={status}")

    def _send(self, text: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(text.encode(), socket.MSG_DONTWAIT, self._address)
