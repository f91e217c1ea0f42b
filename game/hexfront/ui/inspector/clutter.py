"""Writing on the board that never collides: what has no room steps aside, or is left out."""

from collections import defaultdict
from collections.abc import Iterable

from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.sprites import Sprite

_SQUARE = 128
_STEPS: tuple[Point, ...] = ((0, 0), (0, -0.3), (0, 0.3), (-0.4, 0), (0.4, 0), (-0.8, 0), (0, -0.6))
"""In its own heights. They are short, so that a number stays on its hex."""
_MARGINS = 0.17, 0.2
"""The blank edge of a label's picture, across and down, as parts of its height."""


def ink_of(label: Sprite) -> Box:
    """Where its letters are."""
    return box_of(label).inset(*(label.height * margin for margin in _MARGINS))


def box_of(sprite: Sprite) -> Box:
    return Box(
        sprite.x - sprite.width / 2, sprite.y - sprite.height / 2, sprite.width, sprite.height
    )


class Clearing:
    """The room that is left for writing. Whatever is placed first keeps its place."""

    def __init__(self, badges: Iterable[Sprite] = ()) -> None:
        self._taken = defaultdict[tuple[int, int], list[Box]](list)
        for badge in badges:
            self._take(box_of(badge).inset(badge.height * 0.1))

    def plates(self, sprites: Iterable[Sprite]) -> list[Sprite]:
        """Pictures that are solid to their edges."""
        return [placed for each in sprites if (placed := self._place(each, box_of(each)))]

    def labels(self, sprites: Iterable[Sprite]) -> list[Sprite]:
        return [placed for each in sprites if (placed := self._place(each, ink_of(each)))]

    def _place(self, sprite: Sprite, box: Box) -> Sprite | None:
        for across, down in _STEPS:
            dx, dy = across * sprite.height, down * sprite.height
            moved = Box(box.left + dx, box.top + dy, box.width, box.height)
            if not any(_meet(moved, other) for at in _squares(moved) for other in self._taken[at]):
                self._take(moved)
                return sprite._replace(x=sprite.x + dx, y=sprite.y + dy)
        return None

    def _take(self, box: Box) -> None:
        for square in _squares(box):
            self._taken[square].append(box)


def _squares(box: Box) -> list[tuple[int, int]]:
    columns = range(int(box.left // _SQUARE), int(box.right // _SQUARE) + 1)
    rows = range(int(box.top // _SQUARE), int(box.bottom // _SQUARE) + 1)
    return [(column, row) for column in columns for row in rows]


def _meet(one: Box, other: Box) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom
