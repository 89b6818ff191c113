"""Ending on SIGTERM, whatever the program is doing."""

import os
import signal
import socket
import sys
import threading
import time

from voice_ref.scratch import remove_scratch_folders

GRACE = 1.5  # seconds, to close the devices and restore the terminal


def end_on_sigterm() -> None:
    """Python runs a handler only between native calls, and a finaliser swallows its exception.

    So a thread is told of the signal too, and ends the program if unwinding does not. The journal
    is safe either way, since a line is synced before it is announced.
    """
    ours, signals = socket.socketpair()
    signals.setblocking(False)
    signal.set_wakeup_fd(signals.fileno(), warn_on_full_buffer=False)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    def watch() -> None:
        with ours, signals:
            while signal.SIGTERM not in ours.recv(64):
                pass
            time.sleep(GRACE)
            remove_scratch_folders()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
