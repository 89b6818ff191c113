"""What every request passes before it reaches a route: the rate, the origin and the token."""

import base64
import hashlib
import time
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from voice_ref.language.wording import say
from voice_ref.web.access import Allowance, Keys, same

STATIC = Path(__file__).parent / "static"
COOKIE = "__Host-voice-ref"
COOKIE_LIFE = 365 * 24 * 3600
REQUESTS = (100, 300)  # from one address: each second, and at once
ADDRESSES = 256  # whose rate is remembered

# The page that asks for the code can load nothing, so its style is in it, and is allowed by hash.
_JOIN = (STATIC / "join.html").read_text(encoding="utf-8")
_JOIN_STYLE = hashlib.sha256(_JOIN.split("<style>")[1].split("</style>")[0].encode()).digest()
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; "
        f"style-src 'self' 'sha256-{base64.b64encode(_JOIN_STYLE).decode()}'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "microphone=(self), camera=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def join_page(status: int, trouble: str = "") -> Response:
    return HTMLResponse(_JOIN.replace("<!-- trouble -->", trouble), status)


def with_token(response: Response, token: str) -> Response:
    response.set_cookie(COOKIE, token, COOKIE_LIFE, secure=True, httponly=True, samesite="lax")
    return response


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys
        self._allowance = lru_cache(ADDRESSES)(lambda address: Allowance(*REQUESTS))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await (self._refusal(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        if not self._allowance(request.client and request.client.host).take(time.monotonic()):
            return PlainTextResponse("Too many requests.", 429, {"Retry-After": "1"})
        path, reads = request.scope["path"], request.method in ("GET", "HEAD")
        own = f"https://{request.headers.get('host')}"
        # A link from elsewhere, such as the camera's, may open the page and nothing else.
        linked = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if request.headers.get("origin", own if reads else None) != own or (linked and path != "/"):
            return PlainTextResponse("Only the referee's own page may ask this.", 403)
        request.state.token = token = self._keys.token
        offered = (request.query_params.get("token", ""), request.cookies.get(COOKIE, ""))
        if any(same(one, token) for one in offered):
            return with_token(RedirectResponse("/", 303), token) if path == "/join" else None
        if path == "/join" and not reads:
            return None
        if path in ("/", "/join"):
            why = "old_link" if offered[0] else "was_locked" if offered[1] else ""
            return join_page(401, why and say("web", why))
        return PlainTextResponse("Scan the referee's QR code first.", 401)
