"""The one search toward a goal, its path, and the waypoint on it."""

from dataclasses import dataclass

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.movement import allowance, in_enemy_zone
from hexfront.rules.ruleset import Movement
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.board_index import BoardIndex
from hexfront_ai.analysis.cell_sets import cut, disc, members


@dataclass(frozen=True, slots=True)
class Course:
    """A goal and the way there."""

    goal: Goal
    path: tuple[Cell, ...]
    cost: int
    ranking: tuple[Goal, ...] = ()
    """The best goals by straight-line distance. Listed only when explaining, as is `noted`."""
    noted: tuple[Goal, ...] = ()
    own_worth: float = 0.0
    """What each turn toward the goal is worth, if it is an errand or one of a user's own."""


class PathSearch:
    """Spreads by cost over the terrain, ignoring units, until it enters `zone` or runs out.

    `levels[c]` holds the cells that cost c to reach, counted from `base`.
    """

    def __init__(
        self,
        board_index: BoardIndex,
        movement: Movement,
        start: Cell,
        zone: int,
        guess: int,
        barred: int = 0,
    ) -> None:
        """`zone` is thought to lie within `guess` hexes. It and `barred` span the whole board."""
        self._barred = barred
        self.board_index, self.movement, self.start = board_index, movement, start
        if not self._spread(zone, guess):
            self._spread(zone, None)

    def _spread(self, zone: int, lines: int | None) -> bool:
        """PathSearch a band of `lines` on either side. False if the search met the band's edge."""
        board_index, stride = self.board_index, self.board_index.stride
        self.base, unseen, edge = 0, board_index.frame, 0
        if lines is not None and 2 * lines * stride < board_index.board.size:
            self.base = self.start - lines * stride
            unseen = (1 << 2 * lines * stride) - 1
            edge = ((1 << stride) - 1) * (1 + (1 << (2 * lines - 1) * stride))
        zone = cut(zone, self.base)
        costs = [(cost, cut(cells, self.base)) for cost, cells in board_index.costs[self.movement]]
        dearest = costs[-1][0] if costs else 0
        frontier = 1 << self.start - self.base
        unseen &= ~(frontier | cut(self._barred, self.base))
        levels, spent, idle = [frontier] + [0] * dearest, 0, 0
        self.reached = frontier
        while not frontier & zone and idle < dearest:
            idle += 1
            if frontier:
                idle = 0
                pair = frontier | frontier << 1
                touched = (pair << (stride - 1) | pair >> stride | pair | frontier >> 1) & unseen
                unseen ^= touched
                for cost, cells in costs:
                    levels[spent + cost] |= touched & cells
            spent += 1
            levels.append(0)
            frontier = levels[spent]
            self.reached |= frontier
        self.levels = levels[: spent + 1]
        return not self.reached & edge

    def cost(self, zone: int, at_least: int = 0) -> int | None:
        """The cost of the cheapest cell reached in `zone`, which is counted from `base`."""
        if zone & self.reached:
            for cost in range(at_least, len(self.levels)):
                if self.levels[cost] & zone:
                    return cost
        return None

    def path(self, zone: int, cost: int, toward: Cell) -> tuple[Cell, ...]:
        """A cheapest path into `zone`. Among equals it keeps near the straight line to `toward`."""
        board_index, stride = self.board_index, self.board_index.stride
        xs, zs, entry = (
            board_index.board.x,
            board_index.board.z,
            board_index.ground.costs[self.movement],
        )
        x0, z0 = xs[self.start], zs[self.start]
        dx, dz = xs[toward] - x0, zs[toward] - z0

        def off_line(cell: Cell) -> int:
            return abs((xs[cell] - x0) * dz - (zs[cell] - z0) * dx)

        around = disc(1, stride)
        path = [min(members(self.levels[cost] & zone, self.base), key=off_line)]
        while cost:
            cost -= entry[path[-1]]
            corner = path[-1] - stride
            before = cut(self.levels[cost], corner - self.base) & around
            if before & (before - 1):
                path.append(min(members(before, corner), key=off_line))
            else:
                path.append(corner + before.bit_length() - 1)
        return tuple(reversed(path))


def waypoint_on(battle: BattleIndex, unit: Unit, path: tuple[Cell, ...]) -> Cell:
    """The last hex of the path that the unit can walk to in this turn, friend on it or not."""
    state, reach, beside_foes = battle.state, battle.reach(unit), battle.near_foes(1)
    entry, budget = state.scenario.ground.costs[state.kind(unit).movement], allowance(state, unit)
    last = unit.cell
    for cell in path[1:]:
        budget -= entry[cell]
        if budget < 0 or not reach.walked >> cell - reach.base & 1:
            break
        last = cell
        if beside_foes >> cell & 1 and in_enemy_zone(state, unit, cell):
            break
    return last
