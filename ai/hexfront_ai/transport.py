"""Carriers: who needs a ride, where to fetch them, and where to put them down."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from hexfront.players.decision import Goal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.rules.movement import can_board, route
from hexfront_ai.bits import cut, flags, members, spread
from hexfront_ai.field import Field
from hexfront_ai.goals import Course, Prospects, course_to
from hexfront_ai.options import Option
from hexfront_ai.profile import TransportWeights
from hexfront_ai.reach import Reach
from hexfront_ai.roles import holds_vip

_ASKED = 12
"""How many of its nearest friends an empty carrier asks."""
_OVERSEAS_PREMIUM = 2.5
"""How much better than any goal at home one overseas must be, lest a unit sail to and fro."""


def nearest_first(field: Field, cell: Cell, among: int) -> Iterator[Unit]:
    """The units on the cells of `among`, a set over the whole board."""
    around = 1 << cell
    while among:
        found = among & around
        among ^= found
        yield from map(field.unit_on, members(found))
        around = field.atlas.grow(around, 0, 1)


def exits_of(field: Field, unit: Unit) -> list[Cell]:
    """For a vip or its carrier, its side's exits, nearest first."""
    if not holds_vip(unit):
        return []
    exits = {cell for side, cell in field.state.scenario.objectives.exits if side == unit.side}
    return sorted(exits, key=lambda cell: (field.state.board.distance(cell, unit.cell), cell))


def wanted_overseas(prospects: Prospects) -> Cell | None:
    """The goal outside its region that the unit would rather go to, if any."""
    if prospects.kind.domain != "land" or prospects.unit.stance != "free":
        return None
    if exits := exits_of(prospects.field, prospects.unit):
        home = prospects.field.atlas.region(prospects.kind.movement, prospects.unit.cell)
        return None if any(home >> cell & 1 for cell in exits) else exits[0]
    reachable = prospects.reachable()
    row = prospects.best(prospects.scores * ~reachable, 0)
    at_home = (prospects.scores * reachable).max(initial=0)
    if row is None or prospects.scores[row] <= _OVERSEAS_PREMIUM * at_home:
        return None
    return int(prospects.field.roster.cells[row])


def connects(field: Field, carrier: Unit, passenger: Unit, goal: Cell) -> bool:
    """Whether the carrier can both fetch the passenger and land it in the region of `goal`."""
    shores = (_shore(field, carrier, passenger, cell) for cell in (passenger.cell, goal))
    return all(shores)


def course_to_carrier(prospects: Prospects) -> Course | None:
    field, unit = prospects.field, prospects.unit
    goal = wanted_overseas(prospects) if field.carriers else None
    if goal is None:
        return None
    for carrier in islice(nearest_first(field, unit.cell, field.carriers), _ASKED):
        if can_board(field.state, unit, carrier) and connects(field, carrier, unit, goal):
            home = field.atlas.region(prospects.kind.movement, unit.cell)
            quay = home & spread(_shore(field, carrier, unit, unit.cell), field.atlas.stride)
            zone = _closest(field, carrier.cell, quay)
            return course_to(field, unit, Goal(carrier.cell, carrier.kind), zone)
    return None


def course_to_passenger(field: Field, carrier: Unit, claims: Sequence[Cell]) -> Course | None:
    """A carrier is booked by the nearest friend in need whom no other has claimed."""
    carried = sum(field.presence.classes[each] for each in set(field.state.kind(carrier).carries))
    friends = nearest_first(field, carrier.cell, carried & field.presence.teams[field.team])
    for unit in islice(friends, _ASKED):
        if unit.cell in claims or not can_board(field.state, unit, carrier):
            continue
        goal = wanted_overseas(Prospects(field, unit))
        if goal is not None and connects(field, carrier, unit, goal):
            zone = _closest(field, unit.cell, _shore(field, carrier, unit, unit.cell))
            return course_to(field, carrier, Goal(unit.cell, unit.kind), zone)
    return None


