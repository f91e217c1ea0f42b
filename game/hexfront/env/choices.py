"""A command as a few small choices: which are legal, and what each one adds to it."""

from typing import assert_never

from hexfront.env.numbering import Choice, Phase
from hexfront.env.tables import ENDED_TURN, BoardTables, Bytes, Cursor
from hexfront.sim.abilities import can_use
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Table
from hexfront.sim.effects.scope import list_ring
from hexfront.sim.legal import can_unload, list_orders
from hexfront.sim.moves import can_buy, can_land, can_stand, flood, next_passenger
from hexfront.sim.position import (
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    Place,
    Position,
    Site,
    Step,
    StepAction,
)
from hexfront.sim.powers import can_use_power
from hexfront.sim.repertoire import Target


@kernel
def mark_legal(
    pos: Position, orders: Table[Step], stage: BoardTables, cursor: Cursor, step: Step, mask: Bytes
) -> None:
    """Mark in an empty mask the choices that lead on to a legal command. `orders` is scratch."""
    match cursor.phase:
        case Phase.WHO:
            _mark_subjects(pos, stage, mask)
        case Phase.WHERE:
            for index in range(flood(pos, step.unit)):
                mask[stage.places[pos.scratch.reached[index]]] = 1
        case Phase.WHAT:
            _mark_actions(pos, orders, stage, step, mask)
        case Phase.DROP:
            _mark_landings(pos, stage, cursor, step, mask)
        case Phase.SITE:
            for index in range(len(pos.sites)):
                if _can_build(pos, pos.sites[index], step.target):
                    mask[stage.places[pos.sites[index].cell]] = 1
        case Phase.PLACE:
            for cell in _at_and_around(pos, pos.sites[step.site].cell):
                if _has_room(pos, step.target, cell):
                    mask[stage.places[cell]] = 1
        case Phase.AIM:
            for aim in pos.scope.aims[: _list_aims(pos, step, step.ability)]:
                mask[stage.places[aim]] = 1
        case _:
            assert_never(cursor.phase)


@kernel
def choose(pos: Position, stage: BoardTables, cursor: Cursor, step: Step, action: int) -> bool:
    """Add a legal choice to the step, and say whether that completes it."""
    choice: Choice = stage.choices[action]
    match choice:
        case Choice.HEX:
            _choose_hex(pos, cursor, step, stage.cells[action])
        case Choice.END_TURN:
            step.action = ENDED_TURN
        case Choice.USE_POWER:
            step.action = StepAction.POWER
        case Choice.WAIT if cursor.phase == Phase.DROP:
            _choose_landing(pos, cursor, step, NOWHERE)
        case Choice.WAIT:
            step.action, cursor.phase = StepAction.WAIT, Phase.WHO
        case Choice.CAPTURE:
            step.action, cursor.phase = StepAction.CAPTURE, Phase.WHO
        case Choice.UNLOAD:
            step.action, cursor.phase = StepAction.UNLOAD, Phase.DROP
            cursor.drops, cursor.passenger = 0, next_passenger(pos, step.unit, NOBODY)
            for place in range(MOST_CARGO):
                step.drops[place] = NOWHERE
        case Choice.BUY:
            step.action, cursor.phase = StepAction.BUY, Phase.SITE
            step.target = _row_of(pos, action - stage.setup.first_action[Choice.BUY])
        case Choice.USE:
            step.action, step.aim = StepAction.USE, step.to
            step.ability = pos.kinds[pos.units[step.unit].kind].first_ability
            while (
                pos.abilities[step.ability].number != action - stage.setup.first_action[Choice.USE]
            ):
                step.ability += 1
            cursor.phase = (
                Phase.WHO if pos.abilities[step.ability].target == Target.SELF else Phase.AIM
            )
        case _:
            assert_never(choice)
    return cursor.phase == Phase.WHO


@kernel
def _choose_hex(pos: Position, cursor: Cursor, step: Step, cell: int) -> None:
    match cursor.phase:
        case Phase.WHO:
            step.unit, cursor.phase = pos.hexes[cell].unit, Phase.WHERE
        case Phase.WHERE:
            step.to, cursor.phase = cell, Phase.WHAT
        case Phase.WHAT:
            step.action, step.target = StepAction.ATTACK, pos.hexes[cell].unit
            cursor.target_cell, cursor.phase = cell, Phase.WHO
        case Phase.DROP:
            _choose_landing(pos, cursor, step, cell)
        case Phase.SITE:
            step.site, cursor.phase = pos.hexes[cell].site, Phase.PLACE
        case Phase.PLACE:
            step.to, cursor.phase = cell, Phase.WHO
        case Phase.AIM:
            step.aim, cursor.phase = cell, Phase.WHO
        case _:
            assert_never(cursor.phase)


