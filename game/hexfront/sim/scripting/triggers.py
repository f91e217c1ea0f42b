"""Firing the triggers that a command has set off, as `rules.triggers` does."""

from hexfront.sim.arrivals import bring_reserves
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import NOBODY, PLAYING, Position
from hexfront.sim.scripting.effects import apply
from hexfront.sim.scripting.facts import holds
from hexfront.sim.victory import judge_rout


@kernel
def before_command(p: Position) -> None:
    p.game.moments = 0
    for row in range(p.game.triggers, len(p.script)):
        p.script[row].moments = 0
    for row in range(p.game.triggers):
        trigger = p.script[row]
        trigger.spent = int(p.tallies[trigger.tally] != 0 and not trigger.repeats)
        on_change = not trigger.spent and (trigger.repeats != 0 or p.game.is_view != 0)
        trigger.held = int(holds(p, trigger, 0)) if on_change else NOBODY


@kernel
def after_command(p: Position) -> None:
    """Triggers, then routs, until nothing more happens or the mover's own side is out."""
    while True:
        moments, p.game.moments = p.game.moments, 0
        for moment in range(max(1, moments)):
            while _fire_due(p, (moments > 0) << moment):
                pass
        routed = judge_rout(p)
        if not routed or (p.turn.winner == PLAYING and not p.sides[p.turn.to_move].playing):
            return


@kernel
def _fire_due(p: Position, moment: int) -> bool:
    fired = False
    for row in range(p.game.triggers):
        trigger = p.script[row]
        if trigger.spent:
            continue
        now, was = holds(p, trigger, moment), trigger.held
        if was != NOBODY:
            trigger.held = int(now)
        if now and was != 1:
            fired, trigger.spent, p.tallies[trigger.tally] = True, 1, 1
            if trigger.name:
                bring_reserves(p, trigger.name)
            for effect in range(trigger.last, trigger.end):
                apply(p, p.script[effect])
    return fired
