"""Fair funds for a new random map, in the few seconds that somebody will wait.

Each game is stopped after its opening, and counts as a share of a win for each team, by the
chances that its players then give themselves. That is quicker and far less noisy than its end.
"""

from collections.abc import Callable, Sequence
from math import tanh
from statistics import fmean

import numpy as np

from hexfront.arena.balance.fair_funds import FundsSearch, can_spend, wins_of
from hexfront.arena.balance.games import NO_CHANGE, with_extra_funds
from hexfront.players.chronicle import Chronicle
from hexfront.players.quick import make_quick_games
from hexfront.rules.state import State

ROUNDS = 8
MOST_HEXES = 3000
MOST_GAMES, _FEWEST_GAMES = 96, 18
_EFFORT = 10_000
"""In games times the square of their units, which is how a game's time grows."""
_BATCHES = 6


def games_for(start: State) -> int:
    """How many take a few seconds; 0 if the map is too large, or funds buy nothing on it."""
    if len(start.board.cells) > MOST_HEXES or not can_spend(start):
        return 0
    return min(MOST_GAMES, max(_FEWEST_GAMES, _EFFORT // sum(start.army.counts) ** 2))


def fair_head_starts(start: State, games: int, on_game: Callable[[], object]) -> tuple[int, ...]:
    """By side, what to add to funds that are equal. The same start always gives the same.

    Raises HexfrontError if the AI cannot be loaded.
    """
    player = make_quick_games(start) if games else None
    if player is None:
        return NO_CHANGE
    search, extra_funds = FundsSearch(start, NO_CHANGE), tuple[int, ...](NO_CHANGE)
    for seeds in np.array_split(range(games), min(games, _BATCHES)):
        funded, wins = with_extra_funds(start, extra_funds), np.zeros(len(search.teams))
        for seed in seeds.tolist():
            wins += _shares(search.teams, player.play_opening(funded, seed, ROUNDS))
            on_game()
        search.note(extra_funds, wins.tolist())
        extra_funds = search.fairest()
    return extra_funds


def _shares(teams: Sequence[tuple[int, ...]], game: Chronicle) -> Sequence[float]:
    if game.outcome:
        return wins_of(teams, [game])
    chances = [fmean(1.001 + tanh(game.log_odds[side] / 2) for side in team) for team in teams]
    return [each / sum(chances) for each in chances]
