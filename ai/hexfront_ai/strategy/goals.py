"""Choosing a unit's goal by straight-line distance, then one search that may find a better."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from hexfront.players.decision import Column, Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.formulas import MAX_HP
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Flags, cut
from hexfront_ai.analysis.nearby import capturer_near
from hexfront_ai.analysis.paths import Course, PathSearch

_LISTED = 6
_SLACK = 1e-9


class GoalScores:
    """Every goal's suitability for one unit, by row of the goal table."""

    def __init__(self, battle: BattleIndex, unit: Unit, claims: Sequence[Cell] = ()) -> None:
        self.battle, self.unit, self.kind = battle, unit, battle.state.kind(unit)
        goal_table, weights = battle.goal_table, battle.suitability.weights
        self.first_enemy = len(goal_table.site_rows)
        self.distances = goal_table.distances(unit.cell)
        late = 0 < weights.repair_until < battle.state.round
        table = battle.suitability.table(replace(unit, hp=MAX_HP) if late else unit)
        self.worth: Column = table.take(goal_table.category) * goal_table.urgency
        if (own_row := goal_table.site_rows.get(unit.cell)) is not None:
            vacated = battle.suitability.site_category(battle.state, unit.cell, None)
            self.worth[own_row] = table[vacated] * goal_table.urgency[own_row]
        for row in _threatened(battle, battle.suitability.defended):
            self.worth[row] = max(self.worth[row], weights.defend)
        if weights.contest and self.kind.armed and not (self.kind.captures or unit.vip):
            for row in _contested(battle):
                self.worth[row] = max(self.worth[row], weights.contest)
        if (stakes := battle.stakes).aims:
            wanted = [*stakes.prizes, *(battle.unit(each).cell for each in stakes.marked)]
            self.worth[np.isin(goal_table.cells, wanted)] *= weights.objective
            spared = [battle.unit(each).cell for each in stakes.spared]
            self.worth[self.first_enemy :][
                np.isin(goal_table.cells[self.first_enemy :], spared)
            ] = 0
            for row in _threatened(battle, sorted(stakes.defended)):
                self.worth[row] = max(self.worth[row], weights.defend * weights.objective)
        for cell in claims:
            if cell != unit.cell and (row_claimed := goal_table.site_rows.get(cell)) is not None:
                self.worth[row_claimed] *= weights.claimed
        if weights.escort and battle.vips and unit.cell not in battle.vips:
            astray = np.min([goal_table.distances(cell) for cell in battle.vips], axis=0)
            self.worth *= (weights.escort_reach / (weights.escort_reach + astray)) ** weights.escort
        if goal_table.markers:
            # Near enough to see the spot, a unit has learnt that the enemy is gone.
            rows = np.fromiter(goal_table.markers, np.intp)
            self.worth[rows[self.distances[rows] <= 1]] = 0
        self.move = max(1, self.kind.move)
        self.scores: Column = self.worth / (self.distances + self.move)

    def reachable(self) -> Flags:
        """Which goals lie in the unit's region, or for enemies in range of it."""
        board_index, cells, kind = self.battle.board_index, self.battle.goal_table.cells, self.kind
        found = board_index.surroundings(kind.movement, self.unit.cell, kind.range[1])[1].take(
            cells
        )
        inside = board_index.surroundings(kind.movement, self.unit.cell, 0)[1]
        found[: self.first_enemy] = inside.take(cells[: self.first_enemy])
        return found

    def best(self, scores: Column, seed: int) -> int | None:
        top = scores.item(scores.argmax()) if len(scores) else 0
        if top <= 0:
            return None
        rows: list[int] = (scores >= top * (1 - _SLACK)).nonzero()[0].tolist()
        if len(rows) == 1:
            return rows[0]
        rows.sort(key=self.order_key)
        return rows[roll(seed, self.battle.state.round, self.unit.id, "goal") % len(rows)]

    def order_key(self, row: int) -> tuple[int, bool, bool]:
        goal_table = self.battle.goal_table
        return int(goal_table.cells[row]), row < self.first_enemy, row in goal_table.markers

    def goal(self, row: int, score: float) -> Goal:
        goal_table = self.battle.goal_table
        cell, enemy = int(goal_table.cells[row]), goal_table.units[row]
        return Goal(cell, enemy.kind if enemy else self.battle.state.board.sites[cell].kind, score)

    def zone(self, row: int, base: int) -> int:
        """Where a path to this goal ends."""
        cell = int(self.battle.goal_table.cells[row])
        if row < self.first_enemy:
            return cut(1 << cell, base)
        nearest, farthest = (1, 1) if row in self.battle.goal_table.markers else self.kind.range
        return self.battle.board_index.ring(cell, nearest, farthest, base)


