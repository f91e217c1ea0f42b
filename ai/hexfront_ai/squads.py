"""Taking an army a few neighbours at a time, so that a large one costs no more for each unit."""

from itertools import islice

from hexfront.rules.army import Unit
from hexfront_ai.bits import members
from hexfront_ai.field import Field
from hexfront_ai.roles import holds_vip, role_of
from hexfront_ai.transport import nearest_first

_MARCHING_ORDER = ("capturer", "line", "anti_air", "scout", "artillery", "carrier")
_FARTHEST_CONTACT = 16
_SCOUTS_SIGHT = 3
"""In fog, units that see this far go first, so that the rest can use what they find."""


def distance_to_contact(field: Field, among: int) -> tuple[int, int]:
    """How far the nearest of these cells is from a known enemy, and the cells that are so near."""
    around = field.foes
    for distance in range(1, _FARTHEST_CONTACT if around else 0):
        around = field.atlas.grow(around, 0, 1)
        if around & among:
            return distance, around & among
    return _FARTHEST_CONTACT, among


def form_squad(field: Field, size: int) -> list[Unit]:
    """The ready unit nearest the enemy with its nearest fellows, in marching order."""
    _, front = distance_to_contact(field, field.ready_cells)
    leader = next(members(front))
    squad = islice(nearest_first(field, leader, field.ready_cells), size)
    return sorted(squad, key=lambda unit: _turn_to_march(field, unit))


def _turn_to_march(field: Field, unit: Unit) -> tuple[int, float, int]:
    """Passengers go before carriers, the screen before the guns, and the near before the far."""
    kind, roster = field.state.kind(unit), field.roster
    wanted = field.suitability.table(unit).take(roster.category) > 0
    nearest = roster.distances(unit.cell)[wanted].min(initial=field.state.board.stride * 4)
    last = kind.capacity or holds_vip(unit)
    place = len(_MARCHING_ORDER) if last else _MARCHING_ORDER.index(role_of(kind))
    if field.state.scenario.fog and not last and kind.sight >= _SCOUTS_SIGHT:
        place = -kind.sight
    return place, 0 if unit.capture_progress else float(nearest), unit.id
