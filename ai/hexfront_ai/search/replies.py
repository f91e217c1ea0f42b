"""The enemy's own search, for the reply that does our best plan most harm."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import within_span
from hexfront.sim.position import NOBODY, ON_BOARD, Position
from hexfront_ai.evaluation.context import Outlook
from hexfront_ai.rollout.greedy import AS_USUAL, QUIRKS, SHY, Style, quirk
from hexfront_ai.search.trials import (
    BEST,
    HOPELESS,
    MOST_REPLIES,
    TRIAL,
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
def refute(p: Position, o: Outlook, s: Search) -> bool:
    """Add a reply, as the last, if one is found that is worse for BEST than those we know."""
    progress = s.progress
    copy_plan(s, BEST, TRIAL)
    known = least = try_plan(p, o, s, 1, progress.replies, HOPELESS)
    s.styles[_FOUND] = s.styles[progress.worst]
    for _ in range(progress.objections):
        s.styles[_TRIED] = s.styles[_FOUND]
        play_plan(p, o, s)
        if not _vary(p, o, s, s.styles[_TRIED]):
            continue
        score = score_turn(p, o, s, _TRIED, _TRIED, HOPELESS)
        if score < least:
            s.styles[_FOUND], least = s.styles[_TRIED], score
    if least > known - 0.1:
        return False
    progress.replies = min(progress.replies + 1, MOST_REPLIES)
    s.styles[progress.replies] = s.styles[_FOUND]
    return True


@kernel
def _vary(p: Position, o: Outlook, s: Search, style: Style) -> bool:
    """The position is the one that our plan leaves. False if the armies are out of touch."""
    progress, attacker, victim, pairs = s.progress, NOBODY, NOBODY, 0
    first = draw(progress, p.turn.slots)
    for count in range(p.turn.slots):
        slot = (first + count) % p.turn.slots
        unit = p.units[slot]
        if unit.team != o.viewpoint.team and unit.place == ON_BOARD and attacker == NOBODY:
            for other in range(p.turn.slots):
                if p.units[other].team == o.viewpoint.team and within_span(p, unit, p.units[other]):
                    pairs += 1
                    if draw(progress, pairs) == 0:
                        attacker, victim = slot, other
    if attacker == NOBODY:
        return False
    die, unit, target = draw(progress, 100), p.units[attacker], p.units[victim]
    if die < 10:
        style.seed, style.noise = draw(progress, 1 << 20), 0.25 * draw(progress, 4)
        style.kill, style.threshold = 0.25 * draw(progress, 5), draw(progress, 4) - 1.0
    elif die < 30:
        for slot in range(p.turn.slots):
            helper = p.units[slot]
            joins = helper.team == unit.team and helper.place == ON_BOARD
            if slot == attacker or (joins and within_span(p, helper, target) and draw(progress, 2)):
                style.quirks[helper.id % QUIRKS] = quirk(AS_USUAL, target.id, draw(progress, 4))
    elif die < 50:
        style.quirks[unit.id % QUIRKS] = quirk(SHY, NOBODY, 0)
    else:
        wanted = target.id if draw(progress, 2) else NOBODY
        style.quirks[unit.id % QUIRKS] = quirk(draw(progress, SHY), wanted, draw(progress, 16))
    return True
