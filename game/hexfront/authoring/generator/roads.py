"""One network of roads, which joins every building of the mainland."""

import random
from collections.abc import Callable
from functools import partial

from hexfront.authoring.generator.plot import Plot
from hexfront.rules.board import Cell

_COSTS = {"plain": 3, "forest": 5, "hill": 7, "river": 14, "mountain": 25, "sea": 40}
_BARRED = 500
_ROAD = ("road", "bridge")
_NEIGHBOURS = {2: (1,), 3: (1,), 4: (2, 3)}
"""By the number of sides: one that red borders on, for each different border."""


def lay_roads(plot: Plot, chance: random.Random) -> None:
    board, home, terrain = plot.board, plot.home, plot.terrain
    bumps = plot.noise(chance, 3)
    buildings = [cell for cell in plot.buildings if cell not in plot.islands]

    def cost(cell: Cell) -> float:
        if terrain[cell] in _ROAD:
            return 1
        if cell in plot.islands:
            return _BARRED
        # Running beside another road would make a tangle of junctions.
        return _COSTS[terrain[cell]] + 2 * bumps[cell] + 3 * (plot.touches(cell, *_ROAD) > 1)

    def pave(route: list[Cell]) -> None:
        for cell in route:
            plot.paint(cell, "bridge" if terrain[cell] in ("river", "sea", "bridge") else "road")

    pave(plot.route(home, plot.middle, cost))
    joined = [home, plot.middle]
    for cell in sorted(buildings, key=lambda cell: board.distance(home, cell)):
        route = plot.route(cell, min(joined, key=partial(board.distance, cell)), cost)
        meets = (place for place, step in enumerate(route) if plot.touches(step, *_ROAD))
        pave(route[: next(meets, len(route)) + 1])
        joined.append(cell)
    for side in _NEIGHBOURS[plot.features.sides]:
        pave(_way_round(plot, buildings, side, cost))
    for cell in buildings:
        plot.paint(cell, "road")


def _way_round(
    plot: Plot, buildings: list[Cell], side: int, cost: Callable[[Cell], float]
) -> list[Cell]:
    """A road from red to `side` along a flank, so that no single bridge decides the battle."""
    board = plot.board
    centre = plot.with_images(board.within(plot.middle, 0, 2))
    outer = [cell for cell in buildings if cell not in centre]
    if len(outer) <= 4:
        return []
    theirs = [plot.images[cell][side] for cell in outer]
    pairs = sorted((board.distance(a, b), a, b) for a in outer for b in theirs if a != b)
    routes = [
        plot.route(start, end, lambda cell: cost(cell) + _BARRED * (cell in centre))
        for _, start, end in pairs[:8]
    ]
    fit = [
        route
        for route in routes
        if centre.isdisjoint(route) and sum(plot.terrain[cell] == "sea" for cell in route) <= 2
    ]
    return min(fit, key=lambda route: sum(map(cost, route)), default=[])
