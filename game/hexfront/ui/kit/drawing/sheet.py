"""All drawing is a list of stamps. A sheet sends only those that changed to the graphics card."""

from collections.abc import Iterable
from math import floor, log2
from typing import ClassVar, NamedTuple

import arcade
from pyglet.math import Mat4

from hexfront.ui.kit.drawing.pictures import Picture
from hexfront.ui.kit.theme import WHITE, Colour

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def overlap(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(0, right - left), max(0, bottom - top))

    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.left + x, self.top + y, self.width - 2 * x, self.height - 2 * y)


class Stamp(NamedTuple):
    """A picture centred on (x, y). A negative width mirrors it; the angle is degrees clockwise."""

    picture: Picture
    x: float
    y: float
    width: float
    height: float
    colour: Colour = WHITE
    angle: float = 0


def look_at(box: Box) -> None:
    """Make this part of the plane fill the surface that is being drawn on."""
    arcade.get_window().ctx.projection_matrix = Mat4.orthogonal_projection(
        box.left, box.right, -box.bottom, -box.top, -100, 100
    )


class Sheet:
    sprites_written: ClassVar[int] = 0
    """By all sheets so far: the measure of rebuilding."""

    def __init__(
        self, stamps: Iterable[Stamp] = (), atlas: arcade.DefaultTextureAtlas | None = None
    ) -> None:
        self.stamps = list(stamps)
        self._sent: list[Stamp] = []
        self._scale = 0.0
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=atlas, lazy=True)

    def show(self, stamps: Iterable[Stamp]) -> None:
        self.stamps = list(stamps)

    def draw(self, zoom: float | None = None, *, blocky: bool = False) -> None:
        """Draw at `zoom` pixels to the unit; with none, pixel for pixel."""
        scale = 2 ** (round(log2(zoom) * 3) / 3) if zoom else 0.0
        if scale != self._scale:
            self._scale, self._sent = scale, []
        if self.stamps is not self._sent:
            self._send()
        self._sprites.draw(pixelated=blocky or zoom is None)

    def _send(self) -> None:
        sprites, sent = self._sprites, self._sent
        while len(sprites) > len(self.stamps):
            sprites.pop()
        for index, stamp in enumerate(self.stamps):
            if index < len(sent) and sent[index] == stamp:
                continue
            texture = stamp.picture.texture(_halvings(stamp, self._scale))
            fresh = index == len(sprites)
            sprite = arcade.Sprite(texture) if fresh else sprites[index]
            sprite.texture = texture
            sprite.position = stamp.x, -stamp.y
            sprite.size = stamp.width, stamp.height
            sprite.color = stamp.colour
            sprite.angle = stamp.angle
            if fresh:
                sprites.append(sprite)
            Sheet.sprites_written += 1
        self._sent = self.stamps


def _halvings(stamp: Stamp, scale: float) -> int:
    """Plain filtering is smooth down to about half size; below that a smaller copy is needed."""
    if not (scale and stamp.width and stamp.height):
        return 0
    picture = stamp.picture
    shrink = min(picture.width / abs(stamp.width), picture.height / stamp.height) / scale
    return min(5, max(0, floor(log2(shrink / 1.15))))
