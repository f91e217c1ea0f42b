"""Many games on one `hexfront serve`, at a command a second in each, against one game alone."""

import asyncio
import gc
import json
import os
import resource
import subprocess
import sys
from contextlib import AsyncExitStack
from itertools import islice
from random import Random
from time import perf_counter

import numpy as np
import typer
from websockets.asyncio.client import ClientConnection, connect

from hexfront.authoring.library import find_map
from hexfront.local.game import Game
from hexfront.net import messages as m
from hexfront.net.hosting import GameOffer, host_at
from hexfront.net.invites import Address, Invite
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.commands import Command
from hexfront.session.session import Session

from .targets import require, scratch_home

_OPENING_STEPS = 150
"""Played before the game is hosted, so that the armies have grown and met."""
Script = list[tuple[int, int, Command]]
"""Each command with its side and round."""


def _game_and_script(commands: int) -> tuple[Game, Script]:
    seats = dict.fromkeys((0, 1), Seat("wedge"))
    game = Game.from_map(find_map("three-bridges"), seats, None, 0, {"fog": "true"})
    match, script = game.match, Script()
    for before, _ in islice(Session(match).run_bots(), _OPENING_STEPS + commands):
        if len(match.steps) > _OPENING_STEPS:
            state = before.state
            script += [(state.to_move, state.round, each) for each in match.steps[-1].commands]
    if len(script) < commands:
        sys.exit("The game ends too soon for a run of that length.")
    match.rewind(_OPENING_STEPS)
    for side in seats:
        match.seat(side, Seat(HUMAN))
    return game, script[:commands]


class _Table:
    def __init__(self) -> None:
        self.connections: list[ClientConnection] = []
        self.readers: list[asyncio.Task[None]] = []
        self._answers: asyncio.Queue[float | None] = asyncio.Queue()

    async def seat(self, invite: Invite, stack: AsyncExitStack) -> None:
        connection = await stack.enter_async_context(connect(invite.address.url, proxy=None))
        await connection.send(m.encode(m.Join(m.PROTOCOL, m.release(), invite.token)), text=True)
        await connection.recv()
        self.connections.append(connection)
        self.readers.append(asyncio.create_task(self._read(connection)))

    async def play(self, script: Script, delay: float) -> list[float]:
        began, serials, waits = perf_counter() + delay, [0, 0], []
        for second, (side, number, command) in enumerate(script):
            await asyncio.sleep(began + second - perf_counter())
            serials[side] += 1
            sent = perf_counter()
            message = m.encode(m.Play(serials[side], number, command))
            await self.connections[side].send(message, text=True)
            stored = await asyncio.wait_for(self._answers.get(), 60)
            assert stored, "the server declined a command"
            waits.append(stored - sent)
        return waits

    async def _read(self, connection: ClientConnection) -> None:
        async for data in connection:
            message: m.Message = m.decode(data, m.Report | m.Refused)
            if isinstance(message, m.Stored | m.Declined | m.Refused):
                self._answers.put_nowait(perf_counter() if isinstance(message, m.Stored) else None)


async def _measure(games: list[list[Invite]], script: Script) -> list[float]:
    dice, tables = Random(0), [_Table() for _ in games]
    async with AsyncExitStack() as stack:
        for table, invites in zip(tables, games, strict=True):
            for invite in invites:
                await table.seat(invite, stack)
        waits = await asyncio.gather(*(table.play(script, 1 + dice.random()) for table in tables))
    return [wait for each in waits for wait in each]


@scratch_home()
def main(games: int = 200, seconds: int = 60) -> None:
    game, script = _game_and_script(seconds)
    gc.disable()  # or this process's pauses would count as the server's
    serve, slow = [sys.executable, "-m", "hexfront", "serve", "--port", "0", "--json"], []
    os.environ["HEXFRONT_KEY"] = ""
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            started = json.loads(server.stdout.readline())
            address, offer = Address.parse(started["address"]), GameOffer(game, None)
            for count in (1, games):
                hosted = (host_at(offer, address, started["key"]).invites for _ in range(count))
                waits = asyncio.run(_measure([[each[0], each[1]] for each in hosted], script))
                median, high = 1000 * np.percentile(waits, [50, 95])
                slow.append(high)
                print(f"{count:4} at once: median {median:.1f} ms, 95th percentile {high:.1f} ms")
        finally:
            server.terminate()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024  # Linux counts in KB
    print(f"The 95th percentile is {slow[1] / slow[0]:.1f} times that of one game.")
    print(f"The server's memory peaked at {peak:.0f} MB.")
    require({"at most 5 times one game": slow[1] <= 5 * slow[0], "at most 500 MB": peak <= 500})


if __name__ == "__main__":
    typer.run(main)
