"""Whole games of the search against itself, and the features of each of their turns.

Each turn finds two plans, under weights that are jittered differently, and tosses a coin between
them. That makes it an experiment: what follows shows which plan was better, and no trait of the
position that they share can take the credit.
"""

from enum import IntEnum

from hexfront.sim.abilities import can_use
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats
from hexfront.sim.orders import carry_out
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, Step, StepAction
from hexfront.sim.snapshots import compact_units, restore, save
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Context, look_from, sign_of
from hexfront_ai.evaluation.value import Depth, evaluate
from hexfront_ai.profile.features import TRAITS, UNIT_FEATURES
from hexfront_ai.rollout.using import gain_of
from hexfront_ai.search.annealing import anneal
from hexfront_ai.search.drafting import enlist
from hexfront_ai.search.plans import Kept, Search, copy_plan, draw
from hexfront_ai.search.thinking import think
from hexfront_ai.search.trials import forget_scores, play_plan

LAST_ROUND = 32
DECIDED = 3.5
"""The log-odds beyond which a side resigns, once they have stood for `_TURNS_TO_RESIGN` turns."""
_TURNS_TO_RESIGN = 4
_PATIENCE = 5
"""The quiet turns after which the urge to advance grows."""


class Label(IntEnum):
    """The columns that follow the features in a turn's row."""

    TEAM = 0
    OUTCOME = 1
    """1 for a game that is won, and -1 for one that is lost by the end of the greedy reply."""


class UnitLabel(IntEnum):
    """The columns that come before the features and the traits in a unit's row."""

    ROW = 0
    """The row of the turn that it is from."""
    SIGN = 1


LABELS, UNIT_COLUMNS = len(Label), len(UnitLabel) + UNIT_FEATURES + TRAITS
_UNIT_LABELS = len(UnitLabel)


@kernel
def play_game(pos: Position, ctx: Context, search: Search, rival: Search, resigns: bool) -> None:
    """Play to the end, and list the steps as the rival's choices.

    A turn lists the plan that was passed over and then the one that was played, each ended by a
    SKIP. The rival's output holds the weights, and then how far to jitter each.
    """
    viewpoint, listed, quiet, lopsided = ctx.viewpoint, rival.counters, 0, 0
    while pos.turn.winner == PLAYING and pos.turn.round_number <= LAST_ROUND:
        if listed.choices + 2 * len(search.played) + 2 > len(rival.choices):
            return
        take_turn(pos, ctx, quiet, lopsided > 0)
        _find_two_plans(pos, ctx, search, rival.output)
        heads = draw(search.counters, 2)
        _list_plan(pos, ctx, search, rival, Kept.BEST if heads else Kept.FIRST_CANDIDATE)
        restore(pos, search.start)
        fights = _list_plan(pos, ctx, search, rival, Kept.FIRST_CANDIDATE if heads else Kept.BEST)
        _jitter(ctx, search, rival.output, 0.0)
        judge(pos, ctx, search)
        quiet = 0 if fights else quiet + 1
        lopsided = lopsided + 1 if abs(viewpoint.log_odds) > DECIDED else 0
        if resigns and lopsided >= _TURNS_TO_RESIGN:
            return


@kernel
def take_turn(pos: Position, ctx: Context, quiet: int, lopsided: bool) -> None:
    """Make the context that of the side to move, after so many turns without a fight."""
    viewpoint = ctx.viewpoint
    look_from(pos, viewpoint, pos.turn.to_move)
    viewpoint.held_size = 0.0
    viewpoint.urge = 1 + 0.35 * max(0, quiet - _PATIENCE) + 3 * lopsided
    for slot in range(len(pos.units)):
        ctx.hints.units[slot].unborn = slot >= pos.turn.slots
    if pos.game.occasions:
        _choose_perks(pos, ctx, ctx.hints.log[0])


