"""Bases, towns, the roads between them, and the armies."""

import math
import random
from collections.abc import Callable
from functools import partial

from hexfront.authoring.generator.plot import Plot
from hexfront.rules.board import Cell

_ROAD_COSTS = {"plain": 3, "forest": 5, "hill": 7, "river": 14, "mountain": 25, "sea": 40}
_FACTORY_TO_MIDDLE = 4
"""At best: forward on a large board, and well back on a small one."""
_ROAD = ("road", "bridge")
_OPEN_GROUND = ("plain", "road", "forest", "hill", "beach")
_CORE = ("infantry", "infantry", "tank")
_SUPPORT = ("flak", "rockets", "howitzer", "chopper", "tank", "infantry", "halftrack")


def settle(plot: Plot, chance: random.Random, *, factories: bool, towns: int) -> None:
    """`towns` is for each side. Every building is on the one network of roads."""
    board, home = plot.board, plot.home
    plot.buildings[home] = ("hq", True)
    if factories:
        near = [c for c in board.within(home, 2, 2) if c < plot.twin(c) and not plot.is_edge(c)]
        near.sort(key=lambda cell: abs(board.distance(cell, plot.middle) - _FACTORY_TO_MIDDLE))
        plot.buildings[chance.choice(near[:3])] = ("factory", True)
    extras = ["factory", "airfield", "factory"][: towns // 4] if factories else []
    sites = _scatter(plot, chance, towns + len(extras))
    for place, cell in enumerate(sorted(sites, key=lambda cell: board.distance(home, cell))):
        kind = extras.pop(0) if extras and place % 2 else "town"
        plot.buildings[cell] = (kind, place == 0)
    _lay_roads(plot, chance)


def _scatter(plot: Plot, chance: random.Random, wanted: int) -> list[Cell]:
    """Well apart, and each the twin that is nearer to red."""
    board, home = plot.board, plot.home
    fit = [
        min(cell, plot.twin(cell), key=lambda each: board.distance(home, each))
        for cell in plot.half
        if plot.terrain[cell] in ("plain", "forest") and board.distance(cell, plot.twin(cell)) > 2
    ]
    chance.shuffle(fit)
    fit.sort(key=plot.is_edge)
    chosen: list[Cell] = []
    widest = round(math.sqrt(len(plot.half) / (wanted + 2)))
    for gap in range(widest, 1, -1):
        taken = [each for cell in (*plot.buildings, *chosen) for each in (cell, plot.twin(cell))]
        for cell in fit:
            if len(chosen) == wanted:
                return chosen
            roomy = gap == 2 or not plot.is_edge(cell)
            if roomy and all(board.distance(cell, other) >= gap for other in taken):
                chosen.append(cell)
                taken += (cell, plot.twin(cell))
    return chosen


def _lay_roads(plot: Plot, chance: random.Random) -> None:
    board, home, terrain = plot.board, plot.home, plot.terrain
    bumps = plot.noise(chance, 3)

    def cost(cell: Cell) -> float:
        if terrain[cell] in _ROAD:
            return 1
        # Running beside another road would make a tangle of junctions.
        return _ROAD_COSTS[terrain[cell]] + 2 * bumps[cell] + 3 * (plot.touches(cell, *_ROAD) > 1)

    def pave(route: list[Cell]) -> None:
        for cell in route:
            plot.paint(cell, "bridge" if terrain[cell] in ("river", "sea", "bridge") else "road")

    pave(plot.route(home, plot.middle, cost))
    joined = [home, plot.middle]
    for cell in sorted(plot.buildings, key=lambda cell: board.distance(home, cell)):
        route = plot.route(cell, min(joined, key=partial(board.distance, cell)), cost)
        meets = (place for place, step in enumerate(route) if plot.touches(step, *_ROAD))
        pave(route[: next(meets, len(route)) + 1])
        joined.append(cell)
    pave(_way_round(plot, cost))
    for cell in plot.buildings:
        plot.paint(cell, "road")


def _way_round(plot: Plot, cost: Callable[[Cell], float]) -> list[Cell]:
    """A road from side to side along a flank, so that no single bridge decides the battle."""
    board = plot.board
    centre = {*board.within(plot.middle, 0, 2), *board.within(plot.twin(plot.middle), 0, 2)}
    outer = [cell for cell in plot.buildings if cell not in centre]
    pairs = sorted((board.distance(a, plot.twin(b)), a, plot.twin(b)) for a in outer for b in outer)
    routes = [
        plot.route(start, end, lambda cell: cost(cell) + 500 * (cell in centre))
        for _, start, end in pairs[:8]
    ]
    fit = [
        route
        for route in routes
        if centre.isdisjoint(route) and sum(plot.terrain[cell] == "sea" for cell in route) <= 2
    ]
    return min(fit, key=lambda route: sum(map(cost, route)), default=[]) if len(outer) > 4 else []


def raise_army(plot: Plot, chance: random.Random, *, factories: bool) -> None:
    """Drawn up by the HQ, facing the middle, with the infantry in front."""
    board, home = plot.board, plot.home
    size = min(3 + len(plot.half) // (70 if factories else 22), 30)
    kinds = list(_CORE)
    while len(kinds) < size:
        kinds += chance.sample(_SUPPORT[:-1] if factories else _SUPPORT, 6)
    room = [
        cell
        for cell in board.within(home, 1, 6)
        if plot.terrain[cell] in _OPEN_GROUND
        and not {cell, plot.twin(cell)} & plot.buildings.keys()
        and board.distance(home, cell) < board.distance(home, plot.twin(cell))
    ]
    room.sort(key=lambda cell: 2 * board.distance(home, cell) + board.distance(cell, plot.middle))
    posts = sorted(room[:size], key=lambda cell: board.distance(cell, plot.middle))
    ranks = sorted(kinds[: len(posts)], key=lambda kind: (kind != "infantry", kind == "howitzer"))
    plot.units = dict(zip(posts, ranks, strict=True))
