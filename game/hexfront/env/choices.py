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
    ATTACK,
    BUY,
    CAPTURE,
    MOST_CARGO,
    NOBODY,
    NOWHERE,
    ON_BOARD,
    POWER,
    UNLOAD,
    WAIT,
    Position,
    Site,
    Step,
)
from hexfront.sim.powers import can_use_power


@kernel
def mark_legal(p: Position, stage: Stage, cursor: Cursor, step: Step, mask: Bytes) -> None:
    """Only choices that lead on to a legal command are marked."""
    places, words, phase = stage.places, stage.setup.hexes, cursor.phase
    for action in range(len(mask)):
        mask[action] = 0
    if phase == WHO:
        _mark_subjects(p, stage, mask)
    elif phase == WHERE:
        for index in range(flood(p, step.unit)):
            mask[places[p.game.reached[index]]] = 1
    elif phase == WHAT:
        _mark_deeds(p, stage, step, mask)
    elif phase == DROP:
        for direction in range(6):
            cell = step.to + p.game.steps[direction]
            if can_land(p, p.units[cursor.passenger], cell) and not _is_taken(step, cell):
                mask[places[cell]] = 1
        dropped = False
        for place in range(cursor.drops):
            dropped = dropped or step.drops[place] != NOWHERE
        mask[words + DO_WAIT] = dropped or _can_unload(p, step, cursor.passenger)
    elif phase == SITE:
        for index in range(len(p.sites)):
            if _can_build(p, p.sites[index], step.target):
                mask[places[p.sites[index].cell]] = 1
    else:
        for direction in range(7):
            cell = _around(p, p.sites[step.unit].cell, direction)
            if _has_room(p, step.target, cell):
                mask[places[cell]] = 1


@kernel
def choose(p: Position, stage: Stage, cursor: Cursor, step: Step, action: int) -> bool:
    """Add a legal choice to the step. True if that completes it."""
    word, phase = action - stage.setup.hexes, cursor.phase
    cell = stage.cells[action] if word < 0 else NOWHERE
    cursor.phase = WHO
    if phase == WHO and word < 0:
        step.unit, step.action, cursor.phase = p.hexes[cell].unit, WAIT, WHERE
    elif phase == WHO and word < FIRST_KIND:
        step.action = ENDED_TURN if word == END_TURN else POWER
    elif phase == WHO:
        step.action, cursor.phase = BUY, SITE
        step.target = p.turn.to_move * p.game.kinds_each + word - FIRST_KIND
    elif phase == SITE:
        step.unit, cursor.phase = p.hexes[cell].site, PLACE
    elif phase in (WHERE, PLACE):
        step.to, cursor.phase = cell, WHAT if phase == WHERE else WHO
    elif phase == DROP:
        step.drops[cursor.drops] = cell
        cursor.passenger_ids[cursor.drops] = p.units[cursor.passenger].id
        cursor.drops, cursor.passenger = (
            cursor.drops + 1,
            next_passenger(p, step.unit, cursor.passenger),
        )
        cursor.phase = WHO if cursor.passenger == NOBODY else DROP
    elif word < 0:
        step.action, step.target, cursor.target_cell = ATTACK, p.hexes[cell].unit, cell
    elif word == DO_CAPTURE:
        step.action = CAPTURE
    elif word == DO_UNLOAD:
        step.action, cursor.phase = UNLOAD, DROP
        cursor.drops, cursor.passenger = 0, next_passenger(p, step.unit, NOBODY)
        for place in range(MOST_CARGO):
            step.drops[place] = NOWHERE
    return cursor.phase == WHO


@kernel
def _mark_subjects(p: Position, stage: Stage, mask: Bytes) -> None:
    words, first = stage.setup.hexes, p.turn.to_move * p.game.kinds_each
    mask[words + END_TURN], mask[words + USE_POWER] = 1, can_use_power(p)
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.side == p.turn.to_move and unit.place == ON_BOARD and not unit.acted:
            mask[stage.places[unit.cell]] = 1
    for index in range(len(p.sites)):
        site = p.sites[index]
        builds = site.owner == p.turn.to_move and site.rallies and not site.used
        for kind in range(p.game.kinds_each if builds else 0):
            if _can_build(p, site, first + kind):
                mask[words + FIRST_KIND + kind] = 1


@kernel
def _mark_deeds(p: Position, stage: Stage, step: Step, mask: Bytes) -> None:
    words, unit = stage.setup.hexes, p.units[step.unit]
    mask[words + DO_WAIT] = 1
    if step.to != unit.cell and p.hexes[step.to].unit != NOBODY:
        return
    for slot in range(p.turn.slots):
        if can_attack(p, unit, step.to, p.units[slot]):
            mask[stage.places[p.units[slot].cell]] = 1
    mask[words + DO_CAPTURE] = can_capture(p, unit, step.to)
    mask[words + DO_UNLOAD] = unit.load > 0 and _can_unload(p, step, NOBODY)


@kernel
def _can_unload(p: Position, step: Step, after: int) -> bool:
    """Whether any passenger beyond the slot `after` could step off."""
    slot = next_passenger(p, step.unit, after)
    while slot != NOBODY:
        for direction in range(6):
            if can_land(p, p.units[slot], step.to + p.game.steps[direction]):
                return True
        slot = next_passenger(p, step.unit, slot)
    return False


@kernel
def _is_taken(step: Step, cell: int) -> bool:
    taken = False
    for place in range(MOST_CARGO):
        taken = taken or step.drops[place] == cell
    return taken


@kernel
def _can_build(p: Position, site: Site, row: int) -> bool:
    for direction in range(7 if can_buy(p, site, row) else 0):
        if _has_room(p, row, _around(p, site.cell, direction)):
            return True
    return False


@kernel
def _around(p: Position, cell: int, direction: int) -> int:
    """The seventh direction is the hex itself."""
    return cell if direction == 6 else cell + p.game.steps[direction]


@kernel
def _has_room(p: Position, row: int, cell: int) -> bool:
    return p.hexes[cell].unit == NOBODY and can_stand(p.kinds[row], p.hexes[cell])
