"""What some orders achieve, and the reply and the answer to them: `commander`'s trials."""

from enum import IntEnum

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, StepAction
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context, goes_on
from hexfront_ai.evaluation.value import result
from hexfront_ai.ratings.exchanges import DECISIVE
from hexfront_ai.rollout.choosing import choose
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.search.intents import is_legal
from hexfront_ai.search.plans import Search


class TrialStage(IntEnum):
    """A part of one of `commander`'s trials."""

    ACTION = 0
    REST = 1
    REPLY = 2
    ANSWER = 3


STAGES = len(TrialStage)
_HEADQUARTERS_WORTH = 20.0


@kernel
def play_out(pos: Position, ctx: Context, search: Search) -> None:
    """Play the steps of the first plan, and write each stage's gains to us in `output`.

    It has a row for each unit's life, then for each unit's health, then for each building, and
    last for the game's result. A row has a number for each stage, and one to spare.

    The first step and all attacks are the action. A unit whose attack has become impossible
    makes its best one after the others.
    """
    counters, gains, survey = search.counters, search.output, ctx.hints.survey
    for index in range(accounts_of(pos) * (STAGES + 1)):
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
def accounts_of(pos: Position) -> int:
    """How many rows `play_out` writes."""
    return 2 * len(pos.units) + len(pos.sites) + 1


@kernel
def _tally(pos: Position, ctx: Context, search: Search, stage: int) -> None:
    """Add to a stage what has changed since the last tally, which each row keeps at its end."""
    gains, units = search.output, len(pos.units)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        sign = 1 if unit.team == ctx.viewpoint.team else -1
        worth = sign * ctx.hints.hp_worth[unit.kind] * (unit.place != Place.GONE)
        _enter(gains, slot, stage, worth * MAX_HP)
        _enter(gains, units + slot, stage, worth * unit.hp)
    for index in range(len(pos.sites)):
        _enter(gains, 2 * units + index, stage, _holding(pos, ctx, index))
    _enter(gains, accounts_of(pos) - 1, stage, DECISIVE * result(pos, ctx.viewpoint))


@kernel
def _holding(pos: Position, ctx: Context, index: int) -> float:
    """What the building is worth to us, for who owns it and how far its capture has come."""
    site, team, worth = pos.sites[index], ctx.viewpoint.team, float(ctx.hints.site_worth[index])
    held, standing = 0.0, pos.hexes[site.cell].unit
    if site.owner != NOBODY:
        held = worth if pos.sides[site.owner].team == team else -worth
    if standing != NOBODY:
        unit = pos.units[standing]
        done = unit.progress / max(1, site.capture)
        prize = _HEADQUARTERS_WORTH if site.headquarters else worth
        held += (prize if unit.team == team else -prize) * done * done
    return held


@kernel
def _enter(gains: Floats, row: int, stage: int, now: float) -> None:
    first = row * (STAGES + 1)
    gains[first + stage] += now - gains[first + STAGES]
    gains[first + STAGES] = now
