"""One connection to a game. Sending never waits, so a slow reader holds nobody up."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from hexfront.net import limits
from hexfront.net.messages import Message, Refused, encode
from hexfront.rules.state import State

_MOST_COUNTED = limits.BACKLOG_BYTES // 16
"""Of one message, so that a large map or save is no backlog by itself."""


class Clearance(NamedTuple):
    """What a participant may know of a game."""

    bout: int
    viewer: int | None
    """The side whose view it gets. None while it must wait."""
    open: bool = False
    """Whether it also gets the true game."""


class Participant:
    """A player or a spectator who is connected, and the messages that wait to go to them."""

    def __init__(self, connection: ServerConnection) -> None:
        self.side: int | None = None
        """None for a spectator."""
        self.inviter: int | None = None
        """The side that invited a spectator, if one did."""
        self.name = ""
        self.access: Clearance | None = None
        self.view: State | None = None
        self.table: object = None
        """These three are as it was last told."""
        self.remarks = limits.Allowance(limits.REMARKS_A_SECOND, limits.REMARKS_AT_ONCE)
        self.dismissed = False
        self._connection, self._backlog = connection, 0
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send(self, message: Message) -> None:
        if self.dismissed:
            return
        if self._backlog > limits.BACKLOG_BYTES:
            self.dismissed = True
            self._connection.transport.abort()  # it can come back for the latest position
            return
        data = encode(message)
        self._backlog += min(len(data), _MOST_COUNTED)
        self._outbox.put_nowait(data)

    def dismiss(self, why: str = "", *, retry: bool = False) -> None:
        """Close the connection, after what it has been sent."""
        if why:
            self.send(Refused(why[:1000], retry))
        if not self.dismissed:
            self.dismissed = True
            self._outbox.put_nowait(None)
            abort = self._connection.transport.abort  # in case it has stopped reading
            asyncio.get_running_loop().call_later(limits.GREETING_SECONDS, abort)

    async def deliver(self) -> None:
        """Until it is dismissed or gone."""
        with suppress(ConnectionClosed):
            while (data := await self._outbox.get()) is not None:
                await self._connection.send(data, text=True)
                self._backlog -= min(len(data), _MOST_COUNTED)
            await self._connection.close()
