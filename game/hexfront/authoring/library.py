"""The maps that can be asked for by name: the bundled ones and the player's own."""

from pathlib import Path
from typing import NamedTuple

from hexfront.authoring.battlefield.draft import plain_name
from hexfront.authoring.battlefield.problems import showable
from hexfront.config.spelling import meant_by
from hexfront.errors import BadFile
from hexfront.paths import MAPS, files_in, user_data

MAP_SUFFIXES = (".tmx", ".tmj")
_BUNDLED_GROUPS = ("tutorials", "missions", "skirmish", "examples")


class MapEntry(NamedTuple):
    name: str
    path: Path
    group: str
    """tutorials, missions, skirmish, examples or yours."""


def own_maps_folder() -> Path:
    return user_data() / "maps"


def list_maps() -> list[MapEntry]:
    """By group, then by name. Subfolders count, so that a shared folder can be dropped in."""
    folders = {group: MAPS / group for group in _BUNDLED_GROUPS} | {"yours": own_maps_folder()}
    return [
        MapEntry(path.stem, path, group)
        for group, folder in folders.items()
        for path in sorted(files_in(folder, "**/*"), key=lambda path: (path.stem.casefold(), path))
        if path.suffix.casefold() in MAP_SUFFIXES and path.name[0] != "."
    ]


def find_map(name_or_path: str | Path) -> Path:
    """A file that exists, else the map of that name (or `group/name`). Raises BadFile."""
    path, wanted = Path(name_or_path), plain_name(str(name_or_path))
    try:
        if path.is_file():
            return path
        is_folder = path.is_dir()
    except OSError as error:
        raise BadFile(showable(f"{path}: {error.strerror}.")) from error
    entries = list_maps()
    for entry in entries:
        spellings = (entry.name, entry.path.name, f"{entry.group}/{entry.name}")
        if wanted in map(plain_name, spellings):
            return entry.path
    if is_folder:
        raise BadFile(showable(f"{path} is a folder. Name a map inside it."))
    meant = meant_by(path.stem, (entry.name for entry in entries))
    hint = f'Did you mean "{meant}"?' if meant else "`hexfront list` names the maps."
    raise BadFile(showable(f'There is no file or map called "{name_or_path}". {hint}'))
