"""Turns a unit's model into its sprite for each side."""

from collections.abc import Iterator

from PIL import Image

from hexfront.ui.kit.palette import SIDE_COLOURS, SIDE_NAMES

from .camera import FRAME, Photo, View
from .colours import WHITE
from .emblems import draw_emblem
from .pen import Pen, finish, outlined
from .solids import moved
from .unit_models import UNITS, pawn
from .unit_parts import Model


def draw_units() -> Iterator[tuple[str, Image.Image]]:
    for name, model in {**UNITS, "pawn": pawn}.items():
        for side, sprite in zip(SIDE_NAMES, liveries(model()), strict=True):
            yield f"{name}_{side}", sprite


def liveries(model: Model) -> list[Image.Image]:
    """The sprite of one model in the colours of every side."""
    view = View(yaw=20, pitch=26, origin=(63, 100 if model.altitude else 91))
    photo = Photo(moved(model.solids, (0, 0, model.altitude)), view, shadow_pitch=88)
    ground = [photo.shadow(0.3 if model.altitude else 0.5, blur=3)]
    if model.afloat:
        ground.append(_wake(view))
    x, y, z = model.emblem_at
    sprites = []
    for side, colour in enumerate(SIDE_COLOURS):
        decal = Pen(FRAME)
        draw_emblem(decal, side, view.pixel((x, y, z + model.altitude)), model.emblem_radius)
        # The pale rim parts a unit from woods, and from buildings of its own colour.
        body = outlined(outlined(photo.painted(colour), 2), 1.7, WHITE)
        sprites.append(finish(*ground, body, decal.image))
    return sprites


def _wake(view: View) -> Image.Image:
    pen = Pen(FRAME)
    for ripple in (((36, -34), (18, -39), (-4, -41)), ((-13, -41), (-24, -41), (-33, -39))):
        pen.line([view.pixel((x, y, 0)) for x, y in ripple], 2.6, (*WHITE, 150))
    return pen.image
