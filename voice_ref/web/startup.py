"""Starting the page for screens and phones. Its libraries are loaded only when it is asked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from voice_ref.app.session import Session
from voice_ref.audio.loading import VoiceName
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.web.address_display import AddressDisplay

if TYPE_CHECKING:
    from voice_ref.web.site import Site


def attach_web(
    session: Session, port: int, voice: VoiceName, sign: AddressDisplay
) -> Callable[[], None]:
    """Serve the page once a player says "show the board". Returns a way to serve it at once."""

    @cache
    def site() -> "Site":
        with _extra():
            from voice_ref.web.site import Site
        return session.enter_context(Site(session, port, voice, sign))

    def renew() -> str:
        if site.cache_info().currsize:
            return site().renew()
        from voice_ref.storage.web_access import renew_access

        renew_access()  # locking the board is no reason to open a port
        return say("web", "locked")

    session.engine.add_command("show_board", _said(lambda: site().invite()))
    session.engine.add_command("renew_token", _said(renew))
    return lambda: site().show()


def show_address(port: int, picture: Path | None) -> None:
    """Print the address and its QR code, for a referee that runs in another process."""
    with _extra():
        from voice_ref.web.address import qr_text
        from voice_ref.web.site import save_picture, stored_url

    url = stored_url(port)
    print(qr_text(url) + url)
    if picture:
        save_picture(url, picture)


def check_extra() -> None:
    with _extra():
        import_module("voice_ref.web.site")


def _said(app_command: Callable[[], str]) -> Callable[[], str]:
    """In a match, a fault is said aloud and play goes on."""

    def run() -> str:
        try:
            return app_command()
        except UserError as error:
            return str(error)

    return run


@contextmanager
def _extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise UserError(say("web", "not_installed", library=error.name)) from error
