"""What each side starts with, and where it stands."""

import random

from hexfront.authoring.generator.coast import open_sea
from hexfront.authoring.generator.plot import Plot

_OPEN_GROUND = ("plain", "road", "forest", "hill", "beach")
_CORE = ("infantry", "infantry", "tank")
_SUPPORT = ("flak", "rockets", "howitzer", "chopper", "tank", "infantry", "halftrack")
_FLEET = ("barge", "gunboat")


def raise_army(plot: Plot, chance: random.Random, *, factories: bool) -> None:
    """Drawn up by the HQ, facing the middle, with the infantry in front. Ships lie in harbour."""
    board, home, features = plot.board, plot.home, plot.features
    size = min(3 + len(plot.sector) // (70 if factories else 22), 30)
    kinds = list(_CORE)
    if features.air:
        kinds += ("lifter", chance.choice(("chopper", "chopper", "jet")))
    if features.keys:
        kinds.append("halftrack")
    size += len(kinds) - len(_CORE)
    if features.army:
        size = features.army - len(_FLEET) * features.sea
    while len(kinds) < size:
        kinds += chance.sample(_SUPPORT[:-1] if factories else _SUPPORT, 6)
    taken = plot.with_images(plot.buildings) | plot.islands
    room = [
        cell
        for cell in board.within(home, 1, 6)
        if plot.terrain[cell] in _OPEN_GROUND and cell not in taken and plot.is_reds(cell)
    ]
    room.sort(key=lambda cell: 2 * board.distance(home, cell) + board.distance(cell, plot.middle))
    posts = sorted(room[:size], key=lambda cell: board.distance(cell, plot.middle))
    ranks = sorted(kinds[: len(posts)], key=lambda kind: (kind != "infantry", kind == "howitzer"))
    plot.units = dict(zip(posts, ranks, strict=True))
    if plot.harbour is not None:
        sea = open_sea(plot)
        berths = (
            cell
            for cell in board.within(plot.harbour, 1, 6)
            if cell in sea and plot.terrain[cell] == "sea" and plot.is_reds(cell)
        )
        plot.units.update(zip(berths, _FLEET, strict=False))
