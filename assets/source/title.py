"""The title backdrop, the logo and the window icon."""

from collections.abc import Iterator

from PIL import Image, ImageChops, ImageFilter

from hexfront.ui.board.art.tile_shape import Point
from hexfront.ui.kit.palette import SIDE_COLOURS

from .battlefield import draw_battlefield
from .camera import Photo, View
from .colours import GOLD, INK, WHITE, mix
from .pen import SUPERSAMPLE, Pen, finish, outlined, regular
from .unit_models import tank

SCREEN = (1920, 1080)
DUSK = (18, 28, 46)

# Strokes on a grid 4 wide and 6 high, with corners cut like a hex's. The O is a real hex.
LETTERS: dict[str, list[list[Point]]] = {
    "H": [[(0, 0), (0, 6)], [(4, 0), (4, 6)], [(0, 3), (4, 3)]],
    "E": [[(3.6, 0), (1, 0), (0, 1), (0, 5), (1, 6), (3.6, 6)], [(0, 3), (2.8, 3)]],
    "X": [[(0, 0), (0, 0.6), (4, 5.4), (4, 6)], [(4, 0), (4, 0.6), (0, 5.4), (0, 6)]],
    "F": [[(3.6, 0), (1, 0), (0, 1), (0, 6)], [(0, 3.2), (2.8, 3.2)]],
    "R": [
        [(0, 6), (0, 0), (3, 0), (4, 1), (4, 2.4), (3, 3.4), (0, 3.4)],
        [(2.4, 3.4), (4, 5.4), (4, 6)],
    ],
    "O": [[(2.7, -0.2), (5.4, 1.4), (5.4, 4.6), (2.7, 6.2), (0, 4.6), (0, 1.4), (2.7, -0.2)]],
    "N": [[(0, 6), (0, 0), (0.3, 0), (3.9, 6), (4.2, 6), (4.2, 0)]],
    "T": [[(0, 0), (4.2, 0)], [(2.1, 0), (2.1, 6)]],
}


def draw_title() -> Iterator[tuple[str, Image.Image]]:
    yield "backdrop", _backdrop()
    yield "logo", _logo()
    yield "window", _window_icon()


def _backdrop() -> Image.Image:
    """The sample battle, darkening and blurring outwards so that menus read on top of it."""
    left, top = 112, 130
    board = draw_battlefield(flat=True).crop((left, top, left + SCREEN[0], top + SCREEN[1]))
    board = board.convert("RGB")
    outwards = Image.radial_gradient("L").resize(SCREEN, Image.Resampling.BICUBIC)
    soft = board.filter(ImageFilter.GaussianBlur(2.5))
    board.paste(soft, mask=outwards.point(lambda value: max(0, 3 * (value - 130))))
    board.paste(DUSK, mask=outwards.point(lambda value: round(130 * (value / 255) ** 2)))
    return board


def _logo() -> Image.Image:
    pen = Pen(1200, 300)
    unit, left, top = 22.5, 51.0, 76
    for index, letter in enumerate("HEXFRONT"):
        strokes = [[(left + x * unit, top + y * unit) for x, y in line] for line in LETTERS[letter]]
        if letter == "O":
            _split_hex(pen, strokes[0])
        for stroke in strokes:
            pen.line(stroke, 22 if letter == "O" else 33, GOLD if index < 3 else WHITE)
        left = max(x for stroke in strokes for x, _ in stroke) + 49
    face = pen.image
    edge = Image.new("RGBA", face.size)
    for drop in range(0, 10 * SUPERSAMPLE, SUPERSAMPLE):
        edge.paste(
            ImageChops.multiply(face, Image.new("RGBA", face.size, "#9890a8")), (0, drop), face
        )
    return finish(outlined(edge, 10), face)


def _split_hex(pen: Pen, corners: list[Point]) -> None:
    """Red against blue, along a front line."""
    pen.polygon(corners, SIDE_COLOURS[0])
    pen.polygon(corners[:4], SIDE_COLOURS[1])


def _window_icon() -> Image.Image:
    pen = Pen(256)
    pen.polygon(regular((128, 128), 120, 6), WHITE)
    pen.polygon(regular((128, 128), 108, 6), mix(SIDE_COLOURS[1], WHITE, 0.15))
    view = View(yaw=20, pitch=26, origin=(122, 164), zoom=1.85, frame=256)
    model = Photo(tank().solids, view).painted(GOLD)
    return finish(outlined(pen.image, 6), outlined(model, 6, INK))
