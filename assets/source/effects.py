"""Short animations, each saved as a strip of square frames."""

from collections.abc import Callable, Iterator
from random import Random

from PIL import Image

from hexfront.ui.kit.palette import Colour

from . import conditions, impacts
from .camera import FRAME
from .colours import GOLD, INK, WHITE, mix
from .impacts import ASH, FLAME, MIDDLE, SOOT, faded
from .pen import Pen, finish, outlined, polar, star


def draw_effects() -> Iterator[tuple[str, Image.Image]]:
    effects: dict[str, tuple[Callable[[float], Image.Image], int]] = {
        "explosion": (_explosion, 10),
        "muzzle": (_muzzle, 3),
        "shell": (_shell, 1),
        "smoke": (_smoke, 8),
        "tracer": (impacts.tracer, 1),
        "rocket": (impacts.rocket, 1),
        "sparks": (impacts.sparks, 8),
        "flak": (impacts.flak, 8),
        "geyser": (impacts.geyser, 8),
        "blast": (impacts.blast, 8),
        "rays": (impacts.rays, 10),
        "wreck": (impacts.wreck, 1),
        "slick": (impacts.slick, 1),
        "glint": (impacts.glint, 4),
        "smokescreen": (conditions.smokescreen, 4),
        "rain": (conditions.rain, 4),
        "snow": (conditions.snow, 4),
        "sandbags": (conditions.sandbags, 1),
    }
    for name, (draw, frames) in effects.items():
        strip = Image.new("RGBA", (FRAME * frames, FRAME))
        for frame in range(frames):
            strip.paste(draw(frame / frames), (FRAME * frame, 0))
        yield name, strip


def _explosion(time: float) -> Image.Image:
    spread = 1 - (1 - time) ** 3
    cloud = Pen(FRAME)
    if time < 0.15:
        for size, colour in ((1, FLAME), (0.75, GOLD), (0.5, WHITE)):
            reach = (30 + 200 * time) * size
            cloud.polygon(star(MIDDLE, reach, reach * 0.5, 9), colour)
        return finish(cloud.image)
    dice = Random(3)
    # Outer puffs cool first, and the hot ones are drawn over them.
    for distance, size, count, heat in ((40, 15, 9, 1.05), (25, 20, 6, 1.35), (8, 21, 3, 1.6)):
        for index in range(count):
            bearing = 360 * (index + dice.uniform(-0.3, 0.3)) / count
            x, y = polar(MIDDLE, distance * dice.uniform(0.8, 1.1) * (0.3 + 0.8 * spread), bearing)
            radius = size * dice.uniform(0.75, 1.15) * (1.05 - time**3)
            glow = heat - 2 * time + dice.uniform(-0.1, 0.1)
            cloud.disc((x, y - 8 * time), radius, _ember(glow - 0.25))
            cloud.disc((x - radius / 8, y - 8 * time - radius / 6), radius * 0.76, _ember(glow))
    sparks = Pen(FRAME)
    if time < 0.65:
        for bearing in range(12, 360, 45):
            trail = [polar(MIDDLE, 28 + 34 * spread - back, bearing) for back in (0, 7)]
            sparks.line(trail, 4.5 * (1 - time), GOLD)
    return faded(finish(cloud.image, sparks.image), min(1, 2.6 * (1.05 - time)))


def _ember(heat: float) -> Colour:
    """Ash below zero, then soot and flame, and white from one."""
    ramp = (mix(SOOT, ASH, 0.5), SOOT, (214, 70, 40), FLAME, GOLD, WHITE)
    position = min(max(heat * 4 + 1, 0), len(ramp) - 1.001)
    return mix(ramp[int(position)], ramp[int(position) + 1], position % 1)


def _muzzle(time: float) -> Image.Image:
    pen = Pen(FRAME)
    upper = [(-8, 0), (2, -9), (12, -24), (16, -10), (36, -16), (29, -6), (58, 0)]
    flash = upper + [(x, -y) for x, y in reversed(upper)]
    for size, colour in ((1, FLAME), (0.74, GOLD), (0.44, WHITE)):
        scale = size * (1 - 2.2 * (time - 0.25) ** 2 - 0.4 * time)
        pen.polygon([(64 + x * scale, 64 + y * scale) for x, y in flash], colour)
    return finish(pen.image)


def _shell(_time: float) -> Image.Image:
    trail, shot = Pen(FRAME), Pen(FRAME)
    trail.polygon([(14, 64), (62, 57), (62, 71)], (*FLAME, 190))
    trail.polygon([(34, 64), (62, 60), (62, 68)], GOLD)
    shot.line([(60, 64), (70, 64)], 9, mix(GOLD, WHITE, 0.6))
    return finish(trail.image, outlined(shot.image, 2, INK))


def _smoke(time: float) -> Image.Image:
    pen = Pen(FRAME)
    for lift, colour in ((0, mix(ASH, SOOT, 0.45)), (3, ASH)):
        for x, y, radius in ((-14, 6, 13), (13, 8, 12), (0, -5, 17)):
            centre = (64 + x * (1 + time) - lift / 2, 78 + y - 34 * time - lift)
            pen.disc(centre, radius * (0.8 + 0.7 * time) - lift, colour)
    return faded(finish(pen.image), 0.9 * (1 - time))
