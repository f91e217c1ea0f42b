"""Players that take what is in reach, and never think of the enemy's turn."""

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.rules.army import Unit
from hexfront.rules.chance import roll
from hexfront.rules.commands import EndTurn, Order
from hexfront_ai.analysis.battle_index import BattleIndex, BattleIndexes
from hexfront_ai.analysis.cell_sets import cut, members, spread
from hexfront_ai.analysis.occupancy import Reach
from hexfront_ai.analysis.paths import PathSearch
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.ratings.carrying import unloadings
from hexfront_ai.ratings.options import attacks, captures
from hexfront_ai.strategy.powers import power_decision
from hexfront_ai.strategy.purchases import buy_dearest

_BUILDING_VALUE = 4.0
_HEADQUARTERS_VALUE = 12.0
_FIRST_GUESS = 24


class Greedy:
    """Takes the best attack or capture in reach, else walks to the nearest target."""

    def __init__(self) -> None:
        self._profile = load_profile("wedge")
        self._indexes = BattleIndexes(self._profile.goals)

    def decide(self, view: View) -> Decision:
        battle = self._indexes.at(view.state)
        if power := power_decision(view, battle):
            return power
        if not battle.ready:
            build, why = buy_dearest(view.state, view.seed, self._profile.purchases.capturers_kept)
            return Decision([build or EndTurn()], reasons=why)
        unit = battle.unit(min(battle.ready) if view.unit is None else view.unit)
        reach = battle.reach(unit)
        if actions := self._actions(battle, unit, reach):
            most = max(actions.values())
            orders = [order for order, value in actions.items() if value == most]
        else:
            orders = self._moves(battle, unit, reach)
        draw = roll(view.seed, view.state.round, unit.id, "order")
        return Decision([orders[draw % len(orders)]], unit=unit)

    def _actions(self, battle: BattleIndex, unit: Unit, reach: Reach) -> dict[Order, float]:
        """Each attack and capture, by value dealt less value lost."""
        state, actions = battle.state, {}
        for origin, target, result in attacks(battle, unit, reach):
            gain = result.damage * battle.hp_worth(target)
            gain -= result.return_damage * battle.hp_worth(unit)
            actions[Order(unit.id, origin, "attack", target.cell)] = round(gain, 6)
        for cell in captures(battle, unit, reach):
            if cell == unit.cell or unit.stance == "free":
                prize = cell in state.scenario.ground.headquarters
                value = _HEADQUARTERS_VALUE if prize else _BUILDING_VALUE
                under_way = unit.capture_progress if cell == unit.cell else 0
                actions[Order(unit.id, cell, "capture")] = value + under_way
        return actions

    def _moves(self, battle: BattleIndex, unit: Unit, reach: Reach) -> list[Order]:
        if unit.cargo and (drops := unloadings(battle, unit, reach, None, self._profile.transport)):
            return [option.order for option in drops]
        movement = battle.state.kind(unit).movement
        zone = _target_zone(battle, unit) & battle.board_index.region(movement, unit.cell)
        if not zone or unit.stance != "free":
            return [Order(unit.id, unit.cell)]
        search = PathSearch(battle.board_index, movement, unit.cell, zone, _FIRST_GUESS)
        zone = cut(zone, search.base)
        cost = len(search.levels) - 1
        path = search.path(zone, cost, next(members(search.levels[cost] & zone, search.base)))
        stands = set(members(reach.stands, reach.base))
        walked = set(members(reach.walked, reach.base))
        # With a friend on its own hex of the path, it closes up beside that one.
        farthest = next(cell for cell in reversed(path) if cell in walked)
        distance = battle.state.board.distance
        ranks = {cell: (distance(cell, farthest), distance(cell, path[-1])) for cell in stands}
        best = min(ranks.values())
        return [Order(unit.id, cell) for cell in sorted(stands) if ranks[cell] == best]


class Camper(Greedy):
    """Moves only to make a profitable attack."""

    def _actions(self, battle: BattleIndex, unit: Unit, reach: Reach) -> dict[Order, float]:
        return {
            order: value
            for order, value in super()._actions(battle, unit, reach).items()
            if value > 0 and (order.action == "attack" or order.to == unit.cell)
        }

    def _moves(self, battle: BattleIndex, unit: Unit, reach: Reach) -> list[Order]:
        return [Order(unit.id, unit.cell)]


def _target_zone(battle: BattleIndex, unit: Unit) -> int:
    """The hexes from which the unit could attack, and the buildings that it could capture."""
    state, board_index, kind = battle.state, battle.board_index, battle.state.kind(unit)
    prey = battle.occupancy.prey(kind, battle.team)
    nearest, farthest = kind.range
    zone = (
        spread(prey, board_index.stride) if farthest == 1 else board_index.grow(prey, 0, farthest)
    )
    zone &= ~board_index.grow(prey, 0, nearest - 1)
    if kind.captures or (state.scenario.fog and not prey):
        for cell in members(board_index.sites & ~battle.occupancy.teams[battle.team]):
            if not state.scenario.allied(state.owners.get(cell), unit.side):
                zone |= 1 << cell
    return zone
