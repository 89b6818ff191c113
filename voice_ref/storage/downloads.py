"""Fetching one file over a connection that may break."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path

from voice_ref.errors import UserError

STALL = 15.0  # seconds without a byte
REST = 1.0  # seconds between tries
TRIES = 3  # in a row that bring nothing new
CHUNK = 1 << 16
CAUSES = {
    "timed out": "it stalled",
    "IncompleteRead": "it was cut short",
    "CERTIFICATE": "the site's certificate is not valid",
    "Max retries": "there is no connection",
}

OnProgress = Callable[[int], None]  # told how many bytes have come so far


def download_file(url: str, part: Path, size: int, sha256: str, progress: OnProgress) -> None:
    """Go on from what `part` holds until it is whole. If that fails, it keeps what has come."""
    was_begun = bool(_size(part))
    _complete(url, part, size, progress)
    with part.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() == sha256:
            return
    part.unlink()
    if not was_begun:
        raise UserError(f"{url} has the wrong checksum, so it was thrown away.")
    download_file(url, part, size, sha256, progress)  # the fault may lie in what came earlier


def _complete(url: str, part: Path, size: int, progress: OnProgress) -> None:
    import requests  # slow to import, and seldom needed

    most, idle, has_answered = _size(part), 0, False
    while _size(part) < size:
        try:
            headers = {"Range": f"bytes={_size(part)}-"} if _size(part) else {}
            with requests.get(url, headers=headers, stream=True, timeout=STALL) as response:
                has_answered = response.ok or response.status_code in (429, 500, 502, 503, 504)
                response.raise_for_status()
                with part.open("ab" if response.status_code == 206 else "wb") as file:
                    for chunk in response.iter_content(CHUNK):
                        file.write(chunk)
                        if file.tell() > size:
                            return
                        progress(file.tell())
            cause = "it was cut short"
        except requests.RequestException as error:
            cause = next((c for sign, c in CAUSES.items() if sign in str(error)), str(error))
        if _size(part) < size:
            most, idle = max(most, _size(part)), 0 if _size(part) > most else idle + 1
            # With no connection at all, the match should not wait for more tries.
            if idle == TRIES or not has_answered:
                raise UserError(f"{url} could not be fetched: {cause}.")
            time.sleep(REST)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
