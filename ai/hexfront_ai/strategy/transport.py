"""Carriers: who needs a ride, where to fetch them, and where to put them down."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.movement import can_board
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import spread
from hexfront_ai.analysis.nearby import nearest_first
from hexfront_ai.analysis.paths import Course
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.analysis.shores import closest, connects, shore_of
from hexfront_ai.analysis.tasks import task_of
from hexfront_ai.strategy.goals import GoalScores, course_to, reaches_all

_ASKED = 12
"""How many of its nearest friends an empty carrier asks."""


def exits_of(battle: BattleIndex, unit: Unit) -> list[Cell]:
    """For a vip or its carrier, its side's exits, nearest first. Else the hexes of its task."""
    exits = {cell for side, cell in battle.state.scenario.objectives.exits if side == unit.side}
    if not (exits and holds_vip(unit)):
        tasks = filter(None, (task_of(battle, each) for each in (unit, *unit.cargo)))
        exits = next((set(task.cells) for task in tasks if not task.quarry), set())
    return sorted(exits, key=lambda cell: (battle.state.board.distance(cell, unit.cell), cell))


def wanted_overseas(goals: GoalScores) -> Cell | None:
    """The goal outside its region that the unit would rather go to, if any."""
    if goals.kind.domain != "land" or goals.unit.stance != "free":
        return None
    if exits := exits_of(goals.battle, goals.unit):
        home = goals.battle.board_index.region(goals.kind.movement, goals.unit.cell)
        return None if any(home >> cell & 1 for cell in exits) else exits[0]
    if reaches_all(goals.battle, goals.unit):
        return None
    reachable = goals.reachable()
    row = goals.best(goals.scores * ~reachable, 0)
    at_home = (goals.scores * reachable).max(initial=0)
    if row is None or goals.scores[row] <= goals.battle.suitability.weights.overseas * at_home:
        return None
    return int(goals.battle.goal_table.cells[row])


def course_to_carrier(goals: GoalScores) -> Course | None:
    battle, unit = goals.battle, goals.unit
    goal = wanted_overseas(goals) if battle.carriers else None
    if goal is None:
        return None
    for carrier in islice(nearest_first(battle, unit.cell, battle.carriers), _ASKED):
        if can_board(battle.state, unit, carrier) and connects(battle, carrier, unit, goal):
            home = battle.board_index.region(goals.kind.movement, unit.cell)
            quay = home & spread(
                shore_of(battle, carrier, unit, unit.cell), battle.board_index.stride
            )
            zone = closest(battle, carrier.cell, quay)
            return course_to(battle, unit, Goal(carrier.cell, carrier.kind), zone)
    return None


def course_to_passenger(
    battle: BattleIndex, carrier: Unit, claims: Sequence[Cell]
) -> Course | None:
    """A carrier is booked by the nearest friend in need whom no other has claimed."""
    carried = sum(
        battle.occupancy.classes[each] for each in set(battle.state.kind(carrier).carries)
    )
    friends = nearest_first(battle, carrier.cell, carried & battle.occupancy.teams[battle.team])
    for unit in islice(friends, _ASKED):
        if unit.cell in claims or not can_board(battle.state, unit, carrier):
            continue
        if reaches_all(battle, unit) and not exits_of(battle, unit):
            continue
        goal = wanted_overseas(GoalScores(battle, unit))
        if goal is not None and connects(battle, carrier, unit, goal):
            zone = closest(battle, unit.cell, shore_of(battle, carrier, unit, unit.cell))
            return course_to(battle, carrier, Goal(unit.cell, unit.kind), zone)
    return None


def course_with_cargo(
    battle: BattleIndex, carrier: Unit, claims: Sequence[Cell], seed: int
) -> Course | None:
    """Toward the best goal of the first passenger among those that it can be landed near."""
    passenger = replace(carrier.cargo[0], cell=carrier.cell)
    for way_out in exits_of(battle, carrier):
        if shore := shore_of(battle, carrier, passenger, way_out):
            return course_to(
                battle, carrier, Goal(way_out, "exit"), closest(battle, way_out, shore)
            )
    goals = GoalScores(battle, passenger, claims)
    scores = goals.scores.copy()
    while (row := goals.best(scores, seed)) is not None:
        goal = goals.goal(row, float(scores[row]))
        if shore := shore_of(battle, carrier, passenger, goal.cell):
            return course_to(battle, carrier, goal, closest(battle, goal.cell, shore))
        scores[row] = 0
    return None
