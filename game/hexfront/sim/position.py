"""A battle as a few tables. Units and sites go by their slot, which is their row."""

from typing import Annotated, NamedTuple, get_args

from hexfront.rules.army import Stance
from hexfront.rules.ruleset import Domain, Movement, UnitClass
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints, Record, Table
from hexfront.sim.script import Line

NOBODY = -1
"""In place of a slot, a side or a domain."""
NOWHERE = 0
"""In place of a cell: the first is never on the board."""
CLASSES, DOMAINS = get_args(UnitClass), get_args(Domain)
MOVEMENTS, STANCES = get_args(Movement), get_args(Stance)
LAND, AIR = DOMAINS.index("land"), DOMAINS.index("air")
FREE, HOLD, GUARD = map(STANCES.index, ("free", "hold", "guard"))
GONE, ON_BOARD, ABOARD, IN_RESERVE, ABOARD_IN_RESERVE, VEILED = range(6)
WAIT, ATTACK, CAPTURE, UNLOAD, BUY, SKIP, POWER = range(7)
PLAYING, DRAW = -2, -1
REASONS = (
    *("hq", "rout", "vip", "exit", "survive", "points", "round_limit"),
    *("story", "objectives", "failed"),
)
BY_HQ, BY_ROUT, BY_VIP, BY_EXIT, BY_SURVIVAL, BY_POINTS, BY_ROUND_LIMIT = range(7)
MOST_CARGO = 4
_LONGEST_MOVE = 30
_MOST_REACHED = 3 * _LONGEST_MOVE * (_LONGEST_MOVE + 1) + 1
_COSTS, _COVERS = len(MOVEMENTS), len(CLASSES)


class Game(Record):
    """The board's geometry and the rule set's options, and room for one flood."""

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
    zones_of_control: int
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
    flood: int
    """Counts the floods. A hex's marks are good while they equal it."""
    seek: int
    """Counts the searches for one hex, in the same way."""
    due: Annotated[list[int], _LONGEST_MOVE + 1]
    reached: Annotated[list[int], _MOST_REACHED]
    triggers: int
    is_view: int
    changeable: int
    """How many hexes have ground that a trigger can change."""
    moments: int
    """This command's moves and landings, for the triggers that ask what has entered a place."""
    way_cell: Annotated[list[int], _MOST_REACHED]
    way_cost: Annotated[list[int], _MOST_REACHED]
    way_guess: Annotated[list[int], _MOST_REACHED]
    way_from: Annotated[list[int], _MOST_REACHED]


class Turn(Record):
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
    ignores_zones: int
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
    worth: float
    """What greedy play takes one hp to be worth."""


class Unit(Record):
    place: int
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
    """A round or, below 0, the name of a trigger."""
    id: int
    name: int
    group: int
    safe: int
    chosen: int
    """Marks those that an effect is about to act on."""
    heads_for: int
    """The line of a fact whose cells greedy play takes this unit into, if it can; else 0."""
    prized: int
    """Greedy play values its life as a vip's."""
    idle: int
    """Greedy play leaves this unit alone."""
    tempted: int
    """Whether greedy play found anything near it that a second look could take up."""
    next_to_act: int
    urgency: float


class Site(Record):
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
    worth: float
    """What greedy play takes it to be worth."""


class Side(Record):
    """The counts include what was left out of the tables."""

    playing: int
    team: int
    funds: int
    points: int
    next_serial: int
    charge: int
    powered: int
    survives: int
    """The round at whose end it wins, if any."""
    survival_rank: int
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
    action: int
    target: int
    drops: Annotated[list[int], MOST_CARGO]
    """A cell or NOWHERE for each passenger, in the order of their slots."""


class Position(NamedTuple):
    game: Game
    turn: Turn
    hexes: Table[Hex]
    kinds: Table[Kind]
    units: Table[Unit]
    sites: Table[Site]
    sides: Table[Side]
    script: Table[Line]
    tallies: Ints
    """The numbers that a script changes. The last are the terrains of the changeable hexes."""
    lists: Ints
    """The cells and terrains that a script names."""


class Snapshot(NamedTuple):
    """The parts of a position that play changes."""

    turn: Turn
    units: Table[Unit]
    sites: Table[Site]
    sides: Table[Side]
    tallies: Ints


@kernel
def save(p: Position, into: Snapshot) -> None:
    _copy(Snapshot(p.turn, p.units, p.sites, p.sides, p.tallies), into)


@kernel
def restore(p: Position, saved: Snapshot) -> None:
    for slot in range(p.turn.slots):
        p.hexes[p.units[slot].cell].unit = NOBODY
    for index in range(p.game.changeable):
        paint(p, index, int(saved.tallies[len(p.tallies) - p.game.changeable + index]))
    _copy(saved, Snapshot(p.turn, p.units, p.sites, p.sides, p.tallies))
    for slot in range(p.turn.slots):
        if p.units[slot].place == ON_BOARD:
            p.hexes[p.units[slot].cell].unit = slot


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
def paint(p: Position, index: int, terrain: int) -> None:
    """Give one of the changeable hexes the terrain that is at this place in the lists."""
    ground = p.hexes[int(p.lists[index])]
    p.tallies[len(p.tallies) - p.game.changeable + index] = terrain
    for each in range(_COSTS):
        ground.cost[each] = p.lists[terrain + each]
    for each in range(_COVERS):
        ground.cover[each] = p.lists[terrain + _COSTS + each]


@kernel
def distance(a: Hex, b: Hex) -> int:
    x, z = a.x - b.x, a.z - b.z
    return max(abs(x), abs(z), abs(x + z))


@kernel
def is_opening(game: Game, turn: Turn) -> bool:
    return turn.round_number == 1 and turn.to_move == game.opener
