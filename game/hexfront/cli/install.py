"""`hexfront install`: add a pack to the player's own maps."""

from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli.pack import tell_contents
from hexfront.cli.terminal import say
from hexfront.errors import BadFile
from hexfront.packs.installing import AlreadyThere, install


def command(
    pack: Annotated[Path, typer.Argument(metavar="FILE.hexpack", help="A pack.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Take the place of a folder of the same name.")
    ] = False,
) -> None:
    """Install a pack. Its campaigns appear under Missions, and its maps under Skirmish."""
    try:
        installed = install(pack, replace=replace)
    except AlreadyThere as error:
        raise BadFile(f"{error} Add --replace to put the pack in its place.") from error
    say(f"Installed in {installed.folder}")
    tell_contents(installed.survey)
    if installed.replaced:
        say(f"What was there before is kept in {installed.replaced}")
