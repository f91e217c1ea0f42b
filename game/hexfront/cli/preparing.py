"""Letting players get ready before a command needs them."""

from collections.abc import Iterable
from contextlib import ExitStack

from hexfront.arena.game import SECONDS_A_DECISION
from hexfront.arena.isolated_bot import IsolatedBot, arena_bots
from hexfront.cli.terminal import plain, progress
from hexfront.errors import BadFile
from hexfront.players.protocol import Player, prepare
from hexfront.players.seat import Seat


def prepare_seats(seats: Iterable[Seat]) -> None:
    """Once for a whole run, so that its workers find the work done and a faulty bot stops it."""
    for seat in seats:
        with arena_bots(SECONDS_A_DECISION, keep_processes=False) as make_bot:
            prepare_player(seat.name, bot := make_bot(seat))
        if isinstance(bot, IsolatedBot) and bot.problem:
            raise BadFile(bot.problem)


def prepare_player(name: str, player: Player) -> None:
    """Nothing is shown unless it reports progress."""
    bar = progress("parts")
    task = bar.add_task(f"Getting {plain(name)} ready", visible=False)
    with ExitStack() as shown:

        def show(done: int, parts: int) -> None:
            if not bar.live.is_started:
                shown.enter_context(bar)
            bar.update(task, completed=done, total=parts, visible=True, refresh=True)

        prepare(player, show)
