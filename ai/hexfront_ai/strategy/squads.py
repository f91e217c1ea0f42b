"""Taking an army a few neighbours at a time, so that a large one costs no more for each unit."""

from itertools import islice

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
    squad = islice(nearest_first(battle, leader, battle.ready_cells), size)
    return sorted(squad, key=lambda unit: _turn_to_march(battle, unit))


def _turn_to_march(battle: BattleIndex, unit: Unit) -> tuple[int, float, int]:
    """Passengers go before carriers, the screen before the guns, and the near before the far."""
    kind, goal_table = battle.state.kind(unit), battle.goal_table
    wanted = battle.suitability.table(unit).take(goal_table.category) > 0
    nearest = goal_table.distances(unit.cell)[wanted].min(initial=battle.state.board.stride * 4)
    last = kind.capacity or holds_vip(unit)
    place = len(_MARCHING_ORDER) if last else _MARCHING_ORDER.index(role_of(kind))
    if battle.state.scenario.fog and not last and kind.sight >= _SCOUTS_SIGHT:
        place = -kind.sight
    return place, 0 if unit.capture_progress else float(nearest), unit.id
