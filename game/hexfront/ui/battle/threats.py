"""Who can attack where, as a view has it."""

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.check import attack_refusal
from hexfront.rules.movement import reach, route
from hexfront.rules.state import State


def danger(view: State, unit: Unit) -> dict[Cell, list[Unit]]:
    """For each hex where the unit could stop and be attacked next turn, by whom.

    It equals `legal.attackers_at`, but searches once for each enemy and not for each hex too.
    """
    board, kind = view.board, view.kind(unit)
    stops = [cell for cell in reach(view, unit) if cell == unit.cell or not view.army.at(cell)]
    placed = {c: replace(view, army=view.army.put(replace(unit, cell=c))) for c in stops}
    lifted = replace(view, army=view.army.without(unit))
    found: dict[Cell, list[Unit]] = {}
    for enemy in view.army:
        theirs = view.kind(enemy)
        if (
            view.scenario.allied(enemy.side, unit.side)
            or not theirs.power.get(kind.unit_class)
            or board.distance(enemy.cell, unit.cell) > kind.move + theirs.move + theirs.range[1]
        ):
            continue
        # The unit can only get in the enemy's way, so these include every hex that it could use.
        origins = _firing_places(lifted, enemy)
        for cell, after in placed.items():
            in_range = [each for each in board.within(cell, *theirs.range) if each in origins]
            if any(
                not attack_refusal(after, enemy, origin, cell) and route(after, enemy, origin)
                for origin in sorted(in_range, key=origins.__getitem__)
            ):
                found.setdefault(cell, []).append(enemy)
    return found


def field_of_fire(view: State, unit: Unit) -> set[Cell]:
    """Every hex that the unit's weapons could reach in its next turn."""
    kind = view.kind(unit)
    origins = _firing_places(view, unit) if kind.armed else {}
    return {cell for origin in origins for cell in view.board.within(origin, *kind.range)}


def _firing_places(view: State, unit: Unit) -> dict[Cell, int]:
    if view.kind(unit).moves_or_fires:
        return {unit.cell: 0}
    costs = reach(view, unit)
    return {
        cell: cost for cell, cost in costs.items() if cell == unit.cell or not view.army.at(cell)
    }
