"""The page's stored secrets: its token, its seats and its certificate. Only the owner may read."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from voice_ref.errors import UserError
from voice_ref.storage.folders import home, make_folder, replace_file
from voice_ref.storage.json_files import DAMAGE, read_versioned, versioned

VERSION = 1
ANOTHER_DAY = 12 * 3600.0  # seconds


@dataclass(frozen=True)
class Access:
    token: str
    seats: dict[str, str] = field(default_factory=dict)  # each with the digest of its secret
    seated_at: float = 0.0  # when the seats were last in use, on the wall clock
    certificate: str = ""  # with its key, as PEM
    watched_at: float = 0.0  # when any page was last open
    port: int = 0  # on which it was last served

    def seats_at(self, now: float) -> dict[str, str]:
        """Last week's Alice must not keep tonight's Alice from her seat."""
        return self.seats if now - self.seated_at < ANOTHER_DAY else {}


def folder() -> Path:
    return home() / "web"


def own_certificate() -> Path | None:
    """A certificate and key that the user has put there."""
    path = folder() / "own.pem"
    return path if path.exists() else None


def update_access(change: Callable[[Access], Access] = lambda access: access) -> Access:
    """What is stored after this change. On first use, a token is made."""
    from filelock import FileLock

    path = folder() / "access.json"
    try:
        if (stored := _read(path)) and change(stored) == stored:
            return stored  # so a disk that has turned read-only still serves the page
        make_folder(home())
        folder().mkdir(exist_ok=True, mode=0o700)
        with FileLock(folder() / "lock", timeout=10):  # another process may be showing the address
            stored = _read(path)
            if (access := change(stored or Access(secrets.token_urlsafe(16)))) != stored:
                write_private(path, versioned(access, VERSION))
    except OSError as error:
        raise UserError(f"{path} cannot be saved: {error.strerror or error}.") from error
    return access


def is_page_awaited() -> bool:
    """Whether a phone or a television may be waiting for the page. It writes nothing."""
    with suppress(UserError, OSError):
        stored = _read(folder() / "access.json")
        now = time.time()
        return bool(stored and (stored.seats_at(now) or now - stored.watched_at < ANOTHER_DAY))
    return False


def last_port() -> int:
    """0 if the page has not been served."""
    with suppress(UserError, OSError):
        if stored := _read(folder() / "access.json"):
            return stored.port if 0 < stored.port < 1 << 16 else 0
    return 0


def renew_access() -> Access:
    """A new token, and no seats."""
    return update_access(
        lambda old: Access(secrets.token_urlsafe(16), certificate=old.certificate, port=old.port)
    )


def write_private(path: Path, content: bytes) -> None:
    replace_file(path, content)
    path.chmod(0o600)


def _read(path: Path) -> Access | None:
    try:
        access = read_versioned(path, VERSION, Access)
        if access and not access.token:
            raise ValueError("it has no token")
        return access
    except DAMAGE as error:
        raise UserError(
            f"{path} cannot be read ({error}). Delete it, and let the phones join again."
        ) from error
