"""How often each level completes an expedition on the usual tier, and how long vetting takes.

Run `python -m ai.benchmarks.expeditions FOLDER [PLAYER...]` from the checkout. Its runs are
those of `hexfront arena expedition`. It can be stopped, and the next call goes on from there.
"""

import sys
from hashlib import sha256
from pathlib import Path
from statistics import median
from time import thread_time
from typing import Annotated, Any, NamedTuple

import msgspec
import typer

from hexfront.arena.executors import all_cores, workers
from hexfront.arena.expeditions import ExpeditionPlaythrough, outset_for
from hexfront.arena.fixtures import RunSettings, play_fixture
from hexfront.arena.summary import rate
from hexfront.authoring.generator.suite import MEASURING_SEEDS
from hexfront.expedition.tables import EXPEDITION_FILE
from hexfront.files.atomic import write_atomically
from hexfront.players.protocol import prepare
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat

from .kept_games import Folder
from .targets import require

SHARES = {"marshal": (70, 90), "veteran": (20, 45), "recruit": (0, 9.9), "idle": (0, 0)}
"""The percentage of its runs that each should complete. `idle` should not win even one battle."""


class Attempt(NamedTuple):
    """One run to play, and the file that keeps it."""

    player: str
    seed: int
    file: Path


def play(attempt: Attempt) -> None:
    run = ExpeditionPlaythrough(outset_for(attempt.seed, None, "", ""), ())
    seats, seconds = [Seat(attempt.player)], []
    prepare(make_player(Seat("marshal")))
    while not run.ended:
        began = thread_time()
        fixture = run.fixture(seats, 1, RunSettings(()))
        seconds.append(thread_time() - began)
        run.go_on(play_fixture(fixture))
    kept = {"completed": run.completed, "battles": run.battles, "vetting": seconds}
    write_atomically(attempt.file, msgspec.json.encode(kept))


def report(runs: dict[str, list[dict[str, Any]]]) -> dict[str, bool]:
    """Prints the table, and gives the targets."""
    targets = {}
    print("| Player | Runs completed | Share, with 95% interval | Battles won | Median rounds |")
    print("|---|---|---|---|---|")
    for player, own in runs.items():
        battles = [battle for run in own for battle in run["battles"]]
        completed, won = sum(run["completed"] for run in own), sum(b["won"] for b in battles)
        share, rounds = rate(completed, len(own)), median(each["rounds"] for each in battles)
        counts = f"{completed} of {len(own)} | {share} | {won} of {len(battles)}"
        print(f"| `{player}` | {counts} | {rounds:g} |")
        least, most = SHARES[player]
        if most:
            aim = f"{player} completes {least} to {most}% of its runs"
            targets[aim] = least <= 100 * completed / len(own) <= most
        else:
            targets[f"{player} wins no battle"] = not won
    seconds = [each for own in runs.values() for run in own for each in run["vetting"]]
    print(f"\nVetting takes {median(seconds):.1f} s at the median, {max(seconds):.1f} at most.\n")
    return targets


def main(
    folder: Folder,
    players: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    runs: Annotated[int, typer.Option(min=1, help="For each player.")] = 100,
    first_seed: int = MEASURING_SEEDS[0],
    jobs: int = all_cores(),
) -> None:
    if unknown := set(players or ()).difference(SHARES):
        sys.exit(f"{min(unknown)!r} has no target; those that have are {', '.join(SHARES)}")
    folder.mkdir(parents=True, exist_ok=True)
    mark = sha256(EXPEDITION_FILE.read_bytes()).hexdigest()[:8]
    attempts = [
        Attempt(player, seed, folder / f"{player}-{mark}-{seed}.json")
        for seed in range(first_seed, first_seed + runs)
        for player in players or SHARES
    ]
    with workers(jobs) as pool:
        for _ in pool.run(play, [each for each in attempts if not each.file.exists()]):
            pass
    played: dict[str, list[dict[str, Any]]] = {}
    for each in attempts:
        played.setdefault(each.player, []).append(msgspec.json.decode(each.file.read_bytes()))
    require(report(played))


if __name__ == "__main__":
    typer.run(main)
