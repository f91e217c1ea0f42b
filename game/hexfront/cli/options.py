"""The arguments that several commands share."""

from typing import Annotated

import typer

File = Annotated[
    str, typer.Argument(metavar="FILE", help="A map, a save, or the name of a bundled map.")
]
Players = Annotated[
    str | None,
    typer.Option(
        "--players",
        metavar="A,B",
        help="Who plays each side: human, an installed player, NAME=FILE.toml or FILE.py.",
    ),
]
Rules = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME|FILE.toml", help="A rule set in place of the map's own."),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives the same game. 0 if not given."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
