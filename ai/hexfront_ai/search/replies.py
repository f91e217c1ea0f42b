"""The enemy's own search, for the reply that does our best plan most harm."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import within_span
from hexfront.sim.position import NOBODY, Place, Position
from hexfront_ai.evaluation.context import Context
from hexfront_ai.rollout.choosing import Priority, victim_code
from hexfront_ai.rollout.hints import OVERRIDES, Style
from hexfront_ai.search.trials import (
    HOPELESS,
    MOST_REPLIES,
    Kept,
    Search,
    copy_plan,
    draw,
    play_plan,
    score_turn,
    try_plan,
)

_FOUND, _TRIED = MOST_REPLIES + 1, MOST_REPLIES + 2
STYLES = _TRIED + 1
"""Our own, the replies, and two to work in."""


@kernel
def refute(pos: Position, ctx: Context, search: Search) -> bool:
    """Add a reply, as the last, if one is found that is worse for BEST than those we know."""
    counters = search.counters
    copy_plan(search, Kept.BEST, Kept.TRIAL)
    known = least = try_plan(pos, ctx, search, 1, counters.replies, HOPELESS)
    search.styles[_FOUND] = search.styles[counters.worst]
    for _ in range(counters.reply_trials):
        search.styles[_TRIED] = search.styles[_FOUND]
        play_plan(pos, ctx, search)
        if not _vary(pos, ctx, search, search.styles[_TRIED]):
            continue
        score = score_turn(pos, ctx, search, _TRIED, _TRIED, HOPELESS)
        if score < least:
            search.styles[_FOUND], least = search.styles[_TRIED], score
    if least > known - 0.1:
        return False
    counters.replies = min(counters.replies + 1, MOST_REPLIES)
    search.styles[counters.replies] = search.styles[_FOUND]
    return True


@kernel
def _vary(pos: Position, ctx: Context, search: Search, style: Style) -> bool:
    """The position is the one that our plan leaves. False if the armies are out of touch."""
    counters, attacker, victim, pairs = search.counters, NOBODY, NOBODY, 0
    first = draw(counters, pos.turn.slots)
    for count in range(pos.turn.slots):
        slot = (first + count) % pos.turn.slots
        unit = pos.units[slot]
        if unit.team != ctx.viewpoint.team and unit.place == Place.ON_BOARD and attacker == NOBODY:
            for other in range(pos.turn.slots):
                if pos.units[other].team == ctx.viewpoint.team and within_span(
                    pos, unit, pos.units[other]
                ):
                    pairs += 1
                    if draw(counters, pairs) == 0:
                        attacker, victim = slot, other
    if attacker == NOBODY:
        return False
    die, unit, target = draw(counters, 100), pos.units[attacker], pos.units[victim]
    if die < 10:
        style.seed, style.noise = draw(counters, 1 << 20), 0.25 * draw(counters, 4)
        style.kill, style.threshold = 0.25 * draw(counters, 5), draw(counters, 4) - 1.0
    elif die < 30:
        for slot in range(pos.turn.slots):
            helper = pos.units[slot]
            joins = helper.team == unit.team and helper.place == Place.ON_BOARD
            if slot == attacker or (
                joins and within_span(pos, helper, target) and draw(counters, 2)
            ):
                _override(
                    style, helper.id, Priority.AS_USUAL, victim_code(target.id), draw(counters, 4)
                )
    elif die < 50:
        _override(style, unit.id, Priority.SHY, 0, 0)
    else:
        wanted = victim_code(target.id) if draw(counters, 2) else 0
        _override(style, unit.id, draw(counters, Priority.SHY), wanted, draw(counters, 16))
    return True


@kernel
def _override(style: Style, unit_id: int, priority: int, victim: int, variant: int) -> None:
    """Variant 0 has no jitter. Each of the others has a seed of its own for each override."""
    place = unit_id % OVERRIDES
    style.priority[place], style.victim[place] = priority, victim
    style.jitter[place] = priority + 4 * victim + 128 * variant if variant else 0
