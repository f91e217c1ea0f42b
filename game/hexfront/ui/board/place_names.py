"""The words that a map's author has written on it."""

from collections.abc import Iterable, Iterator
from math import cos, radians, sin

from hexfront.authoring.maps import PlaceName
from hexfront.text.translation import tr_data
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.sprites import Sprite

_LINE_HEIGHT = 1.2
_DARKEST = 110
"""Darker words are drawn in white, since their outline is dark too."""
_SMALLEST = 28
"""Tiled's usual size is made for tiles far smaller than the kit's."""
_MOST_LINES = 200


def name_sprites(names: Iterable[PlaceName], scale: float) -> Iterator[Sprite]:
    """`scale` is that of the board's grid."""
    room = _MOST_LINES
    for name in names:
        lines, size = tr_data(name.text).splitlines()[:room], max(_SMALLEST, name.size * scale)
        room -= len(lines)
        colour = (*name.colour, 255) if max(name.colour) > _DARKEST else theme.WHITE
        c, s = cos(radians(name.angle)), sin(radians(name.angle))
        for number, line in enumerate(lines):
            sprite = label(line, (0, 0), size, colour)
            right = (0.5 - name.align[0]) * sprite.width
            down = (number + 0.5 - name.align[1] * len(lines)) * size * _LINE_HEIGHT
            x, y = name.x * scale + right * c - down * s, name.y * scale + right * s + down * c
            yield sprite._replace(x=x, y=y, angle=name.angle)