@kernel
def _choose_landing(pos: Position, cursor: Cursor, step: Step, cell: int) -> None:
    """Land the passenger in question there, or keep it aboard if that is NOWHERE."""
    step.drops[cursor.drops] = cell
    cursor.passenger_ids[cursor.drops] = pos.units[cursor.passenger].id
    cursor.drops += 1
    cursor.passenger = next_passenger(pos, step.unit, cursor.passenger)
    if cursor.passenger == NOBODY:
        cursor.phase = Phase.WHO


@kernel
def _mark_subjects(pos: Position, stage: BoardTables, mask: Bytes) -> None:
    """Mark what a command can begin with: a ready unit, a purchase, the power or the turn's end."""
    first = stage.setup.first_action
    mask[first[Choice.END_TURN]], mask[first[Choice.USE_POWER]] = 1, can_use_power(pos)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.side == pos.turn.to_move and unit.place == Place.ON_BOARD and not unit.acted:
            mask[stage.places[unit.cell]] = 1
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        if site.owner == pos.turn.to_move and site.rallies and not site.used:
            for kind in range(pos.game.kinds_each):
                if _can_build(pos, site, _row_of(pos, kind)):
                    mask[first[Choice.BUY] + kind] = 1


@kernel
def _mark_actions(
    pos: Position, orders: Table[Step], stage: BoardTables, step: Step, mask: Bytes
) -> None:
    """Mark what the chosen unit can do on the chosen hex."""
    first, place = stage.setup.first_action, stage.places[step.to]
    for index in range(list_orders(pos, step.unit, stage.cells[place : place + 1], orders)):
        order = orders[index]
        match order.action:
            case StepAction.WAIT:
                mask[first[Choice.WAIT]] = 1
            case StepAction.ATTACK:
                mask[stage.places[pos.units[order.target].cell]] = 1
            case StepAction.CAPTURE:
                mask[first[Choice.CAPTURE]] = 1
            case StepAction.UNLOAD:
                mask[first[Choice.UNLOAD]] = 1
            case (
                StepAction.USE
                | StepAction.BUY
                | StepAction.SKIP
                | StepAction.POWER
                | StepAction.ANSWER
            ):
                pass  # it lists none of these
            case _:
                assert_never(order.action)
    kind = pos.kinds[pos.units[step.unit].kind]
    for row in range(kind.first_ability, kind.end_ability):
        if pos.hexes[step.to].unit in (NOBODY, step.unit) and _list_aims(pos, step, row):
            mask[first[Choice.USE] + pos.abilities[row].number] = 1


@kernel
def _list_aims(pos: Position, step: Step, row: int) -> int:
    """List in the scope where the chosen unit could aim the ability, and count those hexes."""
    ability, aims, count = pos.abilities[row], pos.scope.aims, 0
    for aim in aims[: list_ring(pos, step.to, ability.nearest, ability.farthest, NOBODY, aims)]:
        if can_use(pos, step.unit, step.to, row, aim):
            aims[count], count = aim, count + 1
    return count


@kernel
def _mark_landings(
    pos: Position, stage: BoardTables, cursor: Cursor, step: Step, mask: Bytes
) -> None:
    """Mark the free hexes for the passenger in question. It may stay if another one lands."""
    for direction in range(6):
        cell = step.to + pos.game.steps[direction]
        if can_land(pos, pos.units[cursor.passenger], cell):
            mask[stage.places[cell]] = 1
    may_stay = can_unload(pos, step.unit, step.to, cursor.passenger)
    for earlier in range(cursor.drops):
        if step.drops[earlier] != NOWHERE:
            mask[stage.places[step.drops[earlier]]], may_stay = 0, True
    mask[stage.setup.first_action[Choice.WAIT]] = may_stay


@kernel
def _row_of(pos: Position, kind: int) -> int:
    """The row in the table of kinds that the side to move buys this kind of the rules by."""
    return pos.turn.to_move * pos.game.kinds_each + kind


@kernel
def _can_build(pos: Position, site: Site, row: int) -> bool:
    if can_buy(pos, site, row):
        for cell in _at_and_around(pos, site.cell):
            if _has_room(pos, row, cell):
                return True
    return False


@kernel
def _at_and_around(pos: Position, cell: int) -> tuple[int, ...]:
    to = pos.game.steps
    return cell, cell + to[0], cell + to[1], cell + to[2], cell + to[3], cell + to[4], cell + to[5]


@kernel
def _has_room(pos: Position, row: int, cell: int) -> bool:
    return pos.hexes[cell].unit == NOBODY and can_stand(pos.kinds[row], pos.hexes[cell])
