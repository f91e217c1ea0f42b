"""One sea that every side's ships can sail: all round the land, or in a strait along the front."""

import math
import random

import networkx as nx

from hexfront.authoring.generator.plot import Plot
from hexfront.rules.board import Cell

_DRY = 2
"""How far from each HQ only the board's edge is flooded."""
_NARROWEST_STRAIT = 0.6
"""Hexes this near to a line always form a chain."""


def flood(plot: Plot, chance: random.Random) -> None:
    swell, board = plot.noise(chance, 6), plot.board
    scale = math.sqrt(len(board.cells)) / 16
    edge = [cell for cell in board.cells if plot.is_edge(cell)]
    inland = {c: depth for depth, ring in enumerate(nx.bfs_layers(plot.graph, edge)) for c in ring}
    strait = chance.random() < 0.5
    for cell in plot.sector:
        if strait:
            wet = plot.from_front(cell) < _NARROWEST_STRAIT + 1.5 * scale * swell[cell] ** 2
        else:
            wet = inland[cell] <= 2.5 * scale * swell[cell] ** 2
        if wet and (plot.from_homes(cell) > _DRY or not inland[cell]):
            plot.paint(cell, "sea")
    if strait:
        _raise_island(plot, board.within(plot.middle, 0, 1), "plain")
    offshore = [
        cell
        for cell in plot.sector
        if inland[cell] == 1
        and plot.from_homes(cell) > _DRY + 2
        and min(board.distance(cell, each) for each in plot.images[plot.middle]) > 3
        and plot.is_spaced(cell, 4)
    ]
    if offshore:
        site = min(offshore, key=lambda cell: plot.from_front(cell) + swell[cell])
        outward = sorted(board.neighbours(site), key=lambda cell: inland[cell] + swell[cell])
        _raise_island(plot, [site, *outward[:2]], "beach")
        plot.paint(site, "plain")
        plot.islands = plot.with_images([site, *outward[:2]])


def _raise_island(plot: Plot, cells: list[Cell], terrain: str) -> None:
    """With water all round it, so that it never blocks the way of ships."""
    for cell in cells:
        for near in plot.board.neighbours(cell):
            plot.paint(near, "sea")
    for cell in cells:
        plot.paint(cell, terrain)


def open_sea(plot: Plot) -> set[Cell]:
    """The largest stretch of water. Ships pass under bridges."""
    return max(plot.patches(wet=True), key=len)


def find_harbour(plot: Plot) -> Cell:
    """The free shore of the open sea that is nearest to red's HQ, though not right beside it."""
    board, taken = plot.board, plot.with_images(plot.buildings) | plot.islands
    shore = {near for cell in open_sea(plot) for near in board.neighbours(cell)} - taken
    return min(
        (cell for cell in sorted(shore) if plot.terrain[cell] != "sea" and plot.is_reds(cell)),
        key=lambda cell: (
            max(board.distance(plot.home, cell), 2) + 2 * (cell in plot.graph[plot.home]),
            plot.from_front(cell),
        ),
    )
