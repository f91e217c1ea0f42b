"""Where a unit has to be, by its orders or because the battle turns on it."""

from typing import NamedTuple

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.script import Subject
from hexfront_ai.analysis.aims import is_meant
from hexfront_ai.analysis.battle_index import BattleIndex

ORDERS, OBJECTIVE = "orders", "objective"


class Task(NamedTuple):
    source: str
    """ORDERS or OBJECTIVE: the name of its goal, and of its term."""
    cells: frozenset[Cell]
    leash: int | None = 0
    """How far from them the unit may go once it is there. None for as far as it likes."""
    quarry: Unit | None = None
    wins: bool = False


def task_of(battle: BattleIndex, unit: Unit) -> Task | None:
    if not battle.state.scenario.script and not unit.duty:
        return None
    if post := battle.stakes.posts.get(unit.id):
        roomy = post.guarding and len(post.cells) > 3
        return Task(OBJECTIVE, post.cells, int(roomy), wins=post.wins)
    duty = unit.duty
    if not (duty and battle.suitability.weights.orders):
        return None
    if duty.places:
        return Task(ORDERS, duty.places[0], {"go": 0, "defend": 1}.get(duty.what))
    hunts = duty.what == "hunt"
    if not (other := _nearest(battle, unit, duty.subject, hunts)):
        return None
    if hunts:
        return Task(ORDERS, frozenset([other.cell]), None, quarry=other)
    return Task(ORDERS, frozenset([other.cell]), 2)


def _nearest(battle: BattleIndex, unit: Unit, subject: Subject, hostile: bool) -> Unit | None:
    """Of enemies, only one that it can hurt, and a last-seen marker if none is in sight."""
    state, kind = battle.state, battle.state.kind(unit)
    intel = state.intel[battle.team] if state.intel and hostile else None
    markers = [each.unit for each in intel.sightings.values()] if intel else []
    markers = [each for each in markers if state.board.distance(each.cell, unit.cell) > 1]
    for units in (state.army.by_id.values(), markers):
        found = [
            other
            for other in units
            if other.id != unit.id and state.allied(other.side, unit.side) != hostile
            if is_meant(other, subject) and (subject.cells is None or other.cell in subject.cells)
            if not hostile or kind.power.get(state.kind(other).unit_class)
        ]
        if found:
            return min(found, key=lambda u: (state.board.distance(u.cell, unit.cell), u.cell))
    return None
