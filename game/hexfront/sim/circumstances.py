"""A unit's numbers under its statuses, its perks, the weather and a lack of ammunition.

Such a unit gets a row of the kinds to itself, after those of the rosters. Whatever changes one of
these, or the unit's `kind`, must call `refresh`.
"""

from hexfront.rules.formulas import strike_span
from hexfront.rules.ruleset import MOST_HEXES, MOST_STATUSES
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import CLASSES, Kind, Place, Position, Unit, is_listed
from hexfront.sim.repertoire import DIGITS, digit_of

FIRST_PERK, FIRST_WEATHER, SPENT = MOST_STATUSES, MOST_STATUSES + 24, 60
"""Among the bits of a unit's circumstances, which begin with its statuses."""
_CLASSES = len(CLASSES)


@kernel
def refresh(pos: Position, slot: int) -> None:
    """Point the unit's `numbers` at the right row, and fill that if it is the unit's own."""
    unit = pos.units[slot]
    bits = circumstances_of(pos, unit) if pos.game.varies else 0
    unit.numbers = pos.game.roster_rows + slot if bits else unit.kind
    row = pos.kinds[unit.numbers]
    if bits and (row.circumstances != bits or row.based_on != unit.kind):
        vary(pos, unit.kind, bits, unit.numbers)


@kernel
def refresh_all(pos: Position) -> None:
    """Refresh every unit that is still in the game."""
    for slot in range(pos.turn.slots):
        if pos.units[slot].place != Place.GONE:
            refresh(pos, slot)


@kernel
def circumstances_of(pos: Position, unit: Unit) -> int:
    """A bit for each thing that changes its numbers."""
    bits = unit.perks << FIRST_PERK | (1 << pos.turn.weather >> 1) << FIRST_WEATHER
    if 0 < pos.kinds[unit.kind].ammunition <= unit.shots:
        bits |= 1 << SPENT
    for status in range(MOST_STATUSES if unit.statuses[0] | unit.statuses[1] else 0):
        if digit_of(unit.statuses[status // DIGITS], status % DIGITS):
            bits |= 1 << status
    return bits


@kernel
def vary(pos: Position, source: int, bits: int, row: int) -> None:
    """Fill a row with the numbers of another, in these circumstances."""
    pos.kinds[row] = pos.kinds[source]
    plain, kind = pos.kinds[source], pos.kinds[row]
    kind.based_on, kind.circumstances = source, bits
    power, immobile, disarmed = 0, 0, bits >> SPENT
    for index in range(len(pos.bonuses)):
        bonus = pos.bonuses[index]
        if bonus.needs & bits and is_listed(pos.lists, bonus.among, source % pos.game.kinds_each):
            power, immobile = power + bonus.power, immobile | bonus.immobile
            disarmed |= bonus.disarmed
            kind.defence += bonus.defence
            kind.move += bonus.move
            kind.farthest += bonus.reach
            kind.sight += bonus.sight
            kind.capture += bonus.capture
            kind.flank_percent += bonus.flank_percent
            kind.digs += bonus.dig_in
            kind.moves_or_fires &= 1 - bonus.moves_and_fires
            kind.heeds_zones &= 1 - bonus.ignores_zones
    _bound(kind, plain.move != 0 and not immobile, power, disarmed)


@kernel
def _bound(kind: Kind, moves: bool, power: int, disarmed: int) -> None:
    kind.move = min(MOST_HEXES, max(1, kind.move)) if moves else 0
    kind.farthest = min(MOST_HEXES, max(kind.nearest, kind.farthest))
    kind.sight = min(MOST_HEXES, max(1, kind.sight))
    kind.span = strike_span(kind.farthest, kind.move, kind.moves_or_fires)
    kind.armed = 0 if disarmed else kind.armed
    for each in range(_CLASSES):
        kind.power[each] = (
            max(1, kind.power[each] + power) if kind.power[each] and kind.armed else 0
        )
