"""`hexfront replay`."""

from typing import Annotated

import typer

from hexfront.cli.opening import find_file, open_match
from hexfront.cli.options import Players
from hexfront.errors import BadFile
from hexfront.hosting.game import Game
from hexfront.storage.saves import is_save
from hexfront.ui.launch import run

Save = Annotated[str, typer.Argument(metavar="SAVE", help="A save, or the name of one of yours.")]


def command(save: Save, players: Players = None) -> None:
    """Step and scrub through a game, and take over from any point."""
    if not is_save(path := find_file(save)):
        raise BadFile(f"{path} is not a save, so it has no moves to replay; try `hexfront watch`")
    game = Game.of(open_match(path, players, need_players=False).match, None)
    run(lambda window: window.replay(game))
