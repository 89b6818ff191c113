"""The page while it is served: its address, its certificate, and who is let in."""

import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from voice_ref.app.session import Session
from voice_ref.audio.loading import VoiceName
from voice_ref.dialogue.match.secrecy import set_secret
from voice_ref.dialogue.messages import Notice
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.storage.web_access import (
    own_certificate,
    renew_access,
    update_access,
    write_private,
)
from voice_ref.terminal.lines import JsonLines
from voice_ref.web import certificate
from voice_ref.web.access import Code, Keys
from voice_ref.web.address import own_address, qr_picture, qr_text
from voice_ref.web.address_display import AddressDisplay
from voice_ref.web.board import Board
from voice_ref.web.library import StoredLibrary
from voice_ref.web.routes import Routes
from voice_ref.web.seats import Seats
from voice_ref.web.server import Server

LOOK_AGAIN = 10.0  # seconds between looks at this machine's address
PICTURES = ("png", "svg", "pdf")


class Site(ExitStack):
    def __init__(self, session: Session, port: int, voice: VoiceName, sign: AddressDisplay) -> None:
        super().__init__()
        self._session, self._sign = session, sign
        self._address = own_address()
        self._host, pem = _identity(self._address)
        access = update_access()
        self._keys, seats = Keys(access.token), Seats(access.seats_at(time.time()))
        routes = Routes(
            self._keys,
            lambda viewer, ask: session.inbox.put(lambda: self._board.take(viewer, ask)),
            StoredLibrary(lambda: self._url),
        )
        self._server = Server(routes, port, pem)
        with suppress(UserError):  # the seats' phones look for it there after a restart
            update_access(lambda old: replace(old, port=self._server.port))
        # A journal of format 1 does not say which hands were secret, but the stored seats do.
        if real := session.engine.modes.match:
            for name in access.seats_at(time.time()):
                if not session.engine.preferences.of(name).open_hand:
                    set_secret(real.match, name, is_secret=True)
        self.callback(self._server.close)
        self._board: Board = Board(session, routes, self._keys, seats, voice)
        self.callback(self._board.close)
        self._looked = time.monotonic()
        session.periodic_jobs.append(self._watch_address)

    @property
    def _url(self) -> str:
        return _url(self._host, self._server.port, self._keys.token)

    def show(self) -> None:
        url, view = self._url, self._session.view
        if isinstance(view, JsonLines):
            view.url = url
        if self._sign is not AddressDisplay.NONE:
            code = qr_text(url) if self._sign is AddressDisplay.QR_CODE else ""
            out = sys.stderr if isinstance(view, JsonLines) else sys.stdout
            with suppress(OSError):  # the view reports a full disk
                print(code + say("web", "printed", url=url), file=out, flush=True)

    def invite(self) -> str:
        self._follow_address()
        self.show()
        self._keys.code = code = Code(time.monotonic())
        address = f"https://{self._host}:{self._server.port}"
        written = say("web", "address", address=address, code=code.digits)
        self._session.inbox.put(Notice("address", written, is_silent=True))
        host = say("web", "dot").join(self._host.split("."))
        digits = f"{' '.join(code.digits[:3])}, {' '.join(code.digits[3:])}"
        port = " ".join(str(self._server.port))
        return say("web", "invitation", host=host, port=port, code=digits)

    def renew(self) -> str:
        self._keys.token, self._keys.code = renew_access().token, None
        self._board.clear()
        self.show()
        return say("web", "locked")

    def _watch_address(self) -> None:
        if time.monotonic() - self._looked > LOOK_AGAIN:
            self._looked = time.monotonic()
            try:
                moved = self._follow_address()
            except UserError as error:
                self._session.warn(str(error))
                return
            if moved:
                self._session.view.notice(Notice("notice", say("web", "moved")))
                self.show()

    def _follow_address(self) -> bool:
        if (address := own_address()) == self._address:
            return False
        host, pem = _identity(address)
        self._server.use(pem)
        moved, self._host, self._address = host != self._host, host, address
        return moved


def stored_url(port: int) -> str:
    return _url(_identity(own_address())[0], port, update_access().token)


def save_picture(url: str, path: Path) -> None:
    if (kind := path.suffix[1:].lower()) not in PICTURES:
        raise UserError(f"{path} must end in one of .{', .'.join(PICTURES)}.")
    try:
        write_private(path, qr_picture(url, kind))
    except OSError as error:
        raise UserError(f"{path} cannot be saved: {error.strerror}.") from error


def _url(host: str, port: int, token: str) -> str:
    return f"https://{host}:{port}/?token={token}"


def _identity(address: str) -> tuple[str, str]:
    """The name that phones should ask for, and a key and certificate for it."""
    if path := own_certificate():
        try:
            pem = path.read_text(encoding="utf-8")
            certificate.check(pem)
            return certificate.host_name(pem) or address, pem
        except (OSError, ValueError) as error:
            raise UserError(
                f"{path} must hold a certificate and its key, as PEM with no password ({error})."
            ) from error
    access = update_access(
        lambda old: replace(old, certificate=certificate.certificate_for(address, old.certificate))
    )
    return address, access.certificate
