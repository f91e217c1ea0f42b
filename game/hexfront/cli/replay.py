"""`hexfront replay`."""

from hexfront.cli.opening import open_save
from hexfront.cli.options import Players, Save
from hexfront.local.game import Game
from hexfront.ui.launch import run


def command(save: Save, players: Players = None) -> None:
    """Step and scrub through a game, and take over from any point."""
    game = Game.of(open_save(save, "replay", players), None)
    run(lambda window: window.replay(game))
