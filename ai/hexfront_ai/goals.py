"""Choosing a unit's goal by straight-line distance, then one search that may find a better."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hexfront.players.decision import Column, Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront_ai.bits import Flags, cut, members
from hexfront_ai.field import Field
from hexfront_ai.navigation import Search

_LISTED = 6
_ESCORT_REACH = 4.0
_SLACK = 1e-9


@dataclass(frozen=True, slots=True)
class Course:
    """A goal and the way there."""

    goal: Goal
    path: tuple[Cell, ...]
    cost: int
    ranking: tuple[Goal, ...] = ()
    """The best goals by straight-line distance. Listed only when explaining, as is `noted`."""
    noted: tuple[Goal, ...] = ()


class Prospects:
    """Every goal's suitability for one unit, by row of the roster."""

    def __init__(self, field: Field, unit: Unit, claims: Sequence[Cell] = ()) -> None:
        self.field, self.unit, self.kind = field, unit, field.state.kind(unit)
        roster, weights = field.roster, field.suitability.weights
        self.first_enemy = len(roster.site_rows)
        self.distances = roster.distances(unit.cell)
        table = field.suitability.table(unit)
        self.worth: Column = table.take(roster.category) * roster.urgency
        if (own_row := roster.site_rows.get(unit.cell)) is not None:
            vacated = field.suitability.site_category(field.state, unit.cell, None)
            self.worth[own_row] = table[vacated] * roster.urgency[own_row]
        for row in _threatened_prizes(field):
            self.worth[row] = max(self.worth[row], weights.defend)
        for cell in claims:
            if cell != unit.cell and (row_claimed := roster.site_rows.get(cell)) is not None:
                self.worth[row_claimed] *= weights.claimed
        if weights.escort and field.vips and unit.cell not in field.vips:
            astray = np.min([roster.distances(cell) for cell in field.vips], axis=0)
            self.worth *= (_ESCORT_REACH / (_ESCORT_REACH + astray)) ** weights.escort
        if roster.markers:
            # Near enough to see the spot, a unit has learnt that the enemy is gone.
            rows = np.fromiter(roster.markers, np.intp)
            self.worth[rows[self.distances[rows] <= 1]] = 0
        self.move = max(1, self.kind.move)
        self.scores: Column = self.worth / (self.distances + self.move)

    def reachable(self) -> Flags:
        """Which goals lie in the unit's region, or for enemies in range of it."""
        atlas, cells, kind = self.field.atlas, self.field.roster.cells, self.kind
        found = atlas.surroundings(kind.movement, self.unit.cell, kind.range[1]).take(cells)
        inside = atlas.surroundings(kind.movement, self.unit.cell, 0)
        found[: self.first_enemy] = inside.take(cells[: self.first_enemy])
        return found

    def best(self, scores: Column, seed: int) -> int | None:
        top = scores.max(initial=0)
        if top <= 0:
            return None
        rows: list[int] = (scores >= top * (1 - _SLACK)).nonzero()[0].tolist()
        if len(rows) == 1:
            return rows[0]
        rows.sort(key=self.order_key)
        return rows[roll(seed, self.field.state.round, self.unit.id, "goal") % len(rows)]

    def order_key(self, row: int) -> tuple[int, bool, bool]:
        roster = self.field.roster
        return int(roster.cells[row]), row < self.first_enemy, row in roster.markers

    def goal(self, row: int, score: float) -> Goal:
        roster = self.field.roster
        cell, enemy = int(roster.cells[row]), roster.units[row]
        return Goal(cell, enemy.kind if enemy else self.field.state.board.sites[cell].kind, score)

    def zone(self, row: int, base: int) -> int:
        """Where a path to this goal ends."""
        cell = int(self.field.roster.cells[row])
        if row < self.first_enemy:
            return cut(1 << cell, base)
        nearest, farthest = (1, 1) if row in self.field.roster.markers else self.kind.range
        return self.field.atlas.ring(cell, nearest, farthest, base)


