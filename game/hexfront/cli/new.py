"""`hexfront new`: a playable map to start from."""

import re
import secrets
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from hexfront.authoring.generator import DEFAULT_SIZE, write_random_map, write_starter_map
from hexfront.cli.terminal import say
from hexfront.errors import WrongUsage


def command(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The map to write: a .tmx file.")],
    size: Annotated[
        str, typer.Option("--size", metavar="WxH", help="Columns and rows.")
    ] = "{}x{}".format(*DEFAULT_SIZE),
    random: Annotated[
        bool, typer.Option("--random", help="Generate a fair battlefield, not an open field.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="N", help="With --random: the same seed, the same map."),
    ] = None,
) -> None:
    """Start a map, with a copy of the kit beside it. Never overwrites."""
    measures = re.fullmatch(r"\s*([0-9]{1,9})\s*[x×*,]\s*([0-9]{1,9})\s*", size.lower())
    if not measures:
        raise WrongUsage(f"--size must be columns x rows, such as 20x14, not {size!r}")
    if seed is not None and not random:
        raise WrongUsage("--seed chooses among random maps: add --random")
    columns_and_rows = int(measures[1]), int(measures[2])
    if not path.suffix:
        path = Path(f"{path}.tmx") if not path.is_dir() else path
    if random:
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        write_random_map(path, columns_and_rows, seed)
    else:
        write_starter_map(path, columns_and_rows)
    say(f"Wrote {path}{f' from seed {seed}' if random else ''}. Keep the folder kit beside it.")
    program = ["hexfront"] if shutil.which("hexfront") else [sys.executable, "-m", "hexfront"]
    for verb in ("edit", "play"):
        say("  " + shlex.join([*program, verb, str(path)]))
