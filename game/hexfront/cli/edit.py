"""`hexfront edit`: open a map in Tiled, with the project that gives it F5."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from hexfront.authoring.library import find_map, own_maps_folder
from hexfront.authoring.tiled.kit import (
    BUNDLED_KIT,
    PROJECT,
    SESSION_SUFFIX,
    is_bundled,
    provide_kit,
)
from hexfront.cli.terminal import say
from hexfront.config.atomic import write_atomically
from hexfront.errors import BadFile, HexfrontError
from hexfront.storage.saves import is_save

_USUAL_PLACES = (
    "tiled",
    "org.mapeditor.Tiled",
    "/Applications/Tiled.app/Contents/MacOS/Tiled",
    r"C:\Program Files\Tiled\tiled.exe",
)
_SECONDS_TO_FAIL = 2


def command(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A map, or the name of one.")],
) -> None:
    """Open a map in Tiled, where F5 plays it and F6 checks it."""
    file = find_map(path).absolute()
    if is_save(file):
        raise BadFile(f"{path} is a save, and Tiled opens only maps")
    tiled = _find_tiled()
    has_screen = os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    if sys.platform == "linux" and not has_screen:
        raise HexfrontError("Tiled needs a display, and there is none")
    if is_bundled(file) and not Path(path).is_file():
        file = _own_copy(file)
    _start([tiled, str(_project_for(file)), str(file)])
    say(f"Opened {file} in Tiled. There, F5 plays it and F6 checks it.")


def _find_tiled() -> str:
    named = os.environ.get("HEXFRONT_TILED")
    for found in filter(None, map(shutil.which, [named] if named else _USUAL_PLACES)):
        return found
    raise HexfrontError(
        (f"HEXFRONT_TILED is {named}, which is no program. " if named else "Tiled was not found. ")
        + "Get it from https://www.mapeditor.org, or with `sudo apt install tiled` or "
        "`brew install --cask tiled`. If it is installed, set HEXFRONT_TILED to its path."
    )


def _own_copy(bundled: Path) -> Path:
    """An update would undo changes to a bundled map, so the player's own copy is edited."""
    copy = own_maps_folder() / f"my-{bundled.name}"
    provide_kit(copy.parent)
    if not copy.exists():
        kit = Path(os.path.relpath(BUNDLED_KIT, bundled.parent)).as_posix()
        text = bundled.read_text(encoding="utf-8").replace(f'"{kit}/', f'"{BUNDLED_KIT.name}/')
        write_atomically(copy, text.encode())
    return copy


def _project_for(file: Path) -> Path:
    """Tiled runs a project's commands, so one that came with a map is not taken on trust."""
    ours = json.loads((BUNDLED_KIT / PROJECT).read_bytes())
    project = file.parent / BUNDLED_KIT.name / PROJECT
    try:
        trusted = _commands(json.loads(project.read_bytes())) == _commands(ours)
    except (OSError, ValueError, LookupError, TypeError):
        trusted = False
    if not trusted:
        project = provide_kit(own_maps_folder()) / PROJECT
    # Tiled 1.8 opens a project only if a session beside it names it.
    session = project.with_suffix(SESSION_SUFFIX)
    if not session.exists():
        # At full size, the Tilesets panel would show two of the kit's tiles.
        views = {
            tileset.name: {"scaleInDock": 0.5, "dynamicWrapping": tileset.stem != "pieces"}
            for tileset in sorted(project.parent.glob("*.tsx"))
        }
        write_atomically(session, json.dumps({"project": PROJECT, "fileStates": views}).encode())
    return project


def _commands(project: dict[str, list[dict[str, str]]]) -> list[tuple[str, str]]:
    return [(each["command"], each["arguments"]) for each in project["commands"]]


def _start(arguments: list[str]) -> None:
    # The project's commands say just `hexfront`, so that the folder works on any computer.
    folders = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    if Path(sys.argv[0]).stem == "hexfront":
        folders.insert(0, str(Path(sys.argv[0]).absolute().parent))
    try:
        process = subprocess.Popen(
            arguments,
            env=os.environ | {"PATH": os.pathsep.join(folders)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        raise HexfrontError(f"{arguments[0]} cannot be started: {error.strerror}") from error
    with suppress(subprocess.TimeoutExpired):
        if status := process.wait(_SECONDS_TO_FAIL):
            raise HexfrontError(
                f"{arguments[0]} stopped at once, with status {status}. Run it yourself to see why."
            )
