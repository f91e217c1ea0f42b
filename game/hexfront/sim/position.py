"""A battle as a few tables. Units and sites go by their slot, which is their row.

Kernels call a `Position` `pos`.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple, assert_never, get_args

from hexfront.rules import formulas
from hexfront.rules.army import Stance, unit_id
from hexfront.rules.ruleset import Domain, Movement, UnitClass
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints, Record, Table
from hexfront.sim.scratch import Scratch
from hexfront.sim.script import MOST_CARGO as MOST_CARGO
from hexfront.sim.script import Clause, Trigger

for _formula in (
    formulas.damage,
    formulas.capture_gain,
    formulas.strike_span,
    formulas.repair_gain,
    formulas.repair_bill,
    formulas.drain,
    formulas.bounded_sum,
    unit_id,
):
    kernel(_formula)

NOBODY = -1
"""In place of a slot, a side or a domain."""
NOWHERE = 0
"""In place of a cell: the first is never on the board."""
CLASSES, DOMAINS = get_args(UnitClass), get_args(Domain)
MOVEMENTS, STANCES = get_args(Movement), get_args(Stance)
LAND, AIR = DOMAINS.index("land"), DOMAINS.index("air")
FREE, HOLD, GUARD = map(STANCES.index, ("free", "hold", "guard"))
PLAYING, DRAW = -2, -1
_COSTS, _COVERS = len(MOVEMENTS), len(CLASSES)


class Place(IntEnum):
    """Where a unit is."""

    GONE = 0
    ON_BOARD = 1
    ABOARD = 2
    IN_RESERVE = 3
    ABOARD_IN_RESERVE = 4
    VEILED = 5
    """Lifted from the board while a side that cannot see it chooses."""


class StepAction(IntEnum):
    """What a step does. Those of a unit have the names of the rules' actions."""

    WAIT = 0
    ATTACK = 1
    CAPTURE = 2
    UNLOAD = 3
    BUY = 4
    SKIP = 5
    """A purchase that is not made."""
    POWER = 6


class WinReason(IntEnum):
    """How a game was decided. Each has the name of one of the rules' reasons."""

    HQ = 0
    ROUT = 1
    VIP = 2
    EXIT = 3
    SURVIVE = 4
    POINTS = 5
    ROUND_LIMIT = 6
    STORY = 7
    OBJECTIVES = 8
    FAILED = 9


REASONS = tuple(reason.name.lower() for reason in WinReason)


class Constants(Record):
    """The board's geometry and the rule set's options, which play never changes."""

    steps: Annotated[list[int], 6]
    x_step: int
    z_step: int
    kinds_each: int
    """Each side has this many rows in the table of kinds, for its new units."""
    rank_rows: int
    """How far down that table a unit's row moves with each rank."""
    power_rows: int
    """And how far while its officer's power is in use."""
    power_charge: Annotated[list[int], 4]
    """By side, as are the next four; 0 for a side without an officer."""
    power_heal: Annotated[list[int], 4]
    power_strike: Annotated[list[int], 4]
    power_funds: Annotated[list[int], 4]
    power_readies: Annotated[list[int], 4]
    flank_percent: int
    pincer_percent: int
    army_cap: int
    builds_per_turn: int
    repair: int
    income_percent: int
    drain_percent: int
    opener: int
    opener_may_move: int
    opener_may_attack: int
    opener_may_capture: int
    opener_may_build: int
    hq_decides: int
    rout_decides: int
    keys_score: int
    points_to_win: int
    round_limit: int
    has_objective: Annotated[list[int], 4]
    """By side: whether it must meet an objective, and so cannot win at the round limit."""
    triggers: int
    is_view: int
    changeable: int
    """How many hexes have ground that a trigger can change."""


class Turn(Record):
    """Whose turn it is, and whether the game is decided."""

    round_number: int
    to_move: int
    built: int
    slots: int
    """How many rows of the units' table are in use."""
    boardings: int
    winner: int
    """A team, DRAW or PLAYING."""
    reason: int


class Hex(Record):
    """One hex: its ground, what stands on it, and the marks that floods leave."""

    unit: int
    touched: int
    in_zone: int
    stop: int
    """Marks a hex where the flooded unit may end its move."""
    next_due: int
    sought: int
    spare: int
    """The most movement that such a search has had left here."""
    cost: Annotated[list[int], len(MOVEMENTS)]
    x: int
    z: int
    cover: Annotated[list[int], len(CLASSES)]
    site: int
    headquarters: int
    exits: int
    """A bit for each side that can leave here."""


class Kind(Record):
    """A kind of unit, with the numbers that it has for one side at one rank."""

    unit_class: int
    domain: int
    move: int
    movement: int
    nearest: int
    farthest: int
    power: Annotated[list[int], len(CLASSES)]
    defence: int
    flank_percent: int
    armed: int
    captures: int
    capture: int
    moves_or_fires: int
    span: int
    """The farthest that it can strike in one turn."""
    heeds_zones: int
    """Whether an enemy's zone of control ends its move, under these rules."""
    stops: int
    """A bit for each class that its own zone of control stops."""
    promotion: int
    """The experience that the next rank takes; 0 if there is none."""
    readied: int
    """Whether the officer's power lets it act again."""
    capacity: int
    carries: int
    """A bit for each class."""
    cost: int
    list_price: int
    offered: int
    cap: int
    left_out: int
    """How many of this kind the side has that are not in the table."""


