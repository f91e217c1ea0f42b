"""The plans that a search keeps, and its other tables."""

from enum import IntEnum
from typing import NamedTuple

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats, Grid, Ints, Record, Table
from hexfront.sim.position import Snapshot, Step
from hexfront_ai.profile.weights import MOST_PHASES
from hexfront_ai.rollout.choosing import scramble

HOPELESS = -1e9
SCORES_KEPT, STEPS_KEPT = 4096, 8192
_HASHES = (1 << 42) - 1


class Kept(IntEnum):
    """The plans that a search keeps. Each is a run of `length` rows in the table of steps."""

    TRIAL = 0
    CURRENT = 1
    BEST = 2
    DRAFT = 3
    FIRST_CANDIDATE = 4
    """From here on, the plan of each anneal and each revision."""


class Timing(IntEnum):
    """When a plan uses its officer's power."""

    NEVER = 0
    FIRST = 1
    LAST = 2


PLANS = Kept.FIRST_CANDIDATE + MOST_PHASES


class Counters(Record):
    """The limits of one search, and how far it has come."""

    squad: int
    """How many units the plan moves. Their steps come first."""
    length: int
    """A step for each of them, then one for each building that may build."""
    may_power: int
    budget: int
    """Plans for each step."""
    phases: int
    """The most anneals that the budget is shared among."""
    replies: float
    """The enemy's budget against each anneal's plan, as a share of that anneal's."""
    trust: float
    """How far the reply that it finds replaces the greedy one in a plan's score."""
    revisions: int
    """How often the best plan is revised against the replies that have been found."""
    known: int
    """Of a rival: how many replies it has found. The latest are its candidates."""
    enough: float
    """A score at which the search stops."""
    seed: int
    candidates: int
    """How many plans the anneals and revisions have put forward."""
    chosen: int
    """The kept plan that won."""
    played: int
    """How many steps the plan that was played last came to."""
    choices: int
    tried: int
    """How many plans have been scored."""
    searches: int
    """How many have begun. The history is of the latest alone."""
    replies_known: int
    """How many the rival has found. Each changes what the steps are worth."""
    foretold: float
    variance: float
    """The gain that history expects of the change in hand, and its variance."""
    held: int
    held_to: int
    """Unless this is NOWHERE, the unit in the slot `held` must end its move on this cell."""


class PlanNote(Record):
    """What goes with the steps of a kept plan."""

    timing: Timing
    score: float
    worth: float
    """The score without the terms that only steer our side, which the enemy's search lacks."""
    length: int
    """Of a known reply."""
    correction: float
    """What the enemy's searched reply added to the score."""


class KnownScore(Record):
    """An entry of the transposition table: many plans lead to the same position."""

    key: int
    score: float
    worth: float


class StepHistory(Record):
    """What one step has been seen to add to a plan's score. See `history.py`."""

    key: int
    search: int
    """The number of the search that it is from, counting from 1."""
    value: float
    variance: float
    noise: float
    """The variance that the rest of a plan adds to it."""
    replies_known: int
    """When it was last looked up."""
    sign: int
    """While two plans are compared: 1 if only the new one has it, -1 if only the old."""


class Search(NamedTuple):
    """The plans and the working space of one side's search."""

    counters: Counters
    steps: Table[Step]
    plans: Table[PlanNote]
    members: Ints
    """The slots of the squad."""
    played: Table[Step]
    """The steps that the plan came to when it was played last, its power included."""
    scored: Table[KnownScore]
    history: Table[StepHistory]
    entries: Ints
    """For each of the `steps`, its row of the history."""
    danger: Grid
    """By class and cell: the hp that the enemy could take there. The last row is working space."""
    biases: Floats
    """By kind: what buying one adds to a plan's score. Self-play explores by these."""
    bonuses: Floats
    """By slot of the squad and then by cell, or empty: what ending a move there adds to it."""
    start: Snapshot
    choices: Table[Step]
    output: Floats
    """The numbers that a job gives back."""


@kernel
def draw(counters: Counters, sides: int) -> int:
    """A seeded random number, from 0 up to `sides`."""
    counters.seed = scramble(counters.seed + 1)
    return (counters.seed >> 7) * sides >> 24


@kernel
def copy_plan(search: Search, source: int, copy: int) -> None:
    """Copy one of the kept plans, with its score, over another."""
    length = search.counters.length
    for index in range(length):
        search.steps[copy * length + index] = search.steps[source * length + index]
        search.entries[copy * length + index] = search.entries[source * length + index]
    search.plans[copy] = search.plans[source]


@kernel
def mix(key: int, number: int) -> int:
    """A hash with one more number in it."""
    return ((key ^ key >> 23) * 1000003 + number) & _HASHES
