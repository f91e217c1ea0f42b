"""A server's sockets, from their first packet until they are WebSockets, and how many there are."""

import asyncio
import socket
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from ssl import SSLContext
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from hexfront.net import limits
from hexfront.net.invites import is_loopback

_TLS_HANDSHAKE = b"\x16"
"""The first byte that a TLS client sends."""


class Gateway:
    """Starts TLS on each new socket, and keeps strangers from taking the places of players.

    It takes sockets over from asyncio, whose own TLS would hide each one until its handshake.
    """

    def __init__(self, tls: SSLContext | None) -> None:
        self._tls = tls
        self.connections: dict[ServerConnection, socket.socket] = {}
        self.strangers: dict[ServerConnection, str] = {}
        """The address of each connection that has shown no invite or key, oldest first."""
        self._tasks: set[asyncio.Task[None]] = set()

    def new_protocol(self, *arguments: Any, **options: Any) -> asyncio.Protocol:
        """For the `create_connection` of websockets."""
        return _Handover(self, ServerConnection(*arguments, **options))

    def accept(self, connection: ServerConnection, sock: socket.socket, address: str) -> None:
        self.connections[connection], self.strangers[connection] = sock, address
        full = len(self.connections) > limits.CONNECTIONS
        if full and len(self.strangers) > limits.STRANGERS_WHEN_FULL:
            # The oldest goes and never the newcomer, who may be a player behind the same proxy.
            ((busiest, _),) = Counter(self.strangers.values()).most_common(1)
            self._drop(next(each for each, at in self.strangers.items() if at == busiest))
        task = asyncio.create_task(self._carry(connection, sock))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def turn_away(self, connection: ServerConnection, request: Request) -> Response | None:
        """For the `process_request` of websockets, which comes before any invite or key is sent."""
        encrypted = connection.transport.get_extra_info("ssl_object")
        if not (encrypted or is_loopback(self.strangers.get(connection, ""))):
            return connection.respond(HTTPStatus.MISDIRECTED_REQUEST, "This server needs TLS.\n")
        if len(self.connections) - len(self.strangers) >= limits.CONNECTIONS:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
        return None

    def admit(self, connection: ServerConnection) -> None:
        """It has shown an invite or the key."""
        self.strangers.pop(connection, None)

    def drop_strangers(self) -> None:
        for connection in list(self.strangers):
            self._drop(connection)

    def _drop(self, connection: ServerConnection) -> None:
        del self.strangers[connection]
        with suppress(OSError):  # whatever is reading it sees its end, and closes it
            self.connections.pop(connection).shutdown(socket.SHUT_RDWR)

    async def _carry(self, connection: ServerConnection, sock: socket.socket) -> None:
        """Lasts as long as the socket does."""
        loop = asyncio.get_running_loop()
        with sock, suppress(OSError):  # TLS errors and timeouts included
            try:
                # Without this a small message would wait 40 ms behind the one before.
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                async with asyncio.timeout(limits.GREETING_SECONDS):
                    tls = self._tls if await _first_byte(sock) == _TLS_HANDSHAKE else None
                    await loop.connect_accepted_socket(lambda: connection, sock, ssl=tls)
                await connection.wait_closed()
            finally:
                self.connections.pop(connection, None)
                self.strangers.pop(connection, None)


@dataclass
class _Handover(asyncio.Protocol):
    gateway: Gateway
    connection: ServerConnection

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        with suppress(OSError):
            sock = transport.get_extra_info("socket")
            address = sock.getpeername()[0]
            self.gateway.accept(self.connection, sock.dup(), address)
        transport.close()  # the duplicate keeps the connection open


async def _first_byte(sock: socket.socket) -> bytes:
    """It is left unread."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(sock, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(sock)
    return sock.recv(1, socket.MSG_PEEK)
