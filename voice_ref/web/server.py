"""uvicorn, on a thread of its own."""

import asyncio
import logging
import socket
import ssl
import threading

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from voice_ref.errors import UserError
from voice_ref.web.certificate import load_into
from voice_ref.web.routes import Routes

CONNECTIONS = 200  # a browser opens up to six
GOODBYE = 1  # second
IDLE = 10.0  # seconds in which a connection must make its next request


class _Connection(H11Protocol):
    """uvicorn waits for ever for a first request, and for the rest of one that has begun."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(IDLE, self._drop_if_idle)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._deadline.cancel()
        self._deadline = self.loop.call_later(IDLE, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.abort()


class Server:
    def __init__(self, routes: Routes, port: int, certificate: str) -> None:
        self._routes = routes
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.use(certificate)
        try:
            listener = socket.create_server(("0.0.0.0", port))
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0]
            raise UserError(
                f"Port {port} cannot be used: {cause}. Name another with --port."
            ) from error
        # Connections inherit this. Without it, a small answer can wait 40 ms for the one before.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = listener.getsockname()[1]
        config = uvicorn.Config(
            routes.app(),
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=CONNECTIONS,
            timeout_graceful_shutdown=GOODBYE,
        )
        config.load()
        config.ssl = self._tls  # our own, so that its certificate can change
        # Phones come and go, and refuse the certificate at first. None of that is for the players.
        for name in ("uvicorn.error", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._serve, args=(listener,), daemon=True)
        self._thread.start()

    def _serve(self, listener: socket.socket) -> None:
        # Windows' default loop closes the listening socket after one failed accept.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._uvicorn.serve([listener]))

    def use(self, certificate: str) -> None:
        """For connections from now on."""
        try:
            load_into(self._tls, certificate)
        except OSError as error:
            raise UserError(f"The certificate cannot be loaded: {error}.") from error

    def close(self) -> None:
        for viewer in list(self._routes.viewers.values()):
            viewer.close()
        self._uvicorn.should_exit = True
        self._thread.join(GOODBYE / 2)  # a browser's idle connections are not worth waiting for
