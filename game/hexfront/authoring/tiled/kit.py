"""The tilesets and the Tiled project that maps are made with."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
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
EXTENSION = Path("extensions", "hexfront.js")
FORMER_ARGUMENTS = {"check %mapfile": "check %mapfile --issues %projectpath"}
"""Those of the commands of earlier kits, and what has taken their place."""

_ORIGINS = ".origins.json"
_FIRST_ORIGINS = {
    "hexfront.tiled-project": "f2f75d240244fd93",
    "object-types.xml": "3f2a9c78e030efef",
    "pieces.png": "24f0a05dcaa4197f",
    "pieces.tsx": "bb259ca199372f51",
    "terrain-flat.png": "45369cdfff0c7d20",
    "terrain-flat.tsx": "091bc9dc6b02150a",
    "terrain-pointy.png": "5059ac6d16c63fec",
    "terrain-pointy.tsx": "068d65a380fddc1d",
}
"""Those of the kits of release 0.1, which recorded none."""


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(MAPS.resolve())


def provide_kit(folder: Path) -> Path:
    """The kit for maps in this folder, copied there if need be. No file is ever replaced."""
    if is_bundled(folder):
        return BUNDLED_KIT
    kit = folder / BUNDLED_KIT.name
    if lacking := [name for name in kit_files() if not os.path.lexists(kit / name)]:
        for name in lacking:
            write_atomically(kit / name, (BUNDLED_KIT / name).read_bytes())
        record_origins(kit, lacking)
    return kit


def kit_files() -> list[str]:
    """By their paths inside it."""
    files = (each for each in BUNDLED_KIT.rglob("[!.]*") if each.suffix != SESSION_SUFFIX)
    return sorted(each.relative_to(BUNDLED_KIT).as_posix() for each in files if each.is_file())


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def origins_of(kit: Path) -> dict[str, str]:
    """For each file, the fingerprint of the version of ours that it began as."""
    with suppress(OSError, ValueError, TypeError):
        return _FIRST_ORIGINS | dict(json.loads((kit / _ORIGINS).read_bytes()))
    return dict(_FIRST_ORIGINS)


def record_origins(kit: Path, names: Iterable[str]) -> None:
    """Note that these files have all that ours have now."""
    former = origins_of(kit)
    origins = former | {name: fingerprint((BUNDLED_KIT / name).read_bytes()) for name in names}
    if origins != former:
        write_atomically(kit / _ORIGINS, json.dumps(origins, indent=1).encode())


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