@kernel
def _choose_perks(pos: Position, ctx: Context, step: Step) -> None:
    """Each unit that is offered any takes the one that seems best at a glance."""
    for slot in range(pos.turn.slots):
        unit, best, step.ability = pos.units[slot], 0.0, NOBODY
        kind, cell = pos.kinds[unit.kind], unit.cell
        ready = unit.side == pos.turn.to_move and unit.place == Place.ON_BOARD and not unit.acted
        for row in range(kind.first_ability, kind.end_ability if ready else 0):
            if pos.abilities[row].rank and can_use(pos, slot, cell, row, cell):
                gain = gain_of(pos, ctx.hints, ctx.hints.styles[0], slot, cell, row, cell)
                if step.ability == NOBODY or gain > best:
                    best, step.ability = gain, row
        if step.ability != NOBODY:
            step.unit, step.to, step.aim, step.action = slot, cell, cell, StepAction.USE
            carry_out(pos, step)


@kernel
def _find_two_plans(pos: Position, ctx: Context, search: Search, weights: Floats) -> None:
    """Leave them as FIRST_CANDIDATE and BEST. The second is annealed from the first."""
    enlist(pos, ctx, search)
    _jitter(ctx, search, weights, 1.0)
    think(pos, ctx, search, search, False)
    _jitter(ctx, search, weights, 1.0)
    forget_scores(search)
    anneal(pos, ctx, search, search.counters.budget * 2 // 3)


@kernel
def _jitter(ctx: Context, search: Search, weights: Floats, share: float) -> None:
    count = len(ctx.fitted)
    for index in range(count):
        noise = share * (draw(search.counters, 1025) - 512) / 296  # its variance is 1
        ctx.fitted[index] = weights[index] + noise * weights[count + index]


@kernel
def _list_plan(pos: Position, ctx: Context, search: Search, rival: Search, plan: int) -> bool:
    """Play a kept plan, and list its steps. True if it attacks or captures."""
    copy_plan(search, plan, Kept.TRIAL)
    play_plan(pos, ctx, search)
    first, count, fights = rival.counters.choices, search.counters.played, False
    for index in range(count):
        step = rival.choices[first + index] = search.played[index]
        fights = fights or step.action == StepAction.ATTACK or step.action == StepAction.CAPTURE
    rival.choices[first + count].action = StepAction.SKIP
    rival.counters.choices += count + 1
    return fights


@kernel
def replay_game(pos: Position, ctx: Context, search: Search, rival: Search) -> None:
    """Play the rival's choices, and give a row of the output to the end of each plan.

    The rival's output gets a row for each unit of each of those, and its `played` counts them.
    """
    viewpoint, width, plans = ctx.viewpoint, len(ctx.features), 0
    take_turn(pos, ctx, 0, False)
    save(pos, rival.start)
    for index in range(rival.counters.choices):
        step = rival.choices[index]
        if step.action != StepAction.SKIP:
            carry_out(pos, step)
            continue
        if pos.turn.winner == PLAYING:
            end_turn(pos)
        judge(pos, ctx, search)
        _list_units(ctx, rival, plans)
        row, plans = search.output[plans * (width + LABELS) :], plans + 1
        for feature in range(width):
            row[feature] = ctx.features[feature]
        certain = viewpoint.outcome < 0 or pos.turn.winner != PLAYING
        row[width + Label.TEAM] = viewpoint.team
        row[width + Label.OUTCOME] = viewpoint.outcome * certain
        if plans % 2:
            restore(pos, rival.start)
        if pos.turn.winner == PLAYING:
            take_turn(pos, ctx, 0, False)
        save(pos, rival.start)


@kernel
def _list_units(ctx: Context, rival: Search, plan: int) -> None:
    for slot in range(len(ctx.fighters) if ctx.viewpoint.rolled_out else 0):
        fighter, row = ctx.fighters[slot], rival.output[rival.counters.played * UNIT_COLUMNS :]
        if fighter.camp != NOBODY:
            row[UnitLabel.ROW], row[UnitLabel.SIGN] = plan, sign_of(fighter)
            for feature in range(UNIT_FEATURES):
                row[_UNIT_LABELS + feature] = fighter.features[feature]
            for trait in range(TRAITS):
                row[_UNIT_LABELS + UNIT_FEATURES + trait] = fighter.traits[trait]
            rival.counters.played += 1


@kernel
def judge(pos: Position, ctx: Context, search: Search) -> None:
    """Free the slots of the fallen, and weigh the position for the side that has just moved."""
    compact_units(pos)
    save(pos, search.start)
    evaluate(pos, ctx, Depth.ROLLOUTS)
    restore(pos, search.start)
