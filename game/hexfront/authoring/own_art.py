"""A rule set's own pictures, made to look as the board and an exported map show them."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageColor, ImageOps

from hexfront.rules.ruleset import RuleSet, Terrain
from hexfront.storage.pictures import decode_png

Colour = tuple[int, int, int]

# Spread in lightness, so that the sides stay apart in greyscale.
SIDE_COLOURS: tuple[Colour, ...] = ((240, 72, 60), (36, 96, 226), (52, 200, 112), (255, 208, 48))
NEUTRAL_COLOUR: Colour = (158, 160, 164)

FRAME = 128
_PIECE = 104
"""As much of the frame as the game's own pieces fill."""
_LEAST_TINT, _VIVID = 0.35, 96
_WASH = 0.6
_WITH_SCENERY = ("forest", "hill", "mountain")


@lru_cache(1024)
def piece_image(png: bytes, side: int | None) -> Image.Image:
    """Greys take the side's colour wholly, and vivid colours only a cast of it."""
    image = _scaled(decode_png(png), (_PIECE, _PIECE), keep_shape=True)
    colour = NEUTRAL_COLOUR if side is None else SIDE_COLOURS[side]
    spread = np.ptp(np.asarray(image)[..., :3], axis=2)
    share = np.interp(spread, (0, _VIVID), (255, 255 * _LEAST_TINT)).astype(np.uint8)
    tinted = Image.composite(_in_shades_of(image, colour), image, Image.fromarray(share))
    frame = Image.new("RGBA", (FRAME, FRAME))
    frame.paste(tinted, ((FRAME - image.width) // 2, (FRAME - image.height) // 2))
    return frame


def stock_ground(rules: RuleSet, name: str) -> str:
    """The game's terrain that this one is drawn on, and joins its neighbours as."""
    terrain = rules.terrain[name]
    ground = terrain.looks_like or name
    return "plain" if terrain.sprite and ground in _WITH_SCENERY else ground


def dressed(ground: Image.Image, terrain: Terrain, rules: RuleSet) -> Image.Image:
    """A hex of the stock ground, in the terrain's colour and under its picture."""
    hexagon = ground.copy()
    if terrain.colour:
        red, green, blue, *_ = ImageColor.getrgb(terrain.colour)
        hexagon = Image.blend(hexagon, _in_shades_of(hexagon, (red, green, blue), 180), _WASH)
    if png := rules.pictures.get(terrain.sprite):
        hexagon.alpha_composite(_scaled(decode_png(png), ground.size, keep_shape=False))
    hexagon.putalpha(ground.getchannel("A"))
    return hexagon


def _in_shades_of(image: Image.Image, colour: Colour, middle: int = 150) -> Image.Image:
    pale = tuple((part + 255) // 2 for part in colour)
    shades = ImageOps.colorize(image.convert("L"), "black", pale, colour, midpoint=middle)
    shades.putalpha(image.getchannel("A"))
    return shades


def _scaled(image: Image.Image, room: tuple[int, int], *, keep_shape: bool) -> Image.Image:
    """Pixel art stays blocky."""
    scale = min(room[0] / image.width, room[1] / image.height)
    fitted = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    method = Image.Resampling.NEAREST if scale >= 2 else Image.Resampling.LANCZOS
    return image.resize(fitted if keep_shape else room, method)
