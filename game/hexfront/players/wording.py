"""A player's numbers and commands in words, the same in the terminal and in the window."""

import math
from pathlib import Path

from hexfront.players.decision import Threat
from hexfront.players.seat import Seat
from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.commands import Build, Command, Order, UsePower
from hexfront.rules.state import State


def whole(value: float) -> int:
    """A rating as it is shown on a hex: halves round away from zero."""
    return int(math.copysign(math.floor(abs(round(value, 9)) + 0.5), value))


def figure(value: float) -> str:
    """A rating to two decimals or, below 0.1, to two digits within four decimals."""
    decimals = 2 if abs(value) >= 0.1 else 3 if abs(value) >= 0.01 else 4
    return f"{round(value, decimals) + 0.0:g}"


def seat_title(seat: Seat) -> str:
    """As it would be typed, without its folders."""
    file = seat.settings_file if seat.from_file else seat.source
    return f"{seat.name}={Path(file).name}" if file else seat.name


def describe_threat(board: Board, unit: Unit, threat: Threat, index: int) -> str:
    """One enemy's part in R at the hex with this index in the ratings."""
    enemy, words = threat.enemy, describe_harm(unit, threat, index)
    return f"{enemy.kind} at {board.name(enemy.cell)}: {words}: {figure(threat.risk[index])}"


def describe_harm(unit: Unit, threat: Threat, index: int) -> str:
    """What that enemy would do to the unit there, and how its attack is shared."""
    damage, share = float(threat.damage[index]), float(threat.share[index])
    words = "kills" if damage >= unit.hp else f"takes {figure(damage)} hp"
    if share < 1:
        targets = len(threat.other_targets) + 1
        evenly = math.isclose(share * targets, 1)
        words += f", shared among {targets}" if evenly else f", {share:.0%} of its attack"
    return words


def describe_command(state: State, command: Command) -> str:
    """Also for an illegal command, whose unit or hexes may not exist."""

    def name(cell: Cell) -> str:
        return state.board.name(cell) if state.board.holds(cell) else f"cell {cell} (off the board)"

    if isinstance(command, Build):
        placed = "" if command.at == command.site else f", placed on {name(command.at)}"
        return f"buy {command.kind} at {name(command.site)}{placed}"
    if isinstance(command, UsePower):
        officer = state.scenario.officer(state.to_move)
        return f"use {officer.power.title}" if officer else "use a power"
    if not isinstance(command, Order):
        return "end the turn"
    unit = state.army.get(command.unit)
    who = f"{unit.kind} at {name(unit.cell)}" if unit else f"unit {command.unit}"
    move = "stay" if unit and unit.cell == command.to else f"move to {name(command.to)}"
    action: str = command.action
    if command.target is not None:
        target = state.army.at(command.target)
        action += f" {target.kind} at" if target else ""
        action += f" {name(command.target)}"
    elif command.drops:
        action += " onto " + " and ".join(name(cell) for _, cell in command.drops)
    elif (other := state.army.at(command.to)) and other != unit and state.kind(other).capacity:
        action = f"board the {other.kind}"
    return f"{who}: {move} and {action}"
