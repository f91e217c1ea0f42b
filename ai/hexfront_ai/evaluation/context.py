"""What the evaluation knows beyond the position, and where it writes its features and terms.

Kernels call a `Context` `ctx`.
"""

from enum import auto
from math import sqrt
from typing import Annotated, NamedTuple

from hexfront.rules.scenario import SIDE_NAMES
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats, Grid, Record, Table
from hexfront.sim.position import CLASSES, PLAYING, Position, Unit
from hexfront_ai.profile.features import (
    SITE_FACTORS,
    SITE_FEATURES,
    TRAITS,
    UNIT_FEATURES,
    Numbered,
)
from hexfront_ai.profile.weights import EvaluationWeights
from hexfront_ai.rollout.hints import Hints

TEAMS = len(SIDE_NAMES)
NEVER = 99.0
"""In place of a number of turns."""
NEXT_TURN = 1.1
"""What is this many turns away can happen in its side's next turn."""
ROUNDS_FORESEEN = 8
LEADS = 9
"""The leads in key buildings that are told apart, from four behind to four ahead."""
US, THEM = 0, 1
"""The two camps: the team that a position is judged for, and all its rivals."""

ByTeam = Annotated[list[float], TEAMS]
ByCamp = Annotated[list[float], 2]
ByClass = Annotated[list[float], len(CLASSES)]


class SetTerm(Numbered):
    """A part of a position's worth whose weight is set in the profile, and not fitted."""

    RESULT = auto()
    HEADQUARTERS = auto()
    """A raid that nothing can stop. Self-play sees too few to learn that it outweighs any lead."""
    BUILDINGS = auto()
    """Those that earn nothing, which still mend units and break ties."""
    EXIT = auto()
    VIP = auto()
    DEADLINE = auto()
    SCRIPT = auto()
    APPROACH = auto()
    TEMPO = auto()
    STRANDED = auto()
    TRADES = auto()
    """A lead counts for more as the armies shrink. This follows from the fitted size."""
    ABILITIES = auto()
    """This and the rest are explained in `lasting_effects.py`."""
    CONDITION = auto()
    MINES = auto()
    WRECKS = auto()
    GROUND = auto()


class Perspective(Record):
    """The side that a position is judged for, and what the last evaluation found."""

    side: int
    team: int
    favour: ByTeam
    """1 for our team, less than 0 for a rival, and 0 for a team that is not playing."""
    author: int
    """The team that the stakes were laid out for."""
    boldness: float
    """The share of our own losses that is overlooked, so that a stand-off ends."""
    urge: float
    """A factor on the pull of our units' goals."""
    exits: Annotated[list[int], TEAMS]
    """How many each side has."""
    spends: int
    """Whether any building builds."""
    scores: int
    """Whether points can decide the game."""
    currency: float
    """A tenth of the mean cost of the rule set's kinds. Features count money in this."""
    held_size: float
    """If not 0, the size by which log-odds are made cost. A search holds it still."""
    own_size: float
    log_odds: float
    """By the fitted value alone."""
    rolled_out: int
    """Whether it played on. Only then does the network have a say."""
    outcome: float
    """1 or -1 if the game is decided by the end of the reply, else 0."""
    worth: float
    """The position's whole worth."""
    share: float
    """The weight of the moment whose objectives are being weighed."""
    terms: Annotated[list[float], len(SetTerm)]
    soonest: ByTeam
    """The fewest turns in which each team wins if nobody interferes."""
    leads_in_keys: Annotated[list[float], ROUNDS_FORESEEN * LEADS]
    """For the end of each of the next rounds, the chance of each of our team's `LEADS`."""


class UnitGoal(Record):
    """Where the unit in the same slot is headed. `field`, `quay` and `aboard` are fields' rows."""

    pull: float
    """What it is worth to be a turn nearer its goal."""
    field: int
    quay: int
    beyond: float
    """Turns from the quay to the goal."""
    aboard: int
    lost: float
    """The most turns from its goal that it is ever taken to be."""
    quarry: int
    """The cell of the enemy that suits it best, which it heads for if it has no field."""
    intent: int
    aim: int


class Fighter(Record):
    """What the evaluation notes of the unit in the same slot."""

    camp: int
    """NOBODY for one that is gone."""
    weight: float
    """1 for ours; for a rival's, how much that rival matters."""
    cost: float
    """In tens of the currency."""
    hp: int
    health: float
    health_after_reply: float
    health_after_answer: float
    cell: int
    x: int
    z: int
    unit_class: int
    gait: int
    span: int
    farthest: int
    pace: float
    """Turns for each point of movement."""
    delay: int
    """Points of movement that it loses by having to stop before it fires."""
    blows: ByClass
    force: float
    """Its cost times its health, if it is armed."""
    spread: float
    """The square of the distance at which that force has faded to a quarter."""
    guards: int
    """How far away it can be relied on to strike, whatever the ground."""
    fire_on_foot: float
    pressure: float
    prey: float
    nearest: int
    """Points of movement to its nearest target."""
    gap: int
    """Hexes to the nearest enemy."""
    support: float
    opposition: float
    covered: float
    neighbours: int
    lift: int
    """The slot of the carrier that it would take in a race."""
    meeting: float
    """Turns until it could be aboard that carrier."""
    race_gain: float
    features: Annotated[list[float], UNIT_FEATURES]
    traits: Annotated[list[float], TRAITS]
    shares: Annotated[list[float], UNIT_FEATURES]
    """Of a position that is explained: what the network adds to our worth by each feature."""


