"""Where a unit can go. Pass a view, and the answer rests only on what its side knows."""

from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.ruleset import Movement
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import State


def allowance(state: State, unit: Unit) -> int:
    """The movement points that the unit has for its next move."""
    grounded = (
        not state.rules.first_turn.may_move and state.opening_turn and unit.side == state.to_move
    )
    return 0 if grounded or unit.stance == "hold" else state.kind(unit).move


def in_enemy_zone(state: State, unit: Unit, cell: Cell) -> bool:
    """Whether entering `cell` ends the unit's move."""
    scenario = state.scenario
    kinds, teams, at = scenario.rules.units, scenario.teams, state.army.at
    kind = state.kind(unit)
    if not (kind.heeds_zones and scenario.rules.combat.zones_of_control):
        return False
    for step in scenario.board.steps:
        other = at(cell + step)
        hostile = other and teams[other.side] != teams[unit.side]
        if other and hostile and kind.unit_class in kinds[other.kind].stops:
            return True
    return False


def can_board(state: State, unit: Unit, carrier: Unit) -> bool:
    hold = state.kind(carrier)
    return (
        carrier.side == unit.side
        and carrier.id != unit.id
        and not unit.cargo
        and len(carrier.cargo) < hold.capacity
        and state.kind(unit).unit_class in hold.carries
    )


def reach(state: State, unit: Unit) -> dict[Cell, int]:
    """Each hex where the unit may end its move, with the cost: its own hex and carriers too."""
    costs, _ = _search(state, unit, None)
    return {cell: cost for cell, cost in costs.items() if _may_end(state, unit, cell)}


def route(state: State, unit: Unit, to: Cell) -> tuple[Cell, ...] | None:
    """The path that an order to `to` takes, both ends included, or None if it is out of reach."""
    if to == unit.cell:
        return (to,)
    costs, came_from = _search(state, unit, to)
    if to not in costs:
        return None
    path = [to]
    while path[-1] != unit.cell:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))


def can_follow(state: State, unit: Unit, path: Sequence[Cell]) -> bool:
    """Whether the unit could walk this very path, which begins on its hex and never returns."""
    board, entry = state.board, state.scenario.ground.costs[state.kind(unit).movement]
    left = allowance(state, unit)
    for here, entered in pairwise(path):
        if not board.holds(entered) or board.distance(here, entered) != 1:
            return False
        other = state.army.at(entered)
        if other and not state.allied(other.side, unit.side):
            return False
        boards = other and entered == path[-1] and can_board(state, unit, other)
        left -= 1 if boards and entry[entered] == IMPASSABLE else entry[entered]
        if left < 0 or (here != unit.cell and in_enemy_zone(state, unit, here)):
            return False
    return len(set(path)) == len(path)


def distances(
    scenario: Scenario, movement: Movement, goals: Iterable[Cell], changed: Mapping[Cell, int] = {}
) -> dict[Cell, int]:
    """From each hex, the movement points to the nearest goal over the ground alone.

    A goal that cannot be entered is reached from beside it, for one point. `changed` gives some
    hexes another cost.
    """
    costs, board = scenario.ground.costs[movement], scenario.board
    costs = [changed.get(cell, cost) for cell, cost in enumerate(costs)] if changed else costs
    found: dict[Cell, int] = {}
    frontier = sorted((0, cell) for cell in goals)
    while frontier:
        spent, cell = heappop(frontier)
        if cell not in found:
            found[cell], step = spent, 1 if costs[cell] == IMPASSABLE else costs[cell]
            for near in board.neighbours(cell):
                if near not in found and costs[near] != IMPASSABLE:
                    heappush(frontier, (spent + step, near))
    return found


def _may_end(state: State, unit: Unit, cell: Cell) -> bool:
    other = state.army.at(cell)
    if other:
        return other.id == unit.id or can_board(state, unit, other)
    return state.scenario.ground.can_stand(state.kind(unit), cell)


def _search(
    state: State, unit: Unit, goal: Cell | None
) -> tuple[dict[Cell, int], dict[Cell, Cell]]:
    """Dijkstra within the unit's allowance; A* if there is a goal."""
    scenario, at, start = state.scenario, state.army.at, unit.cell
    board, teams = scenario.board, scenario.teams
    entry = scenario.ground.costs[state.kind(unit).movement]
    budget = allowance(state, unit)
    costs, came_from = {start: 0}, {}
    # Among equal estimates the furthest along goes first, so open ground is crossed directly.
    frontier = [(0, 0, start)]
    afloat = set()
    while frontier:
        _, negated, cell = heappop(frontier)
        if cell == goal:
            break
        spent = -negated
        if spent > costs[cell] or spent == budget or cell in afloat:
            continue
        if cell != start and in_enemy_zone(state, unit, cell):
            continue
        for step in board.steps:
            entered = cell + step
            if costs.get(entered, budget + 1) <= spent + 1:
                continue
            cost, other = spent + entry[entered], at(entered)
            if other and teams[other.side] != teams[unit.side]:
                continue
            if other and entry[entered] == IMPASSABLE and can_board(state, unit, other):
                # A carrier on ground that the unit can never enter is boarded, not crossed.
                cost = spent + 1
                afloat.add(entered)
            if cost < costs.get(entered, budget + 1):
                estimate = cost if goal is None else cost + board.distance(entered, goal)
                if estimate <= budget:
                    costs[entered], came_from[entered] = cost, cell
                    heappush(frontier, (estimate, -cost, entered))
    return costs, came_from
