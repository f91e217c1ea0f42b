"""A plan to start from where the pipeline gives none: for the enemy's reply, and in self-play."""

from hexfront.rules.formulas import damage
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import flood
from hexfront.sim.position import CLASSES, NOBODY, Place, Position, StepAction, Unit, distance
from hexfront.sim.powers import can_use_power
from hexfront_ai.analysis.walks import walk_between
from hexfront_ai.evaluation.context import Context
from hexfront_ai.search.intents import Intent
from hexfront_ai.search.plans import Kept, Search, Timing

MOST_BUILDERS = 6
"""The most buildings whose purchases are searched together."""
_MARKS = len(CLASSES)


@kernel
def enlist(pos: Position, ctx: Context, search: Search) -> None:
    """Make the plan that of the side to move: of all its ready units, and its first builders."""
    counters, side = search.counters, pos.turn.to_move
    counters.squad, counters.may_power = 0, can_use_power(pos)
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        ready = unit.side == side and unit.place == Place.ON_BOARD and not unit.acted
        if ready and not ctx.hints.units[slot].idle:
            search.members[counters.squad] = slot
            counters.squad += 1
    counters.length = counters.squad
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        if site.owner == side and site.rallies and counters.length < counters.squad + MOST_BUILDERS:
            step = search.steps[counters.length]
            step.site, step.to, step.action = index, site.cell, StepAction.SKIP
            counters.length += 1


@kernel
def draft(pos: Position, ctx: Context, search: Search) -> None:
    """Have each unit of TRIAL do what seems best for it alone, guns first. Purchases stay."""
    first, last = 0, search.counters.squad - 1
    for index in range(search.counters.squad):
        slot = search.members[index]
        ranged = pos.kinds[pos.units[slot].kind].farthest > 1
        step = search.steps[first if ranged else last]
        first, last = first + ranged, last - (not ranged)
        step.unit, step.to, step.action = slot, pos.units[slot].cell, StepAction.WAIT
        ctx.goals[slot].intent = Intent.GREEDY
    search.plans[Kept.TRIAL].timing = Timing.NEVER


@kernel
def survey_enemy(pos: Position, ctx: Context, search: Search) -> None:
    """Map the enemy's fire and give each unit of the squad its quarry, to steer the mutations."""
    danger = search.danger
    for row in range(len(danger)):
        for cell in range(len(pos.hexes)):
            danger[row, cell] = 0
    for slot in range(pos.turn.slots):
        unit = pos.units[slot]
        hostile = unit.team != ctx.viewpoint.team and unit.place == Place.ON_BOARD
        if hostile and pos.kinds[unit.kind].armed:
            stops = flood(pos, slot)
            if pos.kinds[unit.kind].moves_or_fires:
                stops = 1
            for index in range(stops):
                _mark_range(pos, search, slot, pos.scratch.reached[index])
    for index in range(search.counters.squad):
        slot = search.members[index]
        ctx.goals[slot].quarry = _quarry_of(pos, ctx, pos.units[slot])


@kernel
def _mark_range(pos: Position, search: Search, slot: int, origin: int) -> None:
    unit, danger = pos.units[slot], search.danger
    kind = pos.kinds[unit.kind]
    for x in range(-kind.farthest, kind.farthest + 1):
        for z in range(-kind.farthest, kind.farthest + 1):
            cell = origin + x * pos.game.x_step + z * pos.game.z_step
            if not 0 <= cell < len(pos.hexes) or danger[_MARKS, cell] == slot + 1:
                continue
            if kind.nearest <= distance(pos.hexes[origin], pos.hexes[cell]) <= kind.farthest:
                danger[_MARKS, cell] = slot + 1
                for unit_class in range(_MARKS):
                    if kind.power[unit_class]:
                        danger[unit_class, cell] += damage(kind.power[unit_class], unit.hp, 0)


@kernel
def _quarry_of(pos: Position, ctx: Context, unit: Unit) -> int:
    """The cell of the enemy with the most power for its distance; else of a rival's building."""
    kind, best, found = pos.kinds[unit.kind], 0.0, unit.cell
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        if site.owner != NOBODY and pos.sides[site.owner].team != unit.team:
            found = site.cell if site.headquarters or found == unit.cell else found
    for slot in range(pos.turn.slots):
        enemy = pos.units[slot]
        if enemy.team != unit.team and enemy.place == Place.ON_BOARD:
            power = kind.power[pos.kinds[enemy.kind].unit_class] if kind.armed else 1
            walk = walk_between(
                pos.game, ctx.hints.walks, ctx.hints.walks.gaits[unit.kind], enemy.cell, unit.cell
            )
            if power / (walk + kind.move + 1) > best:
                best, found = power / (walk + kind.move + 1), enemy.cell
    return found
