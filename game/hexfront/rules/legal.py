"""The commands on offer to the side to move. Pass its view."""

from collections.abc import Iterator
from itertools import product
from operator import attrgetter

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import (
    action_refusal,
    attack_refusal,
    capture_refusal,
    kind_refusal,
    place_refusal,
    site_refusal,
)
from hexfront.rules.commands import Build, Command, EndTurn, Order
from hexfront.rules.movement import reach
from hexfront.rules.state import State


def ready_units(view: State) -> list[Unit]:
    return [unit for unit in view.army.of_side(view.to_move) if not unit.acted]


def targets_from(view: State, unit: Unit, origin: Cell) -> list[Unit]:
    """The enemies that the unit could attack after moving to `origin`."""
    in_range = map(view.army.at, view.board.within(origin, *view.kind(unit).range))
    return [t for t in in_range if t and not attack_refusal(view, unit, origin, t.cell)]


def orders_at(view: State, unit: Unit, to: Cell) -> Iterator[Order]:
    """Every order that ends on `to`, which must be in the unit's reach. Waiting comes first."""
    yield Order(unit.id, to)
    if to != unit.cell and view.army.at(to):
        return
    for target in targets_from(view, unit, to):
        yield Order(unit.id, to, "attack", target.cell)
    if not capture_refusal(view, unit, to):
        yield Order(unit.id, to, "capture")
    if unit.cargo:
        for cells in product([*view.board.neighbours(to), None], repeat=len(unit.cargo)):
            drops = tuple((p.id, c) for p, c in zip(unit.cargo, cells, strict=True) if c)
            order = Order(unit.id, to, "unload", drops=drops)
            if not action_refusal(view, unit, order):
                yield order


def builds_at(view: State, site: Cell) -> list[Build]:
    if site_refusal(view, site):
        return []
    builds = (
        Build(site, name, at)
        for name in view.rules.units
        if not kind_refusal(view, site, name)
        for at in view.board.within(site, 0, 1)
    )
    return [build for build in builds if not place_refusal(view, build)]


def legal_commands(view: State) -> Iterator[Command]:
    if view.outcome:
        return
    for unit in ready_units(view):
        for to in sorted(reach(view, unit)):
            yield from orders_at(view, unit, to)
    for site in view.buildings_of(view.to_move):
        yield from builds_at(view, site)
    yield EndTurn()


def attackers_at(view: State, unit: Unit, cell: Cell) -> list[Unit]:
    """The known enemies that could attack the unit next turn, were it to stand on `cell`.

    On a carrier's hex it would be aboard, so these are the enemies that could attack the carrier.
    """
    target = view.army.at(cell) or replace(unit, cell=cell)
    after, board = replace(view, army=view.army.without(unit).put(target)), view.board
    target_class = view.kind(target).unit_class
    spans = {
        name: kind.move + kind.range[1]
        for name, kind in view.rules.units.items()
        if kind.power.get(target_class)
    }
    near = filter(None, map(after.army.at, board.within(cell, 1, max(spans.values(), default=0))))
    return [
        enemy
        for enemy in sorted(near, key=attrgetter("id"))
        if not view.scenario.allied(enemy.side, unit.side)
        and board.distance(enemy.cell, cell) <= spans.get(enemy.kind, 0)
        and any(
            not attack_refusal(after, enemy, origin, cell)
            for origin in reach(after, enemy)
            if origin == enemy.cell or not after.army.at(origin)
        )
    ]
