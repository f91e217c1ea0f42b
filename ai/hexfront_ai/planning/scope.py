"""The part of a battle that one search sees, so that a large one costs no more for each unit."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.nearby import nearest_to
from hexfront_ai.profile.weights import SearchSettings


def units_in_scope(
    battle: BattleIndex, squad: Sequence[Unit], places: Sequence[Cell], limits: SearchSettings
) -> tuple[list[Unit], int]:
    """The squad, then those near it or near `places`. The count leaves out mere bystanders."""
    own = sum(1 << unit.cell for unit in squad)
    around, friends = (
        own | sum(1 << cell for cell in places),
        battle.occupancy.teams[battle.team] ^ own,
    )
    units = [
        *squad,
        *_nearest(battle, around, friends, limits.friends - len(squad)),
        *_nearest(battle, around, battle.foes, limits.enemies),
    ]
    rest = battle.occupancy.everyone ^ sum(1 << unit.cell for unit in units)
    if not rest:
        return units, len(units)
    vips = sum(1 << cell for cell in battle.vips) & rest
    units += _nearest(battle, around, vips, vips.bit_count())
    rest ^= vips
    # Whoever stands where the squad could go or aim must be seen, or its orders would be refused.
    reach = battle.board_index.grow(around, 0, 1)
    for unit in squad:
        walked = battle.reach(unit)
        reach |= battle.board_index.grow(
            _whole(walked.walked, walked.base), 0, _aim_of(battle, unit)
        )
    return [*units, *_nearest(battle, around, rest & reach, rest.bit_count())], len(units)


def sites_in_scope(battle: BattleIndex, places: Sequence[Cell], limit: int) -> list[Cell]:
    """Those nearest to any of the places, with a head start for those that decide the game."""
    table, sites = battle.goal_table, battle.state.board.sites
    if len(sites) <= limit:
        return list(sites)
    away = np.minimum.reduce([table.distances(cell)[: len(sites)] for cell in places]) * 2
    # A building under one of the places is always in: it may be the one that builds.
    rank = np.where(away == 0, -1, np.where(battle.board_index.decisive, away // 6, away))
    rows = np.argsort(rank, kind="stable")[: max(limit, int((away == 0).sum()))]
    cells: list[Cell] = table.cells[np.sort(rows)].tolist()
    return cells


def _nearest(battle: BattleIndex, around: int, among: int, count: int) -> list[Unit]:
    return list(islice(nearest_to(battle, around, among), max(0, count)))


def _aim_of(battle: BattleIndex, unit: Unit) -> int:
    grants = battle.state.scenario.repertoires[unit.side][unit.kind].values()
    return max([1, *(each.ability.range[1] + each.ability.area for each in grants)])


def _whole(cells: int, base: int) -> int:
    return cells << base if base >= 0 else cells >> -base
