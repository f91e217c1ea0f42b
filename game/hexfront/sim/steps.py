"""Turning commands into the steps of a simulator's latest position, and back."""

from collections.abc import Iterable, Sequence
from typing import Any, assert_never, cast, get_args

import numpy as np

from hexfront.rules.board import Cell
from hexfront.rules.commands import Action, Answer, Build, Order, UsePower
from hexfront.sim.compiling.records import Table, column, table
from hexfront.sim.position import (
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    Place,
    Position,
    Step,
    StepAction,
)
from hexfront.sim.repertoire import Target
from hexfront.sim.simulator import Simulator

ACTIONS: dict[int, Action] = {StepAction[each.upper()]: each for each in get_args(Action)}
"""The rules' name for each action of a unit."""
_STEP_ACTIONS = {int(each): each for each in StepAction}

Play = Order | Build | UsePower | Answer
"""A command that a step can stand for."""


def steps_for(simulator: Simulator, pos: Position, commands: Sequence[Play]) -> Table[Step]:
    """The steps for commands that are to be played one after another. They need not be legal.

    An attack's target is whoever stands on that hex now. Passengers may board on the way.
    """
    rows, boarders = list[tuple[object, ...]](), dict[Cell, list[int]]()
    no_drops = [NOWHERE] * MOST_CARGO
    for command in commands:
        match command:
            case Order():
                rows.append(_order_step(simulator, pos, command, boarders))
            case Build(site, kind, at):
                row, slot = simulator.kind_row(pos.turn.to_move, kind), pos.hexes[site].site
                rows.append((NOBODY, at, StepAction.BUY, row, no_drops, slot, 0, NOWHERE))
            case UsePower():
                rows.append((NOBODY, NOWHERE, StepAction.POWER, NOBODY, no_drops, 0, 0, NOWHERE))
            case Answer(option):
                row = simulator.script.open_question(pos)
                rows.append((NOBODY, NOWHERE, StepAction.ANSWER, option, no_drops, 0, row, 0))
            case _:
                assert_never(command)
    found: Any = np.array(rows, np.asarray(table(Step, 0)).dtype)
    steps: Table[Step] = found
    return steps


def _order_step(
    simulator: Simulator, pos: Position, order: Order, boarders: dict[Cell, list[int]]
) -> tuple[object, ...]:
    slot, drops = simulator.slots[order.unit], [NOWHERE] * MOST_CARGO
    if order.drops:
        aboard = sorted([*_passengers(pos, slot), *boarders.get(pos.units[slot].cell, ())])
        cells = {simulator.slots[passenger]: cell for passenger, cell in order.drops}
        for place, passenger in enumerate(aboard[:MOST_CARGO]):
            drops[place] = cells.get(passenger, NOWHERE)
    if order.action == "wait" and simulator.hexes[order.to].unit != slot:
        boarders.setdefault(order.to, []).append(slot)
    target = NOBODY if order.target is None else pos.hexes[order.target].unit
    action, ability = StepAction[order.action.upper()], 0
    if action == StepAction.USE:
        unit = pos.units[slot]
        kind = simulator.kind_names[unit.kind % len(simulator.kind_names)]
        ability = simulator.abilities.rows[unit.side, kind][order.ability]
    return slot, order.to, action, target, drops, 0, ability, order.target or order.to


def commands_for(
    simulator: Simulator, pos: Position, steps: Iterable[Any], in_turn: bool = True
) -> list[Play]:
    """The commands for legal steps, given as rows of plain numbers.

    They follow one another from the position or, if not `in_turn`, any one could be the next.
    """
    ids, cells = column(pos.units, "id").tolist(), column(pos.units, "cell").tolist()
    found, boarders, born = list[Play](), dict[Cell, list[int]](), int(pos.turn.slots)
    holds: dict[int, list[int]] = {}
    for slot, to, number, target, drops, site, ability, aim in steps:
        match action := _STEP_ACTIONS[number]:
            case StepAction.WAIT | StepAction.CAPTURE:
                found.append(Order(ids[slot], to, ACTIONS[action]))
            case StepAction.ATTACK:
                # An effect may have moved the target by then.
                cell = aim if in_turn and aim and pos.game.has_effects else cells[target]
                found.append(Order(ids[slot], to, "attack", cell))
            case StepAction.USE:
                found.append(use_order(simulator, ids[slot], to, ability, aim))
            case StepAction.UNLOAD:
                holds[slot] = holds.get(slot) or _passengers(pos, slot)
                aboard = sorted([*holds[slot], *boarders.get(cells[slot], ())])
                pairs = zip(aboard, drops, strict=False)
                landed = tuple((ids[each], int(at)) for each, at in pairs if at != NOWHERE)
                found.append(Order(ids[slot], to, "unload", drops=landed))
            case StepAction.BUY:
                name = simulator.kind_names[target % len(simulator.kind_names)]
                found.append(Build(int(pos.sites[site].cell), name, to))
                cells[born : born + 1], born = [to], born + 1  # a later step may attack it
            case StepAction.POWER:
                found.append(UsePower())
            case StepAction.ANSWER:
                found.append(Answer(target))
            case StepAction.SKIP:
                pass
            case _:
                assert_never(action)
        if in_turn and action in ACTIONS and to != cells[slot]:
            boarders.setdefault(to, []).append(slot)
            cells[slot] = to
    return found


def use_order(simulator: Simulator, unit: int, to: Cell, row: int, aim: Cell) -> Order:
    """The order to use the ability in this row."""
    ability = simulator.abilities.abilities[row]
    target = None if ability.target == Target.SELF else aim
    return Order(unit, to, "use", target, ability=simulator.abilities.names[ability.number])


def alternatives_for(simulator: Simulator, pos: Position, steps: Iterable[Any]) -> list[Order]:
    """The orders for units' steps of which any one could be the next."""
    return cast(list[Order], commands_for(simulator, pos, steps, in_turn=False))


def _passengers(pos: Position, carrier: int) -> list[int]:
    aboard = (column(pos.units, "place") == Place.ABOARD) & (
        column(pos.units, "carrier") == carrier
    )
    slots: list[int] = aboard.nonzero()[0].tolist()
    return slots
