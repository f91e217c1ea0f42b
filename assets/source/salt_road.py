"""The pictures of the example campaign, made as a map maker's own would be."""

from pathlib import Path

from PIL import Image

from .battlefield import draw_ground
from .camera import Photo, View
from .colours import GOLD, GUNMETAL, STEEL, WHITE
from .pen import finish, outlined
from .solids import ball, box, rod
from .unit_parts import DARK, LIGHT, MAIN

_LAND = """
M h f f . r f f . h M M h f f . h M M
h f f . . r . f f f h M f . . b b h M
f . . . . r f f . . . h f . b b = b h
= = = = = # = = = = = = = = = = b b b
. f . . . r . f = f . h f . b b b b ~
f . . h . r f f = . f f . . r b b ~ ~
h . . . b r b . = . . . f r r b ~ ~ ~
h f . b ~ ~ ~ b . = = = # . b ~ ~ ~ ~
f f b ~ ~ ~ ~ ~ b . b b r b ~ ~ ~ ~ ~
f b ~ ~ ~ ~ ~ ~ ~ b ~ ~ ~ ~ ~ ~ ~ ~ ~
"""


def write_salt_road(folder: Path) -> None:
    _walker().save(folder / "walker.png", optimize=True)
    land = draw_ground(_LAND, {}, flat=True)
    land = land.crop((64, 64, land.width - 64, land.height - 64)).convert("RGB")
    land.resize((1200, 720), Image.Resampling.LANCZOS).quantize(96).save(folder / "road.png")


def _walker() -> Image.Image:
    """In grey, so that it takes its side's colour."""
    solids = [
        box((-26, 24), (-17, 17), (36, 60), MAIN, 6),
        box((-18, 8), (-11, 11), (58, 70), LIGHT, 4),
        ball((24, 0, 50), 5, GOLD),
        *(rod((4, y, 64), (46, y, 66), 3.2, STEEL) for y in (-6, 6)),
    ]
    for x in (-1, 1):
        for y in (-1, 1):
            knee, foot = (34 * x, 26 * y, 36), (38 * x, 29 * y, 2)
            solids += [
                rod((16 * x, 14 * y, 42), knee, 5, DARK),
                ball(knee, 6.5, LIGHT),
                rod(knee, foot, 5, GUNMETAL, tip=3),
            ]
    photo = Photo(solids, View(yaw=20, pitch=26, origin=(63, 98)), shadow_pitch=88)
    body = outlined(outlined(photo.painted((150, 150, 150)), 2), 1.7, WHITE)
    return finish(photo.shadow(0.5, blur=3), body)