def choose_course(prospects: Prospects, seed: int, explain: bool) -> Course | None:
    field, unit, kind = prospects.field, prospects.unit, prospects.kind
    scores = prospects.scores * prospects.reachable()
    while (first := prospects.best(scores, seed)) is not None:
        guess = int(prospects.distances[first]) * 3 // 2 + 4
        search = Search(field.atlas, kind.movement, unit.cell, prospects.zone(first, 0), guess)
        if found := _note_goals(prospects, search, first, explain):
            break
        scores[first] = 0
    else:
        return None
    score, row, cost = max(found, key=lambda each: each[0])
    goal = prospects.goal(row, score)
    path = search.path(prospects.zone(row, search.base), cost, goal.cell)
    if not explain:
        return Course(goal, path, cost)
    leaders = (scores >= max(np.sort(scores)[-_LISTED:][0], _SLACK)).nonzero()[0].tolist()
    leaders.sort(key=lambda each: (-scores[each], prospects.order_key(each)))
    ranking = tuple(prospects.goal(each, float(scores[each])) for each in leaders[:_LISTED])
    found.sort(key=lambda each: -each[0])
    noted = tuple(prospects.goal(other, value) for value, other, _ in found if other != row)
    return Course(goal, path, cost, ranking, noted)


def course_to(field: Field, unit: Unit, goal: Goal, zone: int) -> Course | None:
    """The way into `zone`, a set over the whole board, for a goal that is not on the roster."""
    guess = field.state.board.distance(unit.cell, goal.cell) * 3 // 2 + 4
    search = Search(field.atlas, field.state.kind(unit).movement, unit.cell, zone, guess)
    zone = cut(zone, search.base)
    cost = search.cost(zone)
    return None if cost is None else Course(goal, search.path(zone, cost, goal.cell), cost)


def _note_goals(
    prospects: Prospects, search: Search, first: int, everything: bool
) -> list[tuple[float, int, int]]:
    """The (score by true cost, row, cost) of the goals reached, with `first` at the front."""
    limit = search.cost(prospects.zone(first, search.base))
    if limit is None:
        return []
    worth, move = prospects.worth, prospects.move
    found = [(float(worth[first]) / (limit + move), first, limit)]
    least = prospects.distances.copy()
    least[prospects.first_enemy :] -= prospects.kind.range[1]
    np.maximum(least, 0, out=least)
    # Only a goal that would win on open ground can change the choice.
    bar = 0 if everything else found[0][0]
    rivals = ((worth / (least + move) > bar) & (least <= limit)).nonzero()[0].tolist()
    for row in sorted(rivals, key=prospects.order_key):
        if row != first:
            cost = search.cost(prospects.zone(row, search.base), int(least[row]))
            if cost is not None:
                found.append((float(worth[row]) / (cost + move), row, cost))
    return found


def _threatened_prizes(field: Field) -> list[int]:
    """The rows of our HQs, and key buildings if we garrison them, that a capturer is near."""
    return [
        field.roster.site_rows[cell]
        for cell in field.suitability.prizes
        if field.state.owners.get(cell) == field.side and capturer_near(field, cell)
    ]


def capturer_near(field: Field, cell: Cell) -> bool:
    """Whether one is within its move of the cell; for a garrison, a carried one counts too."""
    atlas, garrison = field.atlas, field.suitability.weights.garrison
    farthest = field.suitability.capturers_range
    base = cell - farthest * atlas.stride
    for near in members(atlas.ring(cell, 0, farthest, base) & cut(field.foes, base), base):
        enemy, distance = field.unit_on(near), atlas.board.distance(near, cell)
        kind = atlas.kinds[enemy.kind]
        if kind.captures and distance <= kind.move:
            return True
        ferries = any(atlas.kinds[passenger.kind].captures for passenger in enemy.cargo)
        if garrison and ferries and distance <= kind.move + 1:
            return True
    return False
