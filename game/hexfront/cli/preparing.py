"""Letting players get ready before a command needs them."""

from collections.abc import Iterable
from contextlib import ExitStack

from hexfront.cli.terminal import progress
from hexfront.players.protocol import Player, prepare


def prepare_players(players: Iterable[tuple[str, Player]]) -> None:
    """Each comes with its name. Nothing is shown for one that reports no progress."""
    for name, player in players:
        _prepare(name, player)


def _prepare(name: str, player: Player) -> None:
    bar = progress("parts")
    task = bar.add_task(f"Getting {name} ready")
    with ExitStack() as shown:

        def show(done: int, parts: int) -> None:
            if not bar.live.is_started:
                shown.enter_context(bar)
            bar.update(task, completed=done, total=parts, refresh=True)

        prepare(player, show)
