"""What is written on hexes: ratings, their heat, and coordinates."""

from math import ceil

import numpy as np

from hexfront.players.decision import Column, Ratings
from hexfront.players.wording import whole
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import hex_mark
from hexfront.ui.inspector import palette
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.layers import Layers, Notation, Rated
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.sprites import Sprite

LEAST_POINTS = 9.5
"""No writing on the board is smaller, at any zoom."""
_SMALL, _LARGE, _ALONE = 28, 42, 56
_SLOTS: dict[Rated, Point] = {"G": (-21, -24), "R": (20, -24), "T": (0, 17)}
_SLOTS_BESIDE_A_UNIT: dict[Rated, Point] = {"G": (-23, -37), "R": (22, -37), "T": (-22, 35)}
_LARGEST_SHOWN = 9999
_HEX_PITCH = 96


def column(ratings: Ratings, name: Rated) -> Column:
    return np.asarray(getattr(ratings, name), np.float64)


def heat(grid: Grid, ratings: Ratings, name: Rated) -> list[Sprite]:
    shares = palette.heat_shares(column(ratings, name))
    rims = [hex_mark(grid, cell, theme.faded(theme.INK, 0.55), "solid") for cell in ratings.cells]
    tiles = [
        rim._replace(
            width=rim.width * 0.95,
            height=rim.height * 0.95,
            colour=theme.faded(palette.heat_colour(share), 0.86),
        )
        for rim, share in zip(rims, shares.tolist(), strict=True)
    ]
    return rims + tiles


def names_written(layers: Layers, scale: float) -> list[Rated]:
    """Where there is room for only one, it is the one that the heat shows."""
    names = layers.numbers
    if names and _SMALL * scale < LEAST_POINTS:
        return [layers.heat if layers.heat in names else names[-1]]
    return names


def ratings_written(grid: Grid, finding: Finding, layers: Layers, scale: float) -> list[Sprite]:
    """Each number in its own corner. As hexes shrink: one number, and then on fewer hexes.

    `scale` is in points to a unit of the plane.
    """
    ratings, names = finding.decision.ratings, names_written(layers, scale)
    if not ratings or not names:
        return []
    size = max(_ALONE, LEAST_POINTS / scale)
    sparse = size > _HEX_PITCH * 0.66
    sprites = []
    for name in names:
        for cell, value in zip(ratings.cells, column(ratings, name).tolist(), strict=True):
            if sparse and not _on_lattice(grid, cell, finding.chosen or cell, 2):
                continue
            (x, y), text = grid.centre(cell), _shown(value)
            taken = finding.view.army.at(cell) is not None
            if len(names) == 1:
                at, points = (x, y - 30 * taken), size
            else:
                dx, dy = (_SLOTS_BESIDE_A_UNIT if taken else _SLOTS)[name]
                at, points = (x + dx, y + dy), _SMALL if name != "T" else _LARGE - 8 * taken
            # A G or an R of 0 says little, and there are many.
            ink = theme.faded(palette.INKS[name], 0.6 if name != "T" and not value else 1)
            sprites.append(label(text, at, points * min(1, 3.4 / len(text)), ink))
    return sprites


def coordinates(grid: Grid, sight: Box, notation: Notation, scale: float) -> list[Sprite]:
    """On every hex in sight, or on as many as can be read."""
    board, sprites = grid.board, []
    size = max(_SMALL, LEAST_POINTS / scale)
    in_corners = notation == "X,Y,Z" and size == _SMALL
    letters = 9 if notation == "X,Y,Z" else 5
    apart = (
        1 if in_corners else ceil(size * letters * (0.52 if size == _SMALL else 0.9) / _HEX_PITCH)
    )
    for cell in grid.cells_in(sight.inset(-grid.width)):
        x, y = grid.centre(cell)
        if in_corners:
            corners = zip(board.cube(cell), ((0, -28), (-25, 20), (25, 20)), strict=True)
            sprites += [label(str(value), (x + dx, y + dy), size) for value, (dx, dy) in corners]
        elif all(each % apart == 0 for each in board.at(cell)):
            values = board.cube(cell) if notation == "X,Y,Z" else board.at(cell)
            sprites.append(label(",".join(map(str, values)), (x, y), size))
    return sprites


def _shown(value: float) -> str:
    return str(whole(max(-_LARGEST_SHOWN, min(value, _LARGEST_SHOWN))))


def _on_lattice(grid: Grid, cell: int, origin: int, apart: int) -> bool:
    steps = zip(grid.board.cube(cell), grid.board.cube(origin), strict=True)
    return all((a - b) % apart == 0 for a, b in steps)
