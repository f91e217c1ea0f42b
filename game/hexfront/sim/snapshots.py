"""Saving a position and putting it back, and freeing the slots of the fallen."""

from hexfront.sim.circumstances import refresh, refresh_all
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.marks import set_marks
from hexfront.sim.position import NOBODY, Place, Position, Snapshot


@kernel
def save(pos: Position, into: Snapshot) -> None:
    """Copy into a snapshot all that play changes."""
    _copy(Snapshot(pos.turn, pos.units, pos.sites, pos.sides, pos.tallies), into, len(pos.tallies))


@kernel
def restore(pos: Position, saved: Snapshot) -> None:
    """Put the position back as it was saved."""
    for slot in range(pos.turn.slots):
        pos.hexes[pos.units[slot].cell].unit = NOBODY
    first = len(pos.tallies) - len(pos.changeable)
    marks, former, differences = pos.tallies[first:], saved.tallies[first:], 0
    for index in range(len(marks)):  # with no branch, the CPU compares several at once
        differences |= int(marks[index] ^ former[index])
    for index in range(len(marks) if differences else 0):
        if marks[index] != former[index]:
            set_marks(pos, index, int(former[index]))
    _copy(saved, Snapshot(pos.turn, pos.units, pos.sites, pos.sides, pos.tallies), first)
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.ON_BOARD:
            pos.hexes[pos.units[slot].cell].unit = slot
    if pos.game.varies:
        refresh_all(pos)


@kernel
def _copy(source: Snapshot, copy: Snapshot, tallies: int) -> None:
    was, now = source.turn, copy.turn
    now.round_number, now.to_move, now.built, now.slots = (
        was.round_number,
        was.to_move,
        was.built,
        was.slots,
    )
    now.boardings, now.winner, now.reason = was.boardings, was.winner, was.reason
    now.miners, now.wrecks_until, now.weather = was.miners, was.wrecks_until, was.weather
    now.called_weather, now.called_until = was.called_weather, was.called_until
    for slot in range(was.slots):
        copy.units[slot] = source.units[slot]
    for slot in range(len(source.sites)):
        copy.sites[slot] = source.sites[slot]
    for side in range(len(source.sides)):
        copy.sides[side] = source.sides[side]
    for index in range(tallies):
        copy.tallies[index] = source.tallies[index]


@kernel
def compact_units(pos: Position) -> None:
    """Free the slots of the fallen, so that a long game neither fills the table nor slows."""
    kept = 0
    for slot in range(pos.turn.slots):
        if pos.units[slot].place != Place.GONE:
            if kept != slot:
                _move_unit(pos, slot, kept)
            kept += 1
    pos.turn.slots = kept


@kernel
def _move_unit(pos: Position, old: int, new: int) -> None:
    """Give a unit another slot, and tell its hex and its passengers."""
    unit = pos.units[new] = pos.units[old]
    refresh(pos, new)
    if unit.place == Place.ON_BOARD:
        pos.hexes[unit.cell].unit = new
    if unit.load:
        for slot in range(pos.turn.slots):
            rider = pos.units[slot]
            if rider.place in (Place.ABOARD, Place.ABOARD_IN_RESERVE) and rider.carrier == old:
                rider.carrier = new
