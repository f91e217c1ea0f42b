"""What some orders achieve, and the reply and the answer to them: `commander`'s trials."""

from hexfront.rules.ruleset import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.orders import carry_out
from hexfront.sim.position import ATTACK, GONE, NOBODY, ON_BOARD, PLAYING, Position
from hexfront.sim.turns import end_turn
from hexfront_ai.evaluation.context import Outlook
from hexfront_ai.evaluation.objectives import result
from hexfront_ai.ratings.exchanges import DECISIVE
from hexfront_ai.rollout.greedy import choose, play_turn
from hexfront_ai.search.intents import is_legal
from hexfront_ai.search.trials import Search, goes_on

STAGES = 4
ACTION, REST, REPLY, ANSWER = range(STAGES)
KINDS = 3
"""Of effect: kills, damage and capture."""
_HEADQUARTERS_WORTH = 20.0


@kernel
def play_out(p: Position, o: Outlook, s: Search) -> None:
    """Play the steps of the first plan, and write each stage's gains to us in `choice_scores`.

    The first step and all attacks are the action. A unit whose attack has become impossible
    makes its best one after the others.
    """
    progress, gains = s.progress, s.choice_scores
    for index in range(KINDS * (STAGES + 1)):
        gains[index] = 0.0
    _tally(p, o, s, STAGES)
    for count in range(2 * progress.length):
        step, late = s.steps[count % progress.length], count >= progress.length
        if not goes_on(p, o) or p.units[step.unit].acted or p.units[step.unit].place != ON_BOARD:
            continue
        if not late:
            if is_legal(p, step):
                carry_out(p, step)
        elif step.action == ATTACK:
            choose(p, step.unit, s.styles[0], step)
            carry_out(p, step)
        _tally(p, o, s, ACTION if count == 0 or (step.action == ATTACK and not late) else REST)
    progress.reply_start = progress.replied = 0
    while goes_on(p, o):
        end_turn(p)
        if p.turn.winner != PLAYING or p.turn.to_move == o.viewpoint.side:
            break
        if p.sides[p.turn.to_move].team != o.viewpoint.team:
            progress.replied = play_turn(p, s.styles[1], s.log, progress.replied)
    _tally(p, o, s, REPLY)
    # Stopping at their reply would make every bait look like a loss.
    if goes_on(p, o) and progress.replied:
        play_turn(p, s.styles[0], s.log, progress.replied)
        _tally(p, o, s, ANSWER)


@kernel
def _tally(p: Position, o: Outlook, s: Search, stage: int) -> None:
    """Add to a stage what has changed since the last tally, whose sums follow the stages."""
    alive, health, taken = 0.0, 0.0, DECISIVE * result(p, o.viewpoint)
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        if unit.place != GONE:
            sign = 1 if unit.team == o.viewpoint.team else -1
            worth = sign * p.kinds[unit.kind].worth
            alive, health = alive + worth * MAX_HP, health + worth * unit.hp
            index = p.hexes[unit.cell].site
            if unit.progress and unit.place == ON_BOARD and index != NOBODY:
                site = p.sites[index]
                done = unit.progress / site.capture
                taken += (
                    sign * (_HEADQUARTERS_WORTH if site.headquarters else site.worth) * done * done
                )
    for index in range(len(p.sites)):
        site = p.sites[index]
        if site.owner != NOBODY:
            taken += site.worth * (1 if p.sides[site.owner].team == o.viewpoint.team else -1)
    for kind, now in ((0, alive), (1, health), (2, taken)):
        s.choice_scores[KINDS * stage + kind] += now - s.choice_scores[KINDS * STAGES + kind]
        s.choice_scores[KINDS * STAGES + kind] = now
