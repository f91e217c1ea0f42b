"""The tilesets and the Tiled project that maps are made with."""

import os
from dataclasses import dataclass
from pathlib import Path

from hexfront.authoring.tiled import nodes
from hexfront.authoring.tiled.files import Files
from hexfront.config.atomic import write_atomically
from hexfront.paths import MAPS

BUNDLED_KIT = MAPS / "kit"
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
    path: Path
    size: tuple[int, int]
    count: int
    tiles: dict[tuple[str, str], int]
    """The first tile for each (terrain or class, side)."""


def read_kit_tileset(path: Path) -> KitTileset:
    """From the copy itself, which may be older than ours, or have been added to."""
    root = Files().tree(path, "tileset")
    tiles: dict[tuple[str, str], int] = {}
    for tile in root.findall("tile"):
        properties = nodes.properties_of(tile)
        meaning = nodes.class_of(tile) or properties.get("terrain", "")
        tiles.setdefault((meaning, properties.get("side", "")), nodes.whole(tile, "id"))
    size = nodes.whole(root, "tilewidth"), nodes.whole(root, "tileheight")
    return KitTileset(path, size, nodes.whole(root, "tilecount"), tiles)
