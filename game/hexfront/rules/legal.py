"""The commands on offer to the side to move. Pass its view."""

from collections.abc import Iterator
from itertools import product
from typing import assert_never

from msgspec.structs import replace

from hexfront.rules.abilities import aims_from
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
from hexfront.rules.commands import (
    ACTIONS,
    Action,
    Answer,
    Build,
    Command,
    EndTurn,
    Order,
    UsePower,
)
from hexfront.rules.danger import danger_at
from hexfront.rules.movement import reach
from hexfront.rules.powers import power_refusal
from hexfront.rules.questions import open_question
from hexfront.rules.state import State


def ready_units(view: State) -> list[Unit]:
    return [unit for unit in view.army.of_side(view.to_move) if not unit.acted]


def targets_from(view: State, unit: Unit, origin: Cell) -> list[Unit]:
    """The enemies that the unit could attack after moving to `origin`."""
    in_range = map(view.army.at, view.board.within(origin, *view.kind(unit).range))
    return [t for t in in_range if t and not attack_refusal(view, unit, origin, t.cell)]


def orders_at(view: State, unit: Unit, to: Cell) -> Iterator[Order]:
    """Every order that ends on `to`, which must be in the unit's reach. Waiting comes first."""
    boards = to != unit.cell and view.army.at(to)
    for action in ("wait",) if boards else ACTIONS:
        yield from _orders_to(action, view, unit, to)


def _orders_to(action: Action, view: State, unit: Unit, to: Cell) -> Iterator[Order]:
    match action:
        case "wait":
            yield Order(unit.id, to)
        case "attack":
            for target in targets_from(view, unit, to):
                yield Order(unit.id, to, action, target.cell)
        case "capture":
            if not capture_refusal(view, unit, to):
                yield Order(unit.id, to, action)
        case "unload":
            if unit.cargo:
                yield from _unloadings(view, unit, to)
        case "use":
            for name in view.scenario.repertoires[unit.side][unit.kind]:
                for aim in aims_from(view, unit, to, name):
                    yield Order(unit.id, to, action, aim, ability=name)
        case _:
            assert_never(action)


def _unloadings(view: State, unit: Unit, to: Cell) -> Iterator[Order]:
    for cells in product([*view.board.neighbours(to), None], repeat=len(unit.cargo)):
        drops = tuple((each.id, c) for each, c in zip(unit.cargo, cells, strict=True) if c)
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
    if not power_refusal(view):
        yield UsePower()
    if question := open_question(view):
        yield from map(Answer, range(len(question.options)))
    yield EndTurn()


def attackers_at(view: State, unit: Unit, cell: Cell) -> list[Unit]:
    """The known enemies that could attack the unit next turn, were it to stand on `cell`.

    On a carrier's hex it would be aboard, so these are the enemies that could attack the carrier.
    """
    lifted = replace(view, army=view.army.without(unit))
    return danger_at(lifted, view.army.at(cell) or unit, [cell]).get(cell, [])
