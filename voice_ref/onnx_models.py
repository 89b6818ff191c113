"""Running onnxruntime from background threads.

It aborts the process if a call returns while Python is ending. So every call is made inside
`model_call`, and the program's end waits for those that are under way.
"""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_calls = threading.Condition()
_running = 0
_is_ending = False


@contextmanager
def model_call() -> Iterator[None]:
    global _running
    with _calls:
        _calls.wait_for(lambda: not _is_ending)
        _running += 1
    try:
        yield
    finally:
        with _calls:
            _running -= 1
            _calls.notify_all()


@atexit.register
def _wait_for_calls() -> None:
    global _is_ending
    with _calls:
        _is_ending = True
        _calls.wait_for(lambda: not _running)


def open_model(path: Path, *, threads: int = 1) -> Any:
    """One thread leaves the other cores to the microphone and the voice; 0 takes them all."""
    with model_call():
        import onnxruntime  # slow to import

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_cpu_mem_arena = False  # or it keeps what the longest input took
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
