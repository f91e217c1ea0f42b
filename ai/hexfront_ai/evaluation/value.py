"""What a position is worth to the side that has just ended its turn, in units of cost."""

from enum import IntEnum

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats
from hexfront.sim.position import DRAW, NOBODY, PLAYING, Position, WinReason
from hexfront.sim.powers import set_powered
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import TEAMS, US, Context, Perspective, SetTerm, goes_on
from hexfront_ai.evaluation.lasting_effects import weigh_lasting_effects
from hexfront_ai.evaluation.network import share_out, weigh_together
from hexfront_ai.evaluation.objectives import weigh_objectives
from hexfront_ai.evaluation.points import (
    describe_keys,
    describe_points,
    describe_risk,
    lead_in_keys,
)
from hexfront_ai.evaluation.posture import weigh_posture
from hexfront_ai.evaluation.races import run_races
from hexfront_ai.evaluation.side_features import describe_exchange, describe_sides
from hexfront_ai.evaluation.site_features import count_site, describe_site, note_captures
from hexfront_ai.evaluation.unit_features import (
    count_unit,
    describe_unit,
    health_of,
    note_units,
    relate_units,
)
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_RACE,
    FIRST_SIZE,
    UNIT_FEATURES,
    RaceFeature,
    SiteFeature,
)
from hexfront_ai.rollout.choosing import WIN
from hexfront_ai.rollout.greedy import play_turn

_CLEAR_LEAD = 2.5
"""In log-odds. Were a larger one to count in trades, buying would seem only to dilute it."""
_LEARNED_WINS = (WinReason.HQ, WinReason.ROUT, WinReason.POINTS)
"""Self-play has shown what it is worth to threaten these."""
_LOSS_IN_REPLY = 0.5
"""The share of a loss that it counts as. A plan that loses at once is worse still."""


class Depth(IntEnum):
    """How far an evaluation plays on."""

    STANDING = 0
    """Not at all, which leaves the position as it is."""
    ROLLOUTS = 1
    """Through the other sides' greedy reply, and our greedy answer."""


@kernel
def result(pos: Position, viewpoint: Perspective) -> float:
    """1 for a win, -1 for a loss, and less than that if our team plays on without us."""
    if pos.turn.winner == PLAYING:
        return 0.0 if pos.sides[viewpoint.side].playing else -0.5
    return 0.0 if pos.turn.winner == DRAW else 1.0 if pos.turn.winner == viewpoint.team else -1.0


@kernel
def evaluate(pos: Position, ctx: Context, depth: Depth) -> float:
    """The position's worth. Its features and set terms are left in the context."""
    viewpoint, features = ctx.viewpoint, ctx.features
    viewpoint.rolled_out = rolls_out = depth == Depth.ROLLOUTS and goes_on(pos, viewpoint)
    # A power ends before its side moves again, so only the rollouts may count its bonuses.
    waning = _waning_powers(pos)
    _set_powers(pos, waning, 0)
    _describe(pos, ctx)
    viewpoint.outcome = result(pos, viewpoint)
    viewpoint.terms[SetTerm.RESULT] = WIN * viewpoint.outcome
    weigh_posture(pos, ctx)
    if pos.game.has_effects or pos.game.varies:
        weigh_lasting_effects(pos, ctx)
    weigh_objectives(pos, ctx, 1 - ctx.weights.reply if rolls_out else 1.0)
    _set_powers(pos, waning, 1)
    now = replied = answered = lead_in_keys(pos, viewpoint)
    if rolls_out:
        _reply(pos, ctx)
        replied = lead_in_keys(pos, viewpoint)
        _answer(pos, ctx)
        answered = lead_in_keys(pos, viewpoint)
    for slot in range(pos.turn.slots):
        if ctx.fighters[slot].camp != NOBODY:
            count_unit(ctx, slot)
    for index in range(len(pos.sites)):
        count_site(pos, ctx, index)
    if viewpoint.scores:
        describe_keys(pos, ctx, now, replied, answered)
    if rolls_out:
        describe_exchange(ctx)
        _follow_objectives(pos, ctx)
    lead = _weigh(ctx, 0, FIRST_RACE) + _weigh(ctx, FIRST_PRICE, len(features))
    if rolls_out:
        lead += weigh_together(pos, ctx)
    if viewpoint.scores:
        describe_risk(ctx, lead)
    race = _weigh(ctx, FIRST_RACE, FIRST_SIZE)
    viewpoint.own_size = _weigh(ctx, FIRST_SIZE, FIRST_PRICE)
    viewpoint.log_odds = lead / viewpoint.own_size + race
    held = viewpoint.held_size or viewpoint.own_size
    trades = max(-_CLEAR_LEAD, min(_CLEAR_LEAD, lead / viewpoint.own_size)) * (
        held - viewpoint.own_size
    )
    viewpoint.terms[SetTerm.TRADES] = viewpoint.currency * trades
    viewpoint.worth = viewpoint.currency * (lead + race * held)
    for term in range(len(viewpoint.terms)):
        viewpoint.worth += viewpoint.terms[term]
    return viewpoint.worth


