"""What is written on hexes: ratings, their heat, and coordinates."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from hexfront.players.decision import Column, Ratings, Reason
from hexfront.players.wording import whole
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import hex_band, tag
from hexfront.ui.inspector import palette
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.layers import RATED, Layers, Notation, Rated
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.sprites import Sprite

LEAST_POINTS = 9.5
"""No writing on the board is smaller, at any zoom."""
_SMALL, _COORDINATE = 24, 26
_LARGEST_TOGETHER = 30
"""With larger writing than this, a hex has room for only one number."""
_TOP, _MIDDLE, _BOTTOM = -32, 2, 33
"""How far below a hex's centre T, G and R, and the coordinates are written."""
_APART = 28
"""From the middle to G on the left, and to R on the right."""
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
    if names and _LARGEST_TOGETHER * scale < LEAST_POINTS:
        return [] if layers.coordinates else [layers.heat if layers.heat in names else names[0]]
    return names


def ratings_written(grid: Grid, finding: Finding, layers: Layers, scale: float) -> list[Sprite]:
    """All but the best few. As hexes shrink, numbers go on fewer of them, and at last on none.

    `scale` is in points to a unit of the plane.
    """
    ratings, names = finding.decision.ratings, names_written(layers, scale)
    if not ratings or not names:
        return []
    size, sprites = max(_SMALL, LEAST_POINTS / scale), []
    best = best_few(finding) if "T" in names else []
    for name in names:
        values, paired = (
            column(ratings, name).tolist(),
            name != names[0] and len(names) == len(RATED),
        )
        places = decimals_for(values)
        while (
            paired
            and places
            and max(len(_shown(v, places)) for v in values) * size * _LETTER > 2 * _APART
        ):
            places -= 1
        texts = [_shown(value, places) for value in values]
        apart = ceil(size * _LETTER * float(np.median([*map(len, texts), 2])) / _HEX_PITCH)
        across = _APART * paired * (1 if name == "R" else -1)
        for place, (cell, text) in enumerate(zip(ratings.cells, texts, strict=True)):
            if apart > 2 or not _on_lattice(grid, cell, finding.chosen or cell, apart):
                continue
            x, y = grid.centre(cell)
            taken = finding.view.army.at(cell) is not None
            if name == "T" and place in best:
                continue
            if name == "T" and taken:
                text = f"T {text}"  # a bare number on a unit reads as its hp
            at = (x, y + _TOP - 8 * taken) if name == names[0] else (x + across, y + _MIDDLE)
            sprites.append(label(text, at, size, palette.INKS[name]))
    return sprites


def best_written(grid: Grid, finding: Finding, layers: Layers, scale: float) -> list[Sprite]:
    """The highest T, on plates, with as many decimals as it takes to tell them apart."""
    ratings, sprites = finding.decision.ratings, list[Sprite]()
    if not ratings or "T" not in names_written(layers, scale):
        return sprites
    best, size = best_few(finding), max(_SMALL + 4, (LEAST_POINTS + 1.5) / scale)
    totals = ratings.T.tolist()
    places = max(
        range(decimals_for(totals), _MOST_FOR_THE_BEST + 1),
        key=lambda places: len({whole(_kept(totals[place]) * 10**places) for place in best}),
    )
    for place in best:
        cell, text = ratings.cells[place], _shown(totals[place], places)
        (x, y), taken = grid.centre(cell), finding.view.army.at(cell) is not None
        fill = palette.CHOSEN if cell == finding.chosen else theme.WHITE
        at = x, y + _TOP - 10 * taken
        sprites.append(tag(f"T {text}" if taken else text, at, size, fill))
    return sprites


def worths_written(grid: Grid, worths: Sequence[Reason], view: State, scale: float) -> list[Sprite]:
    """Plates: light for what counts for the side, and red for what counts against it."""
    size, sprites, seen = max(_SMALL + 2, (LEAST_POINTS + 1) / scale), [], set[Cell]()
    for piece in sorted(
        (each for each in worths if each.hexes), key=lambda e: is_building(view, e)
    ):
        cell, value = piece.hexes[0], piece.value or 0.0
        (x, y), fill = grid.centre(cell), theme.WHITE if value >= 0 else palette.AGAINST
        at = (x - 14, y + _BOTTOM + 6) if cell in seen else (x, y + _TOP - 12)
        sprites.append(tag(_shown(value, 1), at, size, fill))
        seen.add(cell)
    return sprites


def is_building(view: State, piece: Reason) -> bool:
    site = view.board.sites.get(piece.hexes[0])
    return bool(site) and str(piece.label).startswith(f"{site and site.kind} ")


def coordinates(
    grid: Grid, sight: Box, notation: Notation, scale: float, low: bool = False
) -> list[Sprite]:
    """On every hex in sight, or on as many as can be read. `low` leaves room for ratings."""
    board, sprites, ink = grid.board, [], palette.COORDINATE if low else theme.WHITE
    size = max(_SMALL - 2 if low else _COORDINATE, LEAST_POINTS / scale)
    in_corners = notation == "X,Y,Z" and size == _COORDINATE and not low
    letters = 7 if notation == "X,Y,Z" else 5
    letter = _LETTER * 0.85 if size <= _LARGEST_TOGETHER else 0.9
    apart = ceil(size * letters * letter / _HEX_PITCH)
    for cell in grid.cells_in(sight.inset(-grid.width)):
        x, y = grid.centre(cell)
        if in_corners:
            corners = zip(board.cube(cell), ((0, -28), (-25, 20), (25, 20)), strict=True)
            sprites += [label(str(value), (x + dx, y + dy), size) for value, (dx, dy) in corners]
        elif all(each % apart == 0 for each in board.at(cell)):
            values = board.cube(cell) if notation == "X,Y,Z" else board.at(cell)
            sprites.append(label(",".join(map(str, values)), (x, y + _BOTTOM * low), size, ink))
    return sprites


def _kept(value: float) -> float:
    return max(-_LARGEST_SHOWN, min(value, _LARGEST_SHOWN))


def _shown(value: float, decimals: int) -> str:
    steps = whole(_kept(value) * 10**decimals)
    return f"{steps / 10**decimals:.{decimals}f}" if value else "0"


def _on_lattice(grid: Grid, cell: int, origin: int, apart: int) -> bool:
    steps = zip(grid.board.cube(cell), grid.board.cube(origin), strict=True)
    return all((a - b) % apart == 0 for a, b in steps)
