"""Who gets in, and how much each connection may send."""

import asyncio
import logging
import secrets
import socket
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from hexfront.errors import BadFile, HexfrontError
from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.invites import hashed
from hexfront.net.server.connection import Participant
from hexfront.net.server.gateway import Gateway
from hexfront.net.server.lobby import Lobby
from hexfront.net.server.room import Room

log = logging.getLogger("hexfront.server")
_UPLOAD_SECONDS = 120
_ACCEPTED_AT_ONCE = 8
"""So that a flood is counted before it has used up the open files."""


class Admission:
    """Checks each connection's invite or key, and passes its messages to its room."""

    def __init__(self, lobby: Lobby, gateway: Gateway) -> None:
        self._lobby, self._gateway = lobby, gateway
        self.key_hash = ""
        """With none, nobody can create a game from outside."""

    async def open(self, listener: socket.socket) -> Server:
        new_protocol: Any = self._gateway.new_protocol
        server = await serve(
            self._attend,
            sock=listener,
            backlog=_ACCEPTED_AT_ONCE,
            origins=[None],  # so that no web page can make a browser knock here
            process_request=self._gateway.turn_away,
            create_connection=new_protocol,
            server_header=None,
            open_timeout=limits.GREETING_SECONDS,
            close_timeout=1,
            max_size=limits.REQUEST_BYTES,
            logger=m.library_log(),
        )
        listener.listen(limits.CONNECTIONS)  # asyncio has made the system's queue as short
        return server

    async def _attend(self, connection: ServerConnection) -> None:
        participant = Participant(connection)
        delivery = asyncio.create_task(participant.deliver())
        try:
            await self._greet(connection, participant)
        except ConnectionClosed:
            pass
        except TimeoutError:
            participant.dismiss("The server heard nothing in time.", retry=True)
        except m.NetworkError as error:
            participant.dismiss(str(error))
        except HexfrontError as error:  # its words may hold this machine's paths
            log.error("%s", error)
            participant.dismiss("The server cannot open that game just now.", retry=True)
        except Exception:  # a bug, which ends only this connection
            log.exception("A connection failed.")
        participant.dismiss()
        closed = asyncio.ensure_future(connection.wait_closed())
        await asyncio.wait([delivery, closed], return_when=asyncio.FIRST_COMPLETED)
        delivery.cancel()

    async def _greet(self, connection: ServerConnection, participant: Participant) -> None:
        async with asyncio.timeout(limits.GREETING_SECONDS):
            data = await connection.recv()
        if problem := m.mismatch(_read(data, m.Versions)):
            raise m.NetworkError(problem)
        greeting: m.Greeting = _read(data, m.Greeting)
        if isinstance(greeting, m.Create):
            return await self._create(connection, participant, greeting.key)
        game, participant.side, participant.inviter = await self._lobby.invited(greeting.token)
        self._gateway.admit(connection)
        if isinstance(greeting, m.Peek):
            return participant.send((await self._lobby.status(game)).summary(participant.side))
        room = await self._lobby.room(game)
        try:
            await room.enter(participant, greeting)
            return await self._listen(connection, participant, room)
        finally:
            await room.leave(participant)

    async def _listen(
        self, connection: ServerConnection, participant: Participant, room: Room
    ) -> None:
        allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        while not participant.dismissed:
            data = await connection.recv()
            if not allowance.take():
                most = limits.MESSAGES_A_SECOND
                raise m.NetworkError(f"That is over the limit of {most} messages a second.")
            await room.handle(participant, _read(data, m.Request))

    async def _create(
        self, connection: ServerConnection, participant: Participant, key: str
    ) -> None:
        if not secrets.compare_digest(hashed(key), self.key_hash):
            raise m.NetworkError("That is not this server's key.")
        self._gateway.admit(connection)
        connection.protocol.max_message_size = limits.NEW_GAME_BYTES
        participant.send(m.Proceed())
        async with asyncio.timeout(_UPLOAD_SECONDS):
            new: m.NewGame = _read(await connection.recv(), m.NewGame)
        participant.send((await self._lobby.create(new))[1])


def _read(data: bytes | str, shape: object) -> Any:
    try:
        return m.decode(data, shape)
    except BadFile as error:
        raise m.NetworkError(f"The server cannot read that message: {error}") from error
