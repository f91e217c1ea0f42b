"""How a position is played by someone who does not think: what a puzzle must not yield to."""

from collections.abc import Iterator, Sequence
from random import Random

from hexfront.rules.combat import forecast
from hexfront.rules.commands import Order
from hexfront.rules.execute import execute
from hexfront.rules.legal import orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.state import State
from hexfront.rules.victory import victors

_TIES = 4
"""How often the obvious turn is tried, with its ties broken in different ways."""


def obvious_order(state: State, dice: Random) -> Order | None:
    """A move to the exit; or else the hardest blow, at the crowned enemy if one can reach it."""
    orders = [order for unit in ready_units(state) for order in _orders_of(state, unit.id)]
    appeals = {order: appeal for order in orders if (appeal := _appeal(state, order))}
    best = max(appeals.values(), default=None)
    return dice.choice([each for each in appeals if appeals[each] == best]) if best else None


def yields_to_the_obvious(start: State) -> bool:
    for dice in map(Random, range(_TIES)):
        state = start
        while not state.outcome and (order := obvious_order(state, dice)):
            state = execute(state, order)[0]
        if start.to_move in victors(state):
            return True
    return False


def wins_by_luck(start: State, dice: Random) -> bool:
    """In any order, each unit leaves, makes one of its hardest attacks, or else makes room."""
    state, units = start, ready_units(start)
    for unit in dice.sample(units, len(units)):
        if not state.outcome and (orders := _orders_of(state, unit.id)):
            state = execute(state, dice.choice(list(_tempting(state, orders)) or orders))[0]
    return start.to_move in victors(state)


def _orders_of(state: State, unit_id: int) -> list[Order]:
    unit = state.army.get(unit_id)
    cells = sorted(reach(state, unit)) if unit else ()
    return [order for to in cells if unit for order in orders_at(state, unit, to)]


def _appeal(state: State, order: Order) -> tuple[int, ...]:
    """Empty for an order that has none. The crowned unit is kept for its run."""
    unit, target = state.army.get(order.unit), state.army.at(order.target or 0)
    assert unit
    if unit.vip:
        return (2,) if (unit.side, order.to) in state.scenario.objectives.exits else ()
    if not target or order.action != "attack":
        return ()
    damage = forecast(state, unit, order.to, target).damage
    return int(target.vip), damage == target.hp, damage


def _tempting(state: State, orders: Sequence[Order]) -> Iterator[Order]:
    appeals: dict[int | None, dict[Order, tuple[int, ...]]] = {}
    for order in orders:
        if appeal := _appeal(state, order):
            appeals.setdefault(order.target, {})[order] = appeal
    for ways in appeals.values():
        yield from (order for order in ways if ways[order] == max(ways.values()))
