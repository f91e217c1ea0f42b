"""A server on a thread of its own, beside a window or a command that waits for it."""

import asyncio
import gc
import socket
import ssl
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from hexfront.net import limits
from hexfront.net.invites import is_loopback
from hexfront.net.messages import NetworkError
from hexfront.net.server.admission import Admission
from hexfront.net.server.certificate import new_certificate, own_tls
from hexfront.net.server.gateway import Gateway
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


class RunningServer:
    """A server that runs on a thread of its own until it is closed."""

    def __init__(
        self,
        listener: socket.socket,
        path: Path,
        tls: ssl.SSLContext | None = None,
        most_games: int = limits.GAMES,
    ) -> None:
        """It takes the socket over. Raises BadFile.

        If other computers can reach it and no `tls` is given, it uses a certificate of its own.
        """
        self.host, self.port = listener.getsockname()[:2]
        self.fingerprint = ""
        """That of its own certificate, if it uses one."""
        with ExitStack() as on_failure:
            on_failure.enter_context(listener)
            self._store = on_failure.enter_context(closing(Store(path)))
            self.lobby = Lobby(self._store, most_games)
            self._stopping, started = asyncio.Event(), Future[asyncio.AbstractEventLoop]()
            serving = self._serve(listener, tls, started)
            self._thread = Thread(target=_run, args=(serving,), name="server", daemon=True)
            self._thread.start()
            self._loop = started.result()
            on_failure.pop_all()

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

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
            self._store.close()

    async def _serve(
        self,
        listener: socket.socket,
        tls: ssl.SSLContext | None,
        started: Future[asyncio.AbstractEventLoop],
    ) -> None:
        try:
            if tls is None and not is_loopback(self.host):
                pem = await self._store.run(lambda tables: tables.certificate(new_certificate))
                tls, self.fingerprint = own_tls(pem)
            self.gateway = Gateway(tls)
            self.admission = Admission(self.lobby, self.gateway)
            server = await self.admission.open(listener)
        except Exception as error:
            return started.set_exception(error)
        sweeper = asyncio.create_task(self.lobby.sweep_forever())
        started.set_result(asyncio.get_running_loop())
        await self._stopping.wait()
        sweeper.cancel()
        server.close()
        self.lobby.close()
        self.gateway.drop_strangers()
        return await server.wait_closed()


def _run(serving: Coroutine[Any, Any, None]) -> None:
    # Windows' usual loop cannot watch a socket, and stops listening after one failed accept.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)
