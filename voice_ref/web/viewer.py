"""One open page, and the way that the referee's thread sends to it without ever waiting."""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress

from voice_ref.web.access import Allowance

BACKLOG = 32  # events; a page that falls further behind loses the oldest
PULSE = 2.0  # seconds between two signs of life
SILENT = 20.0  # seconds without an answer, after which a page is taken to be gone
CLOCK_MEMORY = 30.0  # seconds
PRESSES = (5, 30)  # each second, and at once
SOUND = (1.5, 6)  # seconds of it


class Clock:
    """A page's clock against ours. The request that came quickest was hardly delayed at all."""

    def __init__(self) -> None:
        self._leads: deque[tuple[float, float]] = deque()
        self.lead: float | None = None  # of ours, in seconds

    def note(self, theirs: float, now: float) -> float:
        self._leads.append((now, now - theirs))
        while self._leads[0][0] < now - CLOCK_MEMORY:
            self._leads.popleft()
        self.lead = min(lead for _, lead in self._leads)
        return self.lead


class Viewer:
    def __init__(self, holder: str, token: str, now: float) -> None:
        self.holder = holder  # the digest of its browser's secret, by which a seat is held
        self.token = token  # with which it came in
        self.pass_ = secrets.token_urlsafe(16)  # names this connection in the page's requests
        self.answered = now
        self.clock, self.presses, self.sound = Clock(), Allowance(*PRESSES), Allowance(*SOUND)
        self._loop = asyncio.get_running_loop()
        self._outbox: deque[tuple[str, object]] = deque(maxlen=BACKLOG)
        self._view: object = None  # only the latest is worth sending
        self._news = asyncio.Event()
        self._closed = False

    def send(self, event: str, content: object) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._add, event, content)

    def close(self) -> None:
        self.send("close", None)

    async def events(self) -> AsyncIterator[dict[str, str]]:
        yield {"event": "hello", "data": json.dumps(self.pass_)}
        pulse = self._loop.time() + PULSE
        while (self._outbox or not self._closed) and self._loop.time() < self.answered + SILENT:
            if self._view is not None:
                event, content, self._view = "view", self._view, None
            elif self._outbox:
                event, content = self._outbox.popleft()
            elif self._loop.time() >= pulse:
                event, content, pulse = "pulse", None, self._loop.time() + PULSE
            else:
                self._news.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(pulse):
                        await self._news.wait()
                continue
            yield {"event": event, "data": json.dumps(content)}

    def _add(self, event: str, content: object) -> None:
        if event == "close":
            self._closed = True
        elif event == "view":
            self._view = content
        else:
            self._outbox.append((event, content))
        self._news.set()
