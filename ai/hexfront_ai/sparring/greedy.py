"""Players that take what is in reach, and never think of the enemy's turn."""

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.rules.army import Unit
from hexfront.rules.chance import roll
from hexfront.rules.commands import EndTurn, Order
from hexfront_ai.bits import cut, members, spread
from hexfront_ai.field import Field, Fields
from hexfront_ai.navigation import Search
from hexfront_ai.options import attacks, captures
from hexfront_ai.profile import load_profile
from hexfront_ai.purchases import buy_dearest
from hexfront_ai.reach import Reach
from hexfront_ai.transport import unloadings

_BUILDING_VALUE = 4.0
_HEADQUARTERS_VALUE = 12.0
_FIRST_GUESS = 24


class Greedy:
    """Takes the best attack or capture in reach, else walks to the nearest target."""

    def __init__(self) -> None:
        self._profile = load_profile("wedge")
        self._fields = Fields(self._profile.goals)

    def decide(self, view: View) -> Decision:
        field = self._fields.at(view.state)
        if not field.ready:
            build, why = buy_dearest(view.state, view.seed)
            return Decision([build or EndTurn()], reasons=why)
        unit = field.unit(min(field.ready) if view.unit is None else view.unit)
        reach = field.reach(unit)
        if deeds := self._deeds(field, unit, reach):
            most = max(deeds.values())
            orders = [order for order, value in deeds.items() if value == most]
        else:
            orders = self._moves(field, unit, reach)
        draw = roll(view.seed, view.state.round, unit.id, "order")
        return Decision([orders[draw % len(orders)]], unit=unit)

    def _deeds(self, field: Field, unit: Unit, reach: Reach) -> dict[Order, float]:
        """Each attack and capture, by value dealt less value lost."""
        state, deeds = field.state, {}
        for origin, target, result in attacks(field, unit, reach):
            gain = result.damage * field.hp_worth(target)
            gain -= result.return_damage * field.hp_worth(unit)
            deeds[Order(unit.id, origin, "attack", target.cell)] = round(gain, 6)
        for cell in captures(field, unit, reach):
            if cell == unit.cell or unit.stance == "free":
                prize = cell in state.scenario.ground.headquarters
                value = _HEADQUARTERS_VALUE if prize else _BUILDING_VALUE
                under_way = unit.capture_progress if cell == unit.cell else 0
                deeds[Order(unit.id, cell, "capture")] = value + under_way
        return deeds

    def _moves(self, field: Field, unit: Unit, reach: Reach) -> list[Order]:
        if unit.cargo and (drops := unloadings(field, unit, reach, None, self._profile.transport)):
            return [option.order for option in drops]
        movement = field.state.kind(unit).movement
        zone = _target_zone(field, unit) & field.atlas.region(movement, unit.cell)
        if not zone or unit.stance != "free":
            return [Order(unit.id, unit.cell)]
        search = Search(field.atlas, movement, unit.cell, zone, _FIRST_GUESS)
        zone = cut(zone, search.base)
        cost = len(search.levels) - 1
        path = search.path(zone, cost, next(members(search.levels[cost] & zone, search.base)))
        stands = set(members(reach.stands, reach.base))
        walked = set(members(reach.walked, reach.base))
        # With a friend on its own hex of the path, it closes up beside that one.
        farthest = next(cell for cell in reversed(path) if cell in walked)
        distance = field.state.board.distance
        ranks = {cell: (distance(cell, farthest), distance(cell, path[-1])) for cell in stands}
        best = min(ranks.values())
        return [Order(unit.id, cell) for cell in sorted(stands) if ranks[cell] == best]


class Camper(Greedy):
    """Moves only to make a profitable attack."""

    def _deeds(self, field: Field, unit: Unit, reach: Reach) -> dict[Order, float]:
        return {
            order: value
            for order, value in super()._deeds(field, unit, reach).items()
            if value > 0 and (order.action == "attack" or order.to == unit.cell)
        }

    def _moves(self, field: Field, unit: Unit, reach: Reach) -> list[Order]:
        return [Order(unit.id, unit.cell)]


def _target_zone(field: Field, unit: Unit) -> int:
    """The hexes from which the unit could attack, and the buildings that it could capture."""
    state, atlas, kind = field.state, field.atlas, field.state.kind(unit)
    prey = field.presence.prey(kind, field.team)
    nearest, farthest = kind.range
    zone = spread(prey, atlas.stride) if farthest == 1 else atlas.grow(prey, 0, farthest)
    zone &= ~atlas.grow(prey, 0, nearest - 1)
    if kind.captures or (state.scenario.fog and not prey):
        for cell in members(atlas.sites & ~field.presence.teams[field.team]):
            if not state.scenario.allied(state.owners.get(cell), unit.side):
                zone |= 1 << cell
    return zone
