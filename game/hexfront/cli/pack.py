"""`hexfront pack`: a folder of maps and campaigns as one file."""

from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli.terminal import say
from hexfront.packs.contents import SUFFIX
from hexfront.packs.packing import write_pack
from hexfront.packs.survey import Survey
from hexfront.text.grammar import counted

_MOST_NAMED = 10


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="It holds the maps.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.hexpack", help="Named after the folder if not given."),
    ] = None,
) -> None:
    """Put a folder of maps and campaigns into one file, for others to install."""
    out = out or Path(folder.resolve().name + SUFFIX)
    if not out.suffix and not out.is_dir():
        out = out.with_suffix(SUFFIX)
    packed = write_pack(folder, out)
    say(f"Wrote {out}, with {counted(len(packed.files), 'file')}.")
    tell_contents(packed.survey)
    if packed.included:
        say(f"  Added for what the maps use from outside the folder: {_some(packed.included)}")
    if left_out := packed.left_out:
        say(f"  Left out, as a pack holds only data and no links: {_some(left_out)}", "yellow")


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


def tell_contents(found: Survey) -> None:
    for title in found.campaigns:
        say(f'  The campaign "{title}"')
    say(f"  {counted(len(found.maps), 'map')}")
    for level, message in found.problems.listed():
        say(f"  {level}: {message}", "red" if level == "error" else "yellow")
