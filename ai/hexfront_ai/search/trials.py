"""Playing a plan through and scoring it."""

from enum import IntEnum
from typing import NamedTuple

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats, Grid, Ints, Record, Table
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOWHERE, PLAYING, Place, Position, Snapshot, Step, StepAction
from hexfront.sim.powers import can_use_power
from hexfront.sim.snapshots import restore
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context, SetTerm, goes_on
from hexfront_ai.evaluation.value import Depth, evaluate
from hexfront_ai.profile.weights import MOST_PHASES
from hexfront_ai.rollout.choosing import scramble
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.search.intents import Intent, settle, settle_purchase

HOPELESS = -1e9
_ASTRAY = -1e6
SCORES_KEPT = 4096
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
    search.plans[copy] = search.plans[source]


@kernel
def play_plan(pos: Position, ctx: Context, search: Search) -> float:
    """Play TRIAL from the start, settling each step as it comes, and end the turn.

    The position must be at the start. Gives the bias of its purchases, and its bonuses; or less
    than any plan scores, if the unit that is held goes elsewhere.
    """
    counters, timing, bias = search.counters, search.plans[Kept.TRIAL].timing, 0.0
    counters.played, astray = 0, counters.held_to != NOWHERE
    if timing == Timing.FIRST:
        _use_power(pos, ctx, search)
    for index in range(counters.squad):
        step = search.steps[index]
        unit = pos.units[step.unit]
        if goes_on(pos, ctx.viewpoint) and _is_ready(pos, unit.place, unit.side):
            counters.seed += ctx.goals[step.unit].intent != Intent.KEEP
            settle(pos, ctx, search.danger, step, 1 + scramble(counters.seed + index))
            if astray and step.unit == counters.held:
                astray = not _hold(pos, ctx, search, step)
            if len(search.bonuses):
                bias += search.bonuses[step.unit * len(pos.hexes) + step.to]
            _play(pos, search, step)
        ctx.goals[step.unit].intent = Intent.KEEP
    if timing == Timing.LAST:
        _use_power(pos, ctx, search)
    if goes_on(pos, ctx.viewpoint) and (timing == Timing.LAST or pos.turn.slots > counters.squad):
        _move_the_rest(pos, ctx, search)
    for index in range(counters.squad, counters.length):
        step = search.steps[index]
        if goes_on(pos, ctx.viewpoint) and settle_purchase(pos, step):
            _play(pos, search, step)
            bias += search.biases[step.target % pos.game.kinds_each]
    if pos.turn.winner == PLAYING:
        end_turn(pos)
    return _ASTRAY if astray else bias


@kernel
def _hold(pos: Position, ctx: Context, search: Search, step: Step) -> bool:
    """Send the unit to the cell that it is held to. False if it cannot get there."""
    counters, goal = search.counters, ctx.goals[step.unit]
    if step.to != counters.held_to:
        goal.intent, goal.aim = Intent.NEAR, counters.held_to
        settle(pos, ctx, search.danger, step, 1 + scramble(counters.seed))
    return step.to == counters.held_to


@kernel
def _is_ready(pos: Position, place: Place, side: int) -> bool:
    """A trigger may have taken the unit away since the plan began."""
    return place == Place.ON_BOARD and side == pos.turn.to_move


@kernel
def _play(pos: Position, search: Search, step: Step) -> None:
    carry_out(pos, step)
    search.played[search.counters.played] = step
    search.counters.played += 1


@kernel
def _use_power(pos: Position, ctx: Context, search: Search) -> None:
    if goes_on(pos, ctx.viewpoint) and can_use_power(pos):
        step = search.played[search.counters.played]
        step.action = StepAction.POWER
        _play(pos, search, step)


@kernel
def _move_the_rest(pos: Position, ctx: Context, search: Search) -> None:
    """Units beyond the squad, and those that a power has readied, move greedily."""
    hints = ctx.hints
    hints.survey.logged = 0
    play_turn(pos, hints, hints.styles[0])
    for index in range(hints.survey.logged):
        search.played[search.counters.played] = hints.log[index]
        search.counters.played += 1


@kernel
def try_plan(pos: Position, ctx: Context, search: Search) -> float:
    """Play TRIAL and score it. The position is at the start before and after."""
    bias, key = play_plan(pos, ctx, search), _hash(pos)
    known = search.scored[(key >> 17) % SCORES_KEPT]
    if known.key != key:
        known.key, known.score = key, evaluate(pos, ctx, Depth.ROLLOUTS)
        terms = ctx.viewpoint.terms
        steering = terms[SetTerm.APPROACH] + terms[SetTerm.TEMPO] + terms[SetTerm.STRANDED]
        known.worth = known.score - steering
        search.counters.tried += 1
    restore(pos, search.start)
    note = search.plans[Kept.TRIAL]
    note.score, note.worth, note.correction = known.score + bias, known.worth, 0.0
    return note.score


@kernel
def forget_scores(search: Search) -> None:
    """Empty the transposition table."""
    for index in range(SCORES_KEPT):
        search.scored[index].key = -1


@kernel
def _hash(pos: Position) -> int:
    """Of all that one side's turn can change."""
    key = pos.turn.winner + 3
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        where = unit.carrier if unit.place == Place.ABOARD else unit.cell
        key = _mix(_mix(key, where * 8 + unit.place), unit.kind)
        key = _mix(key, (unit.progress * 1024 + unit.experience) * 16 + unit.hp)
        if pos.game.has_effects or pos.game.has_upkeep:
            key = _mix_long(_mix(key, (unit.perks * 128 + unit.shots) * 64 + unit.dug), unit.used)
            key = _mix_long(_mix_long(key, unit.statuses[0]), unit.statuses[1])
            key = _mix_long(key, unit.waits)
    for index in range(len(pos.sites)):
        key = _mix(key, pos.sites[index].owner + 1 + 8 * pos.sites[index].wrecked)
    for each in range(len(pos.sides)):
        key = _mix(key, pos.sides[each].funds * 4096 + pos.sides[each].charge)
    for index in range(len(pos.tallies)):
        key = _mix(key, int(pos.tallies[index]))
    return _mix(key, pos.turn.called_weather + 16 * pos.turn.called_until)


@kernel
def _mix_long(key: int, number: int) -> int:
    return _mix(_mix(key, number >> 30), number & (1 << 30) - 1)


@kernel
def _mix(key: int, number: int) -> int:
    return ((key ^ key >> 23) * 1000003 + number) & _HASHES
