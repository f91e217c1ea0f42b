"""The danger overlay. Stripes are for enemies in sight, and dots for those that were last seen."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.enemy_reach import EnemyReach
from hexfront.rules.fog.minefields import Suspicion
from hexfront.ui.battle.threats import Danger
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import border, hex_mark
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.drawing.shapes import between, line
from hexfront.ui.kit.drawing.sprites import Sprite

DANGER = theme.faded(theme.THREAT, 0.72)
LOSS = theme.faded((255, 214, 204), 1)
_FAR_OFF = theme.faded(theme.THREAT, 0.3)
_DEEP = theme.faded(theme.THREAT, 0.1)
_FAINT = theme.faded(theme.WHITE, 0.6)
_LEAST_POINTS = 10
_LARGEST_WRITING = 52
_MOST_ENEMIES = 80
"""With more that could reach into sight, the whole enemy's reach waits for a closer look."""


def to_a_unit(
    scene: Scene, unit: Unit, dangers: Mapping[Cell, Danger]
) -> tuple[list[Sprite], list[Sprite]]:
    """The sprites under the units and those over them."""
    grid, under, over = scene.grid, [], []
    size = max(30, _LEAST_POINTS * scene.camera.ui_scale / scene.camera.zoom)
    for cell, danger in sorted(dangers.items()):
        x, y = grid.centre(cell)
        y -= 46 * (cell == unit.cell)
        if not danger.hp:  # it could only be pushed or handicapped
            over.append(Sprite(icon("handicap"), x, y, size, size, theme.faded(theme.WHITE, 0.7)))
            continue
        rim = _FAR_OFF if danger.plain and not danger.plain.hp else DANGER
        under.append(hex_mark(grid, cell, rim, "striped rim" if danger.certain_hp else "dots"))
        over += _figures(danger, danger.hp >= unit.hp, (x, y), size)
    return under, over


def _figures(danger: Danger, deadly: bool, at: Point, size: float) -> Iterator[Sprite]:
    """A death that needs abilities gets a faint skull, under the hp that attacks could take."""
    (x, y), guess = at, "?" * danger.guessed
    if deadly and not danger.plain:
        yield Sprite(skull_picture(), x, y, size * 1.5, size * 1.5)
        if guess:
            yield label(guess, (x + size, y), size, LOSS)
        return
    hp = danger.plain.hp if deadly and danger.plain else danger.hp
    written = bool(hp) and size <= _LARGEST_WRITING
    if deadly:
        yield Sprite(skull_picture(), x, y + 0.75 * size * written, size * 0.8, size * 0.8, _FAINT)
    if written:
        ink = _FAINT if danger.plain and not danger.plain.hp else LOSS
        yield label(f"−{hp}{guess}", (x, y - 0.2 * size * deadly), size, ink)


def threat_lines(scene: Scene, dangers: Mapping[Cell, Danger], stop: Cell) -> list[Sprite]:
    """A dashed line from each enemy that could attack the unit there, faint if it needs help."""
    grid, sprites, end = scene.grid, list[Sprite](), scene.grid.centre(stop)
    if (danger := dangers.get(stop)) is None:
        return sprites
    for enemy in danger.enemies:
        start, dashes = grid.centre(enemy.cell), 4 * grid.board.distance(enemy.cell, stop)
        length = 0.8 if scene.view.army.get(enemy.id) else 0.4
        direct = not danger.plain or any(each.id == enemy.id for each in danger.plain.enemies)
        colour = theme.THREAT if direct else _FAR_OFF
        sprites.append(hex_mark(grid, enemy.cell, colour, "outline"))
        for dash in range(1, dashes - 1):
            ends = (between(start, end, (dash + part) / dashes) for part in (0.2, length))
            sprites.append(line(next(ends), next(ends), 6, colour))
    return sprites


def suspected_mines(scene: Scene, suspicions: Iterable[Suspicion]) -> Iterator[Sprite]:
    """At the foot of each hex, clear of the figures of its danger."""
    for cell in sorted({cell for each in suspicions for cell in each.cells}):
        x, y = scene.grid.centre(cell)
        yield Sprite(icon("mine"), x - 22, y + 34, 34, 34, theme.faded(theme.WHITE, 0.8))
        yield label("?", (x + 2, y + 34), 26, LOSS)


def whole_reach(scene: Scene, reach: EnemyReach) -> list[Sprite]:
    camera = scene.camera
    return list(_whole_reach(scene.grid, reach, camera.seen_through(camera.area)))


@lru_cache(1)
def _whole_reach(grid: Grid, reach: EnemyReach, sight: Box) -> tuple[Sprite, ...]:
    near = [
        enemy
        for enemy in reach.enemies
        if sight.inset(-grid.width * reach.span(enemy)).holds(grid.centre(enemy.cell))
    ]
    known, guessed = reach.of(near if len(near) <= _MOST_ENEMIES else ())
    # Only its edge is bold, or most of the board would be under stripes for most of a game.
    rim = {cell for cell in known if any(n not in known for n in grid.board.neighbours(cell))}
    return (
        *(hex_mark(grid, c, _FAR_OFF if c in rim else _DEEP, "stripes") for c in sorted(known)),
        *(hex_mark(grid, cell, _FAR_OFF, "dots") for cell in sorted(guessed)),
        *border(grid, known, DANGER, 4),
    )


@cache
def skull_picture() -> Picture:
    image = Image.new("RGBA", (256, 256), (*theme.INK[:3], 0))
    pen = ImageDraw.Draw(image)
    for edge, ink in ((16, theme.INK), (0, theme.WHITE)):
        pen.ellipse((40 - edge, 24 - edge, 216 + edge, 184 + edge), ink)
        pen.rounded_rectangle((80 - edge, 150, 176 + edge, 228 + edge), 16 + edge, ink)
    for x in (92, 164):
        pen.circle((x, 112), 26, theme.INK)
    pen.polygon([(128, 140), (114, 168), (142, 168)], theme.INK)
    for x in (111, 145):
        pen.line((x, 196, x, 230), theme.INK, 10)
    return Picture(image.reduce(4))
