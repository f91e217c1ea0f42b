"""Checks the chances that a review gives against fresh games, and times a review.

Run `python -m ai.benchmarks.chances --help` from the checkout.
"""

from collections.abc import Sequence
from itertools import pairwise
from time import process_time
from typing import NamedTuple

import numpy as np
import typer
from numpy.typing import NDArray

from hexfront.authoring.generator.suite import MEASURING_SEEDS
from hexfront.players.protocol import prepare
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.review.review import Review
from hexfront.review.turns import turn_by, turns_of
from hexfront.session.conceding import HOPELESS
from hexfront.session.record import MatchRecord

from .kept_games import Budget, Folder, KeptGames
from .targets import require

Floats = NDArray[np.float64]

_BANDS = (0.5, 0.55, 0.65, 0.75, 0.85, 0.95, 1 - HOPELESS, 1.0)
_RIDGE = 0.1
_OPEN, _MOST_CHANGE = 0.3, 0.02
"""With a chance this near a half, merely having moved must gain a side no more than that."""

app = typer.Typer(add_completion=False)


def reviewed(record: MatchRecord) -> Review:
    review = Review(record)
    for _ in review.work():
        pass
    return review


def score(record: MatchRecord, side: int) -> float:
    """A half for a game that nobody won."""
    outcome = record.present.outcome
    return float(side in outcome.winners) if outcome and outcome.winners else 0.5


def logistic(rows: Floats, won: Floats) -> Floats:
    """The likeliest slopes, by Newton's method."""
    slopes = np.zeros(rows.shape[1])
    for _ in range(30):
        called = chances(rows, slopes)
        bend = (rows.T * called * (1 - called)) @ rows + _RIDGE * np.eye(len(slopes))
        slopes += np.linalg.solve(bend, rows.T @ (won - called) - _RIDGE * slopes)
    return slopes


def chances(rows: Floats, slopes: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(rows @ slopes / 2)


@app.command()
def check(folder: Folder, games: int = 200, player: str = "marshal", budget: Budget = None) -> None:
    """Print how often the favourite won, by the chance that a review gave it as a turn began."""
    kept = KeptGames(folder, player, budget)
    require(calibration([calls_in(reviewed(kept.game(seed))) for seed in MEASURING_SEEDS[:games]]))


class Calls(NamedTuple):
    """What the figures need of one review."""

    turns: list[tuple[float, float, float, float]]
    """As each began: its side's score in the game, its chance, and its army's lead and share."""
    gains: list[float]
    """In chance, over each turn that began in an open position."""
    raw_gains: list[float]
    """The same, by the evaluation alone."""


def calls_in(review: Review) -> Calls:
    calls, allied = Calls([], [], []), review.record.start.allied
    for now, after in pairwise(review.scoreboards):
        side = after.side
        for gains, had, left in (
            (calls.gains, now.chances[side], after.chances[side]),
            (calls.raw_gains, now.standing[side], after.standing[side]),
        ):
            if abs(had - 0.5) < _OPEN:
                gains.append(left - had)
        ours = sum(value for each, value in now.army_value.items() if allied(each, side))
        total = sum(now.army_value.values())
        lead = 2 * ours - total
        calls.turns.append(
            (score(review.record, side), now.chances[side], lead, lead / (total + 1))
        )
    return calls


def calibration(games: Sequence[Calls]) -> dict[str, bool]:
    """Print the figures, and give the verdict."""
    rows = [(number, *turn) for number, each in enumerate(games) for turn in each.turns]
    game, won, called, lead, share = np.array(rows).T
    _print_bands(
        game.astype(int), np.maximum(called, 1 - called), np.where(called < 0.5, 1 - won, won)
    )
    change, margin = _mean_by_game([each.gains for each in games])
    print(f"\nOver its own turn a side's chance moves by {change:+.1%} ± {margin:.1%}")
    raw, margin = _mean_by_game([each.raw_gains for each in games])
    print(f"By the evaluation alone it moves by {raw:+.1%} ± {margin:.1%}")
    print(f"Brier score over {len(won)} turns: {np.mean((called - won) ** 2):.4f}")
    for name, column in (("lead in", lead), ("share of", share)):
        army = np.column_stack([column, np.ones(len(won))])
        errors = (chances(army, logistic(army, won)) - won) ** 2
        gain, margin = _mean(game.astype(int), errors - (called - won) ** 2)
        print(f"By the {name} army value, fitted to these same games: {errors.mean():.4f}", end="")
        print(f", worse by {gain:.4f} ± {margin:.4f}")
    return {f"a turn moves the chance by at most {_MOST_CHANGE:.0%}": abs(change) <= _MOST_CHANGE}


def _print_bands(game: NDArray[np.int64], called: Floats, won: Floats) -> None:
    print(
        "| The favourite's chance | Turns | Games | Called on average | Won |",
        "|---" * 5 + "|",
        sep="\n",
    )
    bands = np.digitize(called, _BANDS[1:-1])
    for band in np.unique(bands):
        within = bands == band
        mean, margin = _mean(game[within], won[within])
        print(
            f"| {100 * _BANDS[band]:.0f} to {_BANDS[band + 1]:.0%} | {within.sum()} "
            f"| {len(set(game[within]))} | {called[within].mean():.1%} "
            f"| {mean:.1%} ± {100 * margin:.1f} |"
        )


def _mean(game: NDArray[np.int64], values: Floats) -> tuple[float, float]:
    """With its 95% margin. The turns of one game are not independent, so that goes by games."""
    by_game = np.bincount(game, values - values.mean())
    return float(values.mean()), float(1.96 * np.sqrt(np.sum(by_game**2)) / len(values))


def _mean_by_game(values: Sequence[Sequence[float]]) -> tuple[float, float]:
    return _mean(np.repeat(np.arange(len(values)), [*map(len, values)]), np.concatenate(values))


@app.command()
def speed(folder: Folder, games: int = 3, player: str = "marshal") -> None:
    """Time whole reviews, against `marshal` playing each turn of the same games."""
    prepare(marshal := make_player(Seat("marshal")))
    shares = []
    for record in map(KeptGames(folder, player).game, MEASURING_SEEDS[:games]):
        began = process_time()
        reviewed(record)
        reviewing, turns = process_time() - began, list(turns_of(record))
        began = process_time()
        for turn in turns:
            turn_by(marshal, turn.before)
        playing = process_time() - began
        shares.append(reviewing / playing)
        print(f"{len(turns)} turns: {reviewing:.1f} s, {shares[-1]:.0%} of {playing:.1f} s")
    require({"a review takes less time than the game": max(shares) < 1})


if __name__ == "__main__":
    app()
