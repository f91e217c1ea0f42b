"""Firing the triggers that a command has set off, as `rules.triggers` does."""

from hexfront.sim.arrivals import bring_reserves
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import NOBODY, PLAYING, Position
from hexfront.sim.scripting.effects import apply
from hexfront.sim.scripting.facts import holds
from hexfront.sim.victory import judge_rout


@kernel
def before_command(pos: Position) -> None:
    pos.game.moments = 0
    for row in range(pos.game.triggers, len(pos.script)):
        pos.script[row].moments = 0
    for row in range(pos.game.triggers):
        trigger = pos.script[row]
        trigger.spent = int(pos.tallies[trigger.tally] != 0 and not trigger.repeats)
        on_change = not trigger.spent and (trigger.repeats != 0 or pos.game.is_view != 0)
        trigger.held = int(holds(pos, trigger, 0)) if on_change else NOBODY


@kernel
def after_command(pos: Position) -> None:
    """Triggers, then routs, until nothing more happens or the mover's own side is out."""
    while True:
        moments, pos.game.moments = pos.game.moments, 0
        for moment in range(max(1, moments)):
            while _fire_due(pos, (moments > 0) << moment):
                pass
        routed = judge_rout(pos)
        if not routed or (pos.turn.winner == PLAYING and not pos.sides[pos.turn.to_move].playing):
            return


@kernel
def _fire_due(pos: Position, moment: int) -> bool:
    fired = False
    for row in range(pos.game.triggers):
        trigger = pos.script[row]
        if trigger.spent:
            continue
        now, was = holds(pos, trigger, moment), trigger.held
        if was != NOBODY:
            trigger.held = int(now)
        if now and was != 1:
            fired, trigger.spent, pos.tallies[trigger.tally] = True, 1, 1
            if trigger.name:
                bring_reserves(pos, trigger.name)
            for effect in range(trigger.last, trigger.end):
                apply(pos, pos.script[effect])
    return fired
