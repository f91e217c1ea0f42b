"""A map's own pictures, placed as Tiled places them."""

import base64
import io
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.pieces import SCRIPT
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.tiled.document import Document, ImageFile, Layer, Thing, Tile, TileUse
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.geometry import Geometry, Point
from hexfront.authoring.tiled.nodes import EMBEDDED
from hexfront.authoring.tiled.place_names import PlaceName, place_names
from hexfront.authoring.tiled.prepare import LayerLook
from hexfront.authoring.tiled.to_draft import board_origin, gids_in, painted, terrain_of
from hexfront.errors import BadFile
from hexfront.rules.hexes import Offset

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "TGA", "PPM", "ICO")
_GROUND_SIDE = 128
_SPARES = 64
_MIRRORED, _UPSIDE_DOWN, _TURNED_60, _TURNED_120 = 8, 4, 2, 1


Frames = tuple[tuple[Image.Image, int], ...]
"""Of an animated tile: each image, and the millisecond at which it ends."""


class PlacedImage(NamedTuple):
    """One picture of a map's own art, and where it is drawn."""

    image: Image.Image
    """RGBA, already flipped and tinted. Equal tiles share one image."""
    x: float
    y: float
    """Of its centre, in the pixels of `MapArt.geometry`, with y pointing down."""
    width: float
    height: float
    """The size to draw it at, before turning."""
    angle: float
    """Degrees clockwise about its centre."""
    opacity: float
    kit_hex: Offset | None = None
    """For terrain from the kit: the hex, whose joined-up art may be drawn in its place."""
    frames: Frames = ()


@dataclass(frozen=True)
class MapArt:
    """The pictures that a map brings, in place of the game's own."""

    geometry: Geometry
    placements: list[PlacedImage]
    """In drawing order, and none if all are the kit's. The game draws units and buildings."""
    grounds: Mapping[Offset, Image.Image]
    """The tile that gives each hex its terrain, cut to the cell, where that is not the kit's."""
    names: Sequence[PlaceName] = ()
    spares: Mapping[str, PlacedImage] = field(default_factory=dict)
    """By terrain, its own tile for a hex that changes to it, about a centre at 0,0."""


def read_art(
    document: Document, kinds: tuple[str, ...], files: Files, problems: Problems
) -> MapArt | None:
    """None if it has no art but the kit's that can be read, and no names. Raises only OverLimit."""
    painter, names = _Painter(document, kinds, files), tuple(place_names(document, problems))
    plain = MapArt(document.geometry, [], {}, names) if names else None
    if not any(map(painter.has_own_art, document.layers)):
        return plain
    try:
        painter.cut_all()
        placements = [each for layer in document.layers for each in painter.place(layer)]
    except limits.OverLimit:
        raise
    except BadFile as error:
        problems.warning(f"{error} Until that is mended, the game draws the map with its own art.")
        return plain
    return MapArt(document.geometry, placements, painter.grounds, names, painter.spares())


