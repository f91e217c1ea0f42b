"""What is written on hexes: ratings, their heat, and coordinates."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from hexfront.players.decision import Column, Ratings
from hexfront.players.wording import whole
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import hex_band, tag
from hexfront.ui.inspector import palette
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.layers import Layers, Notation, Rated
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.sprites import Sprite

LEAST_POINTS = 9.5
"""No writing on the board is smaller, at any zoom."""
_SMALL, _COORDINATE = 26, 28
_LINES = -32, 8, 34
"""How far below a hex's centre each number is written. The first leaves the terrain clear."""
_BESIDE_A_UNIT = -26
_LETTER = 0.52
"""A digit's width, as a part of its size."""
_LARGEST_SHOWN = 9999
_HEX_PITCH = 96
_BEST = 3
_MOST_DECIMALS, _MOST_FOR_THE_BEST = 3, 4


def column(ratings: Ratings, name: Rated) -> Column:
    return np.asarray(getattr(ratings, name), np.float64)


def heat(grid: Grid, ratings: Ratings, name: Rated) -> list[Sprite]:
    """A band inside each hex's edge, lighter and wider as the value rises."""
    shares, sprites = palette.heat_shares(column(ratings, name)).tolist(), []
    for cell, share in zip(ratings.cells, shares, strict=True):
        width = 3 + round(share**2 * 7) * 2
        # Without a dark edge, the middle of the ramp is as grey as grass.
        sprites.append(hex_band(grid, cell, theme.faded(theme.INK, 0.6), width + 3))
        sprites.append(hex_band(grid, cell, palette.heat_colour(share), width))
    return sprites


def decimals_for(values: Sequence[float]) -> int:
    """Enough for ten steps across the bulk of the values, and none that would all be 0."""
    low, high = np.percentile(values, (10, 90)) if values else (0, 0)
    spread = high - low or max(values, default=0) - min(values, default=0)
    for places in range(_MOST_DECIMALS):
        if spread * 10**places >= 10 or np.allclose(values, np.round(values, places)):
            return places
    return _MOST_DECIMALS


def best_few(finding: Finding) -> list[int]:
    """Places in the columns: the chosen hex, and its rivals unless they tie with the rest."""
    ratings = finding.decision.ratings
    assert ratings
    totals, chosen = ratings.T, finding.places.get(finding.focus() or -1)
    ranked = sorted(range(len(totals)), key=lambda place: (place != chosen, -totals[place]))
    bar = totals[ranked[_BEST]] + 1e-9 if len(ranked) > _BEST else -np.inf
    return [place for place in ranked[:_BEST] if place == chosen or totals[place] > bar]


def names_written(layers: Layers, scale: float) -> list[Rated]:
    """T comes first. Where there is room for only one, it is the one that the heat shows."""
    names = sorted(layers.numbers, key=lambda name: name != "T")
    if names and _SMALL * 1.15 * scale < LEAST_POINTS:
        return [layers.heat if layers.heat in names else names[0]]
    return names


def ratings_written(grid: Grid, finding: Finding, layers: Layers, scale: float) -> list[Sprite]:
    """As hexes shrink, numbers go on fewer of them, and at last only on the best.

    `scale` is in points to a unit of the plane.
    """
    ratings, names = finding.decision.ratings, names_written(layers, scale)
    if not ratings or not names:
        return []
    size, sprites = max(_SMALL, LEAST_POINTS / scale), []
    best = best_few(finding) if "T" in names else []
    for name, down in zip(names, _LINES, strict=False):
        values = column(ratings, name).tolist()
        places = decimals_for(values)
        texts = [_shown(value, places) for value in values]
        apart = ceil(size * _LETTER * float(np.median([*map(len, texts), 2])) / _HEX_PITCH)
        for place, (cell, text) in enumerate(zip(ratings.cells, texts, strict=True)):
            if apart > 2 or not _on_lattice(grid, cell, finding.chosen or cell, apart):
                continue
            x, y = grid.centre(cell)
            taken = finding.view.army.at(cell) is not None
            if name == "T" and place in best:
                continue
            if name == "T" and taken:
                text = f"T {text}"  # a bare number on a unit reads as its hp
            at = (x, y + down - 12 * taken) if down < 0 else (x + _BESIDE_A_UNIT * taken, y + down)
            sprites.append(label(text, at, size, palette.INKS[name]))
    return sprites + _best_tags(grid, finding, best, max(_SMALL + 4, (LEAST_POINTS + 2) / scale))


def _best_tags(grid: Grid, finding: Finding, best: Sequence[int], size: float) -> list[Sprite]:
    """With as many decimals as it takes to tell them apart. A better one lies on top."""
    ratings, sprites = finding.decision.ratings, []
    assert ratings
    totals = ratings.T.tolist()
    places = max(
        range(decimals_for(totals), _MOST_FOR_THE_BEST + 1),
        key=lambda places: len({whole(_kept(totals[place]) * 10**places) for place in best}),
    )
    for place in reversed(best):
        cell, text = ratings.cells[place], _shown(totals[place], places)
        (x, y), taken = grid.centre(cell), finding.view.army.at(cell) is not None
        fill = palette.CHOSEN if cell == finding.chosen else theme.WHITE
        at = x, y + _LINES[0] - 18 * taken
        sprites.append(tag(f"T {text}" if taken else text, at, size, fill))
    return sprites


def coordinates(grid: Grid, sight: Box, notation: Notation, scale: float) -> list[Sprite]:
    """On every hex in sight, or on as many as can be read."""
    board, sprites = grid.board, []
    size = max(_COORDINATE, LEAST_POINTS / scale)
    in_corners = notation == "X,Y,Z" and size == _COORDINATE
    letters = 9 if notation == "X,Y,Z" else 5
    letter = _LETTER if size == _COORDINATE else 0.9
    apart = ceil(size * letters * letter / _HEX_PITCH)
    for cell in grid.cells_in(sight.inset(-grid.width)):
        x, y = grid.centre(cell)
        if in_corners:
            corners = zip(board.cube(cell), ((0, -28), (-25, 20), (25, 20)), strict=True)
            sprites += [label(str(value), (x + dx, y + dy), size) for value, (dx, dy) in corners]
        elif all(each % apart == 0 for each in board.at(cell)):
            values = board.cube(cell) if notation == "X,Y,Z" else board.at(cell)
            sprites.append(label(",".join(map(str, values)), (x, y), size))
    return sprites


def _kept(value: float) -> float:
    return max(-_LARGEST_SHOWN, min(value, _LARGEST_SHOWN))


def _shown(value: float, decimals: int) -> str:
    steps = whole(_kept(value) * 10**decimals)
    return f"{steps / 10**decimals:.{decimals}f}" if value else "0"


def _on_lattice(grid: Grid, cell: int, origin: int, apart: int) -> bool:
    steps = zip(grid.board.cube(cell), grid.board.cube(origin), strict=True)
    return all((a - b) % apart == 0 for a, b in steps)
