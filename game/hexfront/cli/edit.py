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

from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.library import find_map, own_maps_folder
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.kit import (
    BUNDLED_KIT,
    PROJECT,
    SESSION_SUFFIX,
    is_bundled,
    kit_files,
    provide_kit,
)
from hexfront.authoring.tiled.project import find_project
from hexfront.authoring.tiled.renewal import renew_kit
from hexfront.authoring.tiled.trust import has_the_kits_keys, is_harmless
from hexfront.cli.terminal import say
from hexfront.errors import BadFile, HexfrontError
from hexfront.files.atomic import write_atomically
from hexfront.storage.saves.files import is_save

_FLATPAK = "org.mapeditor.Tiled"
_USUAL_PLACES = (
    "tiled",
    _FLATPAK,
    f"/var/lib/flatpak/exports/bin/{_FLATPAK}",
    f"~/.local/share/flatpak/exports/bin/{_FLATPAK}",
    "/Applications/Tiled.app/Contents/MacOS/Tiled",
    r"C:\Program Files\Tiled\tiled.exe",
)
_REMOVABLE_MEDIA = ("/media", "/run/media", "/mnt")
_SECONDS_TO_FAIL = 2
_NOT_OURS = "commands or extensions that are not the kit's"
_WITHOUT_KEYS = (
    "Run `hexfront play` on the map instead, and leave it open: it starts again each time you save."
)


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
    sandbox = _sandbox_of(tiled)
    if sandbox == "Snap" and not _snap_reaches(file):
        raise HexfrontError(
            f"Tiled is installed as a Snap, which cannot open {file}. Copy the map's folder into "
            "your home folder, outside any hidden one, or get Tiled from https://www.mapeditor.org."
        )
    if (file.parent / BUNDLED_KIT.name).is_dir() and not is_bundled(file):
        _renew(file.parent / BUNDLED_KIT.name)
    project = _project_for(file)
    shown = [file] if sandbox == "Snap" and not _snap_reaches(project) else [project, file]
    # A Tiled that is open already would take the map, but not our PATH or the project.
    _start([tiled, "--new-instance", *map(str, shown)])
    say(f"Opened {file} in Tiled.")
    if sandbox:
        say(f"This Tiled is a {sandbox}, whose sandbox keeps F5 from running the game.")
        say(_WITHOUT_KEYS)
    elif not has_the_kits_keys(project):
        say(f"Its project, {project.name}, lacks the kit's commands for F5 to F8.")
        say(_WITHOUT_KEYS)
    else:
        say("There, F5 plays it and F6 checks it.")


def _find_tiled() -> str:
    named = os.environ.get("HEXFRONT_TILED")
    places = map(os.path.expanduser, [named] if named else _USUAL_PLACES)
    if found := list(filter(None, map(shutil.which, places))):
        return min(found, key=lambda program: _sandbox_of(program) is not None)
    raise HexfrontError(
        (f"HEXFRONT_TILED is {named}, which is no program. " if named else "Tiled was not found. ")
        + "Get it from https://www.mapeditor.org, or with `sudo apt install tiled` or "
        "`brew install --cask tiled`. If it is installed, set HEXFRONT_TILED to its path."
    )


def _sandbox_of(program: str) -> str | None:
    """The command of every Snap is a link to `snap`, and a Flatpak's is named by its id."""
    return {"snap": "Snap", _FLATPAK: "Flatpak"}.get(Path(program).resolve().name)


def _snap_reaches(path: Path) -> bool:
    """Tiled's Snap may use removable media, and the home folder less what is hidden at its top."""
    path, home = path.resolve(), Path.home().resolve()
    if path.is_relative_to(home):
        return not path.relative_to(home).parts[0].startswith(".")
    return any(map(path.is_relative_to, _REMOVABLE_MEDIA))


def _own_copy(bundled: Path) -> Path:
    """An update would undo changes to a bundled map, so the player's own copy is edited."""
    copy = own_maps_folder() / f"my-{bundled.name}"
    provide_kit(copy.parent)
    if not copy.exists():
        kit = Path(os.path.relpath(BUNDLED_KIT, bundled.parent)).as_posix()
        text = bundled.read_text(encoding="utf-8").replace(f'"{kit}/', f'"{BUNDLED_KIT.name}/')
        write_atomically(copy, text.encode())
    return copy


def _renew(kit: Path) -> None:
    """A folder that is merely called the same is left alone."""
    if not any((kit / name).is_file() for name in kit_files()):
        return
    try:
        renewal = renew_kit(kit)
    except (BadFile, OSError) as error:
        say(f"The kit in {kit} cannot be renewed. {error}")
        return
    if renewal.renewed:
        say(f"Renewed in {kit}, with your changes kept: {', '.join(renewal.renewed)}.")
    if renewal.left:
        say(f"Out of date in {kit}, but left as you changed them: {', '.join(renewal.left)}.")


def _project_for(file: Path) -> Path:
    """The one whose types the game reads, so that Tiled shows the same, or else our own."""
    found = find_project(file, Files(), Problems())
    project = found.path if found.enums or found.classes else None
    if project and not is_harmless(project):
        say(f"{project} is passed over, because it could run {_NOT_OURS}.")
        project = None
    if project is None or is_bundled(project):
        project = provide_kit(own_maps_folder()) / PROJECT
        _renew(project.parent)
        if not is_harmless(project):
            raise BadFile(f"{project} could run {_NOT_OURS}. Take them out, or open it yourself.")
    # Tiled 1.8 opens whichever project is named by the session beside the one that it is given.
    session = project.with_suffix(SESSION_SUFFIX)
    if _project_named_in(session) != project.name:
        # At full size, the Tilesets panel would show two of the kit's tiles.
        views = {
            tileset.name: {"scaleInDock": 0.5, "dynamicWrapping": tileset.stem != "pieces"}
            for tileset in sorted(project.parent.glob("*.tsx"))
        }
        settings = {"project": project.name, "fileStates": views}
        write_atomically(session, json.dumps(settings).encode())
    return project


def _project_named_in(session: Path) -> object:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(session.read_bytes())["project"]
    return None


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