class _Painter:
    def __init__(self, document: Document, kinds: tuple[str, ...], files: Files) -> None:
        self._document, self._kinds, self._files = document, kinds, files
        self._origin = board_origin(document)
        self._headers: dict[ImageFile, Image.Image] = {}
        self._opened: dict[ImageFile, Image.Image] = {}
        self._cut: dict[tuple[Tile, int, tuple[float, ...]], Image.Image] = {}
        self._frames: dict[tuple[TileUse, tuple[float, ...]], Frames] = {}
        self.grounds: dict[Offset, Image.Image] = {}
        self._scenery = {
            key
            for key, (tile, _) in document.tile_uses.items()
            if tile.exists and (terrain_of(tile) or tile.kind not in kinds)
        }

    def has_own_art(self, layer: Layer) -> bool:
        own = (not tile.tileset.is_kit for tile, _ in self._drawn_in(layer))
        return layer.picture is not None or any(own)

    def _drawn_in(self, layer: Layer) -> list[TileUse]:
        uses = [self._document.tile_uses[gid] for gid in gids_in(layer) if gid in self._scenery]
        placed = (thing.tile_use for thing in layer.things if self._is_scenery(thing))
        return uses + [use for use in placed if use and use.tile.exists]

    def _is_scenery(self, thing: Thing) -> bool:
        from_kit = thing.tile_use is not None and thing.tile_use.tile.tileset.is_kit
        return thing.kind not in self._kinds and not (from_kit and thing.kind in SCRIPT)

    def cut_all(self) -> None:
        """Every header, then every image, so that too many pixels are refused before other work."""
        layers = self._document.layers
        uses = [(use, layer.look.tint) for layer in layers for use in self._drawn_in(layer)]
        tiles = dict.fromkeys(use.tile for use, _ in uses)
        tiles |= dict.fromkeys(frame for tile in tiles for frame, _ in tile.frames)
        sheets = (tile.image or tile.tileset.sheet for tile in tiles)
        for file in filter(None, (*sheets, *(layer.picture for layer in layers))):
            self._header(file)
        for use, tint in uses:
            self._image(use, tint)

    def place(self, layer: Layer) -> Iterator[PlacedImage]:
        look = layer.look
        x, y = look.offset[0] - self._origin[0], look.offset[1] - self._origin[1]
        if layer.picture:
            image = self._tinted(self._open(layer.picture), look.tint)
            centre = x + image.width / 2, y + image.height / 2
            yield PlacedImage(image, *centre, image.width, image.height, 0, look.opacity)
        yield from self._place_tiles(layer, (x, y))
        for thing in sorted(layer.things, key=lambda each: each.depth if look.top_down else 0):
            if thing.tile_use and thing.tile_use.tile.exists and self._is_scenery(thing):
                image = self._image(thing.tile_use, look.tint)
                size = _fitted(image, thing.size, thing.tile_use.tile.tileset.keeps_aspect)
                centre = thing.centre[0] + x, thing.centre[1] + y
                frames = self._animation(thing.tile_use, look.tint)
                opacity = look.opacity * thing.opacity
                yield PlacedImage(image, *centre, *size, thing.rotation, opacity, None, frames)

    def spares(self) -> dict[str, PlacedImage]:
        """Of the tiles for a terrain, the one that is painted most, or else the first."""
        document, counts, found = self._document, Counter[Tile](), dict[str, PlacedImage]()
        for layer in document.layers:
            for gid, count in gids_in(layer).items():
                counts[document.tile_uses[gid].tile] += count
        own = (tile for tile in document.tiles if tile.exists and not tile.tileset.is_kit)
        bare = Layer(LayerLook())
        for tile in sorted(own, key=lambda tile: -counts[tile]):
            name = terrain_of(tile)
            if name and name not in found and tile.kind not in self._kinds and len(found) < _SPARES:
                with suppress(BadFile):  # it is not painted, so the map is whole without it
                    found[name] = self._about_centre(TileUse(tile, 0), bare, (0, 0))._replace(
                        frames=()
                    )
        return found

    def _place_tiles(self, layer: Layer, offset: Point) -> Iterator[PlacedImage]:
        geometry = self._document.geometry
        cells = [(geometry.centre(at), k) for at, k in painted(layer) if k in self._scenery]
        cells.sort(key=lambda cell: cell[0][::-1])
        models: dict[int, tuple[PlacedImage, bool, Image.Image | None]] = {}
        for (x, y), key in cells:
            if key not in models:
                tile_use = self._document.tile_uses[key]
                model = self._about_centre(tile_use, layer, offset)
                is_ground = bool(terrain_of(tile_use.tile))
                own = is_ground and not tile_use.tile.tileset.is_kit
                models[key] = model, is_ground, self._in_cell(model, offset) if own else None
            (image, dx, dy, width, height, angle, opacity, _, frames), is_ground, cut = models[key]
            at = geometry.hex_at((x + offset[0], y + offset[1])) if is_ground else None
            if at and cut:
                self.grounds[at], at = cut, None
            elif at:
                self.grounds.pop(at, None)
            yield PlacedImage(image, x + dx, y + dy, width, height, angle, opacity, at, frames)

    def _in_cell(self, model: PlacedImage, offset: Point) -> Image.Image:
        """The part of a tile that lies on its own cell, made small."""
        geometry, image = self._document.geometry, model.image
        across, down = image.width / model.width, image.height / model.height
        left = (offset[0] - model.x + (model.width - geometry.width) / 2) * across
        top = (offset[1] - model.y + (model.height - geometry.height) / 2) * down
        box = left, top, left + geometry.width * across, top + geometry.height * down
        share = min(1, _GROUND_SIDE / max(geometry.width, geometry.height))
        size = max(1, round(geometry.width * share)), max(1, round(geometry.height * share))
        self._spend(size[0] * size[1])
        return image.transform(size, Image.Transform.EXTENT, box).rotate(-model.angle)

    def _animation(self, tile_use: TileUse, tint: tuple[float, ...]) -> Frames:
        if (tile_use, tint) not in self._frames:
            frames = tile_use.tile.frames
            self._files.spend(len(frames), limits.Budget.FRAMES)
            images = (self._image(TileUse(tile, tile_use.turns), tint) for tile, _ in frames)
            ends = accumulate(milliseconds for _, milliseconds in frames)
            self._frames[tile_use, tint] = tuple(zip(images, ends, strict=True))
        return self._frames[tile_use, tint]

    def _about_centre(self, tile_use: TileUse, layer: Layer, offset: Point) -> PlacedImage:
        """The tile on a cell whose centre is at 0,0: their bottom left corners meet."""
        geometry, tileset = self._document.geometry, tile_use.tile.tileset
        image = self._image(tile_use, layer.look.tint)
        room = (geometry.width, geometry.height) if tileset.fits_grid else image.size
        width, height = _fitted(image, room, tileset.keeps_aspect)
        x = offset[0] + (room[0] - geometry.width) / 2 + tileset.offset[0] * width / image.width
        y = offset[1] + (geometry.height - room[1]) / 2 + tileset.offset[1] * height / image.height
        angle = 60 * bool(tile_use.turns & _TURNED_60) + 120 * bool(tile_use.turns & _TURNED_120)
        frames = self._animation(tile_use, layer.look.tint)
        return PlacedImage(image, x, y, width, height, angle, layer.look.opacity, None, frames)

    def _image(self, tile_use: TileUse, tint: tuple[float, ...]) -> Image.Image:
        key = tile_use.tile, tile_use.turns & (_MIRRORED | _UPSIDE_DOWN), tint
        if key not in self._cut:
            image = self._cut_out(tile_use.tile)
            if tile_use.turns & _MIRRORED:
                image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
            if tile_use.turns & _UPSIDE_DOWN:
                image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            self._cut[key] = self._tinted(image, tint)
        return self._cut[key]

    def _cut_out(self, tile: Tile) -> Image.Image:
        tileset = tile.tileset
        file = tile.image or tileset.sheet
        if file is None:
            raise BadFile(f"There is no image for {tile}.")
        sheet = self._open(file)
        if tile.image:
            x, y, width, height = tile.box if all(tile.box[2:]) else (0, 0, *sheet.size)
        else:
            (width, height), margin, gap = tileset.size, tileset.margin, tileset.spacing
            across = max(1, (sheet.width - margin + gap) // max(1, width + gap))
            row, column = divmod(tile.index, across)
            x, y = margin + column * (width + gap), margin + row * (height + gap)
        if not (x < x + width <= sheet.width and y < y + height <= sheet.height):
            raise BadFile(f"The image of {tile} is too small to hold it.")
        self._spend(width * height)
        return sheet.crop((x, y, x + width, y + height))

    def _header(self, file: ImageFile) -> Image.Image:
        """Opened and measured, but not decoded."""
        if file not in self._headers:
            with _reading(file) as name:
                data = (
                    base64.b64decode(file.source.removeprefix(EMBEDDED))
                    if file.source.startswith(EMBEDDED)
                    else self._files.read(Path(file.source))
                )
                image = self._headers[file] = Image.open(io.BytesIO(data), formats=_FORMATS)
            limits.require(image.width * image.height, limits.IMAGE_PIXELS, f"pixels in {name}")
            self._spend(image.width * image.height)
        return self._headers[file]

    def _open(self, file: ImageFile) -> Image.Image:
        if file not in self._opened:
            with _reading(file), closing(self._header(file)) as image:
                self._opened[file] = _keyed(image.convert("RGBA"), file.colour_key)
        return self._opened[file]

    def _tinted(self, image: Image.Image, tint: tuple[float, ...]) -> Image.Image:
        if tint == (1, 1, 1):
            return image
        self._spend(image.width * image.height)
        return image.point([round(level * part) for part in (*tint, 1) for level in range(256)])

    def _spend(self, pixels: int) -> None:
        self._files.spend(pixels, limits.Budget.PIXELS)


@contextmanager
def _reading(file: ImageFile) -> Iterator[str]:
    """Gives the image's name, and turns Pillow's errors into ours."""
    embedded = file.source.startswith(EMBEDDED)
    name = "an embedded image" if embedded else f'the image "{Path(file.source).name}"'
    try:
        with warnings.catch_warnings(action="ignore"):
            yield name
    except Image.DecompressionBombError as error:
        raise limits.OverLimit(
            f"Too many pixels in {name}: the limit is {limits.IMAGE_PIXELS:,}."
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadFile(
            f"Cannot read {name}: it is damaged, or not one of {', '.join(_FORMATS)}."
        ) from error


def _fitted(image: Image.Image, room: Point, keep_aspect: bool) -> Point:
    scale = min(room[0] / image.width, room[1] / image.height)
    return (image.width * scale, image.height * scale) if keep_aspect else room


def _keyed(image: Image.Image, colour: str) -> Image.Image:
    """With the tileset's transparent colour made so."""
    if not colour:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == list(bytes.fromhex(colour[-6:]))).all(axis=-1)] = 0
    return Image.fromarray(pixels)
