"""Where units can go and what they can hit: the rules' own answers, worked out on sets."""

from typing import get_args

from msgspec import Struct

from hexfront.rules.army import Unit
from hexfront.rules.danger import can_step_aside
from hexfront.rules.ruleset import Movement, UnitClass, UnitKind
from hexfront_ai.analysis.board_index import BoardIndex
from hexfront_ai.analysis.cell_sets import cut, disc, members, spread

_REMEMBERED_WALKS = 4000
_VARIANTS = 7


class Reach(Struct, frozen=True):
    """Sets counted from `base`."""

    base: int
    walked: int
    """Every cell that the unit can enter, free or not."""
    stands: int
    """The free cells where it can end its move, and its own."""
    hits: int
    """The cells that it could attack."""


class Occupancy:
    """Who stands where, as sets over the whole board."""

    __slots__ = ("board_index", "classes", "everyone", "rooted", "teams", "walks", "zones")

    def __init__(self, board_index: BoardIndex) -> None:
        self.board_index = board_index
        self.everyone = 0
        self.rooted = 0
        """The units that cannot step aside."""
        self.teams = [0, 0, 0, 0]
        self.classes: dict[UnitClass, int] = dict.fromkeys(get_args(UnitClass), 0)
        self.zones: dict[UnitClass, int] = dict.fromkeys(get_args(UnitClass), 0)
        """By class of mover: the units whose zone of control would stop it."""
        self.walks: dict[tuple[Movement, int, int, int], list[tuple[int, int, int, int]]] = {}
        """Each with the cells it touched and the enemies there: good while those stay."""

    def copy(self) -> "Occupancy":
        twin = Occupancy.__new__(Occupancy)
        twin.board_index, twin.everyone, twin.walks = self.board_index, self.everyone, self.walks
        twin.teams, twin.classes = self.teams.copy(), self.classes.copy()
        twin.zones, twin.rooted = self.zones.copy(), self.rooted
        return twin

    def toggle(self, unit: Unit) -> None:
        """Put the unit down, or lift it if it is there."""
        scenario, bit = self.board_index.scenario, 1 << unit.cell
        kind = scenario.rules.units[unit.kind]  # which is the same when it is lifted again
        self.everyone ^= bit
        self.teams[scenario.teams[unit.side]] ^= bit
        self.classes[kind.unit_class] ^= bit
        if not can_step_aside(unit, kind):
            self.rooted ^= bit
        if scenario.rules.combat.zones_of_control:
            for stopped in kind.stops:
                self.zones[stopped] ^= bit

    def prey(self, kind: UnitKind, team: int) -> int:
        """The units of other teams that this kind has a weapon against."""
        hurt = 0
        for unit_class, power in kind.power.items():
            if power:
                hurt |= self.classes[unit_class]
        return hurt ^ (hurt & self.teams[team])

    def reach(
        self, unit: Unit, budget: int | None = None, *, given_way: bool = False, without: int = 0
    ) -> Reach:
        """With `given_way`, those of its friends that can step aside for it have done so.

        `without` is a set over the whole board, of cells to leave out.
        """
        board_index = self.board_index
        kind, stride = board_index.kind(unit), board_index.stride
        if budget is None:
            budget = 0 if unit.stance == "hold" else kind.move
        nearest, farthest = kind.range
        radius = budget + farthest
        base, start = unit.cell - radius * stride, 1 << radius * stride
        window = disc(radius, stride)
        everyone = cut(self.everyone, base) & window
        foes = everyone ^ (cut(self.teams[board_index.scenario.teams[unit.side]], base) & window)
        holders = cut(self.zones[kind.unit_class], base) & foes if foes and kind.heeds_zones else 0

        key = kind.movement, unit.cell, budget, farthest
        known = self.walks.get(key, ())
        for touched, blockers, stoppers, walked in known:  # noqa: B007
            if foes & touched == blockers and holders & touched == stoppers:
                break
        else:
            stops = spread(holders, stride)
            walked = _flood(board_index, kind.movement, base, start, budget, window ^ foes, stops)
            touched = walked | spread(walked, stride)
            newest = touched, foes & touched, holders & touched, walked
            self.walks[key] = [newest, *known[:_VARIANTS]]
            if len(self.walks) > _REMEMBERED_WALKS:
                self.walks.clear()

        if without:
            walked &= ~cut(without, base)
        if given_way:
            everyone &= self.rooted and cut(self.rooted, base)
        if kind.domain == "air":
            everyone |= cut(board_index.headquarters, base) & window
        stands = walked ^ (walked & everyone) | start
        origins = start if kind.moves_or_fires else stands
        if not kind.armed:
            hits = 0
        elif farthest == 1:
            hits = spread(origins, stride)
        elif nearest == 1:
            hits = board_index.grow(origins, base, farthest)
        else:
            hits = 0
            for origin in members(origins, base):
                hits |= board_index.ring(origin, nearest, farthest, base)
        return Reach(base, walked, stands, hits)


def _flood(
    board_index: BoardIndex,
    movement: Movement,
    base: int,
    start: int,
    budget: int,
    unseen: int,
    stops: int,
) -> int:
    """Dijkstra, a whole cost level at a time. A cell's price is its own, so first touch is best."""
    stride = board_index.stride
    costs = [
        (cost, cut(cells, base)) for cost, cells in board_index.costs[movement] if cost <= budget
    ]
    due = [0] * (2 * budget + 1)
    walked = frontier = start
    for spent in range(budget):
        if frontier:
            pair = frontier | frontier << 1
            touched = (pair << (stride - 1) | pair >> stride | pair | frontier >> 1) & unseen
            unseen ^= touched
            for cost, cells in costs:
                due[spent + cost] |= touched & cells
        frontier = due[spent + 1]
        walked |= frontier
        if stops:
            frontier ^= frontier & stops
    return walked
