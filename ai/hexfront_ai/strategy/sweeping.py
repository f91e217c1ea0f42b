"""Searching the fog, for units that know of no goal."""

from collections.abc import Sequence

import numpy as np

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.fog.vision import visible_cells
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Indexes, from_flags, indexes
from hexfront_ai.analysis.paths import Course
from hexfront_ai.strategy.goals import course_to

UNSEEN = "unseen ground"
_ROUNDS_ON_A_LEG = 5
_SWATH = 2
"""Ground this near to where a friend is going is left to that friend."""


def sweep(battle: BattleIndex, unit: Unit, claims: Sequence[Cell], seed: int) -> Course | None:
    """To the enemy's buildings, then to where we have not looked, and failing that anywhere."""
    state, board_index = battle.state, battle.board_index
    region = board_index.region(state.kind(unit).movement, unit.cell) & ~battle.stakes.barred(unit)
    unseen, leg = region & ~battle.looked, (state.round - 1) // _ROUNDS_ON_A_LEG
    theirs = sorted(
        cell
        for cell, owner in state.owners.items()
        if not state.scenario.allied(owner, unit.side) and unseen >> cell & 1
    )
    if theirs:
        spot = theirs[roll(seed, leg, "sweep") % len(theirs)]
    elif 2 * unseen.bit_count() > region.bit_count():
        # With most of it unseen, the enemy may be whole, so the army stays together.
        cells = indexes(unseen)
        spot = _nearest(battle, cells, board_index.cubes[cells].sum(axis=0) // len(cells))
    elif unseen := _in_view_from(battle, region) & ~battle.looked:
        for cell in claims:
            unseen = unseen & ~board_index.ring(cell, 0, _SWATH, 0) or unseen
        spot = _nearest(battle, indexes(unseen), board_index.cubes[unit.cell])
    elif region:
        cells = indexes(region)
        spot = int(cells[roll(seed, leg, unit.id, "sweep") % len(cells)])
    else:
        return None
    return course_to(battle, unit, Goal(spot, UNSEEN), board_index.ring(spot, 0, 1, 0))


def looked_by_now(battle: BattleIndex) -> int:
    """The cells that the sweep has covered. Once it has covered all, it begins again."""
    state, board_index = battle.state, battle.board_index
    visible = np.zeros(state.board.size, np.bool_)
    visible[list(visible_cells(state, battle.side))] = True
    in_sight = from_flags(visible)
    regions = {
        board_index.region(state.kind(unit).movement, unit.cell)
        for unit in state.army.of_side(battle.side)
        if state.kind(unit).armed and unit.stance == "free" and not unit.vip
    }
    looked = battle.looked | in_sight
    return looked if any(_in_view_from(battle, each) & ~looked for each in regions) else in_sight


def _in_view_from(battle: BattleIndex, region: int) -> int:
    return battle.board_index.grow(region, 0, 1) & battle.board_index.hexes


def _nearest(battle: BattleIndex, cells: Indexes, cube: Indexes) -> Cell:
    return int(cells[np.abs(battle.board_index.cubes[cells] - cube).max(axis=1).argmin()])
