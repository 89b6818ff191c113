"""Keeping the computer awake: nobody touches it during a match."""

import threading
import warnings


class Awake:
    """Holds off sleep where the platform allows, and says nothing where it does not."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def keep(self, wanted: bool) -> None:
        if wanted and not self._release:
            # On a thread, since asking the desktop can take seconds.
            self._release = threading.Event()
            threading.Thread(target=_hold, args=(self._release,), daemon=True).start()
        elif self._release and not wanted:
            self._release.set()
            self._release = None


def _hold(release: threading.Event) -> None:
    from wakepy import keep

    warnings.filterwarnings("ignore", module="wakepy")
    with keep.running(on_fail="pass"):
        release.wait()
