"""A player's numbers and commands in words, the same in the terminal and in the window."""

import math
from pathlib import Path
from typing import assert_never

from hexfront.players.decision import Threat
from hexfront.players.seat import Seat
from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.commands import Build, Command, EndTurn, Order, UsePower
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
    """A command in words, even an illegal one, whose unit or hexes may not exist."""
    match command:
        case Order():
            unit = state.army.get(command.unit)
            who = f"{unit.kind} at {_name(state, unit.cell)}" if unit else f"unit {command.unit}"
            stays = unit and unit.cell == command.to
            move = "stay" if stays else f"move to {_name(state, command.to)}"
            return f"{who}: {move} and {_describe_action(state, command)}"
        case Build(site, kind, at):
            placed = "" if at == site else f", placed on {_name(state, at)}"
            return f"buy {kind} at {_name(state, site)}{placed}"
        case UsePower():
            officer = state.scenario.officer(state.to_move)
            return f"use {officer.power.title}" if officer else "use a power"
        case EndTurn():
            return "end the turn"
        case _:
            assert_never(command)


def _describe_action(state: State, order: Order) -> str:
    """By the action's own name, and whatever the order aims it at."""
    action = f"use {order.ability}" if order.ability else order.action
    if order.target is not None:
        target = state.army.at(order.target)
        whom = f" {target.kind} at" if target else ""
        return f"{action}{' on' * bool(order.ability)}{whom} {_name(state, order.target)}"
    if order.drops:
        return f"{order.action} onto " + " and ".join(_name(state, at) for _, at in order.drops)
    carrier = state.army.at(order.to)
    boards = carrier and carrier.id != order.unit and state.kind(carrier).capacity
    return f"board the {carrier.kind}" if carrier and boards else action


def _name(state: State, cell: Cell) -> str:
    return state.board.name(cell) if state.board.holds(cell) else f"cell {cell} (off the board)"
