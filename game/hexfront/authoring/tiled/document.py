"""What pytmx reads from a prepared map, copied into typed values."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import pytmx

from hexfront.authoring.battlefield.misplaced import warn_of_misplaced
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.geometry import Geometry, Point
from hexfront.authoring.tiled.prepare import LOST, LayerLook, Patch, prepare
from hexfront.authoring.tiled.project import find_project
from hexfront.authoring.tiled.properties import PropertyReader
from hexfront.authoring.tiled.shapes import SIZED, Shape
from hexfront.authoring.tiled.tilesets import TILE_BITS, Labels
from hexfront.spelling import fold


class ImageFile(NamedTuple):
    """A picture that a map names, and the colour in it that is transparent."""

    source: str
    """A path, or `nodes.EMBEDDED` and base64."""
    colour_key: str


@dataclass(frozen=True, eq=False)
class Tileset:
    """A tileset: its sheet, and how its tiles are cut out and placed."""

    name: str
    fault: str = ""
    """Why it could not be read."""
    count: int | None = 0
    """How many tiles its sheet has, if the file says."""
    size: tuple[int, int] = (0, 0)
    margin: int = 0
    spacing: int = 0
    sheet: ImageFile | None = None
    offset: Point = (0, 0)
    alignment: str = ""
    fits_grid: bool = False
    keeps_aspect: bool = False
    is_kit: bool = False


@dataclass(frozen=True, eq=False)
class Tile:
    """One tile of a tileset, with its class and properties."""

    tileset: Tileset
    index: int
    exists: bool = False
    kind: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    size: tuple[int, int] = (0, 0)
    image: ImageFile | None = None
    """Its own, in a collection of images."""
    box: tuple[int, ...] = (0, 0, 0, 0)
    """The x, y, width and height of the part of that image to use; zeros for all of it."""
    labels: Labels | None = None
    """What it hands down to an object: not the defaults of its class, as that may have another."""
    frames: list[tuple["Tile", int]] = field(default_factory=list)
    """If it is animated: the tiles shown in its place, with the milliseconds of each."""

    def __str__(self) -> str:
        return f'tile {self.index} of the tileset "{self.tileset.name}"'


class TileUse(NamedTuple):
    """A tile as it was placed."""

    tile: Tile
    turns: int
    """The top four bits of its gid."""


@dataclass(frozen=True)
class Thing:
    """An object, with what it inherits from its template, tile and class."""

    number: int
    name: str
    kind: str
    properties: dict[str, str]
    centre: Point
    """Before the layer's offset."""
    size: Point
    rotation: float
    opacity: float
    tile_use: TileUse | None
    depth: float
    """The y of its anchor, by which Tiled orders the drawing."""
    shape: Callable[[], Shape]
    """Its outline, before the layer's offset. Worked out only for the few that need one."""
    text: Element | None = None
    """Of a text object."""


@dataclass
class Layer:
    """One layer of tiles, of objects or of an image."""

    look: LayerLook
    patches: list[Patch] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    picture: ImageFile | None = None


@dataclass(frozen=True)
class Document:
    """A whole Tiled map, before the game has given it any meaning."""

    geometry: Geometry
    properties: dict[str, str]
    tilesets: list[Tileset]
    tile_uses: dict[int, TileUse]
    """For each gid that is painted."""
    layers: list[Layer]
    """The visible ones, from the bottom up."""
    hidden: list[Layer]
    """Layers of tiles that do not count."""
    tiles: list[Tile]
    """Those that are used, and those that have a class or properties."""


LOST_TILE = Tile(Tileset(""), 0)
"""Stands for cells that could not be read."""


class _Reader(pytmx.TiledMap):  # type: ignore[misc]
    def register_gid_check_flags(self, tiled_gid: int) -> Any:
        """pytmx knows three bits of turning, and hex maps use a fourth."""
        return tiled_gid and self.register_gid(tiled_gid & TILE_BITS, tiled_gid >> 28)

    def reload_images(self) -> None:
        """`art` cuts out only the tiles that are used, within the limits."""


def read_document(path: Path, files: Files, problems: Problems) -> Document:
    """Raises BadFile if nothing can be read."""
    original = files.tree(path, "map")
    reader = PropertyReader(find_project(path, files, problems), files, problems)
    prepared = prepare(original, path.parent, files, reader, problems)
    tiled = _Reader(invert_y=False)
    tiled.filename = str(path)
    tiled.parse_xml(prepared.root)
    labels = prepared.labels
    tilesets = {each.firstgid: _tileset(each, labels, problems) for each in tiled.tilesets}
    by_key = _tile_uses(tiled, tilesets, labels, reader)
    tile_uses = {LOST: TileUse(LOST_TILE, 0)}
    layers = [Layer(look, prepared.patches.get(i, [])) for i, look in enumerate(prepared.looks)]
    for read in tiled.layers:
        if isinstance(read, pytmx.TiledTileLayer):
            keys = zip(prepared.gids, read.data[0], strict=True)
            tile_uses |= {gid: by_key[key] for gid, key in keys}
        elif isinstance(read, pytmx.TiledObjectGroup):
            layers[int(read.name)].things.extend(
                _thing(each, by_key.get(each.gid), labels[int(each.labels)], reader)
                for each in read
            )
        else:
            layers[int(read.name)].picture = ImageFile(read.source, read.trans)
    return Document(
        prepared.geometry,
        prepared.properties,
        list(tilesets.values()),
        tile_uses,
        [layer for layer in layers if layer.look.hidden_by is None],
        [layer for layer in layers if layer.look.hidden_by is not None],
        list(dict.fromkeys(use.tile for use in by_key.values())),
    )


