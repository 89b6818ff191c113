"""One referee to a data folder. The system frees the lock when its holder ends, however it ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from voice_ref.errors import UserError
from voice_ref.storage.folders import home, make_folder

NAME = "referee.lock"
PATIENCE = 1.0  # seconds, for a referee that is just ending


@contextmanager
def only_referee() -> Iterator[None]:
    """Refuses to be the second. On a disk that takes no lock, play goes on without one."""
    import filelock

    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            try:
                make_folder(home())
                held.enter_context(filelock.FileLock(home() / NAME, PATIENCE))
            except filelock.Timeout as error:
                raise UserError(
                    f"Another referee is using {home()}. It is probably in another terminal, or "
                    "it is the service, which `systemctl --user stop voice-ref` stops."
                ) from error
        yield
