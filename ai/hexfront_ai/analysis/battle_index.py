"""One side's picture of the battle, kept up from the differences between states."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexfront.players.extension import Extension
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.intmap import IntMap
from hexfront.rules.movement import allowance, route
from hexfront.rules.next_turn import foreseen
from hexfront.rules.ranks import WORTH_OF_A_RANK
from hexfront.rules.state import Sighting, State
from hexfront_ai.analysis.board_index import BoardIndex
from hexfront_ai.analysis.cell_sets import cut, members
from hexfront_ai.analysis.goal_table import GoalTable
from hexfront_ai.analysis.occupancy import Occupancy, Reach
from hexfront_ai.analysis.roles import holds_vip
from hexfront_ai.analysis.stakes import Stakes
from hexfront_ai.analysis.suitability import Suitability
from hexfront_ai.analysis.works import Surveyor
from hexfront_ai.profile.weights import FittedValue, GoalWeights

_NO_MARKERS: IntMap[Sighting] = IntMap()


class BattleIndex:
    """A cache: after `follow(state)` it is the same whatever states came before.

    Following costs only as much as has changed, so undo, what-if and lookahead need no rebuild.
    """

    def __init__(
        self, state: State, weights: GoalWeights, value: FittedValue | None = None
    ) -> None:
        self.state, self.side = state, state.to_move
        self.team = state.scenario.teams[self.side]
        self.board_index = BoardIndex(state.scenario)
        self.occupancy = Occupancy(self.board_index)
        self.goal_table = GoalTable(self.board_index)
        self.suitability = Suitability(state.scenario, self.side, weights, value)
        self.surveyor = Surveyor(state.scenario)
        self.ready: set[int] = set()
        """The ids of the side's units that have not acted."""
        self.ready_cells = 0
        self.vips: set[Cell] = set()
        """Where the team's vips are, afoot or aboard."""
        self.carriers = 0
        """The cells of the side's carriers."""
        self.allies = 0
        """The cells of the team's other sides' units."""
        self.looked = 0
        """Under fog, the cells that the present sweep has covered. The player's memory sets it."""
        self.extension = Extension()
        """A user's own terms and goals. The player sets it."""
        self.raided: dict[Cell, bool] = {}
        """What `capturer_near` has found, until an enemy changes."""
        self._near_foes: dict[int, int] = {}
        self._reaches: dict[int, tuple[Unit, Reach]] = {}
        self._army, self._markers = Army.of(()), _NO_MARKERS
        self._owners: IntMap[int] = IntMap()
        for cell, site in state.board.sites.items():
            self._sort_site(cell)
            if site.key:
                self.goal_table.urgency[self.goal_table.site_rows[cell]] = weights.key
        self._costs = {name: float(kind.cost) for name, kind in state.rules.units.items()}
        self._stakes: Stakes | None = None
        self.set_prices({}, {})
        self.follow(state)

    def follow(self, state: State) -> None:
        self.state, self._stakes = state, None
        self._reaches.clear()
        if any(state.scenario.officers):
            self._follow_powers(state)
        if state.rules.varies:
            self._follow_the_times(state)
        for _, old, new in state.army.by_id.changes_since(self._army.by_id):
            self._change(old, new)
        for cell, _, _ in state.owners.changes_since(self._owners):
            self._sort_site(cell)
        intel = state.intel[self.team] if state.intel else None
        markers = intel.sightings if intel and self.suitability.weights.marker else _NO_MARKERS
        for _, was, sighting in markers.changes_since(self._markers):
            self._list_enemy(was.unit if was else None, sighting.unit if sighting else None, True)
        self._army, self._owners, self._markers = state.army, state.owners, markers

    def _follow_powers(self, state: State) -> None:
        powered = [side.powered for side in foreseen(state, self.side).sides]
        if powered != self.board_index.powered:
            self.board_index.powered = powered
            self.goal_table.measure_again()
            self.raided.clear()

    def _follow_the_times(self, state: State) -> None:
        was, ahead = self.board_index.times, replace(state, foresight=self.side)
        self.board_index.times = [state if side == self.side else ahead for side in range(4)]
        if was and (was[0].clock, was[0].called_weather) != (state.clock, state.called_weather):
            self.goal_table.measure_again()
            self.raided.clear()

    def set_prices(self, ours: Mapping[str, float], theirs: Mapping[str, float]) -> None:
        """Value these kinds at other than their cost."""
        friendly, hostile = {**self._costs, **ours}, {**self._costs, **theirs}
        self._prices = [friendly if t == self.team else hostile for t in self.state.scenario.teams]

    def price(self, unit: Unit) -> float:
        return self._prices[unit.side][unit.kind] * (1 + WORTH_OF_A_RANK * unit.rank)

    def hp_worth(self, unit: Unit) -> float:
        return self.price(unit) / MAX_HP

    @property
    def stakes(self) -> Stakes:
        if self._stakes is None:
            heeded = bool(self.suitability.weights.objective) and self.state.to_move == self.side
            self._stakes = Stakes(self.state, self.board_index, heeded)
        return self._stakes

    @property
    def foes(self) -> int:
        return self.occupancy.everyone ^ self.occupancy.teams[self.team]

    def near_foes(self, distance: int) -> int:
        """The cells within this distance of a known enemy."""
        if distance not in self._near_foes:
            self._near_foes[distance] = self.board_index.grow(self.foes, 0, distance)
        return self._near_foes[distance]

    def reach(self, unit: Unit) -> Reach:
        """Less the hexes to which the usual route crosses ground that loses the battle."""
        known = self._reaches.get(unit.id)
        if not known or known[0] is not unit:
            known = self._reaches[unit.id] = unit, self._reach(unit)
        return known[1]

    def _reach(self, unit: Unit) -> Reach:
        budget = allowance(self.state, unit)
        reach = self.occupancy.reach(unit, budget)
        stakes = self.stakes
        if not (stakes.aims or stakes.dangers) or not reach.walked & cut(
            stakes.barred(unit), reach.base
        ):
            return reach
        cells = members(reach.walked, reach.base)
        fatal = sum(1 << cell for cell in cells if self.trespasses(unit, Order(unit.id, cell)))
        return self.occupancy.reach(unit, budget, without=fatal)

    def trespasses(self, unit: Unit, order: Order) -> bool:
        """Whether the order takes the unit or a passenger onto ground that loses the battle."""
        stakes, drops = self.stakes, dict(order.drops)
        if any(
            stakes.barred(each) >> drops[each.id] & 1 for each in unit.cargo if each.id in drops
        ):
            return True
        barred = stakes.barred(unit)
        path = route(self.state, unit, order.to) if barred else None
        return any(barred >> cell & 1 for cell in path or ())

    def unit(self, unit_id: int) -> Unit:
        unit = self.state.army.get(unit_id)
        assert unit is not None
        return unit

    def unit_on(self, cell: Cell) -> Unit:
        unit = self.state.army.at(cell)
        assert unit is not None
        return unit

    def _change(self, old: Unit | None, new: Unit | None) -> None:
        shifted = not (
            old and new and (old.cell, old.kind, old.stance) == (new.cell, new.kind, new.stance)
        )
        hostile = False
        for unit in filter(None, (old, new)):
            hostile = self.state.scenario.teams[unit.side] != self.team
            if shifted:
                self.occupancy.toggle(unit)
                if hostile:
                    self._near_foes.clear()
                if unit.cell in self.goal_table.site_rows:
                    self._sort_site(unit.cell)
            if not hostile and holds_vip(unit):
                self.vips ^= {unit.cell}
            if not hostile and unit.side != self.side:
                self.allies ^= 1 << unit.cell
            if unit.side == self.side:
                if shifted and self.state.kind(unit).capacity:
                    self.carriers ^= 1 << unit.cell
                if not unit.acted:
                    self.ready ^= {unit.id}
                    self.ready_cells ^= 1 << unit.cell
        if hostile:
            self.raided.clear()
            self._list_enemy(old, new, False)

    def _list_enemy(self, old: Unit | None, new: Unit | None, marker: bool) -> None:
        if new:
            category = self.suitability.enemy_category(new, marker)
            self.goal_table.put(new, marker, category, self.suitability.urgency(new))
        elif old:
            self.goal_table.drop(old, marker)

    def _sort_site(self, cell: Cell) -> None:
        category = self.suitability.site_category(self.state, cell, self.state.army.at(cell))
        self.goal_table.category[self.goal_table.site_rows[cell]] = category


class BattleIndexes:
    """A player's indexes: one for each side that it is asked about."""

    def __init__(self, weights: GoalWeights, value: FittedValue | None = None) -> None:
        self._weights, self._value = weights, value
        self._by_side: dict[int, BattleIndex] = {}

    def at(self, state: State) -> BattleIndex:
        # Taken out while it changes, so that an interruption cannot leave a half-followed one.
        battle = self._by_side.pop(state.to_move, None)
        if battle and battle.state.scenario is state.scenario:
            battle.follow(state)
        else:
            battle = BattleIndex(state, self._weights, self._value)
        self._by_side[state.to_move] = battle
        return battle
