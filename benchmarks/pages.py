"""The page from outside: in a real browser, or as bare requests. Only ever over loopback."""

import http.client
import json
import queue
import secrets
import shutil
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Browser, sync_playwright

from benchmarks.running import PATIENCE, Running
from voice_ref.samples import RATE, Samples, to_int16

LOOPBACK = "127.0.0.1"
WEB = ("--text", "--mute", "--web", "--port", "0")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def page_url(referee: Running) -> str:
    """The latest address that it gave, with loopback for its host."""
    url = urlsplit(next(event["url"] for event in reversed(referee.events) if "url" in event))
    return url._replace(netloc=f"{LOOPBACK}:{url.port}").geturl()


@contextmanager
def chromium() -> Iterator[Callable[..., Browser]]:
    """A way to launch the system's Chromium with further flags."""
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise RuntimeError("Chromium is not on PATH. scripts/setup test installs it.")
    with sync_playwright() as playwright:
        yield lambda *more: playwright.chromium.launch(executable_path=path, args=[*FLAGS, *more])


def unchecked_tls() -> ssl.SSLContext:
    """As a browser is, once its warning has been clicked through."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Client:
    """Makes the requests that the page makes."""

    def __init__(self, url: str, secret: str | None = None) -> None:
        parts = urlsplit(url)
        self.port, self.token = parts.port, parts.query.removeprefix("token=")
        self.secret = secret or secrets.token_hex(16)
        self.headers = {
            "Origin": f"https://{LOOPBACK}:{self.port}",
            "Cookie": f"__Host-voice-ref={self.token}",
        }
        self.traffic: list[tuple[str, Any]] = []
        self.view: dict[str, Any] = {}
        self._events: queue.Queue[tuple[str, Any]] = queue.Queue()
        self._kept: http.client.HTTPSConnection | None = None

    def connection(self) -> http.client.HTTPSConnection:
        return http.client.HTTPSConnection(
            LOOPBACK, self.port, timeout=PATIENCE, context=unchecked_tls()
        )

    def request(self, method: str, path: str, body: Any = None, **headers: str | None) -> Any:
        """The response, with its `text`. A header that is given as None is left out."""
        connection = self.connection()
        given = self.headers | {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, {k: v for k, v in given.items() if v is not None})
        response: Any = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def open(self) -> "Client":
        connection = self.connection()
        connection.request("GET", f"/events?secret={self.secret}", headers=self.headers)
        self._socket = connection.sock
        threading.Thread(target=self._read, args=(connection.getresponse(),), daemon=True).start()
        self.headers["X-Pass"] = self.until("hello")
        self.until("view")
        return self

    def close(self) -> None:
        self._socket.shutdown(socket.SHUT_RDWR)

    def ask(self, kind: str, **fields: Any) -> int:
        return int(self.request("POST", "/ask", json.dumps({"ask": kind, **fields})).status)

    def until(self, kind: str, wanted: Callable[[Any], object] = lambda _: True) -> Any:
        deadline = time.monotonic() + PATIENCE
        while True:
            event, content = self._events.get(timeout=max(0, deadline - time.monotonic()))
            if event == "view":
                self.view = content
            if event == kind and wanted(content):
                return content

    def sees(self, wanted: Callable[[Any], object]) -> dict[str, Any]:
        return self.view if wanted(self.view) else self.until("view", wanted)

    def sit(self, player: str) -> "Client":
        self.ask("sit", player=player)
        self.sees(lambda view: view["seat"])
        return self

    def sound(self, samples: Samples, end: float, now: float, *, carried: bool = False) -> int:
        """Send sound that ended at `end`, as if the request had left at `now`."""
        self._kept = self._kept or self.connection()
        query = urlencode({"now": now, "end": end, "rate": RATE, "carried": json.dumps(carried)})
        self._kept.request("POST", f"/sound?{query}", to_int16(samples).tobytes(), self.headers)
        response = self._kept.getresponse()
        response.read()
        return response.status

    def _read(self, response: http.client.HTTPResponse) -> None:
        event = ""
        with suppress(OSError, ValueError, http.client.HTTPException):
            for line in response:
                field, _, value = line.decode().rstrip().partition(": ")
                if field == "event":
                    event = value
                elif field == "data":
                    self.traffic.append((event, json.loads(value)))
                    self._events.put(self.traffic[-1])
                    if event in ("hello", "pulse"):
                        named = {"X_Pass": self.traffic[0][1]}
                        self.request("POST", f"/pulse?now={time.time()}", **named)
        self._events.put(("end", None))