def course_with_cargo(
    field: Field, carrier: Unit, claims: Sequence[Cell], seed: int
) -> Course | None:
    """Toward the best goal of the first passenger among those that it can be landed near."""
    passenger = replace(carrier.cargo[0], cell=carrier.cell)
    for way_out in exits_of(field, carrier):
        if shore := _shore(field, carrier, passenger, way_out):
            return course_to(field, carrier, Goal(way_out, "exit"), _closest(field, way_out, shore))
    prospects = Prospects(field, passenger, claims)
    scores = prospects.scores.copy()
    while (row := prospects.best(scores, seed)) is not None:
        goal = prospects.goal(row, float(scores[row]))
        if shore := _shore(field, carrier, passenger, goal.cell):
            return course_to(field, carrier, goal, _closest(field, goal.cell, shore))
        scores[row] = 0
    return None


def boardings(
    field: Field, unit: Unit, reach: Reach, course: Course | None, weights: TransportWeights
) -> list[Option]:
    """Board the carrier that the unit came for, or a quicker one when the goal is far."""
    state, kind = field.state, field.state.kind(unit)
    beside = spread(reach.walked, field.atlas.stride) & cut(field.carriers, reach.base)
    options = []
    for carrier in map(field.unit_on, members(beside, reach.base)):
        if not course or not can_board(state, unit, carrier):
            continue
        hitches = (
            not carrier.acted
            and state.kind(carrier).move > kind.move
            and state.kind(carrier).domain != "sea"
            and course.cost > weights.walk_turns * kind.move
            and connects(field, carrier, unit, course.goal.cell)
        )
        if (course.goal.cell == carrier.cell or hitches) and route(state, unit, carrier.cell):
            options.append(Option(Order(unit.id, carrier.cell), {"board": weights.board}))
    return options


def unloadings(
    field: Field, carrier: Unit, reach: Reach, course: Course | None, weights: TransportWeights
) -> list[Option]:
    """Unload about as near the goal as the carrier can get; with no goal, anywhere."""
    state, board = field.state, field.state.board
    aim = course.goal.cell if course else carrier.cell
    lead = state.kind(carrier.cargo[0])
    near_enough, land = board.size, None
    if course:
        near_enough = max(lead.move, board.distance(course.path[-1], aim) + 1)
        land = flags(_landing_region(field, carrier.cargo[0], aim), board.size)
    options = []
    for cell in members(reach.stands, reach.base):
        if board.distance(cell, aim) > near_enough + 1:
            continue
        spots = [
            spot
            for spot in board.neighbours(cell)
            if (spot == carrier.cell or not state.army.at(spot)) and (land is None or land[spot])
        ]
        spots.sort(key=lambda spot: board.distance(spot, aim))
        drops = []
        for passenger in carrier.cargo:
            fits = (s for s in spots if state.scenario.ground.can_stand(state.kind(passenger), s))
            if (spot := next(fits, None)) is not None:
                spots.remove(spot)
                drops.append((passenger.id, spot))
        if drops:
            closeness = 1 - board.distance(drops[0][1], aim) / (4 * near_enough + 8)
            order = Order(carrier.id, cell, "unload", drops=tuple(drops))
            options.append(Option(order, {"unload": weights.unload * len(drops) * closeness}))
    return options


def _landing_region(field: Field, passenger: Unit, goal: Cell) -> int:
    return field.atlas.region(field.state.kind(passenger).movement, goal)


def _shore(field: Field, carrier: Unit, passenger: Unit, cell: Cell) -> int:
    """The carrier's hexes next to the passenger's region around `cell`."""
    waters = field.atlas.region(field.state.kind(carrier).movement, carrier.cell)
    return waters & spread(_landing_region(field, passenger, cell), field.atlas.stride)


def _closest(field: Field, cell: Cell, among: int) -> int:
    around = field.atlas.ring(cell, 1, 1, 0)
    while among and not around & among:
        grown = field.atlas.grow(around, 0, 1)
        if grown == around:
            break
        around = grown
    return around & among
