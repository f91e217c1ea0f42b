"""Whether the bundled maps and the campaign are balanced, on seeds that no tuning saw.

Run `python -m ai.benchmarks.balance` from the checkout. It takes hours, unless you name some maps.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

import typer

from hexfront.authoring.library import list_maps
from hexfront.authoring.maps import load_map

from .targets import require

Arena = Callable[..., Any]
Verdicts = Iterator[tuple[str, bool]]
CAMPAIGN = "dry-river"
CURVE = {(1, 3): 0.85, (4, 7): 0.75, (8, 10): 0.63, (11, 13): 0.53}
FAIR_MARGIN = 0.08


def arena(name: str, most: int | None, players: str, games: int, *options: str) -> Any:
    words = [name, "--players", players, "--games", str(min(games, most or games)), *options]
    command = [sys.executable, "-m", "hexfront", "arena", *words, "--seed", "1000", "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def mission(play: Arena) -> Verdicts:
    for player, least, most in (("commander", 0.8, 1), ("idle", 0, 0)):
        share = play(player, 10, "--fixed-seats")["summary"]["players"][0]["wins"]["rate"]
        yield f"{player} wins {least:.0%} to {most:.0%} ({share:.0%})", least <= share <= most


def skirmish(play: Arena, sides: int) -> Verdicts:
    games = play(",".join(["marshal" if sides == 2 else "veteran"] * sides), 200)["games"]
    winners = [game["winner"] for game in games if game["winner"]]
    for side in games[0]["sides"]:
        share = winners.count(side) / max(1, len(winners))
        yield f"{side} has a fair share ({share:.0%})", abs(share - 1 / sides) <= FAIR_MARGIN + 1e-9


def campaign(play: Arena) -> Verdicts:
    veteran, idle = (
        [[battle["won"] for battle in run["battles"]] for run in play(name, n)["campaign"]["runs"]]
        for name, n in (("veteran", 60), ("idle", 10))
    )
    for (first, last), target in CURVE.items():
        share = share_of([won for run in veteran for won in run[first - 1 : last]])
        words = f"veteran wins about {target:.0%} of battles {first} to {last} ({share:.0%})"
        yield words, abs(share - target) <= FAIR_MARGIN
    yield "idle wins no battle", not any(map(any, idle))


def share_of(wins: list[bool]) -> float:
    return sum(wins) / len(wins)


def main(
    names: Annotated[list[str] | None, typer.Argument(help=f"Maps, or {CAMPAIGN}.")] = None,
    games: Annotated[int | None, typer.Option(min=1, help="At most so many in a run.")] = None,
) -> None:
    checks: dict[str, Callable[[Arena], Verdicts]] = {CAMPAIGN: campaign}
    for entry in list_maps():
        if entry.group == "missions":
            checks[entry.name] = mission
        elif entry.group == "skirmish":
            sides = len(load_map(entry.path).state.scenario.sides)
            checks[entry.name] = partial(skirmish, sides=sides)
    if unknown := set(names or ()) - checks.keys():
        sys.exit(f"There is no target for {', '.join(unknown)}. Choose from {', '.join(checks)}.")
    require(
        {
            f"{name}: {words}": met
            for name in names or checks
            for words, met in checks[name](partial(arena, name, games))
        }
    )


if __name__ == "__main__":
    typer.run(main)
