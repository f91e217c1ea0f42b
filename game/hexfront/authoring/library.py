"""The maps that can be asked for by name: the bundled ones and the player's own."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from hexfront.authoring.battlefield.problems import showable
from hexfront.errors import BadFile
from hexfront.paths import MAPS, user_data
from hexfront.spelling import fold, meant_by

MAP_SUFFIXES = (".tmx", ".tmj")
_BUNDLED_GROUPS = ("tutorials", "missions", "campaigns", "skirmish", "examples")
PACK_SUFFIX = ".hexpack"
PACKS_WORK = ".packs"
"""In the player's maps: packs that are being installed, or were replaced. It is never listed."""


class MapEntry(NamedTuple):
    """A map's file, and the name that it is listed under."""

    name: str
    path: Path
    group: str
    """tutorials, missions, campaigns, skirmish, examples or yours."""


def own_maps_folder() -> Path:
    return user_data() / "maps"


def list_maps(*groups: str) -> list[MapEntry]:
    """Of these groups or of all: by group, then by name. Subfolders count."""
    folders = _folders()
    return [entry for group in groups or folders for entry in _maps_in(folders[group], group)]


def listed_files(folder: Path, *suffixes: str) -> list[str]:
    """Their paths within it, in order. A name with a dot first is some other program's note."""
    found = []
    for parent, folders, names in os.walk(folder):
        within = Path(parent).relative_to(folder).parts
        if not within and PACKS_WORK in folders:
            folders.remove(PACKS_WORK)
        for name in names:
            wanted = name[0] != "." and name.casefold().endswith(suffixes)
            if wanted and os.path.isfile(f"{parent}/{name}"):  # noqa: PTH113 (a Path is slow)
                found.append((*within, name))
    return ["/".join(parts) for parts in sorted(found)]


def _folders() -> dict[str, Path]:
    return {group: MAPS / group for group in _BUNDLED_GROUPS} | {"yours": own_maps_folder()}


def _maps_in(folder: Path, group: str) -> list[MapEntry]:
    """Each has the shortest of its names that no other has."""
    files = sorted(listed_files(folder, *MAP_SUFFIXES), key=lambda each: _names(each)[0].casefold())
    names = {file: _names(file) for file in files}
    uses = [Counter(map(fold, column)) for column in zip(*names.values(), strict=True)]
    entries = []
    for file, own in names.items():
        free = (name for name, used in zip(own, uses, strict=True) if used[fold(name)] == 1)
        entries.append(MapEntry(next(free, own[-1]), folder / file, group))
    return entries


def _names(within: str) -> tuple[str, str, str]:
    bare = within.rpartition(".")[0]
    return bare.rpartition("/")[2], bare, within


def find_map(name_or_path: str | Path) -> Path:
    """A file that exists, else the map of that name (or `group/name`). Raises BadFile."""
    path = Path(name_or_path)
    if path.suffix.casefold() == PACK_SUFFIX:
        words = "is a pack. Add it with `hexfront install`, then name its map or campaign."
        raise BadFile(showable(f"{path} {words}"))
    try:
        if path.is_file():
            return path
        is_folder = path.is_dir()
    except OSError as error:
        raise BadFile(showable(f"{path}: {error.strerror}.")) from error
    entries = list_maps()
    for group, folder in _folders().items():
        if found := _called(path, [entry for entry in entries if entry.group == group], folder):
            if found[1:]:
                names = " or ".join(f'"{entry.name}"' for entry in found)
                raise BadFile(showable(f'"{name_or_path}" could be several maps. Name {names}.'))
            return found[0].path
    if is_folder:
        raise BadFile(showable(f"{path} is a folder. Name a map inside it."))
    meant = meant_by(path.stem, (entry.name for entry in entries))
    hint = f'Did you mean "{meant}"?' if meant else "`hexfront list` names the maps."
    raise BadFile(showable(f'There is no file or map called "{name_or_path}". {hint}'))


def _called(typed: Path, entries: list[MapEntry], folder: Path) -> list[MapEntry]:
    """Those that fit best: by the listed name or the path within the folder, else by the file."""

    def fits(spell: Callable[[str], str], entry: MapEntry, names: Iterable[str]) -> bool:
        spellings = (each for name in names for each in (name, f"{entry.group}/{name}"))
        return spell(typed.as_posix()) in map(spell, spellings)

    def paths(entry: MapEntry) -> tuple[str, ...]:
        return _names(entry.path.relative_to(folder).as_posix())[1:]

    for spell in (str, fold):
        if found := [e for e in entries if fits(spell, e, (e.name, *paths(e)))]:
            return found
    return [e for e in entries if fits(fold, e, (e.path.stem, e.path.name))]
