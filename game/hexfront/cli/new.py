"""`hexfront new`: a playable map to start from."""

import re
import secrets
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from hexfront.arena.balance.games import NO_CHANGE
from hexfront.arena.balance.openings import MOST_HEXES, fair_head_starts, games_for
from hexfront.authoring.generator import (
    DEFAULT_SIZE,
    STAGES,
    Features,
    write_random_map,
    write_starter_map,
)
from hexfront.cli.balancing import counting_games
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import counting, say
from hexfront.errors import WrongUsage
from hexfront.files.shell import command_line
from hexfront.players.quick import QUICK
from hexfront.rules.scenario import SIDE_NAMES, Climate
from hexfront.rules.state import State


def command(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The map to write: a .tmx file.")],
    size: Annotated[
        str, typer.Option("--size", metavar="WxH", help="Columns and rows.")
    ] = "{}x{}".format(*DEFAULT_SIZE),
    random: Annotated[
        bool, typer.Option("--random", help="Generate a battlefield, not an open field.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="N", help="With --random: the same seed, the same map."),
    ] = None,
    sides: Annotated[
        int | None, typer.Option(min=2, max=4, metavar="N", help="With --random: 2, 3 or 4 sides.")
    ] = None,
    teams: Annotated[bool, typer.Option("--teams", help="With --random: two against two.")] = False,
    sea: Annotated[
        bool, typer.Option("--sea", help="With --random: a coast or a strait, ports and ships.")
    ] = False,
    air: Annotated[
        bool, typer.Option("--air", help="With --random: airfields and aircraft.")
    ] = False,
    keys: Annotated[
        bool, typer.Option("--keys", help="With --random: key buildings, and a race for points.")
    ] = False,
    climate: Annotated[
        Climate | None, typer.Option(help="With --random: how the ground looks.")
    ] = None,
    fixed_armies: Annotated[
        bool, typer.Option("--fixed-armies", help="With --random: more units, and nothing builds.")
    ] = False,
    fair: Annotated[
        int | None,
        typer.Option(min=0, metavar="GAMES", help="With --random: how many find its fair funds."),
    ] = None,
) -> None:
    """Start a map, with a copy of the kit beside it. Never overwrites."""
    measures = re.fullmatch(r"\s*([0-9]{1,9})\s*[x×*,]\s*([0-9]{1,9})\s*", size.lower())
    if not measures:
        raise WrongUsage(f"--size must be columns x rows, such as 20x14, not {size!r}")
    if seed is not None and not random:
        raise WrongUsage("--seed chooses among random maps: add --random")
    if (sides or teams or sea or air or keys or climate or fixed_armies) and not random:
        raise WrongUsage("only a random map can be given more sides or features: add --random")
    if fair is not None and (fixed_armies or not random):
        raise WrongUsage("--fair finds the funds for a --random map on which something builds")
    columns_and_rows = int(measures[1]), int(measures[2])
    if not path.suffix:
        path = Path(f"{path}.tmx") if not path.is_dir() else path
    if random:
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        sides = sides or (4 if teams else 2)
        features = Features(sides, teams, sea, air, keys, climate=climate or "green")
        _write_random(path, columns_and_rows, seed, features, not fixed_armies, fair)
    else:
        write_starter_map(path, columns_and_rows)
    say(f"Wrote {path}{f' from seed {seed}' if random else ''}. Keep the folder kit beside it.")
    for verb in ("edit", "play"):
        say("  " + command_line([*_program(), verb, str(path)]))


def _write_random(
    path: Path,
    size: tuple[int, int],
    seed: int,
    features: Features,
    factories: bool,
    games: int | None,
) -> None:
    with ExitStack() as bar:
        count = bar.enter_context(counting("steps", len(STAGES)))

        def balanced(start: State) -> tuple[int, ...]:
            bar.close()
            return _fair_head_starts(start, games)

        write_random_map(
            path,
            size,
            seed,
            features,
            factories=factories,
            begin=lambda stage: count(stage != STAGES[0], stage),
            fair_head_starts=balanced if factories and games != 0 else None,
        )


def _fair_head_starts(start: State, games: int | None) -> tuple[int, ...]:
    if not (usual := games_for(start)):
        say(f"With over {MOST_HEXES:,} hexes it is too large to balance, so its funds are equal.")
        return NO_CHANGE
    prepare_seats([QUICK])
    with counting_games("Making it fair", games := games or usual) as on_game:
        extra_funds = fair_head_starts(start, games, on_game)
    gains = [
        f"{n} more funds for {side}" for side, n in zip(SIDE_NAMES, extra_funds, strict=True) if n
    ]
    say(f"In {games} quick games it was fairest with {', '.join(gains) or 'equal funds'}.")
    return extra_funds


def _program() -> list[str]:
    if shutil.which("hexfront"):
        return ["hexfront"]
    # The short way needs no quotes, with which PowerShell would take it for text.
    python = Path(sys.executable)
    if python.parent.parent.is_relative_to(Path.cwd()):
        python = python.relative_to(Path.cwd())
    return [str(python), "-m", "hexfront"]
