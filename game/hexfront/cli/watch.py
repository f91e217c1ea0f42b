"""`hexfront watch`."""

from hexfront.cli.options import Armies, File, Officers, Players, Rules, Seed
from hexfront.cli.play import open_game
from hexfront.ui.launch import run


def command(
    file: File,
    players: Players = None,
    rules: Rules = None,
    seed: Seed = None,
    officers: Officers = None,
    armies: Armies = None,
) -> None:
    """Watch AI against AI, paused, with the inspector open."""
    game = open_game(
        file, players, rules, seed, ("wedge",), watching=True, officers=officers, armies=armies
    )
    run(lambda window: window.start(game))
