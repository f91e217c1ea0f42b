"""Heights, woods, lakes and rivers."""

import random

from hexfront.authoring.battlefield.access import Regions
from hexfront.authoring.generator.plot import Plot
from hexfront.rules.board import Cell

_CLEARING = 2
"""How far from each HQ the ground is kept dry and open to vehicles."""
_SMALLEST_LAKE = 4
_HEXES_FOR_EACH_STREAM = 450


def shape_land(plot: Plot, chance: random.Random) -> None:
    height, damp = plot.noise(chance, 8), plot.noise(chance, 4.5)
    water = chance.choice((0, 0.07, 0.1, 0.15))
    peaks = 1 - chance.uniform(0.03, 0.07)
    slopes = peaks - chance.uniform(0.07, 0.11)
    woods = 1 - chance.uniform(0.17, 0.28)
    for cell in plot.half:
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
    for lake in _patches(plot, [cell for cell, name in plot.terrain.items() if name == "sea"]):
        if len(lake) < _SMALLEST_LAKE:
            for cell in lake:
                plot.paint(cell, "plain")


def run_rivers(plot: Plot, chance: random.Random) -> None:
    """One river between the sides, or streams from high ground, or on a large board both."""
    board = plot.board
    streams = min(len(plot.half) // _HEXES_FOR_EACH_STREAM, 12)
    inland = [
        cell
        for cell in plot.half
        if plot.terrain[cell] in ("hill", "mountain")
        and plot.from_homes(cell) > _CLEARING + 1
        and len(board.within(cell, 3, 3)) == 18
    ]
    bends = plot.noise(chance, 4)
    if inland and chance.random() < 0.35:
        streams += 1
    else:
        mouth = round((board.width - 1) * chance.uniform(0.3, 0.7))
        _flow(plot, plot.middle, board.cell((mouth, 0)), bends)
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
    """Flood land that nobody could walk to, and lay sand on stretches of the shore."""
    for patch in _patches(plot, [cell for cell, name in plot.terrain.items() if name != "sea"]):
        if plot.home not in patch:
            for cell in patch:
                plot.paint(cell, "sea")
    sand = plot.noise(chance, 5)
    for cell in plot.half:
        if plot.terrain[cell] == "plain" and plot.touches(cell, "sea") and sand[cell] > 0.45:
            plot.paint(cell, "beach")


def _is_central(plot: Plot, cell: Cell) -> bool:
    return plot.board.distance(cell, plot.twin(cell)) <= 4


def _patches(plot: Plot, cells: list[Cell]) -> list[set[Cell]]:
    return [set(patch) for patch in Regions(plot.board, cells).cells.values()]
