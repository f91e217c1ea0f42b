"""Checks the chances that a review gives against fresh games, and times a review.

Run `python -m ai.benchmarks.chances --help` from the checkout.
"""

from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from hexfront.arena.game import run_game
from hexfront.authoring.generator.suite import MEASURING_SEEDS, suite
from hexfront.authoring.library import find_map
from hexfront.authoring.maps import load_map
from hexfront.players.judge import make_judge
from hexfront.players.protocol import prepare
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.review.review import Review
from hexfront.review.scoreboards import scoreboard
from hexfront.review.turns import turn_by, turns_of
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.files import SUFFIX, read_save, write_save

Floats = NDArray[np.float64]
Folder = Annotated[Path, typer.Argument(help="Games are kept here, and played only once.")]

_MAPS = "ash-ford three-bridges lake-country smugglers-coast gull-islands eagle-pass"
_ROUNDS = 40
_BANDS = (0.5, 0.55, 0.65, 0.75, 0.85, 0.95, 1.0)
_RIDGE = 0.1
_OPEN, _MOST_CHANGE = 0.3, 0.02
"""With a chance this near a half, merely having moved must gain a side no more than that."""

app = typer.Typer(add_completion=False)


def start_of(seed: int) -> State:
    """Of ten games, one is on a skirmish map, two have fog, and one is two against two."""
    place, maps = seed % 10, _MAPS.split()
    if place == 0:
        return load_map(find_map(maps[seed // 10 % len(maps)]), seed=seed).state
    return next(iter(suite([seed], fog=place in (1, 2), teams=place == 3).values()))


def games_of(player: str, seeds: range, folder: Path) -> Iterator[MatchRecord]:
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        if not (path := folder / f"{player}-{seed}{SUFFIX}").exists():
            start = start_of(seed)
            match = Match(start, dict.fromkeys(start.scenario.sides, Seat(player)))
            run_game(match, _ROUNDS)
            write_save(path, match.record())
        yield read_save(path)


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
def check(folder: Folder, games: int = 200, player: str = "veteran") -> None:
    """Print how often the favourite won, by the chance that a review gave it as a turn began."""
    judge, rows, gains = make_judge(), [], []
    prepare(judge)
    for number, record in enumerate(games_of(player, MEASURING_SEEDS[:games], folder)):
        for turn in turns_of(record):
            state = turn.before
            side, now = state.to_move, scoreboard(judge, 0, state, state)
            if abs(now.chances[side] - 0.5) < _OPEN:
                after = scoreboard(judge, 0, turn.after, turn.after)
                gains.append((number, after.chances[side] - now.chances[side]))
            ours = sum(v for each, v in now.army_value.items() if state.allied(each, side))
            total = sum(now.army_value.values())
            lead = 2 * ours - total
            rows.append((number, score(record, side), now.chances[side], lead, lead / (total + 1)))
    game, won, called, lead, share = np.array(rows).T
    _print_bands(
        game.astype(int), np.maximum(called, 1 - called), np.where(called < 0.5, 1 - won, won)
    )
    games_of_gains, gained = np.array(gains).T
    change, margin = _mean(games_of_gains.astype(int), gained)
    verdict = "met" if abs(change) <= _MOST_CHANGE else "missed"
    print(f"\nOver its own turn a side's chance moves by {change:+.1%} ± {margin:.1%}: {verdict}")
    print(f"Brier score over {len(won)} turns: {np.mean((called - won) ** 2):.4f}")
    for name, column in (("lead in", lead), ("share of", share)):
        army = np.column_stack([column, np.ones(len(won))])
        errors = (chances(army, logistic(army, won)) - won) ** 2
        gain, margin = _mean(game.astype(int), errors - (called - won) ** 2)
        print(f"By the {name} army value, fitted to these same games: {errors.mean():.4f}", end="")
        print(f", worse by {gain:.4f} ± {margin:.4f}")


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


@app.command()
def speed(folder: Folder, games: int = 3, player: str = "veteran") -> None:
    """Time whole reviews, against `marshal` playing each turn of the same games."""
    prepare(marshal := make_player(Seat("marshal")))
    for record in games_of(player, MEASURING_SEEDS[:games], folder):
        began, review = process_time(), Review(record)
        for _ in review.work():
            pass
        reviewing, turns = process_time() - began, list(turns_of(record))
        began = process_time()
        for turn in turns:
            turn_by(marshal, turn.before)
        playing = process_time() - began
        print(
            f"{len(turns)} turns: {reviewing:.1f} s, {reviewing / playing:.0%} of {playing:.1f} s"
        )


if __name__ == "__main__":
    app()
