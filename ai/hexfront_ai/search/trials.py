"""Playing a plan through and scoring it."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOWHERE, PLAYING, Place, Position, Step, StepAction
from hexfront.sim.powers import can_use_power
from hexfront.sim.snapshots import restore
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context, SetTerm, goes_on
from hexfront_ai.evaluation.value import Depth, evaluate
from hexfront_ai.rollout.choosing import scramble
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.search.history import DRAFTED, UNTRIED, look_up_steps, may_gain
from hexfront_ai.search.intents import Intent, settle, settle_purchase
from hexfront_ai.search.plans import HOPELESS, SCORES_KEPT, Kept, Search, Timing, mix

_ASTRAY = -1e6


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
    bias = play_plan(pos, ctx, search)
    look_up_steps(pos, search, DRAFTED)
    return _score(pos, ctx, search, bias)


@kernel
def try_change(pos: Position, ctx: Context, search: Search, base: int, least: float) -> float:
    """As `try_plan`, for a change to a kept plan. Unless it gives HOPELESS, `learn` must follow.

    It gives that if history says that the change cannot gain as much as `least`.
    """
    bias = play_plan(pos, ctx, search)
    look_up_steps(pos, search, UNTRIED)
    if may_gain(search, base, least / ctx.viewpoint.currency):
        return _score(pos, ctx, search, bias)
    restore(pos, search.start)
    return HOPELESS


@kernel
def _score(pos: Position, ctx: Context, search: Search, bias: float) -> float:
    key = _hash(pos)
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
        key = mix(mix(key, where * 8 + unit.place), unit.kind)
        key = mix(key, (unit.progress * 1024 + unit.experience) * 16 + unit.hp)
        if pos.game.has_effects or pos.game.has_upkeep:
            key = _mix_long(mix(key, (unit.perks * 128 + unit.shots) * 64 + unit.dug), unit.used)
            key = _mix_long(_mix_long(key, unit.statuses[0]), unit.statuses[1])
            key = _mix_long(key, unit.waits)
    for index in range(len(pos.sites)):
        key = mix(key, pos.sites[index].owner + 1 + 8 * pos.sites[index].wrecked)
    for each in range(len(pos.sides)):
        key = mix(key, pos.sides[each].funds * 4096 + pos.sides[each].charge)
    for index in range(len(pos.tallies)):
        key = mix(key, int(pos.tallies[index]))
    return mix(key, pos.turn.called_weather + 16 * pos.turn.called_until)


@kernel
def _mix_long(key: int, number: int) -> int:
    return mix(mix(key, number >> 30), number & (1 << 30) - 1)
