"""The arguments that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from hexfront.players.registry import HUMAN, installed_players

_MOST_COMMAS_IN_A_PATH = 20

File = Annotated[
    str, typer.Argument(metavar="FILE", help="A map, a save, or the name of a bundled map.")
]
Save = Annotated[str, typer.Argument(metavar="SAVE", help="A save, or the name of one of yours.")]
Players = Annotated[
    str | None,
    typer.Option(
        "--players",
        metavar="A,B",
        help="For each side: human, an installed player or FILE.py. Add =FILE.toml for settings.",
    ),
]
Rules = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME|FILE.toml", help="A rule set in place of the map's own."),
]
Armies = Annotated[
    str | None,
    typer.Option(
        "--armies", metavar="A,B", help="Each player's army, or none, if the rules have armies."
    ),
]
Officers = Annotated[
    str | None,
    typer.Option(
        "--officers", metavar="A,B", help="Each player's officer, or none, under --rules frontline."
    ),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives the same game. 0 if not given."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def split_players(text: str) -> list[str]:
    """What was typed after --players. A comma parts two players, unless it is in a file's path."""
    pieces, players = text.split(","), []
    while pieces:
        runs = [",".join(pieces[:end]).strip() for end in range(1, _MOST_COMMAS_IN_A_PATH + 2)]
        # A profile that is missing is kept whole too, so that the error names all of its path.
        whole = [*filter(_is_a_player, runs), *filter(_names_one_profile, runs), runs[0]][0]
        players.append(whole)
        del pieces[: whole.count(",") + 1]
    return players


def _is_a_player(text: str) -> bool:
    path = text if text.lower().endswith(".py") else text.partition("=")[2].strip()
    found = os.path.isfile(os.path.expanduser(path))  # noqa: PTH111, PTH113 (these never raise)
    return found or text.lower() in (HUMAN, *installed_players())


def _names_one_profile(text: str) -> bool:
    name, _, path = text.partition("=")
    return "," not in name and "=" not in path and path.lower().endswith(".toml")


Fog = Annotated[
    bool | None, typer.Option("--fog/--no-fog", help="With or without fog, whatever the map says.")
]
Teams = Annotated[bool, typer.Option("--teams", help="Generated maps are for two against two.")]
Rounds = Annotated[
    int, typer.Option(min=1, metavar="N", help="Stop a game as undecided after this many.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Games at once. All cores if not given.")
]
TimeLimit = Annotated[
    float,
    typer.Option(
        min=0.01, max=1e6, metavar="SECONDS", help="For one decision of a bot of your own."
    ),
]
Profile = Annotated[
    Path, typer.Option(metavar="FILE.toml", help="The profile to write. Its run is resumed.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
]
