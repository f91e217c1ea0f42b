"""`hexfront play`: start or resume a game in the window."""

from dataclasses import replace
from functools import partial

from hexfront.campaign.reading import read_campaign
from hexfront.cli.opening import find_campaign, is_expedition, open_match
from hexfront.cli.options import Armies, File, Officers, Players, Rules, Seed
from hexfront.errors import WrongUsage
from hexfront.local.game import Game
from hexfront.players.registry import DEFAULT_OPPONENT, HUMAN
from hexfront.players.seat import Seat
from hexfront.ui.launch import run


def command(
    file: File,
    players: Players = None,
    rules: Rules = None,
    seed: Seed = None,
    officers: Officers = None,
    armies: Armies = None,
) -> None:
    """Start or resume a battle or a campaign. Saving its map in Tiled starts a battle again."""
    chosen = (players, rules, seed, officers, armies) != (None,) * 5
    if is_expedition(file):
        if chosen:
            raise WrongUsage("an expedition's seed, army and officer are chosen in the window")
        return run(lambda window: window.show_expedition())
    if path := find_campaign(file):
        if chosen:
            raise WrongUsage(
                "a campaign sets its own players, rules, seed and officers, and its own armies"
            )
        campaign = read_campaign(path)
        return run(lambda window: window.show_campaign(campaign.path))
    game = open_game(file, players, rules, seed, (HUMAN, DEFAULT_OPPONENT), False, officers, armies)
    return run(lambda window: window.start(game))


def open_game(
    file: str,
    players: str | None,
    rules: str | None,
    seed: int | None,
    defaults: tuple[str, ...],
    watching: bool = False,
    officers: str | None = None,
    armies: str | None = None,
) -> Game:
    open_with = partial(open_match, file, players, rules, seed, officers=officers, armies=armies)
    opened = open_with(defaults)
    if watching and players is None and opened.reading and opened.match.state.scenario.script:
        # The usual player of `watch` heeds no script, so it would miss the point of this map.
        opened = open_with((HUMAN, DEFAULT_OPPONENT))
        for side in list(opened.match.humans):
            opened.match.seat(side, Seat(DEFAULT_OPPONENT))
    game = Game.of(
        opened.match,
        opened.reading,
        lambda: open_game(
            str(opened.path), players, rules, seed, defaults, watching, officers, armies
        ),
    )
    return replace(game.opened_from(opened.path, opened.stamp), watching=watching)
