"""The pipeline's goals, in the form that the evaluation measures against."""

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.movement import can_board
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.paths import Course
from hexfront_ai.analysis.tasks import task_of
from hexfront_ai.strategy.goals import GoalScores
from hexfront_ai.strategy.memory import Destination
from hexfront_ai.strategy.transport import wanted_overseas


def destinations_of(battle: BattleIndex, unit: Unit, course: Course | None) -> list[Destination]:
    """A carrier's course is its passengers' destination."""
    if not course:
        return []
    state, goal = battle.state, course.goal.cell
    end = course.path[-1] if course.path else unit.cell
    if course.own_worth:
        return [Destination(each.id, end, pull=course.own_worth) for each in unit.cargo or [unit]]
    if unit.cargo:
        return [_to(battle, passenger, goal) for passenger in unit.cargo]
    there = state.army.at(goal)
    if there and there.kind == course.goal.kind:
        if not state.allied(there.side, unit.side):
            return [_to(battle, unit, goal)]
        overseas = can_board(state, unit, there) and wanted_overseas(GoalScores(battle, unit))
        if overseas:
            landed = _to(battle, unit, overseas)
            return [Destination(unit.id, overseas, landed.near, landed.far, there.id, end)]
    task = task_of(battle, unit)
    return [Destination(unit.id, end, 0, min(1, task.leash or 0) if task else 0)]


def _to(battle: BattleIndex, unit: Unit, goal: Cell) -> Destination:
    there = battle.state.army.at(goal)
    if there and not battle.state.allied(there.side, unit.side):
        return Destination(unit.id, goal, *battle.state.kind(unit).range)
    return Destination(unit.id, goal, 0, int(goal not in battle.state.board.sites))
