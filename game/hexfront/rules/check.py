"""Whether a command is legal. Judged on the mover's view, so a refusal gives nothing away."""

from typing import assert_never

from hexfront.rules.abilities import use_refusal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import ACTIONS, Build, IllegalCommand, Order, Refusal
from hexfront.rules.economy import offer
from hexfront.rules.movement import can_board, can_follow, route
from hexfront.rules.state import State


def check_order(view: State, order: Order) -> tuple[Cell, ...]:
    """The path of a legal order. Raises IllegalCommand for any other."""
    unit = view.army.get(order.unit)
    if unit is None or unit.side != view.to_move:
        raise IllegalCommand(Refusal.NO_SUCH_UNIT)
    if unit.acted:
        raise IllegalCommand(Refusal.ALREADY_ACTED)
    path: tuple[Cell, ...] | None = (unit.cell, *order.via, order.to)
    if not order.via:
        path = route(view, unit, order.to) if view.board.holds(order.to) else None
    elif path and not can_follow(view, unit, path):
        path = None
    if path is None:
        raise IllegalCommand(Refusal.OUT_OF_REACH)
    refusal = _stop_refusal(view, unit, order) or action_refusal(view, unit, order)
    if refusal:
        raise IllegalCommand(refusal)
    return path


def _stop_refusal(view: State, unit: Unit, order: Order) -> Refusal | None:
    if order.to == unit.cell:
        return None
    if other := view.army.at(order.to):
        return None if order.action == "wait" and can_board(view, unit, other) else Refusal.OCCUPIED
    stands = view.scenario.ground.can_stand(view.kind(unit), order.to)
    return None if stands else Refusal.CANNOT_STAND


def action_refusal(view: State, unit: Unit, order: Order) -> Refusal | None:
    """Why the order's action is illegal once the unit stands on `order.to`, if it is."""
    action, target = order.action, order.target
    aims, drops = action in ("attack", "use"), action == "unload"
    stray = (target is not None and not aims) or (order.drops and not drops)
    if stray or (order.ability and action != "use") or action not in ACTIONS:
        return Refusal.MALFORMED
    match action:
        case "wait":
            return None
        case "attack":
            if target is None:
                return Refusal.MALFORMED
            return attack_refusal(view, unit, order.to, target)
        case "capture":
            return capture_refusal(view, unit, order.to)
        case "unload":
            return _unload_refusal(view, unit, order)
        case "use":
            return use_refusal(view, unit, order.to, order.ability, target)
        case _:
            assert_never(action)


def attack_refusal(view: State, unit: Unit, origin: Cell, cell: Cell) -> Refusal | None:
    target, kind = view.army.at(cell), view.kind(unit)
    if target is None or view.scenario.allied(target.side, unit.side):
        return Refusal.NO_TARGET
    if not kind.power.get(view.kind(target).unit_class):
        return Refusal.NO_AMMUNITION if 0 < kind.ammunition <= unit.shots else Refusal.CANNOT_HIT
    if not kind.range[0] <= view.board.distance(origin, cell) <= kind.range[1]:
        return Refusal.OUT_OF_RANGE
    if view.smoke and view.screens(origin, cell):
        return Refusal.IN_SMOKE
    if kind.moves_or_fires and origin != unit.cell:
        return Refusal.MOVES_OR_FIRES
    if not view.rules.first_turn.may_attack and view.opening_turn and unit.side == view.to_move:
        return Refusal.FIRST_TURN
    return None


def capture_refusal(view: State, unit: Unit, cell: Cell) -> Refusal | None:
    if not view.kind(unit).captures:
        return Refusal.CANNOT_CAPTURE
    if cell not in view.board.sites or view.scenario.allied(view.owners.get(cell), unit.side):
        return Refusal.NOTHING_TO_CAPTURE
    if not view.rules.first_turn.may_capture and view.opening_turn:
        return Refusal.FIRST_TURN
    return None


def _unload_refusal(view: State, unit: Unit, order: Order) -> Refusal | None:
    aboard = {passenger.id: passenger for passenger in unit.cargo}
    taken: set[Cell] = set()
    for passenger_id, cell in order.drops:
        passenger = aboard.pop(passenger_id, None)
        if passenger is None:
            return Refusal.NOT_ABOARD
        if cell not in view.board.neighbours(order.to):
            return Refusal.NOT_ADJACENT
        if not view.scenario.ground.can_stand(view.kind(passenger), cell):
            return Refusal.CANNOT_STAND
        if cell in taken or (view.army.at(cell) and cell != unit.cell):
            return Refusal.OCCUPIED
        taken.add(cell)
    return None if order.drops else Refusal.NOT_ABOARD


def site_refusal(view: State, site: Cell) -> Refusal | None:
    """Why the side to move can build nothing at `site`, if it cannot."""
    side, rules = view.to_move, view.rules
    if view.owners.get(site) != side or not view.scenario.ground.buildings[site].builds:
        return Refusal.NOT_YOUR_SITE
    if not rules.first_turn.may_build and view.opening_turn:
        return Refusal.FIRST_TURN
    if site in view.wrecked:
        return Refusal.WRECKED
    if site in view.built:
        return Refusal.SITE_USED
    if (other := view.army.at(site)) and not view.scenario.allied(other.side, side):
        return Refusal.SITE_BLOCKED
    if 0 < rules.economy.builds_per_turn <= len(view.built):
        return Refusal.BUILD_LIMIT
    return Refusal.ARMY_CAP if view.army.counts[side] >= rules.army.cap else None


def kind_refusal(view: State, site: Cell, name: str) -> Refusal | None:
    """Why a site that can build cannot build this kind, if it cannot."""
    if name not in offer(view):
        return Refusal.NOT_OFFERED
    kind = view.kinds(view.to_move)[name]
    if kind.domain != view.scenario.ground.buildings[site].builds:
        return Refusal.WRONG_SITE
    if kind.cap:
        ours = (each for unit in view.army.of_side(view.to_move) for each in (unit, *unit.cargo))
        if sum(unit.kind == name for unit in ours) >= kind.cap:
            return Refusal.KIND_CAP
    return Refusal.TOO_DEAR if kind.cost > view.sides[view.to_move].funds else None


def place_refusal(view: State, build: Build) -> Refusal | None:
    if build.at != build.site and build.at not in view.board.neighbours(build.site):
        return Refusal.NOT_ADJACENT
    if not view.scenario.ground.can_stand(view.rules.units[build.kind], build.at):
        return Refusal.CANNOT_STAND
    return Refusal.OCCUPIED if view.army.at(build.at) else None


def check_build(view: State, build: Build) -> None:
    """Raises IllegalCommand unless the purchase is legal."""
    refusal = (
        site_refusal(view, build.site)
        or kind_refusal(view, build.site, build.kind)
        or place_refusal(view, build)
    )
    if refusal:
        raise IllegalCommand(refusal)