@kernel
def itemise(pos: Position, ctx: Context, values: Floats) -> None:
    """After `evaluate`: what each feature and then each set term adds to the position's worth."""
    viewpoint, features = ctx.viewpoint, ctx.features
    size = viewpoint.held_size or viewpoint.own_size
    for index in range(len(features)):
        weight = ctx.fitted[index] * viewpoint.currency
        if FIRST_RACE <= index < FIRST_PRICE:
            weight *= size * (index < FIRST_SIZE)
        values[index] = features[index] * weight
    for term in range(len(viewpoint.terms)):
        values[len(features) + term] = viewpoint.terms[term]
    for slot in range(pos.turn.slots):
        for feature in range(UNIT_FEATURES):
            ctx.fighters[slot].shares[feature] = 0.0
    if viewpoint.rolled_out:
        share_out(pos, ctx, values)


@kernel
def _waning_powers(pos: Position) -> int:
    """A bit for each side whose power is still in force after its turn."""
    sides = 0
    for side in range(TEAMS):
        if pos.sides[side].powered and side != pos.turn.to_move:
            sides |= 1 << side
    return sides


@kernel
def _set_powers(pos: Position, sides: int, powered: int) -> None:
    for side in range(TEAMS):
        if sides >> side & 1:
            set_powered(pos, side, powered)


@kernel
def _describe(pos: Position, ctx: Context) -> None:
    """All that can be seen without playing on."""
    features = ctx.features
    for index in range(len(features)):
        features[index] = 0.0
    for term in range(len(ctx.viewpoint.terms)):
        ctx.viewpoint.terms[term] = 0.0
    ctx.hints.survey.logged = ctx.hints.survey.replied = 0
    note_units(pos, ctx)
    relate_units(pos, ctx)
    run_races(pos, ctx)
    for slot in range(pos.turn.slots):
        if ctx.fighters[slot].camp != NOBODY:
            describe_unit(pos, ctx, slot)
    for index in range(len(pos.sites)):
        describe_site(pos, ctx, index)
    describe_sides(pos, ctx)
    if ctx.viewpoint.scores:
        describe_points(pos, ctx)


@kernel
def _reply(pos: Position, ctx: Context) -> None:
    """Every other side plays greedily, until it is our turn again."""
    viewpoint, survey = ctx.viewpoint, ctx.hints.survey
    while goes_on(pos, viewpoint) and pos.turn.to_move != viewpoint.side:
        hostile = pos.sides[pos.turn.to_move].team != viewpoint.team
        play_turn(pos, ctx.hints, ctx.hints.styles[int(hostile)])
        if pos.turn.winner == PLAYING:
            end_turn(pos)
    survey.replied, viewpoint.outcome = survey.logged, result(pos, viewpoint)
    worth = ctx.weights.threat if viewpoint.outcome > 0 else WIN * _LOSS_IN_REPLY
    viewpoint.terms[SetTerm.RESULT] = worth * viewpoint.outcome
    ctx.features[FIRST_RACE + RaceFeature.WIN_IN_REPLY] = max(0.0, viewpoint.outcome)
    note_captures(pos, ctx, SiteFeature.TAKEN_IN_REPLY)
    ctx.camps[0].after_reply = ctx.camps[1].after_reply = 0.0
    for slot in range(pos.turn.slots):
        fighter = ctx.fighters[slot]
        if fighter.camp != NOBODY:
            fighter.health_after_reply = health_of(pos.units[slot])
            value = fighter.weight * fighter.cost * fighter.health_after_reply
            ctx.camps[fighter.camp].after_reply += value
    weigh_objectives(pos, ctx, ctx.weights.reply * (1 - ctx.weights.answer))


@kernel
def _answer(pos: Position, ctx: Context) -> None:
    viewpoint = ctx.viewpoint
    if goes_on(pos, viewpoint):
        play_turn(pos, ctx.hints, ctx.hints.styles[0])
        wins = max(0.0, result(pos, viewpoint))
        ctx.features[FIRST_RACE + RaceFeature.WIN_IN_ANSWER] = wins
        if pos.turn.reason not in _LEARNED_WINS:
            viewpoint.terms[SetTerm.RESULT] += ctx.weights.threat * wins
    note_captures(pos, ctx, SiteFeature.TAKEN_IN_ANSWER)
    ctx.camps[0].after_answer = ctx.camps[1].after_answer = 0.0
    for slot in range(pos.turn.slots):
        fighter = ctx.fighters[slot]
        if fighter.camp != NOBODY:
            fighter.health_after_answer = health_of(pos.units[slot])
            value = fighter.weight * fighter.cost * fighter.health_after_answer
            ctx.camps[fighter.camp].after_answer += value
    ours = ctx.camps[US]
    losses = ours.army - 0.5 * (ours.after_reply + ours.after_answer)
    viewpoint.terms[SetTerm.TEMPO] = viewpoint.boldness * 10 * viewpoint.currency * losses


@kernel
def _follow_objectives(pos: Position, ctx: Context) -> None:
    """After the answer. A script's buildings need the races again, now that they are counted."""
    if len(ctx.stakes):
        run_races(pos, ctx)
    weigh_objectives(pos, ctx, ctx.weights.reply * ctx.weights.answer)


@kernel
def _weigh(ctx: Context, first: int, last: int) -> float:
    """Two running sums, which is quicker than one and as much the same on every machine."""
    features, fitted, even, odd = ctx.features[first:last], ctx.fitted[first:last], 0.0, 0.0
    for pair in range(len(features) >> 1):
        even += features[2 * pair] * fitted[2 * pair]
        odd += features[2 * pair + 1] * fitted[2 * pair + 1]
    if len(features) & 1:
        even += features[len(features) - 1] * fitted[len(features) - 1]
    return even + odd
