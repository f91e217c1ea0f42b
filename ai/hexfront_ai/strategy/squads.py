"""Taking an army a few neighbours at a time, so that a large one costs no more for each unit."""

from itertools import islice

import numpy as np

from hexfront.rules.army import Unit
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import members
from hexfront_ai.analysis.nearby import nearest_first
from hexfront_ai.analysis.roles import holds_vip, role_of

_MARCHING_ORDER = ("capturer", "line", "anti_air", "scout", "artillery", "carrier")
_FARTHEST_CONTACT = 16
_SCOUTS_SIGHT = 3
"""In fog, units that see this far go first, so that the rest can use what they find."""


def distance_to_contact(battle: BattleIndex, among: int) -> tuple[int, int]:
    """How far the nearest of these cells is from a known enemy, and the cells that are so near."""
    around = battle.foes
    if not around:
        return _FARTHEST_CONTACT, among
    for distance in range(1, _FARTHEST_CONTACT):
        around = battle.board_index.grow(around, 0, 1)
        if around & among:
            return distance, around & among
    return _FARTHEST_CONTACT, among


def form_squad(battle: BattleIndex, size: int) -> list[Unit]:
    """The ready unit nearest the enemy with its nearest fellows, in marching order."""
    _, front = distance_to_contact(battle, battle.ready_cells)
    leader = next(members(front))
    squad = list(islice(nearest_first(battle, leader, battle.ready_cells), size))
    goal_table, cubes = battle.goal_table, battle.board_index.axes[:, [u.cell for u in squad]]
    wanted = np.array([*map(battle.suitability.table, squad)]).take(goal_table.category, axis=1) > 0
    away = np.abs(goal_table.cubes[:, None] - cubes[:, :, None]).max(axis=0)
    to_goals = away.min(axis=1, where=wanted, initial=battle.state.board.stride * 4).tolist()
    nearest = {unit.id: distance for unit, distance in zip(squad, to_goals, strict=True)}
    return sorted(squad, key=lambda unit: _turn_to_march(battle, unit, nearest[unit.id]))


def _turn_to_march(battle: BattleIndex, unit: Unit, nearest: int) -> tuple[int, int, int]:
    """Passengers go before carriers, the screen before the guns, and the near before the far."""
    kind = battle.state.kind(unit)
    last = kind.capacity or holds_vip(unit)
    place = len(_MARCHING_ORDER) if last else _MARCHING_ORDER.index(role_of(kind))
    if battle.state.scenario.fog and not last and kind.sight >= _SCOUTS_SIGHT:
        place = -kind.sight
    return place, 0 if unit.capture_progress else nearest, unit.id
