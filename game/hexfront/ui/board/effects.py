"""Short effects on the board. Each gives its sprites at a time from 0 to 1."""

from collections.abc import Callable
from math import dist, pi, sin

from hexfront.ui.kit import theme
from hexfront.ui.kit.assets import effect_frames
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import Picture, picture_of
from hexfront.ui.kit.drawing.shapes import angle_between, between, ring
from hexfront.ui.kit.drawing.sprites import Sprite

Effect = Callable[[float], list[Sprite]]


def ease(time: float) -> float:
    return time * time * (3 - 2 * time)


def frames(name: str, at: Point, size: float, angle: float = 0) -> Effect:
    images = effect_frames(name)

    def sprites(time: float) -> list[Sprite]:
        frame = images[min(len(images) - 1, int(time * len(images)))]
        return [Sprite(picture_of(frame), *at, size, size, angle=angle)]

    return sprites


def rising_text(text: str, at: Point, colour: theme.Colour, size: float = 54) -> Effect:
    def sprites(time: float) -> list[Sprite]:
        place = at[0], at[1] - 26 - 44 * (1 - (1 - time) ** 3)
        swell = min(1.0, 0.6 + time * 4)
        return [label(text, place, size * swell, theme.faded(colour, 4 * (1 - time)))]

    return sprites


def ripple(at: Point, colour: theme.Colour) -> Effect:
    return lambda time: [ring(at, 80 + 110 * time, theme.faded(colour, 1 - time))]


def rising_picture(picture: Picture, at: Point, full: float = 110) -> Effect:
    def sprites(time: float) -> list[Sprite]:
        size, colour = full * min(1.0, 0.3 + 4 * time), theme.faded(theme.WHITE, 4 * (1 - time))
        return [Sprite(picture, at[0], at[1] - 90 * (1 - (1 - time) ** 3), size, size, colour)]

    return sprites


def thrown(body: Sprite) -> Effect:
    """A unit that is destroyed is flung up and backward, and chars as it falls."""
    back = -1 if body.width > 0 else 1

    def sprites(time: float) -> list[Sprite]:
        x, y = body.x + back * 46 * time, body.y - 84 * sin(pi * time * 0.9)
        colour = theme.faded(
            theme.blend(theme.WHITE, theme.INK, min(0.8, 1.5 * time)), 3 - 3 * time
        )
        return [body._replace(x=x, y=y, colour=colour, angle=back * 150 * time)]

    return sprites


def fading(body: Sprite) -> Effect:
    return lambda time: [body._replace(colour=theme.faded(theme.WHITE, 1 - time))]


def missile(name: str, start: Point, end: Point, arc: float) -> Effect:
    height = dist(start, end) * arc

    def place(time: float) -> Point:
        x, y = between(start, end, time)
        return x, y - height * sin(pi * time)

    return lambda time: frames(
        name, place(time), 96, angle_between(place(time), place(time + 0.01))
    )(time)
