"""A player's numbers and commands in words, the same in the terminal and in the window."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import assert_never

from msgspec.structs import replace

from hexfront.players.decision import Ratings, Reason, Threat
from hexfront.players.seat import Seat
from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.questions import open_question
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


def kind_at(board: Board, unit: Unit) -> str:
    return f"{unit.kind} at {board.name(unit.cell)}"


def describe_screen(board: Board, ratings: Ratings, index: int) -> str:
    """Both numbers, where R at the hex with this index rests on a friend. Else nothing."""
    if not (screen := ratings.screen_at(index)):
        return ""
    killers = " and ".join(kind_at(board, each) for each in screen.killers)
    verb = "destroys" if len(screen.killers) == 1 else "destroy"
    return (
        f"R is {figure(ratings.R[index])} only while {kind_at(board, screen.friend)} survives. "
        f"If {killers} {verb} it, R is {figure(screen.R[index])}."
    )


def after_its_order(view: State, unit: Unit, order: Order | None) -> Unit:
    """With the hp that return fire would leave it, which is what the enemy then has to take."""
    target = view.army.at(order.target) if order and order.target is not None else None
    if not (order and target and order.action == "attack"):
        return unit
    return replace(unit, hp=max(1, unit.hp - forecast(view, unit, order.to, target).return_damage))


def describe_threat(board: Board, unit: Unit, threat: Threat, index: int) -> str:
    """One enemy's part in R at the hex with this index in the ratings."""
    words = describe_harm(unit, threat, index)
    return f"{kind_at(board, threat.enemy)}: {words}: {figure(threat.risk[index])}"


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
            return f"{who}: {move} and {describe_deed(state, command)}"
        case Build(site, kind, at):
            placed = "" if at == site else f", placed on {_name(state, at)}"
            return f"buy {kind} at {_name(state, site)}{placed}"
        case UsePower():
            officer = state.scenario.officer(state.to_move)
            return f"use {officer.power.title}" if officer else "use a power"
        case Answer(option):
            question = open_question(state)
            known = question and 0 <= option < len(question.options)
            return f"answer {question.options[option].text if question and known else option!r}"
        case EndTurn():
            return "end the turn"
        case _:
            assert_never(command)


def describe_turn(
    state: State, commands: Sequence[Command], reply: Sequence[Order]
) -> tuple[tuple[Reason, ...], tuple[Reason, ...]]:
    """A plan's steps and then those of the reply, each with its hexes.

    They are numbered as their arrows are, so a unit that does nothing has no number.
    """
    name, army = state.board.name, state.army
    kinds = {unit.cell: unit.kind for unit in army}
    """By where each stands as the steps are made."""

    def idle(order: Order) -> bool:
        unit = army.get(order.unit)
        return unit is not None and order == Order(unit.id, unit.cell)

    def step(command: Command, numbers: Iterator[int]) -> Reason:
        if isinstance(command, Build):
            kinds[command.at] = command.kind
            words = f"{next(numbers)}. buy {command.kind} at {name(command.at)}"
            return Reason(words, hexes=(command.at,))
        if not isinstance(command, Order):
            return Reason(describe_command(state, command))
        unit, to, deed = army.get(command.unit), command.to, _action(command)
        who = kind_at(state.board, unit) if unit else "a unit out of sight"
        if idle(command):
            return Reason(f"{who} stays", hexes=(to,))
        hexes = [unit.cell, to] if unit else [to]
        if (target := command.target) is not None and state.board.holds(target):
            whom = f"{kinds[target]} at " if target in kinds else ""
            deed, hexes = f"{deed} {whom}{name(target)}", [*hexes, target]
        if unit:
            kinds.pop(unit.cell, None)
            kinds[to] = unit.kind
        where = f"{deed} {'at' if command.target is None else 'from'}"
        where = "move to" if command.action == "wait" else where
        return Reason(f"{next(numbers)}. {who}: {where} {name(to)}", hexes=tuple(hexes))

    ours, theirs = count(1), count(1)
    plan = tuple(step(each, ours) for each in commands)
    return plan, tuple(step(each, theirs) for each in reply if not idle(each))


def describe_deed(state: State, order: Order) -> str:
    """By the action's own name, and whatever the order aims it at."""
    action = _action(order)
    if order.target is not None:
        target = state.army.at(order.target)
        whom = f" {target.kind} at" if target else ""
        return f"{action}{' on' * bool(order.ability)}{whom} {_name(state, order.target)}"
    if order.drops:
        return f"{order.action} onto " + " and ".join(_name(state, at) for _, at in order.drops)
    carrier = state.army.at(order.to)
    boards = carrier and carrier.id != order.unit and state.kind(carrier).capacity
    return f"board the {carrier.kind}" if carrier and boards else action


def _action(order: Order) -> str:
    return f"use {order.ability}" if order.ability else order.action


def _name(state: State, cell: Cell) -> str:
    return state.board.name(cell) if state.board.holds(cell) else f"cell {cell} (off the board)"
