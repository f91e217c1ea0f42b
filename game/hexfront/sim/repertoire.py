"""The records of abilities and bonuses, and the small numbers that a unit keeps for them."""

from enum import IntEnum
from typing import NamedTuple

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints, Record

DIGITS = 10
"""How many numbers below 64 are packed into one field, which keeps a unit quick to copy."""


class Target(IntEnum):
    """What an ability is aimed at. Each has the name of one of the rules' targets."""

    SELF = 0
    FRIEND = 1
    ENEMY = 2
    HEX = 3


class Occasion(IntEnum):
    """When an ability is used. Each has the name of one of the rules' occasions."""

    ORDERED = 0
    TURN = 1
    ATTACK = 2
    ATTACKED = 3
    KILL = 4
    BESIDE_FRIEND = 5


class AbilityRow(Record):
    """One ability that a kind has, or may come to have, on one side."""

    number: int
    """Of its name, among those of all the rule set's abilities."""
    occasion: Occasion
    target: Target
    nearest: int
    farthest: int
    area: int
    cost: int
    uses: int
    recharge: int
    stationary: int
    hostile: int
    affects: int
    """Where `lists` has a 0 or a 1 for each of the rules' kinds, or NOBODY for all."""
    grounds: int
    """The same for each row of the grounds."""
    digit: int
    """Its place in a unit's `used` and `waits`."""
    perk: int
    """The bit of the perk that brings it, or 0."""
    rank: int
    """If it is the choice of a perk: the rank that offers it."""
    rivals: int
    """And the bits of that rank's perks."""
    first_effect: int
    end: int
    """Its effects are these rows of the clauses."""


class BonusRow(Record):
    """The bonus of a status, a perk or a weather."""

    needs: int
    """Its bit among a unit's circumstances."""
    among: int
    """As `AbilityRow.affects`."""
    power: int
    defence: int
    move: int
    reach: int
    sight: int
    capture: int
    flank_percent: int
    moves_and_fires: int
    ignores_zones: int
    dig_in: int
    immobile: int
    disarmed: int


class Aiming(Record):
    """On whose behalf an effect acts, and how much of the scope's lists is in use."""

    side: int
    user: int
    """A slot, or NOBODY."""
    origin: int
    cells: int
    units: int
    caught: int


class EffectScope(NamedTuple):
    """What the effect in hand acts on. Nothing in it outlasts a command."""

    now: Aiming
    cells: Ints
    units: Ints
    caught: Ints
    """The slots of those that stood on the cells as the ability began."""
    aims: Ints
    """Room for the hexes in an ability's range, while its uses are listed."""


@kernel
def digit_of(packed: int, place: int) -> int:
    """One of the numbers that are packed into a field."""
    return packed >> 6 * place & 63


@kernel
def with_digit(packed: int, place: int, number: int) -> int:
    """The field with one of its numbers changed."""
    return packed + (number - digit_of(packed, place) << 6 * place)


@kernel
def counted_down(packed: int, by: int) -> int:
    """The field with each of its numbers that much lower, but none below 0."""
    for place in range(DIGITS if packed else 0):
        packed = with_digit(packed, place, max(0, digit_of(packed, place) - by))
    return packed
