"""Heights, woods, lakes and rivers."""

import random
from dataclasses import dataclass

from hexfront.authoring.generator.plot import Plot
from hexfront.rules.board import Cell

_CLEARING = 2
"""How far from each HQ the ground is kept dry and open to vehicles."""
_SMALLEST_LAKE = 4
_HEXES_FOR_EACH_STREAM = 450


@dataclass(frozen=True)
class Relief:
    """The share of the land that each terrain takes. Woods grow only where the rest leave room."""

    water: float = 0
    mountains: float = 0
    hills: float = 0
    woods: float = 0


def shape_land(plot: Plot, chance: random.Random, relief: Relief | None = None) -> None:
    height, damp = plot.noise(chance, 8), plot.noise(chance, 4.5)
    relief = relief or Relief(
        0 if plot.features.sea else chance.choice((0, 0.07, 0.1, 0.15)),
        chance.uniform(0.03, 0.07),
        chance.uniform(0.07, 0.11),
        chance.uniform(0.17, 0.28),
    )
    water, peaks, woods = relief.water, 1 - relief.mountains, 1 - relief.woods
    slopes = peaks - relief.hills
    for cell in plot.sector:
        away = plot.from_homes(cell)
        if away < _CLEARING:
            continue
        if height[cell] < water and away > _CLEARING + 1 and not _is_central(plot, cell):
            plot.paint(cell, "sea")
        elif height[cell] > peaks and away > _CLEARING:
            plot.paint(cell, "mountain")
        elif height[cell] > slopes:
            plot.paint(cell, "hill")
        elif damp[cell] > woods:
            plot.paint(cell, "forest")
    for lake in plot.patches(wet=True):
        if len(lake) < _SMALLEST_LAKE:
            for cell in lake:
                plot.paint(cell, "plain")


def run_rivers(plot: Plot, chance: random.Random) -> None:
    """One river between the sides, or streams from high ground, or on a large board both."""
    board = plot.board
    streams = min(len(plot.sector) // _HEXES_FOR_EACH_STREAM, 12)
    inland = [
        cell
        for cell in plot.sector
        if plot.terrain[cell] in ("hill", "mountain")
        and plot.from_homes(cell) > _CLEARING + 1
        and len(board.within(cell, 3, 3)) == 18
    ]
    bends = plot.noise(chance, 4)
    if plot.features.sea or (inland and chance.random() < 0.35):
        streams += 1
    else:
        column = round((board.width - 1) * chance.uniform(0.3, 0.7))
        mouth = next(filter(None, (board.find((column, row)) for row in range(board.height))))
        _flow(plot, plot.middle, mouth, bends)
    outlets = [cell for cell, name in plot.terrain.items() if name == "sea" or plot.is_edge(cell)]
    outlets = [cell for cell in outlets if plot.from_homes(cell) > _CLEARING + 1]
    for source in chance.sample(inland, min(streams, len(inland))):
        near = sorted(outlets, key=lambda cell: abs(board.distance(source, cell) - 7))[:6]
        _flow(plot, source, chance.choice(near), bends)


def _flow(plot: Plot, source: Cell, outlet: Cell, bends: dict[Cell, float]) -> None:
    def cost(cell: Cell) -> float:
        uphill = {"hill": 4, "mountain": 12}.get(plot.terrain[cell], 0)
        return 1 + 6 * bends[cell] + uphill + 1000 * (plot.from_homes(cell) <= _CLEARING)

    for place, cell in enumerate(plot.route(source, outlet, cost)):
        if plot.terrain[cell] == "sea" or plot.from_homes(cell) < _CLEARING:
            return
        joins = plot.touches(cell, "sea") or (place > 1 and plot.touches(cell, "river") > 1)
        plot.paint(cell, "river")
        if joins or plot.is_edge(cell):
            return


def finish_shores(plot: Plot, chance: random.Random) -> None:
    """Flood land that is cut off by chance, and lay sand on stretches of the shore."""
    for patch in plot.patches(wet=False):
        if plot.home not in patch and plot.islands.isdisjoint(patch):
            for cell in patch:
                plot.paint(cell, "sea")
    sand = plot.noise(chance, 5)
    for cell in plot.sector:
        if plot.terrain[cell] == "plain" and sand[cell] > 0.45 and plot.touches(cell, "sea"):
            plot.paint(cell, "beach")


def _is_central(plot: Plot, cell: Cell) -> bool:
    return plot.spread(cell) <= 4
