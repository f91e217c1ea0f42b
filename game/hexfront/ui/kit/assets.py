"""The game's pictures and sounds. Pictures are cached RGBA Pillow images: never change one.

Board art is drawn at twice the size it is usually shown.

Units (128x128, facing right)
    infantry, rockets, halftrack, tank, flak, howitzer, chopper, lifter, jet, gunboat, barge,
    sapper, mortar, pillbox, paratrooper, commando, spotter, ram, bike, bridger, medic, workshop,
    battery
Buildings (128x128)
    town, factory, airfield, port, hq, keep
Icons (64x64)
    emblem_SIDE and flag_SIDE (SIDE is red, blue, green, yellow or neutral), exit_SIDE (not
    neutral), star, crown, cargo, coin, shield, message, step, trigger, goal, failed,
    rank_1 to rank_3, heal, blast, push, parachute, again, ammunition, perk, spade, smoke, mine,
    wrecked, boon, handicap, weather_NAME (clear, cloud, rain, snow or night)
Icons (128x128)
    medal_gold, medal_silver, medal_bronze, crosshair, pointer (points down)
Large pictures, also through `icon_image`
    backdrop (1920x1080), logo (1200x300), window (256x256)
Portraits (192x192)
    okoro, kessler, pell, haldor, quill, sayo, stranger
Effects (128x128 frames; the first four point right)
    muzzle, shell, tracer, rocket, explosion, sparks, flak, geyser, blast, smoke, rays,
    wreck, slick, glint, smokescreen, rain, snow, sandbags
Sounds
    select, click, refuse, move_foot, move_engine, move_air, move_sea, gun, cannon, rocket,
    explosion, capture, build, repair, turn, victory, defeat, flak, howitzer, broadside, missile,
    power, promotion, lament, music_title, music_battle
"""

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


def portrait_image(name: str) -> Image.Image:
    """An officer that we have no art for is a stranger."""
    return load_sprite("portraits", name if name in portrait_names() else "stranger")


@cache
def portrait_names() -> set[str]:
    return {path.stem for path in (SPRITES / "portraits").glob("*.png")}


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
