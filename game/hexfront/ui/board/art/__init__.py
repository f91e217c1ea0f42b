"""The game's pictures and sounds. Pictures are cached RGBA Pillow images: never change one.

Board art is drawn at twice the size it is usually shown.

Terrain (128x112 flat-top, 112x128 pointy-top)
    plain, road, bridge, forest, hill, mountain, river, beach, sea
Units (128x128, facing right)
    infantry, rockets, halftrack, tank, flak, howitzer, chopper, lifter, jet, gunboat, barge
Buildings (128x128)
    town, factory, airfield, port, hq
Icons (64x64)
    emblem_SIDE and flag_SIDE (SIDE is red, blue, green, yellow or neutral), exit_SIDE (not
    neutral), star, crown, cargo, coin, shield, message, step
Icons (128x128)
    medal_gold, medal_silver, medal_bronze, crosshair, pointer (points down)
Large pictures, also through `icon_image`
    backdrop (1920x1080), logo (1200x300), window (256x256)
Effects (128x128 frames; muzzle and shell point right from the centre)
    explosion, muzzle, shell, smoke
Sounds
    select, click, refuse, move_foot, move_engine, move_air, move_sea, gun, cannon, rocket,
    explosion, capture, build, repair, turn, victory, defeat
"""

from hexfront.ui.board.art.terrain import terrain_image
from hexfront.ui.kit.assets import (
    building_image,
    effect_frames,
    icon_image,
    sound_path,
    unit_image,
)
from hexfront.ui.kit.palette import NEUTRAL_COLOUR, SIDE_COLOURS, TERRAIN_COLOURS

__all__ = [
    "NEUTRAL_COLOUR",
    "SIDE_COLOURS",
    "TERRAIN_COLOURS",
    "building_image",
    "effect_frames",
    "icon_image",
    "sound_path",
    "terrain_image",
    "unit_image",
]
