"""Turns a unit's model into its sprite for each side."""

from collections.abc import Iterator

from PIL import Image

from hexfront.ui.art.palette import SIDE_COLOURS, SIDE_NAMES

from .camera import FRAME, Photo, View
from .colours import WHITE
from .emblems import draw_emblem
from .pen import Pen, finish, outlined
from .solids import moved
from .unit_models import UNITS, Model, pawn


def draw_units() -> Iterator[tuple[str, Image.Image]]:
    for name, model in {**UNITS, "pawn": pawn}.items():
        for side, sprite in zip(SIDE_NAMES, liveries(model()), strict=True):
            yield f"{name}_{side}", sprite


def liveries(model: Model) -> list[Image.Image]:
    """The sprite of one model in the colours of every side."""
    view = View(yaw=20, pitch=26, origin=(63, 96 if model.altitude else 92))
    photo = Photo(moved(model.solids, (0, 0, model.altitude)), view)
    ground = [photo.shadow(0.26 if model.altitude else 0.4, blur=2.2)]
    if model.afloat:
        ground.append(_wake(view))
    x, y, z = model.emblem_at
    sprites = []
    for side, colour in enumerate(SIDE_COLOURS):
        decal = Pen(FRAME)
        draw_emblem(decal, side, view.pixel((x, y, z + model.altitude)), model.emblem_radius)
        sprites.append(finish(*ground, outlined(photo.painted(colour), 2.3), decal.image))
    return sprites


def _wake(view: View) -> Image.Image:
    pen = Pen(FRAME)
    for ripple in (((40, -17), (22, -27), (-8, -30)), ((-18, -31), (-36, -30), (-48, -26))):
        pen.line([view.pixel((x, y, 0)) for x, y in ripple], 2.6, (*WHITE, 190))
    return pen.image
