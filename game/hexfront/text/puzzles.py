"""A puzzle's task, in words that are made from its position."""

from collections.abc import Sequence

from hexfront.rules.commands import Command
from hexfront.rules.execute import execute
from hexfront.rules.state import State
from hexfront.text.pieces import building_at, unit_at, units_at
from hexfront.text.translation import tr


def task(start: State, solution: Sequence[Command]) -> str:
    """What the solution brings about, and not how."""
    end, board = start, start.board
    for command in solution:
        end = execute(end, command)[0]
    reason, side = end.outcome.reason if end.outcome else "", start.to_move
    foes = [unit for unit in start.army if not start.allied(unit.side, side)]
    crowned = [unit for unit in foes if unit.vip and not end.army.get(unit.id)]
    runners = [unit for unit in start.army.of_side(side) if unit.vip]
    exits = [cell for owner, cell in start.scenario.objectives.exits if owner == side]
    homes = start.scenario.ground.headquarters
    taken = [cell for cell in homes if start.owners.get(cell) != end.owners.get(cell)]
    if reason == "vip" and crowned:
        return tr("Destroy {units} in this turn.", units=units_at(start, crowned))
    if reason == "rout" and foes:
        return tr("Destroy every enemy in this turn: {units}.", units=units_at(start, foes))
    if reason == "exit" and len(runners) == len(exits) == 1:
        unit, at = unit_at(start, runners[0]), board.name(exits[0])
        return tr("Bring {unit} to the exit at {at} in this turn.", unit=unit, at=at)
    if reason == "hq" and taken:
        return tr("Take {building} in this turn.", building=building_at(start, taken[0]))
    return tr("Win in this turn.")
