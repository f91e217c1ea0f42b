"""Pillow images as textures."""

from functools import lru_cache
from itertools import count

import arcade
from PIL import Image

from hexfront.ui.kit.assets import icon_image

_NO_HIT_BOX = ((0, 0), (1, 0), (0, 1))
_serials = count()
_kept: dict[int, "Picture"] = {}


class Picture:
    """An RGBA image, with smaller copies so that it stays smooth when drawn small."""

    __slots__ = ("_textures", "height", "image", "width")

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.width, self.height = image.size
        self._textures: dict[int, arcade.Texture] = {}

    def texture(self, halvings: int = 0) -> arcade.Texture:
        if halvings not in self._textures:
            image = self.image
            if halvings:
                # Band by band, so that clear pixels keep the colour that filtering blends in.
                image = Image.merge("RGBA", [band.reduce(2**halvings) for band in image.split()])
            name = f"picture-{next(_serials)}"
            self._textures[halvings] = arcade.Texture(image, hit_box_points=_NO_HIT_BOX, hash=name)
        return self._textures[halvings]

    def repaint(self, image: Image.Image) -> None:
        """Change a picture that is drawn at its own size, without using more of the atlas."""
        self.image.paste(image)
        atlas, texture = arcade.get_window().ctx.default_atlas, self.texture()
        if atlas.has_texture(texture):
            atlas.update_texture_image(texture)


def picture_of(image: Image.Image) -> Picture:
    """The picture of one of the game's own images, which live as long as the program."""
    if id(image) not in _kept:
        _kept[id(image)] = Picture(image)
    return _kept[id(image)]


def icon(name: str) -> Picture:
    return picture_of(icon_image(name))


def white(mask: Image.Image) -> Picture:
    """A shape that takes the colour it is drawn in."""
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return Picture(image)


@lru_cache(256)
def resized(picture: Picture, width: int, height: int) -> Picture:
    return Picture(picture.image.resize((max(1, width), max(1, height)), Image.Resampling.LANCZOS))
