"""Where a unit is headed: its errand as a carrier, passenger or vip, else its best goal."""

from collections.abc import Sequence

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront_ai import transport
from hexfront_ai.bits import indexes
from hexfront_ai.field import Field
from hexfront_ai.goals import Course, Prospects, choose_course, course_to
from hexfront_ai.profile import Profile

_ROUNDS_ON_A_SWEEP = 5


def set_course(
    field: Field, unit: Unit, claims: Sequence[Cell], profile: Profile, seed: int, explain: bool
) -> Course | None:
    if profile.place.exits and (course := _to_exit(field, unit)):
        return course
    ferrying = profile.transport.enabled
    if ferrying and unit.cargo:
        return transport.course_with_cargo(field, unit, claims, seed)
    if ferrying and field.state.kind(unit).capacity:
        course = transport.course_to_passenger(field, unit, claims)
        if course:
            return course
    prospects = Prospects(field, unit, claims)
    if ferrying and (course := transport.course_to_carrier(prospects)):
        return course
    course = choose_course(prospects, seed, explain)
    if course or not (profile.goals.scouting and field.state.scenario.fog) or unit.vip:
        return course
    return _sweep(field, unit, seed) if prospects.kind.armed else None


def _to_exit(field: Field, unit: Unit) -> Course | None:
    exits = transport.exits_of(field, unit)
    if not exits:
        return None
    return course_to(field, unit, Goal(exits[0], "exit"), sum(1 << cell for cell in exits))


def _sweep(field: Field, unit: Unit, seed: int) -> Course | None:
    """With nothing in sight, look at the enemy's buildings, and by turns anywhere at all."""
    state = field.state
    region = field.atlas.region(state.kind(unit).movement, unit.cell)
    leg = (state.round - 1) // _ROUNDS_ON_A_SWEEP
    theirs = sorted(
        cell
        for cell, owner in state.owners.items()
        if not state.scenario.allied(owner, unit.side) and region >> cell & 1
    )
    if theirs and leg % 3 != 2:
        spots, draw = theirs, roll(seed, leg, "sweep")
    else:
        spots, draw = indexes(region).tolist(), roll(seed, leg, unit.id, "sweep")
    if not spots:
        return None
    spot = spots[draw % len(spots)]
    return course_to(field, unit, Goal(spot, "unseen ground"), field.atlas.ring(spot, 0, 1, 0))
