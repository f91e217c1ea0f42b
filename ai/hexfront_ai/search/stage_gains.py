"""What some orders achieve, and the reply and the answer to them: `commander`'s trials."""

from enum import IntEnum

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, StepAction
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context, goes_on
from hexfront_ai.evaluation.value import result
from hexfront_ai.ratings.exchanges import DECISIVE
from hexfront_ai.rollout.choosing import choose
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.search.intents import is_legal
from hexfront_ai.search.trials import Search


class TrialStage(IntEnum):
    """A part of one of `commander`'s trials."""

    ACTION = 0
    REST = 1
    REPLY = 2
    ANSWER = 3


STAGES = len(TrialStage)
KINDS = 3
"""Of effect: kills, damage and capture."""
_HEADQUARTERS_WORTH = 20.0


@kernel
def play_out(pos: Position, ctx: Context, search: Search) -> None:
    """Play the steps of the first plan, and write each stage's gains to us in `output`.

    The first step and all attacks are the action. A unit whose attack has become impossible
    makes its best one after the others.
    """
    counters, gains, survey = search.counters, search.output, ctx.hints.survey
    for index in range(KINDS * (STAGES + 1)):
        gains[index] = 0.0
    _tally(pos, ctx, search, STAGES)
    for count in range(2 * counters.length):
        step, late = search.steps[count % counters.length], count >= counters.length
        if (
            not goes_on(pos, ctx.viewpoint)
            or pos.units[step.unit].acted
            or pos.units[step.unit].place != Place.ON_BOARD
        ):
            continue
        if not late:
            if is_legal(pos, step):
                carry_out(pos, step)
        elif step.action == StepAction.ATTACK:
            choose(pos, ctx.hints, step.unit, ctx.hints.styles[0], step)
            carry_out(pos, step)
        _tally(
            pos,
            ctx,
            search,
            TrialStage.ACTION
            if count == 0 or (step.action == StepAction.ATTACK and not late)
            else TrialStage.REST,
        )
    survey.logged = 0
    while goes_on(pos, ctx.viewpoint):
        end_turn(pos)
        if pos.turn.winner != PLAYING or pos.turn.to_move == ctx.viewpoint.side:
            break
        if pos.sides[pos.turn.to_move].team != ctx.viewpoint.team:
            play_turn(pos, ctx.hints, ctx.hints.styles[1])
    survey.replied = survey.logged
    _tally(pos, ctx, search, TrialStage.REPLY)
    # Stopping at their reply would make every bait look like a loss.
    if goes_on(pos, ctx.viewpoint) and survey.replied:
        play_turn(pos, ctx.hints, ctx.hints.styles[0])
        _tally(pos, ctx, search, TrialStage.ANSWER)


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
        search.output[KINDS * stage + kind] += now - search.output[KINDS * STAGES + kind]
        search.output[KINDS * STAGES + kind] = now