class Unit(Record):
    """One unit, on the board or off it."""

    place: Place
    team: int
    cell: int
    kind: int
    hp: int
    acted: int
    side: int
    progress: int
    experience: int
    stance: int
    vip: int
    """1 for a vip, plus 1 for each vip aboard."""
    load: int
    carrier: int
    boarded: int
    """Rises in the order of boarding."""
    arrives: int
    """For a reserve, the round in which it is due."""
    awaits: int
    """The name of the trigger that a reserve waits for, or 0."""
    id: int
    name: int
    group: int
    safe: int
    chosen: int
    """Marks those that an effect is about to act on."""


class Site(Record):
    """One building."""

    cell: int
    kind: int
    owner: int
    home: int
    key: int
    capture: int
    income: int
    builds: int
    rallies: int
    """Whether it builds anything that is for sale, and so saves its side from a rout."""
    repairs: int
    headquarters: int
    used: int


class Side(Record):
    """One side's funds and counts. The counts include what was left out of the tables."""

    playing: int
    team: int
    funds: int
    points: int
    next_serial: int
    charge: int
    powered: int
    survives: int
    """The round at whose end it wins, if any."""
    units: int
    reserves: int
    waiting: int
    """Units, with passengers, that wait for a trigger. They are not among the reserves."""
    buildings: int
    income: int
    keys: int
    rallies: int
    headquarters: int
    value_left_out: int
    """In cost times hp."""


class Step(Record):
    """An order. For BUY, `unit` is the site's slot and `target` the kind's first row.

    POWER has only its action.
    """

    unit: int
    to: int
    action: StepAction
    target: int
    drops: Annotated[list[int], MOST_CARGO]
    """A cell or NOWHERE for each passenger, in the order of their slots."""


class Snapshot(NamedTuple):
    """The parts of a position that play changes."""

    turn: Turn
    units: Table[Unit]
    sites: Table[Site]
    sides: Table[Side]
    tallies: Ints


class Position(NamedTuple):
    """A whole battle, or the part of it that one search sees."""

    game: Constants
    scratch: Scratch
    turn: Turn
    hexes: Table[Hex]
    kinds: Table[Kind]
    units: Table[Unit]
    sites: Table[Site]
    sides: Table[Side]
    triggers: Table[Trigger]
    clauses: Table[Clause]
    tallies: Ints
    """The numbers that a script changes. The last are the terrains of the changeable hexes."""
    lists: Ints
    """The cells and terrains that a script names, and the facts that its effects bear on."""
    backup: Snapshot
    """Room to save the position while a trigger on entering is tried out."""


@kernel
def save(pos: Position, into: Snapshot) -> None:
    """Copy into a snapshot all that play changes."""
    _copy(Snapshot(pos.turn, pos.units, pos.sites, pos.sides, pos.tallies), into)


@kernel
def restore(pos: Position, saved: Snapshot) -> None:
    """Put the position back as it was saved."""
    for slot in range(pos.turn.slots):
        pos.hexes[pos.units[slot].cell].unit = NOBODY
    for index in range(pos.game.changeable):
        paint(pos, index, int(saved.tallies[len(pos.tallies) - pos.game.changeable + index]))
    _copy(saved, Snapshot(pos.turn, pos.units, pos.sites, pos.sides, pos.tallies))
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.ON_BOARD:
            pos.hexes[pos.units[slot].cell].unit = slot


@kernel
def _copy(source: Snapshot, copy: Snapshot) -> None:
    was, now = source.turn, copy.turn
    now.round_number, now.to_move, now.built, now.slots = (
        was.round_number,
        was.to_move,
        was.built,
        was.slots,
    )
    now.boardings, now.winner, now.reason = was.boardings, was.winner, was.reason
    for slot in range(was.slots):
        copy.units[slot] = source.units[slot]
    for slot in range(len(source.sites)):
        copy.sites[slot] = source.sites[slot]
    for side in range(len(source.sides)):
        copy.sides[side] = source.sides[side]
    for index in range(len(source.tallies)):
        copy.tallies[index] = source.tallies[index]


@kernel
def paint(pos: Position, index: int, terrain: int) -> None:
    """Give one of the changeable hexes the terrain that is at this place in the lists."""
    ground = pos.hexes[int(pos.lists[index])]
    pos.tallies[len(pos.tallies) - pos.game.changeable + index] = terrain
    for each in range(_COSTS):
        ground.cost[each] = pos.lists[terrain + each]
    for each in range(_COVERS):
        ground.cover[each] = pos.lists[terrain + _COSTS + each]


@kernel
def distance(a: Hex, b: Hex) -> int:
    """The number of steps between two hexes."""
    x, z = a.x - b.x, a.z - b.z
    return max(abs(x), abs(z), abs(x + z))


@kernel
def is_opening(game: Constants, turn: Turn) -> bool:
    """Whether this is the first turn of the game, which the rules may restrict."""
    return turn.round_number == 1 and turn.to_move == game.opener


@kernel
def is_in_play(unit: Unit) -> bool:
    """Whether the unit is on the board, or aboard a carrier that is."""
    return unit.place == Place.ON_BOARD or unit.place == Place.ABOARD


@kernel
def is_units_step(step: Step) -> bool:
    """Whether the step is a unit's order, and so begins with a move."""
    match step.action:
        case StepAction.WAIT | StepAction.ATTACK | StepAction.CAPTURE | StepAction.UNLOAD:
            return True
        case StepAction.BUY | StepAction.SKIP | StepAction.POWER:
            return False
        case _:
            assert_never(step.action)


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
    if unit.place == Place.ON_BOARD:
        pos.hexes[unit.cell].unit = new
    if unit.load:
        for slot in range(pos.turn.slots):
            rider = pos.units[slot]
            if rider.place in (Place.ABOARD, Place.ABOARD_IN_RESERVE) and rider.carrier == old:
                rider.carrier = new