def _tileset(read: Any, labels: list[Labels], problems: Problems) -> Tileset:
    if read.fault:
        return Tileset(read.name, read.fault)
    properties = labels[int(read.labels)].properties
    warn_of_misplaced(properties, ["tileset"], f'the tileset "{read.name}"', problems)
    size = read.tilewidth, read.tileheight
    across, down = (
        max(0, length - read.margin + read.spacing) // max(1, tile + read.spacing)
        for length, tile in zip((read.width, read.height), size, strict=True)
    )
    return Tileset(
        read.name,
        count=(max(read.tilecount, across * down) or None) if read.source else 0,
        size=size,
        margin=read.margin,
        spacing=read.spacing,
        sheet=ImageFile(read.source, read.trans) if read.source else None,
        offset=(float(read.offset[0]), float(read.offset[1])),
        alignment=read.objectalignment,
        fits_grid=read.tilerendersize == "grid",
        keeps_aspect=read.fillmode == "preserve-aspect-fit",
        is_kit=properties.get("hexfront_art", "").strip().casefold() == "true",
    )


def _tile_uses(
    tiled: Any, tilesets: dict[int, Tileset], labels: list[Labels], reader: PropertyReader
) -> dict[int, TileUse]:
    """Under pytmx's own numbers."""
    firsts, tile_uses, tiles, timings = sorted(tilesets), {}, {}, []
    for gid, uses in tiled.gidmap.items():
        place = bisect_right(firsts, gid)
        if not place:
            tile = Tile(Tileset("none of the map's"), gid)
        else:
            first, read = firsts[place - 1], tiled.tile_properties.get(uses[0][0])
            tile = tiles[gid] = _tile(tilesets[first], gid - first, read, labels, reader)
            timings += [(tile, first, each) for each in (read["timing"] if read else "").split()]
        tile_uses.update({key: TileUse(tile, t if isinstance(t, int) else 0) for key, t in uses})
    for tile, first, timing in timings:
        index, milliseconds = map(int, timing.split(":"))
        if first + index not in tiles:
            tiles[first + index] = _tile(tile.tileset, index, None, labels, reader)
        if tiles[first + index].exists and milliseconds:
            tile.frames.append((tiles[first + index], milliseconds))
    return tile_uses


def _tile(
    tileset: Tileset,
    index: int,
    read: dict[str, Any] | None,
    labels: list[Labels],
    reader: PropertyReader,
) -> Tile:
    if read is None:
        exists = tileset.count is None or index < tileset.count
        return Tile(tileset, index, exists, size=tileset.size)
    box = tuple(map(int, read["box"].split()))
    image = ImageFile(read["source"], read["trans"]) if read.get("source") else None
    size = box[2] or int(read["width"]), box[3] or int(read["height"])
    own = labels[int(read["labels"])]
    properties = reader.inherited(own.class_name, "tile", own.properties)
    return Tile(tileset, index, True, fold(own.class_name), properties, size, image, box, own)


def _thing(read: Any, tile_use: TileUse | None, own: Labels, reader: PropertyReader) -> Thing:
    handed_down = (tile_use and tile_use.tile.labels) or Labels("", {})
    class_name = own.class_name if own.class_name.strip() else handed_down.class_name
    width, height = read.width, read.height
    corners = [(each.x - read.x, each.y - read.y) for each in vars(read).get("points", ())]
    if tile_use:
        tile = tile_use.tile
        width, height = width or tile.size[0], height or tile.size[1]
        alignment = tile.tileset.alignment
        alignment = "bottomleft" if alignment in ("", "unspecified") else alignment
        x = width / 2 * (("left" in alignment) - ("right" in alignment))
        y = height / 2 * (("top" in alignment) - ("bottom" in alignment))
        scale = width / (tile.size[0] or width or 1), height / (tile.size[1] or height or 1)
        scale = (min(scale), min(scale)) if tile.tileset.keeps_aspect else scale
        x += tile.tileset.offset[0] * scale[0]
        y += tile.tileset.offset[1] * scale[1]
    elif corners:
        x, y = ((min(each) + max(each)) / 2 for each in zip(*corners, strict=True))
    else:
        x, y = width / 2, height / 2

    def shape() -> Shape:
        if corners and not tile_use:
            plain = Shape(corners, closed=read.form == "polygon")
        else:
            plain = SIZED.get(read.form, SIZED["rectangle"])(width, height)
            plain = plain.moved((x - width / 2, y - height / 2))
        return plain.moved((read.x, read.y), read.rotation)

    cos, sin = math.cos(math.radians(read.rotation)), math.sin(math.radians(read.rotation))
    return Thing(
        read.id,
        read.name,
        fold(class_name),
        reader.inherited(class_name, "object", handed_down.properties, own.properties),
        (read.x + x * cos - y * sin, read.y + x * sin + y * cos),
        (width, height),
        read.rotation,
        read.opacity,
        tile_use,
        read.y,
        shape,
        own.text,
    )
