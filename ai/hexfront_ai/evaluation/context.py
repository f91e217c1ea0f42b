"""What the evaluation knows beyond the position, and where it writes its terms.

Kernels call a `Context` `ctx`.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

from hexfront.rules.scenario import SIDE_NAMES
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Grid, Record, Table
from hexfront.sim.position import Position, Unit
from hexfront_ai.profile.weights import EvaluationWeights
from hexfront_ai.rollout.hints import Hints

TEAMS = len(SIDE_NAMES)
NEVER = 99.0
"""In place of a number of turns."""
NEXT_TURN = 1.1
"""What is this many turns away can happen in its side's next turn."""


class Term(IntEnum):
    """A named part of a position's worth."""

    RESULT = 0
    ARMY = 1
    ENEMY_ARMY = 2
    FUNDS = 3
    BUILDINGS = 4
    CAPTURES = 5
    KEYS = 6
    POINTS = 7
    HEADQUARTERS = 8
    EXIT = 9
    VIP = 10
    DEADLINE = 11
    APPROACH = 12
    COHESION = 13
    COVER = 14
    ROOM = 15
    SCRIPT = 16
    PURCHASES = 17


TERMS = tuple(term.name.lower().replace("_", " ") for term in Term)
OBJECTIVES = range(Term.KEYS, Term.DEADLINE + 1)

ByTeam = Annotated[list[float], TEAMS]


class Viewpoint(Record):
    """The side that a position is judged for, and the terms found so far."""

    side: int
    team: int
    squad: int
    """The units being planned for have the slots below this."""
    favour: ByTeam
    """1 for our team, less than 0 for a rival, and 0 for a team that is not playing."""
    caution: float
    """A factor on the worth of our own army."""
    urge: float
    """A factor on the pull of its units' goals."""
    exits: Annotated[list[int], TEAMS]
    """How many each side has."""
    scale: float
    """The weight of the moment that is being scored."""
    total: float
    terms: Annotated[list[float], len(TERMS)]
    held: ByTeam
    """The key buildings that each team can expect to hold."""
    held_next: ByTeam
    """Those that it will hold after its next turn, if nobody interferes."""
    soonest: ByTeam
    """The fewest turns in which each team wins if nobody interferes."""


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
    lift: int
    """The slot of the carrier that it would take in a race."""
    meeting: float
    """Turns until it could be aboard that carrier."""
    intent: int
    aim: int


class SiteRace(Record):
    """The race for the site in the same slot. The lists are by team."""

    worth: float
    appeal: float
    """Its worth to a capturer that is choosing, which counts a key building's points too."""
    taker: Annotated[list[int], TEAMS]
    turns: ByTeam
    """Until the taker has captured it."""
    gain: ByTeam
    share: ByTeam
    """How surely it falls to each team that does not own it."""
    force: ByTeam
    """The share of the force near it, if it is a key building or an HQ that is raced for."""


class Stake(Record):
    """A fact that leads to one of a script's wins or losses."""

    line: int
    trigger: int
    worth: float
    """Above 0 if we want the number that it is about to be high."""
    winners: int
    """A bit for each team that wins as soon as it holds."""
    place: int
    """The row of the routes to its cells, or NOBODY."""
    among: int
    """How many units it could count as the search began."""


class Context(NamedTuple):
    """All that the evaluation reads and writes beside the position."""

    viewpoint: Viewpoint
    weights: EvaluationWeights
    hints: Hints
    goals: Table[UnitGoal]
    races: Table[SiteRace]
    stakes: Table[Stake]
    fields: Grid
    routes: Grid
    """A row for each site, each side's exits, and each place at stake. For each kind, two columns:
    the field by which it walks there, and the field by which it carries a passenger there."""


@kernel
def walk_to(pos: Position, ctx: Context, place: int, unit: Unit) -> int:
    """The field by which the unit walks to `place`, a row of the routes."""
    return int(ctx.routes[place, 2 * (unit.kind % pos.game.rank_rows)])


@kernel
def ferry_to(pos: Position, ctx: Context, place: int, carrier: Unit) -> int:
    """The field by which the carrier takes a passenger to `place`."""
    return int(ctx.routes[place, 2 * (carrier.kind % pos.game.rank_rows) + 1])


@kernel
def note(viewpoint: Viewpoint, term: int, value: float) -> None:
    """Add to a term, at the weight of the moment that is being scored."""
    viewpoint.terms[term] += viewpoint.scale * value
    viewpoint.total += viewpoint.scale * value


@kernel
def clear_terms(viewpoint: Viewpoint) -> None:
    """Set every term to 0."""
    viewpoint.total = 0.0
    for term in range(len(viewpoint.terms)):
        viewpoint.terms[term] = 0.0


@kernel
def nearness(turns: float, horizon: float) -> float:
    """1 for what happens now, and a quarter for what is `horizon` turns away."""
    delay = 1 + turns / horizon
    return 1 / (delay * delay)
