"""Self-play for `balance`: one plan a turn, and counts of what a map's author wants to know."""

from enum import IntEnum, auto

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats
from hexfront.sim.position import NOBODY, PLAYING, Place, Position, Snapshot, StepAction
from hexfront_ai.evaluation.context import TEAMS, Context
from hexfront_ai.search.annealing import plans_for
from hexfront_ai.search.drafting import enlist
from hexfront_ai.search.plans import Search
from hexfront_ai.search.self_play import DECIDED, judge, take_turn
from hexfront_ai.search.thinking import think
from hexfront_ai.search.trials import forget_scores, play_plan


class Entry(IntEnum):
    """The first numbers of a game's account. The caller fills in the first three."""

    ROUNDS = 0
    """The game is stopped after this round."""
    EFFORT = auto()
    """For one turn: the plans that are tried, times the units in each."""
    MOST_BUDGET = auto()
    WINNER = auto()
    REASON = auto()
    LAST_ROUND = auto()
    TURNS = auto()
    LOG_ODDS = auto()
    """From here, for each side: how it judged its chances after its last turn."""


ENTRIES = Entry.LOG_ODDS.value + TEAMS
_ONCE_DECIDED = 0.3
"""The share of its effort that a side makes once it has as good as won or lost."""


@kernel
def first_counts(pos: Position) -> tuple[int, int, int, int]:
    """Where the account's tables begin, and where it ends. Each has a column for each side.

    They are the purchases by kind, the turns held and the captures by site, and the dead by cell.
    """
    held = ENTRIES + TEAMS * pos.game.kinds_each
    taken = held + TEAMS * len(pos.sites)
    dead = taken + TEAMS * len(pos.sites)
    return held, taken, dead, dead + TEAMS * len(pos.hexes)


@kernel
def play_quick_game(pos: Position, ctx: Context, search: Search, rival: Search) -> None:
    """Play to the end. The output is the account, whose counts must begin at 0."""
    viewpoint, turn, account, quiet, lopsided = ctx.viewpoint, pos.turn, search.output, 0, False
    while turn.winner == PLAYING and turn.round_number <= account[Entry.ROUNDS]:
        take_turn(pos, ctx, quiet, lopsided)
        enlist(pos, ctx, search)
        search.counters.budget = _budget(pos, search, account)
        if rival.counters.known:
            _forget_replies(search, rival)
        think(pos, ctx, search, rival, False)
        play_plan(pos, ctx, search)
        quiet = 0 if _count_steps(pos, search, viewpoint.side, account) else quiet + 1
        _count_changes(pos, search.start, account)
        judge(pos, ctx, search)
        lopsided = abs(viewpoint.log_odds) > DECIDED
        account[Entry.LOG_ODDS + viewpoint.side] = viewpoint.log_odds
    account[Entry.WINNER], account[Entry.REASON] = turn.winner, turn.reason
    account[Entry.LAST_ROUND] = turn.round_number


@kernel
def _budget(pos: Position, search: Search, account: Floats) -> int:
    """With it a turn takes about as long however the armies grow."""
    decided = abs(account[Entry.LOG_ODDS + pos.turn.to_move]) > DECIDED
    plans = account[Entry.EFFORT] * (_ONCE_DECIDED if decided else 1.0) / max(1, pos.turn.slots)
    budget = min(account[Entry.MOST_BUDGET], plans / max(1, plans_for(search.counters, 1)))
    return max(1, int(budget + 0.5))


@kernel
def _forget_replies(search: Search, rival: Search) -> None:
    rival.counters.known = search.counters.replies_known = 0
    rival.counters.searches += 1
    forget_scores(rival)


@kernel
def _count_steps(pos: Position, search: Search, side: int, account: Floats) -> bool:
    """Count the purchases of the plan that was played. True if it attacks or captures."""
    fights = False
    for index in range(search.counters.played):
        step = search.played[index]
        fights = fights or step.action == StepAction.ATTACK or step.action == StepAction.CAPTURE
        if step.action == StepAction.BUY:
            account[ENTRIES + TEAMS * (step.target % pos.game.kinds_each) + side] += 1
    return fights


@kernel
def _count_changes(pos: Position, before: Snapshot, account: Floats) -> None:
    held, taken, dead, _ = first_counts(pos)
    account[Entry.TURNS] += 1
    for index in range(len(pos.sites)):
        owner = pos.sites[index].owner
        if owner != NOBODY:
            account[held + TEAMS * index + owner] += 1
            account[taken + TEAMS * index + owner] += owner != before.sites[index].owner
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        if unit.place == Place.GONE and unit.hp == 0:
            account[dead + TEAMS * unit.cell + unit.side] += 1 + unit.load
