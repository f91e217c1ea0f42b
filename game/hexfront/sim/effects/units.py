"""Making a unit, hurting, moving and losing one."""

from hexfront.rules.army import unit_id
from hexfront.rules.effects.moving import COLLISION
from hexfront.rules.formulas import MAX_HP, heading
from hexfront.sim.circumstances import refresh
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.effects.scope import is_friend
from hexfront.sim.marks import keep_marks
from hexfront.sim.moves import is_mined_against, next_passenger
from hexfront.sim.position import FREE, GUARD, NOBODY, NOWHERE, Place, Position, Unit, WinReason
from hexfront.sim.powers import add_experience, charge
from hexfront.sim.routes import can_stop
from hexfront.sim.subjects import note_loss, note_shift
from hexfront.sim.victory import declare, knock_out


@kernel
def create_unit(pos: Position, owner: int, row: int, cell: int, acted: int) -> None:
    """Put a new unit on a free hex, in the next slot. `row` is its kind's first."""
    slot, side = pos.turn.slots, pos.sides[owner]
    unit = pos.units[slot]
    unit.id, unit.kind = unit_id(owner, side.next_serial), row + side.powered * pos.game.power_rows
    unit.side, unit.team, unit.place, unit.cell = owner, side.team, Place.ON_BOARD, cell
    unit.hp, unit.acted, unit.stance = MAX_HP, acted, FREE
    unit.progress = unit.experience = unit.vip = unit.load = 0
    unit.name = unit.group = unit.safe = unit.is_it = 0
    unit.perks = unit.used = unit.waits = unit.shots = unit.dug = 0
    unit.statuses[0] = unit.statuses[1] = 0
    pos.hexes[cell].unit, pos.turn.slots = slot, slot + 1
    side.next_serial += 1
    side.units += 1
    refresh(pos, slot)


@kernel
def take_off(pos: Position, slot: int) -> None:
    """Take a unit out of the game, with its passengers, or from aboard its carrier."""
    unit = pos.units[slot]
    if unit.place == Place.GONE:
        return
    if unit.place == Place.ABOARD:
        pos.units[unit.carrier].load -= 1
        pos.units[unit.carrier].vip -= unit.vip
    else:
        pos.hexes[unit.cell].unit = NOBODY
    unit.place = Place.GONE
    pos.sides[unit.side].units -= 1 + unit.load
    for _ in range(unit.load):
        pos.units[next_passenger(pos, slot, NOBODY)].place = Place.GONE


@kernel
def take_off_all(pos: Position, destroyed: bool) -> None:
    """Take off the scope's units. A vip that is destroyed puts its side out."""
    slots = pos.scope.units[: pos.scope.now.units]
    for slot in slots[: len(slots) if destroyed else 0]:
        note_loss(pos, slot)
    for slot in slots:
        if destroyed and pos.units[slot].place == Place.ON_BOARD:
            pos.units[slot].hp = 0  # as those have that fall in a fight
        take_off(pos, slot)
    for slot in slots:
        if destroyed and pos.units[slot].vip:
            knock_out(pos, pos.units[slot].side, WinReason.VIP)


@kernel
def wound(pos: Position, slot: int, hp: int) -> None:
    """Take hp off one unit, which may destroy it."""
    unit = pos.units[slot]
    unit.hp = max(0, unit.hp - hp)
    if unit.hp == 0:
        note_loss(pos, slot)
        take_off(pos, slot)
        if unit.vip:
            knock_out(pos, unit.side, WinReason.VIP)


@kernel
def hurt_all(pos: Position, most: int) -> None:
    """Damage the scope's units. What its user deals to enemies counts as a fight."""
    now, slots, dealt, fallen = pos.scope.now, pos.scope.units, 0, 0
    fights = now.user != NOBODY and pos.units[now.user].place == Place.ON_BOARD
    for slot in slots[: now.units]:
        unit = pos.units[slot]
        lost = min(most, unit.hp)
        unit.hp -= lost
        if fights and not is_friend(pos, unit.side):
            charge(pos, now.side, lost)
            charge(pos, unit.side, lost)
            unit.stance, dealt = FREE if unit.stance == GUARD else unit.stance, dealt + lost
        if unit.hp == 0:
            slots[fallen], fallen = slot, fallen + 1
    if dealt:
        add_experience(pos, now.user, dealt)
    now.units = fallen
    take_off_all(pos, True)


@kernel
def leave(pos: Position, unit: Unit, to: int) -> None:
    """Lift the unit from its hex, with all that it had there, and give it another."""
    pos.hexes[unit.cell].unit, unit.cell, unit.progress, unit.dug = NOBODY, to, 0, 0


@kernel
def place(pos: Position, slot: int) -> None:
    """Stand the unit on its hex, which wins if that is a vip's exit."""
    unit = pos.units[slot]
    ground = pos.hexes[unit.cell]
    ground.unit = slot
    if unit.vip and ground.exits >> unit.side & 1:
        declare(pos.turn, unit.team, WinReason.EXIT)


@kernel
def set_off_mine(pos: Position, slot: int) -> bool:
    """For a unit that has just entered its hex: whether a mine has gone off there."""
    unit = pos.units[slot]
    if unit.place != Place.ON_BOARD or not is_mined_against(pos, unit, unit.cell):
        return False
    there = pos.hexes[unit.cell]
    damage, there.mine = there.mine, 0
    keep_marks(pos, unit.cell)
    wound(pos, slot, damage)
    return True


@kernel
def room_for(pos: Position, unit: Unit) -> int:
    """The first of the scope's cells that has room for the unit, or NOWHERE."""
    for cell in pos.scope.cells[: pos.scope.now.cells]:
        if can_stop(pos, unit, cell):
            return int(cell)
    return NOWHERE


@kernel
def shove(pos: Position, slot: int, hexes: int) -> None:
    """Push the unit away from the scope's origin or, by a negative number, pull it there."""
    unit, origin = pos.units[slot], pos.hexes[pos.scope.now.origin]
    x, z = heading(pos.hexes[unit.cell].x - origin.x, pos.hexes[unit.cell].z - origin.z)
    step = (x * pos.game.x_step + z * pos.game.z_step) * (1 if hexes > 0 else -1)
    start = unit.cell
    for _ in range(abs(hexes)):
        if not can_stop(pos, unit, unit.cell + step):
            if hexes > 0 and not is_friend(pos, unit.side):
                wound(pos, slot, COLLISION)
            break
        leave(pos, unit, unit.cell + step)
        pos.hexes[unit.cell].unit = slot
        if set_off_mine(pos, slot):
            break
    note_shift(pos, slot, start, step)
