"""The routes. They are released, so a new field in a request must be optional.

Requests go up as plain POSTs and events come down one stream, because Safari refuses WebSockets
over a certificate that was only clicked through.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Annotated, Any, Protocol, TypeVar
from urllib.parse import parse_qs

import msgspec
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from voice_ref.game.history import MatchSnapshot
from voice_ref.game.house import House
from voice_ref.language.wording import say
from voice_ref.web import page_requests
from voice_ref.web.access import Keys, digest
from voice_ref.web.guard import STATIC, Guard, join_page, with_token
from voice_ref.web.plan import floor_plan
from voice_ref.web.viewer import SILENT, Viewer
from voice_ref.web.views import replay

MOST_PAGES = 16
LONGEST_ASK = 20_000  # bytes
LONGEST_SOUND = 200_000  # bytes
PATIENCE = 5.0  # seconds for a body to arrive
LATE = 1.0  # seconds; a play that is heard later than this may already have been said again
KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

Time = Annotated[float, msgspec.Meta(ge=0, le=1e12)]
T = TypeVar("T")


class _Opening(msgspec.Struct):
    secret: Annotated[str, msgspec.Meta(min_length=32, max_length=128)]
    was: str = ""  # the connection that this one replaces


class _Stamp(msgspec.Struct):
    now: Time  # by the page's clock


class _Chunk(_Stamp):
    end: Time
    rate: Annotated[int, msgspec.Meta(ge=8000, le=96000)]
    carried: bool = False


class _Which(msgspec.Struct):
    match: Annotated[int, msgspec.Meta(ge=1, le=10**9)] | None = None  # a past one
    draft: bool = False


class Library(Protocol):
    """What the routes serve besides the match. It is called from other threads."""

    def past_matches(self) -> list[dict[str, Any]]: ...

    def past_match(self, number: int) -> MatchSnapshot | None: ...

    def qr_code(self) -> bytes: ...

    def picture(self, card: str) -> str | None: ...


class Routes:
    def __init__(
        self,
        keys: Keys,
        post: Callable[[Viewer, page_requests.PageRequest], None],
        library: Library,
    ) -> None:
        self._keys, self._post, self._library = keys, post, library
        self.draft: House | None = None  # of set-up, and replaced whole too
        self.record: MatchSnapshot | None = None  # replaced whole by the referee's thread
        self.viewers: dict[str, Viewer] = {}
        self._files = {p.name: p for p in STATIC.iterdir() if p.suffix in KINDS}
        self._drawing = asyncio.Lock()

    def app(self) -> ASGIApp:
        posts = (self.join, self.ask, self.pulse, self.sound)
        gets = (self.events, self.plan, self.replay, self.matches, self.invitation, self.picture)
        routes = [
            Route("/", self.page),
            Route("/static/{name}", self.static),
            *(Route(f"/{route.__name__}", route, methods=["POST"]) for route in posts),
            *(Route(f"/{route.__name__}", route) for route in gets),
        ]
        return Guard(Starlette(routes=routes), self._keys)

    async def page(self, request: Request) -> Response:
        return with_token(self._file("index.html"), request.state.token)

    async def static(self, request: Request) -> Response:
        return self._file(request.path_params["name"])

    async def join(self, request: Request) -> Response:
        form = parse_qs((await _body(request, LONGEST_ASK)).decode(errors="replace"))
        token, code, now = self._keys.token, self._keys.code, time.monotonic()
        address = request.client.host if request.client else ""
        if code and code.admits(form.get("code", [""])[0], now, address):
            return with_token(RedirectResponse("/", 303), token)
        why = "no_code" if not code else "wrong_code" if code.is_open(now) else "used_code"
        return join_page(403, say("web", why))

    async def events(self, request: Request) -> Response:
        opening = _query(request, _Opening)
        if old := self.viewers.pop(opening.was, None):
            old.close()
        self._check_room()
        viewer = Viewer(digest(opening.secret), request.state.token, time.monotonic())
        self.viewers[viewer.pass_] = viewer
        self._post(viewer, page_requests.Arrive())

        def leave() -> None:
            self.viewers.pop(viewer.pass_, None)
            self._post(viewer, page_requests.Depart())

        return _Stream(viewer, leave)

    async def ask(self, request: Request) -> Response:
        viewer = self._viewer(request)
        if not viewer.presses.take(time.monotonic()):
            raise HTTPException(429, "Too fast. Wait a moment.")
        try:
            ask = msgspec.json.decode(await _body(request, LONGEST_ASK), type=page_requests.Sent)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise HTTPException(400, f"That makes no sense: {error}") from error
        self._post(viewer, ask)
        return Response(status_code=204)

    async def pulse(self, request: Request) -> Response:
        self._viewer(request).clock.note(_query(request, _Stamp).now, time.monotonic())
        return Response(status_code=204)

    async def sound(self, request: Request) -> Response:
        viewer, chunk = self._viewer(request), _query(request, _Chunk)
        pcm, now = await _body(request, LONGEST_SOUND), time.monotonic()
        if len(pcm) % 2 or not pcm:
            raise HTTPException(400, "Sound is samples of two bytes.")
        end = min(now, chunk.end + viewer.clock.note(chunk.now, now))
        if now - end > LATE:
            raise HTTPException(408, "That sound came too late.")
        if not viewer.sound.take(now, len(pcm) / 2 / chunk.rate):
            raise HTTPException(429, "That is more sound than there was time for.")
        self._post(viewer, page_requests.SoundChunk(pcm, chunk.rate, end, chunk.carried))
        return Response(status_code=204)

    async def plan(self, request: Request) -> Response:
        if _query(request, _Which).draft and (draft := self.draft):
            house, line = draft, tuple[str, ...]()
        elif record := await self._record(request):
            house, line = record.game.house, record.game.line
        else:
            raise HTTPException(404, "There is no match yet.")
        async with self._drawing:  # once, however many pages ask
            return JSONResponse(await asyncio.to_thread(floor_plan, house, line))

    async def replay(self, request: Request) -> Response:
        if not ((record := await self._record(request)) and record.state.winner):
            raise HTTPException(404, "Only a finished match can be replayed.")
        return JSONResponse(await asyncio.to_thread(replay, record))

    async def matches(self, request: Request) -> Response:
        return JSONResponse(await asyncio.to_thread(self._library.past_matches))

    async def invitation(self, request: Request) -> Response:
        return Response(self._library.qr_code(), media_type=KINDS[".svg"])

    async def picture(self, request: Request) -> Response:
        card = request.query_params.get("card", "")
        if not (drawing := await asyncio.to_thread(self._library.picture, card)):
            raise HTTPException(404)
        return Response(drawing, media_type=KINDS[".svg"])

    async def _record(self, request: Request) -> MatchSnapshot | None:
        number = _query(request, _Which).match
        return await asyncio.to_thread(self._library.past_match, number) if number else self.record

    def _file(self, name: str) -> Response:
        if not (path := self._files.get(name)):
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=KINDS[path.suffix])

    def _check_room(self) -> None:
        if len(self.viewers) >= MOST_PAGES:
            raise HTTPException(503, f"{MOST_PAGES} pages are open already. Close one of them.")

    def _viewer(self, request: Request) -> Viewer:
        if not (viewer := self.viewers.get(request.headers.get("x-pass", ""))):
            self._check_room()  # a page is not told why its stream failed, so it asks this way
            raise HTTPException(409, "The page is not connected.")
        viewer.answered = time.monotonic()
        return viewer


class _Stream(EventSourceResponse):
    def __init__(self, viewer: Viewer, leave: Callable[[], None]) -> None:
        super().__init__(viewer.events(), send_timeout=SILENT)
        self._leave = leave

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()


def _query(request: Request, shape: type[T]) -> T:
    given: dict[str, Any] = dict(request.query_params)
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.MsgspecError as error:
        raise HTTPException(400, f"That makes no sense: {error}") from error


async def _body(request: Request, most: int) -> bytes:
    too_long = HTTPException(413, f"That is over {most} bytes.", {"Connection": "close"})
    if int(request.headers.get("content-length", 0)) > most:
        raise too_long
    body = bytearray()
    try:
        async with asyncio.timeout(PATIENCE):
            async for piece in request.stream():
                body += piece
                if len(body) > most:
                    raise too_long
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, "That took too long.", {"Connection": "close"}) from error
    return bytes(body)
