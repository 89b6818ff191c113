"""Room for files that last a moment."""

import os
import tempfile

MEMORY = "/dev/shm"


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """In memory where that can be had: the disk may be full, read-only, or an SD card."""
    place = MEMORY if os.access(MEMORY, os.W_OK) else None
    return tempfile.TemporaryDirectory(prefix="voice-ref-", dir=place, ignore_cleanup_errors=True)
