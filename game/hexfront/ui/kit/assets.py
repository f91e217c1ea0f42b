"""Finds and loads the committed sprites and sounds."""

from functools import cache
from pathlib import Path

from PIL import Image

from hexfront.paths import ASSETS
from hexfront.ui.kit.palette import side_name

SPRITES = ASSETS / "sprites"


@cache
def load_sprite(folder: str, name: str) -> Image.Image:
    with Image.open(SPRITES / folder / f"{name}.png") as image:
        sprite: Image.Image = image.convert("RGBA")
    return sprite


@cache
def unit_image(sprite: str, side: int) -> Image.Image:
    """A unit facing right. A sprite that we have no art for is a pawn."""
    return _piece("units", sprite, side, fallback="pawn")


@cache
def building_image(kind: str, side: int | None) -> Image.Image:
    """A building on its owner's ring. A kind that we have no art for is a town."""
    return _piece("buildings", kind, side, fallback="town")


def icon_image(name: str) -> Image.Image:
    return load_sprite("icons", name)


@cache
def effect_frames(name: str) -> tuple[Image.Image, ...]:
    """The square frames of an effect, in playing order."""
    strip = load_sprite("effects", name)
    size = strip.height
    return tuple(strip.crop((x, 0, x + size, size)) for x in range(0, strip.width, size))


def sound_path(name: str) -> Path:
    return ASSETS / "sounds" / f"{name}.wav"


def _piece(folder: str, kind: str, side: int | None, fallback: str) -> Image.Image:
    try:
        return load_sprite(folder, f"{kind}_{side_name(side)}")
    except FileNotFoundError:
        return load_sprite(folder, f"{fallback}_{side_name(side)}")
