"""The ground of a map that has art of its own."""

from bisect import bisect_right
from collections.abc import Callable
from math import hypot

import arcade
from PIL import Image

from hexfront.authoring.maps import MapArt, PlacedImage
from hexfront.rules.board import Cell
from hexfront.ui.board.chunks import Chunk, chunks_over
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.ground import ground_sprite
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.pictures import Picture
from hexfront.ui.kit.drawing.sprites import Sprite, SpriteBatch

# So that a map's pictures, however large or many, fit in one atlas.
_LONGEST_SIDE = 3072
_MOST_PIXELS = 20_000_000
_IMAGES_A_ROW = 600  # an atlas has 4096 slots a row, and an image may take six
_PIXEL_ART_SCALE = 1.5


class MapArtLayer:
    """Tiles may overlap, so all that are in sight go on one batch in the map's order."""

    def __init__(self, grid: Grid, art: MapArt, stock: Callable[[Cell], Picture]) -> None:
        """`stock` gives the game's own picture of a hex."""
        self._grid, self._placements, self._stock = grid, art.placements, stock
        self._milliseconds = 0.0
        self._animated: dict[int, list[tuple[int, PlacedImage]]] = {}
        """Those in sight, with their places in the batch, by the frames that they share."""
        self._by_chunk: dict[Chunk, list[int]] = {}
        scale, bounds = grid.scale, grid.bounds.inset(-2000)
        for index, each in enumerate(art.placements):
            reach = hypot(each.width, each.height) * scale / 2
            box = Box(each.x * scale, each.y * scale, 0, 0).inset(-reach).overlap(bounds)
            for chunk in chunks_over(box):
                self._by_chunk.setdefault(chunk, []).append(index)
        images = {id(each.image): each.image for each in art.placements}
        animations = {id(each.frames): each.frames for each in art.placements}
        images |= {id(image): image for frames in animations.values() for image, _ in frames}
        pixels = sum(image.width * image.height for image in images.values())
        self._share = min(1.0, (_MOST_PIXELS / max(1, pixels)) ** 0.5)
        self._pictures: dict[int, Picture] = {}
        # An atlas of its own, so that it crowds out nothing and goes when the map does.
        atlas = arcade.DefaultTextureAtlas((1024, 1024), capacity=2 + len(images) // _IMAGES_A_ROW)
        self._batch, self._chunks = SpriteBatch(atlas=atlas), list[Chunk]()

    def draw(self, sight: Box, zoom: float) -> None:
        if (chunks := chunks_over(sight)) != self._chunks:
            self._chunks = chunks
            indices = sorted({i for chunk in chunks for i in self._by_chunk.get(chunk, ())})
            shown, self._animated = [self._placements[index] for index in indices], {}
            for place, each in enumerate(shown):
                if each.frames:
                    self._animated.setdefault(id(each.frames), []).append((place, each))
            self._batch.show(map(self._sprite, shown))
        self._batch.draw(zoom, blocky=zoom * self._grid.scale >= _PIXEL_ART_SCALE)

    def refresh(self) -> None:
        """Ask `stock` again."""
        self._chunks = []

    def animate(self, seconds: float) -> bool:
        """Whether a tile in sight went on to another frame."""
        before = self._milliseconds
        now = self._milliseconds = before + 1000 * seconds
        due = [
            each
            for alike in self._animated.values()
            if _image_at(alike[0][1], before) is not _image_at(alike[0][1], now)
            for each in alike
        ]
        if due:
            sprites = self._batch.sprites.copy()
            for place, placed in due:
                sprites[place] = self._sprite(placed)
            self._batch.show(sprites)
        return bool(due)

    def _sprite(self, placed: PlacedImage) -> Sprite:
        grid, colour = self._grid, theme.faded(theme.WHITE, placed.opacity)
        at = placed.x * grid.scale, placed.y * grid.scale
        if placed.kit_hex and (cell := grid.board.find(placed.kit_hex)) is not None:
            return ground_sprite(grid, cell, self._stock(cell))._replace(colour=colour)
        image = _image_at(placed, self._milliseconds)
        if id(image) not in self._pictures:
            self._pictures[id(image)] = Picture(self._small_enough(image))
        size = placed.width * grid.scale + 1, placed.height * grid.scale + 1
        return Sprite(self._pictures[id(image)], *at, *size, colour, placed.angle)

    def _small_enough(self, image: Image.Image) -> Image.Image:
        share = min(self._share, _LONGEST_SIDE / max(image.size))
        size = max(1, round(image.width * share)), max(1, round(image.height * share))
        return image.resize(size, Image.Resampling.LANCZOS) if share < 1 else image


def _image_at(placed: PlacedImage, milliseconds: float) -> Image.Image:
    frames = placed.frames
    if not frames:
        return placed.image
    return frames[bisect_right(frames, milliseconds % frames[-1][1], key=lambda f: f[1])][0]
