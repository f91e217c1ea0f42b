"""The tilesets and the Tiled project that maps are made with."""

import os
from dataclasses import dataclass
from pathlib import Path

from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.tiled import nodes
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.project import KIT_FOLDER, find_project
from hexfront.authoring.tiled.properties import PropertyReader
from hexfront.files.atomic import write_atomically
from hexfront.paths import MAPS
from hexfront.spelling import fold

BUNDLED_KIT = MAPS / KIT_FOLDER
PROJECT = "hexfront.tiled-project"
SESSION_SUFFIX = ".tiled-session"


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(MAPS.resolve())


def provide_kit(folder: Path) -> Path:
    """The kit for maps in this folder, copied there if need be. No file is ever replaced."""
    if is_bundled(folder):
        return BUNDLED_KIT
    kit = folder / BUNDLED_KIT.name
    for file in sorted(BUNDLED_KIT.iterdir()):
        if (
            file.is_file()
            and file.suffix != SESSION_SUFFIX
            and not os.path.lexists(kit / file.name)
        ):
            write_atomically(kit / file.name, file.read_bytes())
    return kit


@dataclass(frozen=True)
class KitTileset:
    """A tileset of the kit, and which of its tiles stands for what."""

    path: Path
    size: tuple[int, int]
    count: int
    tiles: dict[tuple[str, str], int]
    """The first tile for each (terrain or class, side)."""


def read_kit_tileset(path: Path) -> KitTileset:
    """From the copy itself, which may be older than ours, or have been added to."""
    files, problems = Files(), Problems()
    root = files.tree(path, "tileset")
    reader = PropertyReader(find_project(path, files, problems), files, problems)
    tiles: dict[tuple[str, str], int] = {}
    for tile in root.findall("tile"):
        properties = reader.own(tile)
        meaning = fold(nodes.class_of(tile)) or properties.get("terrain", "")
        tiles.setdefault((meaning, properties.get("side", "")), nodes.whole(tile, "id"))
    size = nodes.whole(root, "tilewidth"), nodes.whole(root, "tileheight")
    return KitTileset(path, size, nodes.whole(root, "tilecount"), tiles)
