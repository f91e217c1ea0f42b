"""A command as a few small choices: which are legal, and what each one adds to it."""

from hexfront.env.tables import (
    DO_CAPTURE,
    DO_UNLOAD,
    DO_WAIT,
    DROP,
    END_TURN,
    ENDED_TURN,
    FIRST_KIND,
    PLACE,
    SITE,
    USE_POWER,
    WHAT,
    WHERE,
    WHO,
    Bytes,
    Cursor,
    Stage,
)
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import (
    can_attack,
    can_buy,
    can_capture,
    can_land,
    can_stand,
    flood,
    next_passenger,
)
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


@kernel
def mark_legal(pos: Position, stage: Stage, cursor: Cursor, step: Step, mask: Bytes) -> None:
    """Only choices that lead on to a legal command are marked."""
    places, words, phase = stage.places, stage.setup.hexes, cursor.phase
    for action in range(len(mask)):
        mask[action] = 0
    if phase == WHO:
        _mark_subjects(pos, stage, mask)
    elif phase == WHERE:
        for index in range(flood(pos, step.unit)):
            mask[places[pos.game.reached[index]]] = 1
    elif phase == WHAT:
        _mark_deeds(pos, stage, step, mask)
    elif phase == DROP:
        for direction in range(6):
            cell = step.to + pos.game.steps[direction]
            if can_land(pos, pos.units[cursor.passenger], cell) and not _is_taken(step, cell):
                mask[places[cell]] = 1
        dropped = False
        for place in range(cursor.drops):
            dropped = dropped or step.drops[place] != NOWHERE
        mask[words + DO_WAIT] = dropped or _can_unload(pos, step, cursor.passenger)
    elif phase == SITE:
        for index in range(len(pos.sites)):
            if _can_build(pos, pos.sites[index], step.target):
                mask[places[pos.sites[index].cell]] = 1
    else:
        for direction in range(7):
            cell = _around(pos, pos.sites[step.unit].cell, direction)
            if _has_room(pos, step.target, cell):
                mask[places[cell]] = 1


@kernel
def choose(pos: Position, stage: Stage, cursor: Cursor, step: Step, action: int) -> bool:
    """Add a legal choice to the step. True if that completes it."""
    word, phase = action - stage.setup.hexes, cursor.phase
    cell = stage.cells[action] if word < 0 else NOWHERE
    cursor.phase = WHO
    if phase == WHO and word < 0:
        step.unit, step.action, cursor.phase = pos.hexes[cell].unit, StepAction.WAIT, WHERE
    elif phase == WHO and word < FIRST_KIND:
        step.action = ENDED_TURN if word == END_TURN else StepAction.POWER
    elif phase == WHO:
        step.action, cursor.phase = StepAction.BUY, SITE
        step.target = pos.turn.to_move * pos.game.kinds_each + word - FIRST_KIND
    elif phase == SITE:
        step.unit, cursor.phase = pos.hexes[cell].site, PLACE
    elif phase in (WHERE, PLACE):
        step.to, cursor.phase = cell, WHAT if phase == WHERE else WHO
    elif phase == DROP:
        step.drops[cursor.drops] = cell
        cursor.passenger_ids[cursor.drops] = pos.units[cursor.passenger].id
        cursor.drops, cursor.passenger = (
            cursor.drops + 1,
            next_passenger(pos, step.unit, cursor.passenger),
        )
        cursor.phase = WHO if cursor.passenger == NOBODY else DROP
    elif word < 0:
        step.action, step.target, cursor.target_cell = StepAction.ATTACK, pos.hexes[cell].unit, cell
    elif word == DO_CAPTURE:
        step.action = StepAction.CAPTURE
    elif word == DO_UNLOAD:
        step.action, cursor.phase = StepAction.UNLOAD, DROP
        cursor.drops, cursor.passenger = 0, next_passenger(pos, step.unit, NOBODY)
        for place in range(MOST_CARGO):
            step.drops[place] = NOWHERE
    return cursor.phase == WHO


@kernel
def _mark_subjects(pos: Position, stage: Stage, mask: Bytes) -> None:
    words, first = stage.setup.hexes, pos.turn.to_move * pos.game.kinds_each
    mask[words + END_TURN], mask[words + USE_POWER] = 1, can_use_power(pos)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.side == pos.turn.to_move and unit.place == Place.ON_BOARD and not unit.acted:
            mask[stage.places[unit.cell]] = 1
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        builds = site.owner == pos.turn.to_move and site.rallies and not site.used
        for kind in range(pos.game.kinds_each if builds else 0):
            if _can_build(pos, site, first + kind):
                mask[words + FIRST_KIND + kind] = 1


@kernel
def _mark_deeds(pos: Position, stage: Stage, step: Step, mask: Bytes) -> None:
    words, unit = stage.setup.hexes, pos.units[step.unit]
    mask[words + DO_WAIT] = 1
    if step.to != unit.cell and pos.hexes[step.to].unit != NOBODY:
        return
    for slot in range(pos.turn.slots):
        if can_attack(pos, unit, step.to, pos.units[slot]):
            mask[stage.places[pos.units[slot].cell]] = 1
    mask[words + DO_CAPTURE] = can_capture(pos, unit, step.to)
    mask[words + DO_UNLOAD] = unit.load > 0 and _can_unload(pos, step, NOBODY)


@kernel
def _can_unload(pos: Position, step: Step, after: int) -> bool:
    """Whether any passenger beyond the slot `after` could step off."""
    slot = next_passenger(pos, step.unit, after)
    while slot != NOBODY:
        for direction in range(6):
            if can_land(pos, pos.units[slot], step.to + pos.game.steps[direction]):
                return True
        slot = next_passenger(pos, step.unit, slot)
    return False


@kernel
def _is_taken(step: Step, cell: int) -> bool:
    taken = False
    for place in range(MOST_CARGO):
        taken = taken or step.drops[place] == cell
    return taken


@kernel
def _can_build(pos: Position, site: Site, row: int) -> bool:
    for direction in range(7 if can_buy(pos, site, row) else 0):
        if _has_room(pos, row, _around(pos, site.cell, direction)):
            return True
    return False


@kernel
def _around(pos: Position, cell: int, direction: int) -> int:
    """The seventh direction is the hex itself."""
    return cell if direction == 6 else cell + pos.game.steps[direction]


@kernel
def _has_room(pos: Position, row: int, cell: int) -> bool:
    return pos.hexes[cell].unit == NOBODY and can_stand(pos.kinds[row], pos.hexes[cell])
