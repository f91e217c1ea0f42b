"""Letting players get ready before a command needs them."""

from collections.abc import Iterable
from contextlib import ExitStack

from hexfront.cli.terminal import progress
from hexfront.players.protocol import Player, prepare
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat


def prepare_seats(seats: Iterable[Seat]) -> None:
    """Once for a whole run, so that its workers find the work done."""
    for seat in seats:
        prepare_player(seat.name, make_player(seat))


def prepare_player(name: str, player: Player) -> None:
    """Nothing is shown unless it reports progress."""
    bar = progress("parts")
    task = bar.add_task(f"Getting {name} ready")
    with ExitStack() as shown:

        def show(done: int, parts: int) -> None:
            if not bar.live.is_started:
                shown.enter_context(bar)
            bar.update(task, completed=done, total=parts, refresh=True)

        prepare(player, show)