def reaches_all(battle: BattleIndex, unit: Unit) -> bool:
    """Whether every goal is surely `reachable`, as it is on most maps."""
    board_index, kind = battle.board_index, battle.state.kind(unit)
    if battle.goal_table.markers or board_index.sites & ~board_index.region(
        kind.movement, unit.cell
    ):
        return False
    return not battle.foes & ~board_index.surroundings(kind.movement, unit.cell, kind.range[1])[0]


def choose_course(goals: GoalScores, seed: int, explain: bool) -> Course | None:
    battle, unit = goals.battle, goals.unit
    scores = goals.scores.copy() if reaches_all(battle, unit) else goals.scores * goals.reachable()
    while (first := goals.best(scores, seed)) is not None:
        guess = int(goals.distances[first]) * 3 // 2 + 4
        search = _search(battle, unit, goals.zone(first, 0), guess)
        if found := _note_goals(goals, search, first, explain):
            break
        scores[first] = 0
    else:
        return None
    score, row, cost = max(found, key=lambda each: each[0])
    goal = goals.goal(row, score)
    path = search.path(goals.zone(row, search.base), cost, goal.cell)
    if not explain:
        return Course(goal, path, cost)
    leaders = (scores >= max(np.sort(scores)[-_LISTED:][0], _SLACK)).nonzero()[0].tolist()
    leaders.sort(key=lambda each: (-scores[each], goals.order_key(each)))
    ranking = tuple(goals.goal(each, float(scores[each])) for each in leaders[:_LISTED])
    found.sort(key=lambda each: -each[0])
    noted = tuple(goals.goal(other, value) for value, other, _ in found if other != row)
    return Course(goal, path, cost, ranking, noted)


def course_to(battle: BattleIndex, unit: Unit, goal: Goal, zone: int) -> Course | None:
    """The way into `zone`, a set over the whole board, for a goal that is not on the goal table."""
    guess = battle.state.board.distance(unit.cell, goal.cell) * 3 // 2 + 4
    search = _search(battle, unit, zone, guess)
    zone = cut(zone, search.base)
    cost = search.cost(zone)
    return None if cost is None else Course(goal, search.path(zone, cost, goal.cell), cost)


def _search(battle: BattleIndex, unit: Unit, zone: int, guess: int) -> PathSearch:
    movement, barred = battle.state.kind(unit).movement, battle.stakes.barred(unit)
    return PathSearch(battle.board_index, movement, unit.cell, zone, guess, barred)


def _note_goals(
    goals: GoalScores, search: PathSearch, first: int, everything: bool
) -> list[tuple[float, int, int]]:
    """The (score by true cost, row, cost) of the goals reached, with `first` at the front."""
    limit = search.cost(goals.zone(first, search.base))
    if limit is None:
        return []
    worth, move = goals.worth, goals.move
    found = [(float(worth[first]) / (limit + move), first, limit)]
    farthest, distances = goals.kind.range[1], goals.distances
    # Only a goal that would win on open ground can change the choice.
    bar = 0 if everything else found[0][0]
    near = (worth > bar * (distances + (move - farthest))) & (distances <= limit + farthest)
    rivals = [row for row in near.nonzero()[0].tolist() if row != first]
    for row in sorted(rivals, key=goals.order_key):
        least = max(0, distances.item(row) - farthest * (row >= goals.first_enemy))
        if least <= limit and worth.item(row) / (least + move) > bar:
            cost = search.cost(goals.zone(row, search.base), least)
            if cost is not None:
                found.append((worth.item(row) / (cost + move), row, cost))
    return found


def _contested(battle: BattleIndex) -> list[int]:
    """The rows of the key buildings that our team lacks."""
    state = battle.state
    return [
        battle.goal_table.site_rows[cell]
        for cell in battle.suitability.keys
        if not state.allied(state.owners.get(cell), battle.side)
    ]


def _threatened(battle: BattleIndex, buildings: Sequence[Cell]) -> list[int]:
    """The rows of those that are ours, and that a capturer is near."""
    return [
        battle.goal_table.site_rows[cell]
        for cell in buildings
        if battle.state.owners.get(cell) == battle.side and capturer_near(battle, cell)
    ]
