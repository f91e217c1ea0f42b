"""Where a unit is headed: its destination as a carrier, passenger or vip, else its best goal."""

from collections.abc import Sequence

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.paths import Course
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.analysis.tasks import Task, task_of
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy import transport
from hexfront_ai.strategy.errands import to_depot, to_works
from hexfront_ai.strategy.goals import GoalScores, choose_course, course_to
from hexfront_ai.strategy.memory import CLAIMS_KEPT
from hexfront_ai.strategy.own_goals import with_own_goals
from hexfront_ai.strategy.sweeping import UNSEEN, sweep


def set_course(
    battle: BattleIndex,
    unit: Unit,
    claims: Sequence[Cell],
    profile: Profile,
    seed: int,
    explain: bool,
) -> Course | None:
    if (task := task_of(battle, unit)) and (course := _to_task(battle, unit, task)):
        return course
    if profile.place.exits and (course := _to_exit(battle, unit)):
        return course
    if course := to_depot(battle, unit) or to_works(battle, unit, profile.abilities):
        return course
    usual = _usual_course(battle, unit, claims, profile, seed, explain)
    return with_own_goals(battle, unit, usual) if battle.extension.goals else usual


def _usual_course(
    battle: BattleIndex,
    unit: Unit,
    claims: Sequence[Cell],
    profile: Profile,
    seed: int,
    explain: bool,
) -> Course | None:
    ferrying = profile.transport.enabled
    if ferrying and unit.cargo:
        course = transport.course_with_cargo(battle, unit, claims, seed)
        return course or _look_around(battle, unit, claims, profile, seed)
    if ferrying and battle.state.kind(unit).capacity:
        course = transport.course_to_passenger(battle, unit, claims)
        if course:
            return course
    goals = GoalScores(battle, unit, claims)
    if ferrying and (course := transport.course_to_carrier(goals)):
        return course
    return choose_course(goals, seed, explain) or _look_around(battle, unit, claims, profile, seed)


def _look_around(
    battle: BattleIndex, unit: Unit, claims: Sequence[Cell], profile: Profile, seed: int
) -> Course | None:
    scouts = profile.goals.scouting and battle.state.kind(unit).armed and not holds_vip(unit)
    return sweep(battle, unit, claims, seed) if scouts and battle.state.scenario.fog else None


def claims_with(
    claims: tuple[Cell, ...], state: State, unit: Unit, course: Course | None
) -> tuple[Cell, ...]:
    """The unit claims its goal, if that is of a kind that one unit is enough for."""
    kind = state.kind(unit)
    for_one = course and (course.goal.cell in state.board.sites or course.goal.kind == UNSEEN)
    if course and (kind.captures or kind.capacity or for_one):
        return (*claims[1 - CLAIMS_KEPT :], course.goal.cell)
    return claims


def _to_task(battle: BattleIndex, unit: Unit, task: Task) -> Course | None:
    state, board_index = battle.state, battle.board_index
    nearest = min(task.cells, key=lambda cell: (state.board.distance(cell, unit.cell), cell))
    if task.quarry:
        zone = board_index.ring(nearest, *state.kind(unit).range, 0)
        return course_to(battle, unit, Goal(nearest, task.quarry.kind), zone)
    place = sum(1 << cell for cell in task.cells)
    free = place & ~(battle.occupancy.everyone ^ 1 << unit.cell)
    # With no room in it, or no footing, beside it is the next best.
    for zone in (free, board_index.grow(place, 0, 1)):
        if zone and (course := course_to(battle, unit, Goal(nearest, task.source), zone)):
            return course
    return None


def _to_exit(battle: BattleIndex, unit: Unit) -> Course | None:
    exits = transport.exits_of(battle, unit)
    if not exits:
        return None
    return course_to(battle, unit, Goal(exits[0], "exit"), sum(1 << cell for cell in exits))
