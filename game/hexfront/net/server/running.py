"""A server on a thread of its own, beside a window or a command that waits for it."""

import asyncio
import gc
import socket
import ssl
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from hexfront.errors import BadFile
from hexfront.net import limits
from hexfront.net.messages import NetworkError
from hexfront.net.server.admission import Admission
from hexfront.net.server.lobby import Lobby
from hexfront.net.server.store import Store, Tables

T = TypeVar("T")
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_COLLECTIONS_BEFORE_FULL = 100


def listen(host: str, port: int) -> socket.socket:
    """Raises NetworkError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=limits.CONNECTIONS)
    except (OSError, TypeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise NetworkError(f"Hexfront cannot listen on port {port} of {host}: {cause}.") from error


def server_tls(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """Raises BadFile."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    # No client resumes a session, and a ticket that arrives as its thread writes can stall it.
    context.num_tickets = 0
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise BadFile(
            f"{certificate}: cannot be used for TLS, which needs a PEM certificate and its "
            f"private key, with no password: {error.strerror or error}"
        ) from error
    return context


class RunningServer:
    """A server that runs on a thread of its own until it is stopped."""

    def __init__(
        self,
        listener: socket.socket,
        path: Path,
        tls: ssl.SSLContext | None = None,
        most_games: int = limits.GAMES,
    ) -> None:
        """It takes the socket over. Raises BadFile."""
        self.host, self.port = listener.getsockname()[:2]
        try:
            self._store = Store(path)
        except BadFile:
            listener.close()
            raise
        self.lobby = Lobby(self._store, most_games)
        self.admission = Admission(self.lobby)
        self._stopping, started = asyncio.Event(), Future[asyncio.AbstractEventLoop]()
        serving = self._serve(listener, tls, started)
        self._thread = Thread(target=asyncio.run, args=(serving,), name="server", daemon=True)
        self._thread.start()
        self._loop = started.result()

    def call(self, work: Coroutine[Any, Any, T]) -> T:
        """From another thread."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def query(self, work: Callable[[Tables], T]) -> T:
        return self.call(self._store.run(work))

    def wait(self) -> None:
        """For a process that does nothing else."""
        # A full collection stops every game, so it skips the libraries and is made rare.
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _COLLECTIONS_BEFORE_FULL)
        while self._thread.is_alive():
            self._thread.join(0.5)  # in slices, or Windows would not deliver Ctrl-C

    def stop(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
            self._store.close()

    def __enter__(self) -> "RunningServer":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    async def _serve(
        self,
        listener: socket.socket,
        tls: ssl.SSLContext | None,
        started: Future[asyncio.AbstractEventLoop],
    ) -> None:
        try:
            server = await self.admission.open(listener, tls)
        except Exception as error:
            return started.set_exception(error)
        sweeper = asyncio.create_task(self.lobby.sweep_forever())
        started.set_result(asyncio.get_running_loop())
        await self._stopping.wait()
        sweeper.cancel()
        server.close()
        self.lobby.close()
        for stranger in list(self.admission.strangers):
            stranger.transport.abort()
        return await server.wait_closed()