class Camp(Record):
    """Sums over one camp's units."""

    count: int
    """Of those on the board, whose slots are in its row of `Context.on_board`."""
    army: float
    by_class: ByClass
    fire: ByClass
    capturers: float
    points_needed: int
    after_reply: float
    after_answer: float
    at_risk: float
    """The value that the other camp could take off it, if every blow on offer fell."""


class SiteRace(Record):
    """The race for the site in the same slot."""

    appeal: float
    """Its worth to a capturer that is choosing."""
    taker: Annotated[list[int], TEAMS]
    turns: ByTeam
    """Until the taker has captured it."""
    soonest: ByTeam
    """Until any of the team's capturers could."""
    gain: ByTeam
    share: ByTeam
    """How surely it falls to each team that does not own it."""
    favour: float
    """That of its owner when last looked at."""
    camp_share: ByCamp
    force: ByCamp
    """Each camp's share of the force nearby."""
    factors: Annotated[list[float], SITE_FACTORS]
    features: Annotated[list[float], SITE_FEATURES]


class Stake(Record):
    """A fact that leads to one of a script's wins or losses."""

    line: int
    trigger: int
    worth: float
    """Above 0 if the author's team wants the number that it is about to be high."""
    winners: int
    """A bit for each team that wins as soon as it holds."""
    place: int
    """The row of the routes to its cells, or NOBODY."""
    among: int
    """How many units it could count as the search began."""


class Network(NamedTuple):
    """The network's weights, row after row, and working space with a number for each neuron."""

    weights: Floats
    shared: Floats
    """What each neuron gets whatever the unit."""
    sums: Floats
    slopes: Floats


class Context(NamedTuple):
    """All that the evaluation reads and writes beside the position."""

    viewpoint: Perspective
    weights: EvaluationWeights
    fitted: Floats
    """A weight for each of the `features`."""
    features: Floats
    network: Network
    hints: Hints
    goals: Table[UnitGoal]
    fighters: Table[Fighter]
    camps: Table[Camp]
    on_board: Grid
    races: Table[SiteRace]
    race_turns: Floats
    """For each slot of the units, the turns in which it could capture each site."""
    stakes: Table[Stake]
    fields: Grid
    routes: Grid
    """A row for each site, each side's exits, and each place at stake. For each kind, two columns:
    the field by which it walks there, and the field by which it carries a passenger there."""


@kernel
def look_from(pos: Position, viewpoint: Perspective, side: int) -> None:
    """Judge for this side from now on."""
    viewpoint.side, viewpoint.team, rivals = side, pos.sides[side].team, 0
    for team in range(TEAMS):
        viewpoint.favour[team] = 0.0
    for each in range(TEAMS):
        team = pos.sides[each].team
        if pos.sides[each].playing and team != viewpoint.team and not viewpoint.favour[team]:
            viewpoint.favour[team], rivals = -1.0, rivals + 1
    for team in range(TEAMS):
        viewpoint.favour[team] /= sqrt(max(1, rivals))  # harming one rival helps the others too
    viewpoint.favour[viewpoint.team] = 1.0


@kernel
def goes_on(pos: Position, viewpoint: Perspective) -> bool:
    """Whether the game is undecided, with our side still in it."""
    return pos.turn.winner == PLAYING and pos.sides[viewpoint.side].playing != 0


@kernel
def sign_of(fighter: Fighter) -> float:
    """The factor by which the unit's worth counts for us."""
    return fighter.weight if fighter.camp == US else -fighter.weight


@kernel
def walk_to(pos: Position, ctx: Context, place: int, unit: Unit) -> int:
    """The field by which the unit walks to `place`, a row of the routes."""
    return int(ctx.routes[place, 2 * (unit.kind % pos.game.rank_rows)])


@kernel
def ferry_to(pos: Position, ctx: Context, place: int, carrier: Unit) -> int:
    """The field by which the carrier takes a passenger to `place`."""
    return int(ctx.routes[place, 2 * (carrier.kind % pos.game.rank_rows) + 1])


@kernel
def nearness(turns: float, horizon: float) -> float:
    """1 for what happens now, and a quarter for what is `horizon` turns away."""
    near = horizon / (horizon + turns)
    return near * near


@kernel
def squash(number: float) -> float:
    """The number itself while it is small, and never beyond 1 or -1."""
    return number / (1 + abs(number))
