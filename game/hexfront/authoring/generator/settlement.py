"""Bases, key buildings and towns."""

import math
import random

from hexfront.authoring.generator.coast import find_harbour
from hexfront.authoring.generator.plot import Plot
from hexfront.rules.board import Cell

_FACTORY_TO_MIDDLE = 4
"""At best: forward on a large board, and well back on a small one."""


def settle(plot: Plot, chance: random.Random, *, factories: bool, towns: int) -> None:
    """`towns` is for each side."""
    board, home = plot.board, plot.home
    plot.buildings[home] = ("hq", True)
    if factories:
        near = [
            cell
            for cell in board.within(home, 2, 2)
            if cell < min(plot.images[cell][1:])
            and not plot.is_edge(cell)
            and plot.terrain[cell] != "sea"
        ]
        near.sort(key=lambda cell: abs(board.distance(cell, plot.middle) - _FACTORY_TO_MIDDLE))
        plot.buildings[chance.choice(near[:3])] = ("factory", True)
    if plot.features.sea:
        plot.harbour = find_harbour(plot)
        if factories:
            plot.buildings[plot.harbour] = ("port", True)
    if plot.features.air and factories:
        rear = [cell for cell in _vacant(plot, board.within(home, 1, 4)) if plot.is_reds(cell)]
        site = min(rear, key=lambda cell: (_is_cramped(plot, cell), board.distance(home, cell)))
        plot.buildings[site] = ("airfield", True)
    if plot.features.keys:
        _place_keys(plot)
    elif plot.islands:
        plot.buildings[_island_site(plot)] = ("town", False)
    extras = ["factory", "airfield", "factory"][: towns // 4] if factories else []
    sites = _scatter(plot, chance, towns + len(extras))
    for place, cell in enumerate(sorted(sites, key=lambda cell: board.distance(home, cell))):
        kind = extras.pop(0) if extras and place % 2 else "town"
        plot.buildings[cell] = (kind, place == 0)


def _place_keys(plot: Plot) -> None:
    """In the middle, and out on the flanks of the front: on the islands, if there are any."""

    def from_middle(cell: Cell) -> int:
        return plot.board.distance(cell, plot.middle)

    def off_flank(cell: Cell) -> float:
        height: int = plot.board.height
        return plot.from_front(cell) + abs(from_middle(cell) - height / 3) / 2

    for misfit in (from_middle, off_flank):
        if misfit is off_flank and plot.islands:
            site = _island_site(plot)
        else:
            free = [cell for cell in _vacant(plot, plot.sector) if plot.is_spaced(cell, 3)]
            site = min(sorted(free, key=misfit)[:40], key=lambda cell: _is_cramped(plot, cell))
        plot.buildings[site] = ("town", False)
        plot.keys.add(site)


def _island_site(plot: Plot) -> Cell:
    return min(cell for cell in plot.islands if plot.terrain[cell] == "plain")


def _vacant(plot: Plot, cells: list[Cell]) -> list[Cell]:
    taken = plot.with_images(plot.buildings) | plot.islands
    return [cell for cell in cells if plot.terrain[cell] != "sea" and cell not in taken]


def _is_cramped(plot: Plot, cell: Cell) -> bool:
    return plot.is_edge(cell) or not plot.with_images(plot.buildings).isdisjoint(plot.graph[cell])


def _scatter(plot: Plot, chance: random.Random, wanted: int) -> list[Cell]:
    """Well apart, and each the image that is nearest to red."""
    board, home = plot.board, plot.home
    fit = [
        min(plot.images[cell], key=lambda each: board.distance(home, each))
        for cell in plot.sector
        if plot.terrain[cell] in ("plain", "forest")
        and plot.apart(cell) > 2
        and cell not in plot.islands
    ]
    chance.shuffle(fit)
    fit.sort(key=plot.is_edge)
    chosen: list[Cell] = []
    widest = round(math.sqrt(len(plot.sector) / (wanted + 2)))
    for gap in range(widest, 1, -1):
        taken = plot.with_images((*plot.buildings, *chosen))
        for cell in fit:
            if len(chosen) == wanted:
                return chosen
            roomy = gap == 2 or not plot.is_edge(cell)
            if roomy and all(board.distance(cell, other) >= gap for other in taken):
                chosen.append(cell)
                taken.update(plot.images[cell])
    return chosen
