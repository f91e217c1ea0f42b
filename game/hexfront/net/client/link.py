"""The connection to a server."""

import errno
import hashlib
import socket
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from math import inf
from queue import Empty, Full, Queue
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar

import truststore
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from hexfront.errors import BadFile
from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.invites import Address
from hexfront.text.translation import tr

T = TypeVar("T")
_CONNECT_SECONDS, _ANSWER_SECONDS, _CLOSE_SECONDS = 10, 120, 0.3
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 3.0
FIRST_PATIENCE = 5.0
"""How long a server that has never answered is tried for."""


class Unreachable(m.NetworkError):
    """A failure to reach a server, which may pass."""


@dataclass(frozen=True)
class Dropped:
    """The news that a link has lost its connection."""

    why: str
    for_good: bool


@contextmanager
def connected(address: Address) -> Iterator[ClientConnection]:
    """Raises NetworkError, also for whatever goes wrong with the connection inside."""
    try:
        # With a socket of our own, no redirect or proxy setting can lead an invite elsewhere.
        with socket.create_connection((address.host, address.port), _CONNECT_SECONDS) as sock:
            sock.settimeout(None)
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with connect(
                address.url,
                sock=sock,
                **_trust(address),
                open_timeout=_CONNECT_SECONDS,
                close_timeout=_CLOSE_SECONDS,
                max_size=limits.REPORT_BYTES,
                max_queue=4,
                user_agent_header=None,
                logger=m.library_log(),
            ) as connection:
                try:
                    yield connection
                except m.NetworkError:
                    connection.close_timeout = 0  # nothing more is wanted from it
                    raise
    except ssl.SSLCertVerificationError as error:
        cause = error.verify_message.rstrip(".")  # Windows gives a whole sentence
        raise m.NetworkError(
            f"The certificate of {address.brief} is not to be trusted: {cause}. "
            "If the server made it, use the whole address that it prints, with the fingerprint."
        ) from error
    except ConnectionClosed as error:
        lost = tr("The connection to {address} was lost.", address=address.brief)
        raise Unreachable(lost) from error
    except InvalidStatus as error:
        status = error.response.status_code
        if status == HTTPStatus.MISDIRECTED_REQUEST and not address.secure:
            raise m.NetworkError(
                f"{address} takes only encrypted connections. Ask its host for a new invite, or "
                "join with the server's hexfronts:// address in place of the one in your invite."
            ) from error
        cause = "is full or not running" if status >= 500 else "is not a Hexfront server"
        raise Unreachable(f"{address.brief} {cause} (HTTP {status}).") from error
    except (OSError, ValueError, WebSocketException) as error:
        cause = m.one_line(str(getattr(error, "strerror", None) or error), 200).rstrip(".")
        words = f"{address.brief} cannot be reached: {cause or 'no answer'}.{_remedy(error)}"
        raise Unreachable(words) from error


def _remedy(error: Exception) -> str:
    """For the two refusals that a system's own protection words as something else."""
    if sys.platform == "darwin" and getattr(error, "errno", None) == errno.EHOSTUNREACH:
        return " Allow Local Network for Hexfront or your terminal, under Privacy & Security."
    if isinstance(error, TimeoutError):
        return " The host's firewall may have to allow Hexfront, which it may list as Python."
    return ""


def _trust(address: Address) -> dict[str, Any]:
    """The options of `connect` that trust the address's own certificate, or else authorities."""
    if not address.secure:
        return {}
    if not address.fingerprint:
        # The system's, since the Python of a Mac or of a download has none of its own.
        authorities = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        authorities.set_default_verify_paths()  # SSL_CERT_FILE adds to them
        return {"ssl": authorities}
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return {"ssl": context, "create_connection": partial(_checked_connection, address)}


def _checked_connection(
    address: Address, sock: ssl.SSLSocket, *arguments: Any, **options: Any
) -> ClientConnection:
    """It is made after TLS's handshake, and before anything is sent."""
    certificate = sock.getpeercert(binary_form=True) or b""
    if hashlib.sha256(certificate).hexdigest() != address.fingerprint:
        raise m.NetworkError(
            f"The server at {address.brief} does not have the certificate that its invite or "
            "address names, so nothing was sent to it. Ask its host for a new one."
        )
    return ClientConnection(sock, *arguments, **options)


def receive(connection: ClientConnection, shape: object, seconds: float | None) -> m.Message:
    """Raises NetworkError if the server refuses, or sends anything else."""
    try:
        message: m.Message = m.decode(connection.recv(seconds), shape)
    except BadFile as error:
        raise m.NetworkError(nonsense(error)) from error
    if isinstance(message, m.Refused):
        raise (Unreachable if message.retry else m.NetworkError)(m.one_line(message.text, 2000))
    return message


def nonsense(error: Exception) -> str:
    return f"The server sent something that cannot be used: {m.one_line(str(error), 300)}"


def ask(connection: ClientConnection, message: m.Message, answer: type[T]) -> T:
    connection.send(m.encode(message), text=True)
    received = receive(connection, answer | m.Refused, _ANSWER_SECONDS)
    assert isinstance(received, answer)
    return received


class Link:
    """A connection to a game, which is kept up and read on a thread of its own."""

    def __init__(
        self, address: Address, greeting: Callable[[], m.Join], patience: float = inf
    ) -> None:
        """It gives up after `patience` seconds with no connection."""
        self._address, self._greeting, self._patience = address, greeting, patience
        self._inbox: Queue[m.Message | Dropped] = Queue(16)
        self._connection: ClientConnection | None = None
        self._closed = Event()
        Thread(target=self._run, name="link", daemon=True).start()

    def take(self, seconds: float = 0) -> m.Message | Dropped | None:
        try:
            return self._inbox.get(timeout=seconds)
        except Empty:
            return None

    def send(self, message: m.Message) -> bool:
        """False if there is no connection. True does not mean that it has arrived."""
        with suppress(ConnectionClosed):
            if connection := self._connection:
                connection.send(m.encode(message), text=True)
                return True
        return False

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            connection.close()

    def _run(self) -> None:
        give_up, pause = monotonic() + min(FIRST_PATIENCE, self._patience), _FIRST_PAUSE
        while not self._closed.is_set():
            try:
                self._listen()
            except m.NetworkError as error:
                if self._connection:
                    give_up, pause = monotonic() + self._patience, _FIRST_PAUSE
                self._connection = None
                for_good = not isinstance(error, Unreachable) or monotonic() > give_up
                self._put(Dropped(str(error), for_good))
                if for_good:
                    return
            self._closed.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _listen(self) -> None:
        with connected(self._address) as connection:
            welcome = ask(connection, self._greeting(), m.Welcome)
            self._connection = connection
            self._put(welcome)
            while not self._closed.is_set():
                self._put(receive(connection, m.Report | m.Refused, None))
            connection.close_timeout = 0

    def _put(self, item: m.Message | Dropped) -> None:
        while not self._closed.is_set():
            with suppress(Full):
                return self._inbox.put(item, timeout=0.2)
        return None
