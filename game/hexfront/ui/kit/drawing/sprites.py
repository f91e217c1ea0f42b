"""All drawing is a list of sprites. A batch sends only those that changed to the graphics card."""

from collections.abc import Iterable
from math import floor, log2
from typing import ClassVar, NamedTuple

import arcade
from pyglet.math import Mat4

from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.pictures import Picture
from hexfront.ui.kit.theme import WHITE, Colour


class Sprite(NamedTuple):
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


class SpriteBatch:
    """Sprites that are drawn together."""

    sprites_written: ClassVar[int] = 0
    """By all batches so far: the measure of rebuilding."""

    def __init__(
        self, sprites: Iterable[Sprite] = (), atlas: arcade.DefaultTextureAtlas | None = None
    ) -> None:
        self.sprites = list(sprites)
        self._sent: list[Sprite] = []
        self._scale = 0.0
        self._list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=atlas, lazy=True)

    def show(self, sprites: Iterable[Sprite]) -> None:
        self.sprites = list(sprites)

    def draw(self, zoom: float | None = None, *, blocky: bool = False) -> None:
        """Draw at `zoom` pixels to the unit; with none, pixel for pixel."""
        scale = 2 ** (round(log2(zoom) * 3) / 3) if zoom else 0.0
        if scale != self._scale:
            self._scale, self._sent = scale, []
        if self.sprites is not self._sent:
            self._send()
        self._list.draw(pixelated=blocky or zoom is None)

    def _send(self) -> None:
        listed, sent = self._list, self._sent
        while len(listed) > len(self.sprites):
            listed.pop()
        for index, sprite in enumerate(self.sprites):
            if index < len(sent) and sent[index] == sprite:
                continue
            texture = sprite.picture.texture(_halvings(sprite, self._scale))
            fresh = index == len(listed)
            drawn = arcade.Sprite(texture) if fresh else listed[index]
            drawn.texture = texture
            drawn.position = sprite.x, -sprite.y
            drawn.size = sprite.width, sprite.height
            drawn.color = sprite.colour
            drawn.angle = sprite.angle
            if fresh:
                listed.append(drawn)
            SpriteBatch.sprites_written += 1
        self._sent = self.sprites


def _halvings(sprite: Sprite, scale: float) -> int:
    """Plain filtering is smooth down to about half size; below that a smaller copy is needed."""
    if not (scale and sprite.width and sprite.height):
        return 0
    picture = sprite.picture
    shrink = min(picture.width / abs(sprite.width), picture.height / sprite.height) / scale
    return min(5, max(0, floor(log2(shrink / 1.15))))
