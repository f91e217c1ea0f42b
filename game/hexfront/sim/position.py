"""A battle as a few tables. Units and sites go by their slot, which is their row.

Kernels call a `Position` `pos`.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple, assert_never, get_args

from hexfront.rules import formulas
from hexfront.rules.army import Stance, unit_id
from hexfront.rules.formulas import clock
from hexfront.rules.ruleset import LONGEST_SCHEDULE, Domain, Movement, UnitClass
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints, Record, Table
from hexfront.sim.repertoire import AbilityRow, BonusRow, EffectScope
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
    formulas.clock,
    formulas.heading,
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
    USE = 7
    ANSWER = 8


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
    roster_rows: int
    """How many rows the rosters have. A row for each slot may follow: see `circumstances.py`."""
    power_charge: Annotated[list[int], 4]
    """By side, as are the next three; 0 for a side without an officer."""
    power_first: Annotated[list[int], 4]
    power_end: Annotated[list[int], 4]
    """The power's effects are these rows of the clauses."""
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
    asks_safety: int
    asks_entering: int
    """Whether any fact asks who has entered a place, or has been attacked."""
    first_loss: int
    end_loss: int
    """These rows of the clauses count the destroyed, each in its flag."""
    is_view: int
    occasions: int
    """A bit for each `Occasion` on which any ability is used."""
    has_effects: int
    """Whether an ability, a trigger or a power's `then` may do what plain orders cannot."""
    varies: int
    has_upkeep: int
    smoke_cover: int
    schedule_length: int
    schedule: Annotated[list[int], LONGEST_SCHEDULE]
    """The weathers are numbered from 1, after `clear`."""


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
    miners: int
    """A bit for each team that may have a mine on the board."""
    wrecks_until: int
    """The clock from which no building is wrecked."""
    weather: int
    called_weather: int
    called_until: int


class GroundRow(Record):
    """One terrain or, after those, one kind of building."""

    cost: Annotated[list[int], len(MOVEMENTS)]
    cover: Annotated[list[int], len(CLASSES)]
    outlook: int
    hides: int
    damage: int
    built: int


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
    watched: int
    ground: int
    """Its row of the grounds, or NOBODY off the board. Change this and the rest by `marks.py`."""
    smoke: int
    """The clock at which it clears."""
    mine: int
    """The damage of one, or 0."""
    mine_side: int
    swept: int
    """A bit for each team that has swept it since the position was made."""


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
    capacity: int
    carries: int
    """A bit for each class."""
    cost: int
    list_price: int
    offered: int
    cap: int
    left_out: int
    """How many of this kind the side has that are not in the table."""
    sight: int
    ammunition: int
    digs: int
    """How far it can dig in, if it is on land."""
    first_ability: int
    end_ability: int
    occasions: int
    """A bit for each `Occasion` on which one of those is used."""
    based_on: int
    circumstances: int
    """These two say what a unit's own row was made from."""


class Unit(Record):
    """One unit, on the board or off it."""

    place: Place
    team: int
    cell: int
    kind: int
    """Its row among the rosters', which tells its kind, side and rank."""
    numbers: int
    """The row that has its numbers just now. It is the same unless its circumstances differ."""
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
    is_it: int
    """Marks those that have set off the trigger that is firing."""
    dug: int
    shots: int
    perks: int
    """A bit for each."""
    used: int
    waits: int
    """A digit for each ability: how often it has been used, and the rounds until it is ready."""
    statuses: Annotated[list[int], 2]
    """A digit for each: by how much the clock must rise for it to end."""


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
    """Whether it builds anything that some side may buy."""
    repairs: int
    headquarters: int
    used: int
    wrecked: int
    """The clock at which it is in use again."""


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
    """Its buildings that build anything that it may buy. One saves it from a rout."""
    buys: Annotated[list[int], len(DOMAINS)]
    """By domain, whether it may ever buy a unit there."""
    headquarters: int
    value_left_out: int
    """In cost times hp."""


class Step(Record):
    """One command. Only the fields that its action needs mean anything."""

    unit: int
    to: int
    action: StepAction
    target: int
    """The slot to attack, the first row of the kind to buy, or the number of an answer."""
    drops: Annotated[list[int], MOST_CARGO]
    """A cell or NOWHERE for each passenger, in the order of their slots."""
    site: int
    """The slot of the building that builds."""
    ability: int
    """Its row or, for an answer, the row among the clauses of the question."""
    aim: int
    """The hex that an ability is aimed at. Playing an attack notes its target's here."""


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
    """The numbers that a script changes. The last are the marks of the changeable hexes."""
    lists: Ints
    """The cells and kinds that clauses and abilities name, and the facts that effects bear on."""
    backup: Snapshot
    """Room to save the position while a trigger on entering, or an ability, is tried out."""
    grounds: Table[GroundRow]
    changeable: Ints
    """The cells whose terrain, smoke or mine play can change, in order."""
    abilities: Table[AbilityRow]
    bonuses: Table[BonusRow]
    scope: EffectScope


@kernel
def clock_of(turn: Turn) -> int:
    """As `State.clock`."""
    return clock(turn.round_number, turn.to_move)


@kernel
def is_listed(lists: Ints, first: int, number: int) -> bool:
    """Whether the flags that begin at this place have that one set. NOBODY has them all."""
    return first == NOBODY or lists[first + number] != 0


@kernel
def find_cell(lists: Ints, first: int, end: int, cell: int) -> int:
    """The cell's index in this sorted stretch of the lists, or NOBODY."""
    while first < end:
        middle = (first + end) // 2
        if lists[middle] == cell:
            return middle
        first, end = (middle + 1, end) if lists[middle] < cell else (first, middle)
    return NOBODY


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
        case StepAction.USE:
            return True
        case StepAction.BUY | StepAction.SKIP | StepAction.POWER | StepAction.ANSWER:
            return False
        case _:
            assert_never(step.action)
