"""Kill a server and its players at random, and see that no acknowledged command is lost.

Each is a process of its own, forked so that it is back at once, and killed with no warning.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random
from time import monotonic, sleep

import msgspec
import typer

from hexfront.authoring.library import find_map
from hexfront.local.game import Game
from hexfront.net.client.link import Unreachable
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.hosting import GameOffer, host_at
from hexfront.net.invites import Address, Invite, hashed, new_token
from hexfront.net.server.running import LOOPBACK, RunningServer, listen
from hexfront.players.protocol import Player, View
from hexfront.players.registry import make_player
from hexfront.players.seat import HUMAN, Seat
from hexfront.session.match import Match
from hexfront.session.record import MatchRecord

from .targets import scratch_home

_KILLS_A_GAME = 10
_PATIENCE = 120


def _serve(port: int, store: Path, key: str) -> None:
    server = RunningServer(listen(LOOPBACK, port), store)
    server.admission.key_hash = hashed(key)
    server.wait()


def _play(invite: Invite, bot: Player, log: Path) -> None:
    """Writes each command down only once the server has acknowledged it."""
    client = RemoteClient(invite)
    with log.open("ab", buffering=0) as file:
        while not client.lost:
            client.poll(0.05)
            while client.ready and client.next_update():
                pass
            if client.ready and client.view.to_move == client.side and not client.view.outcome:
                client.send(bot.decide(View(client.view)).commands[0])
                sent = client.pending
                while client.pending:
                    client.poll(0.05)
                assert not client.declined, client.declined
                file.write(msgspec.json.encode(sent) + b"\n")
                sleep(0.005)  # to stay under the server's limit


def _spawn(work: Callable[[], None]) -> BaseProcess:
    process = get_context("fork").Process(target=work, daemon=True)
    process.start()
    return process


def _until(condition: Callable[[], object]) -> None:
    deadline = monotonic() + _PATIENCE
    while not condition():
        if monotonic() > deadline:
            sys.exit("The game has stopped.")
        sleep(0.005)


def _create(address: Address, key: str, seed: int) -> dict[int | None, Invite]:
    seats = dict.fromkeys((0, 1), Seat(HUMAN))
    game = Game.from_map(find_map("three-bridges"), seats, None, seed, {"fog": "true"})
    deadline = monotonic() + _PATIENCE
    while True:
        try:
            return host_at(GameOffer(game, None), address, key).invites
        except Unreachable:  # the server may still be starting
            if monotonic() > deadline:
                raise
            sleep(0.1)


def _finish(invite: Invite) -> MatchRecord:
    with closing(RemoteClient(invite)) as client:
        _until(lambda: client.poll() and client.ready)
        received = client.received
        assert received
        if not received.record:
            client.surrender()
            _until(lambda: client.poll() and received.record)
        assert received.record
        return received.record


def _compare(record: MatchRecord, logs: dict[int, Path], counts: Counter[str]) -> None:
    """A side's nth command in the replay must be the one that it sent as number n."""
    match = Match(record.start, record.seats)
    played: dict[int, list[object]] = {side: [] for side in logs}
    for step in record.steps:
        played[match.state.to_move] += json.loads(msgspec.json.encode(step.commands))
        match.take(step)
    for side, log in logs.items():
        sent = [json.loads(line) for line in log.read_text().splitlines()]
        counts["acknowledged"] += len(sent)
        kept = dict(enumerate(played[side], 1))
        counts["lost"] += sum(kept.get(each["serial"]) != each["command"] for each in sent)
        counts["acknowledged twice"] += len(sent) - len({each["serial"] for each in sent})


def _kill_at_random(
    jobs: dict[str, Callable[[], None]],
    running: dict[str, BaseProcess],
    progress: Callable[[], int],
    dice: Random,
) -> str:
    """It waits for play to go on, so that each kill falls among commands."""
    wanted = progress() + dice.randint(1, 30)
    _until(lambda: progress() >= wanted)
    sleep(dice.uniform(0, 0.01))
    victim = dice.choice(["server", "server", "red", "blue"])
    running[victim].kill()
    running[victim].join()
    running[victim] = _spawn(jobs[victim])
    return victim


def run(kills: int, folder: Path) -> Counter[str]:
    with closing(listen(LOOPBACK, 0)) as free:
        address = Address(LOOPBACK, free.getsockname()[1])
    key, dice, counts = new_token(), Random(0), Counter[str]()
    jobs: dict[str, Callable[[], None]] = {
        "server": partial(_serve, address.port, folder / "games.sqlite3", key)
    }
    running = {"server": _spawn(jobs["server"])}
    for first in range(0, kills, _KILLS_A_GAME):
        invites = _create(address, key, first)
        logs = {side: folder / f"{first}-{side}.log" for side in (0, 1)}
        for side, name in enumerate(("red", "blue")):
            logs[side].touch()
            jobs[name] = partial(_play, invites[side], make_player(Seat("random")), logs[side])
            running[name] = _spawn(jobs[name])
        for _ in range(min(_KILLS_A_GAME, kills - first)):
            victim = _kill_at_random(jobs, running, partial(_count_lines, logs), dice)
            counts[f"kills of {victim}"] += 1
        for name in ("red", "blue"):
            running[name].kill()
            running[name].join()
        _compare(_finish(invites[0]), logs, counts)
    running["server"].kill()
    return counts


def _count_lines(logs: dict[int, Path]) -> int:
    return sum(log.read_bytes().count(b"\n") for log in logs.values())


def main(kills: int = 100) -> None:
    with scratch_home() as folder:
        counts = run(kills, folder)
    print(json.dumps(counts))
    sys.exit(bool(counts["lost"] or counts["acknowledged twice"]))


if __name__ == "__main__":
    typer.run(main)
