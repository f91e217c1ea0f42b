"""What the evaluation knows beyond the position, and where it writes its terms."""

from typing import Annotated, NamedTuple

from hexfront.rules.scenario import SIDE_NAMES
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Grid, Record, Table
from hexfront.sim.position import Position, Unit
from hexfront_ai.profile.weights import EvaluationWeights

TEAMS = len(SIDE_NAMES)
NEVER = 99.0
"""In place of a number of turns."""
NEXT_TURN = 1.1
"""What is this many turns away can happen in its side's next turn."""
TERMS = (
    *("result", "army", "enemy army", "funds", "buildings", "captures"),
    *("keys", "points", "headquarters", "exit", "vip", "deadline"),
    *("approach", "cohesion", "cover", "room", "script", "purchases"),
)
RESULT, ARMY, ENEMY_ARMY, FUNDS, BUILDINGS, CAPTURES = range(6)
KEYS, POINTS, HEADQUARTERS, EXIT, VIP, DEADLINE = range(6, 12)
APPROACH, COHESION, COVER, ROOM, SCRIPT, PURCHASES = range(12, len(TERMS))
OBJECTIVES = range(KEYS, DEADLINE + 1)

ByTeam = Annotated[list[float], TEAMS]


class Viewpoint(Record):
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


class Member(Record):
    """About the unit in the same slot. `goal`, `quay` and `aboard` are rows of fields."""

    pull: float
    """What it is worth to be a turn nearer its goal."""
    goal: int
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
    wish: int
    aim: int


class Prize(Record):
    """About the site in the same slot. The lists are by team."""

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


class Outlook(NamedTuple):
    viewpoint: Viewpoint
    weights: EvaluationWeights
    members: Table[Member]
    prizes: Table[Prize]
    stakes: Table[Stake]
    fields: Grid
    routes: Grid
    """A row for each site, each side's exits, and each place at stake. For each kind, two columns:
    the field by which it walks there, and the field by which it carries a passenger there."""


@kernel
def walk_to(p: Position, o: Outlook, place: int, unit: Unit) -> int:
    """The field by which the unit walks to `place`, a row of the routes."""
    return int(o.routes[place, 2 * (unit.kind % p.game.rank_rows)])


@kernel
def ferry_to(p: Position, o: Outlook, place: int, carrier: Unit) -> int:
    return int(o.routes[place, 2 * (carrier.kind % p.game.rank_rows) + 1])


@kernel
def note(viewpoint: Viewpoint, term: int, value: float) -> None:
    viewpoint.terms[term] += viewpoint.scale * value
    viewpoint.total += viewpoint.scale * value


@kernel
def clear_terms(viewpoint: Viewpoint) -> None:
    viewpoint.total = 0.0
    for term in range(PURCHASES + 1):
        viewpoint.terms[term] = 0.0


@kernel
def nearness(turns: float, horizon: float) -> float:
    """1 for what happens now, and a quarter for what is `horizon` turns away."""
    delay = 1 + turns / horizon
    return 1 / (delay * delay)
