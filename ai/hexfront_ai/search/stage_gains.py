"""What some orders achieve, and the reply and the answer to them: `commander`'s trials."""

from enum import IntEnum

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, StepAction
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context
from hexfront_ai.evaluation.objectives import result
from hexfront_ai.ratings.exchanges import DECISIVE
from hexfront_ai.rollout.choosing import choose
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.search.intents import is_legal
from hexfront_ai.search.trials import Search, goes_on


class Stage(IntEnum):
    """A part of one of `commander`'s trials."""

    ACTION = 0
    REST = 1
    REPLY = 2
    ANSWER = 3


STAGES = len(Stage)
KINDS = 3
"""Of effect: kills, damage and capture."""
_HEADQUARTERS_WORTH = 20.0


@kernel
def play_out(pos: Position, ctx: Context, search: Search) -> None:
    """Play the steps of the first plan, and write each stage's gains to us in `choice_scores`.

    The first step and all attacks are the action. A unit whose attack has become impossible
    makes its best one after the others.
    """
    counters, gains = search.counters, search.choice_scores
    for index in range(KINDS * (STAGES + 1)):
        gains[index] = 0.0
    _tally(pos, ctx, search, STAGES)
    for count in range(2 * counters.length):
        step, late = search.steps[count % counters.length], count >= counters.length
        if (
            not goes_on(pos, ctx)
            or pos.units[step.unit].acted
            or pos.units[step.unit].place != Place.ON_BOARD
        ):
            continue
        if not late:
            if is_legal(pos, step):
                carry_out(pos, step)
        elif step.action == StepAction.ATTACK:
            choose(pos, ctx.hints, step.unit, search.styles[0], step)
            carry_out(pos, step)
        _tally(
            pos,
            ctx,
            search,
            Stage.ACTION
            if count == 0 or (step.action == StepAction.ATTACK and not late)
            else Stage.REST,
        )
    counters.reply_start = counters.replied = 0
    while goes_on(pos, ctx):
        end_turn(pos)
        if pos.turn.winner != PLAYING or pos.turn.to_move == ctx.viewpoint.side:
            break
        if pos.sides[pos.turn.to_move].team != ctx.viewpoint.team:
            counters.replied = play_turn(
                pos, ctx.hints, search.styles[1], search.log, counters.replied
            )
    _tally(pos, ctx, search, Stage.REPLY)
    # Stopping at their reply would make every bait look like a loss.
    if goes_on(pos, ctx) and counters.replied:
        play_turn(pos, ctx.hints, search.styles[0], search.log, counters.replied)
        _tally(pos, ctx, search, Stage.ANSWER)


@kernel
def _tally(pos: Position, ctx: Context, search: Search, stage: int) -> None:
    """Add to a stage what has changed since the last tally, whose sums follow the stages."""
    alive, health, taken = 0.0, 0.0, DECISIVE * result(pos, ctx.viewpoint)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place != Place.GONE:
            sign = 1 if unit.team == ctx.viewpoint.team else -1
            worth = sign * ctx.hints.hp_worth[unit.kind]
            alive, health = alive + worth * MAX_HP, health + worth * unit.hp
            index = pos.hexes[unit.cell].site
            if unit.progress and unit.place == Place.ON_BOARD and index != NOBODY:
                site = pos.sites[index]
                done = unit.progress / site.capture
                taken += (
                    sign
                    * (_HEADQUARTERS_WORTH if site.headquarters else ctx.hints.site_worth[index])
                    * done
                    * done
                )
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        if site.owner != NOBODY:
            taken += ctx.hints.site_worth[index] * (
                1 if pos.sides[site.owner].team == ctx.viewpoint.team else -1
            )
    for kind, now in ((0, alive), (1, health), (2, taken)):
        search.choice_scores[KINDS * stage + kind] += (
            now - search.choice_scores[KINDS * STAGES + kind]
        )
        search.choice_scores[KINDS * STAGES + kind] = now
