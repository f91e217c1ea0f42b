"""One unit's greedy choice: the best attack, capture or escape that it has at once."""

from hexfront.rules.formulas import MAX_HP, capture_gain, strike_span
from hexfront.sim.combat import forecast, shield
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import allowance, can_attack, can_capture, can_reach, flood
from hexfront.sim.position import (
    AIR,
    GUARD,
    NOBODY,
    NOWHERE,
    Place,
    Position,
    Step,
    StepAction,
    Unit,
    distance,
)
from hexfront.sim.subjects import in_place
from hexfront_ai.analysis.walks import walk_between
from hexfront_ai.rollout.hints import Hints, Style
from hexfront_ai.rollout.using import improve_with_use

WIN = 1000.0
"""The worth of winning the game, in units of cost."""
_FAR = 1 << 20


@kernel
def scramble(number: int) -> int:
    """The next of a sequence of 31-bit numbers."""
    number = (number & 0x7FFFFFFF) * 1103515245 + 12345 & 0x7FFFFFFF
    return (number ^ number >> 15) * 48271 & 0x7FFFFFFF


@kernel
def sway(style: Style, unit: int, other: int) -> float:
    """A factor near 1, which is the same for the same style and ids."""
    if not style.noise:
        return 1.0
    return 1 + style.noise * ((scramble(style.seed + unit * 7919 + other * 104729) >> 21) / 512 - 1)


@kernel
def choose(pos: Position, hints: Hints, slot: int, style: Style, step: Step) -> None:
    """Write the unit's best attack, capture, use of an ability or escape into `step`."""
    unit, hint, survey = pos.units[slot], hints.units[slot], hints.survey
    step.unit, step.to, step.action = slot, unit.cell, StepAction.WAIT
    hint.tempted = unit.vip != 0 or hint.heads_for != 0 or style.advances != 0
    if hint.heads_for and _enter_place(pos, hint.heads_for, step):
        return
    survey.best, survey.stops = 0.0, 0
    survey.quarry, survey.nearest, survey.beside = unit.cell, _FAR, NOWHERE
    _survey_enemies(pos, hints, style, step)
    if pos.kinds[unit.kind].captures and unit.stance != GUARD:
        _survey_sites(pos, hints, step, style.advances != 0)
    if pos.game.occasions:
        improve_with_use(pos, hints, style, step)
    _move_otherwise(pos, hints, style, step)


@kernel
def _enter_place(pos: Position, row: int, step: Step) -> bool:
    """Go into the cells of the script's fact in this row. False if it is in them, or cannot."""
    fact = pos.clauses[row]
    if in_place(pos.lists, fact, step.to):
        return False
    for index in range(flood(pos, step.unit)):
        cell = pos.scratch.reached[index]
        if pos.hexes[cell].unit == NOBODY and in_place(pos.lists, fact, cell):
            step.to = cell
            return True
    return False


@kernel
def _survey_enemies(pos: Position, hints: Hints, style: Style, step: Step) -> None:
    unit, hint, survey = pos.units[step.unit], hints.units[step.unit], hints.survey
    kind, here = pos.kinds[unit.numbers], pos.hexes[unit.cell]
    span = strike_span(kind.farthest, allowance(pos, unit), kind.moves_or_fires)
    heeded = _FAR if style.advances else max(1, span)
    melee = survey.trusts_walks and kind.farthest == 1 and kind.move == pos.kinds[unit.kind].move
    for other in range(pos.turn.slots):
        target = pos.units[other]
        if target.team == unit.team or target.place != Place.ON_BOARD:
            continue
        away = distance(here, pos.hexes[target.cell])
        if away == 1:
            survey.beside, hint.tempted = target.cell, True
        if away > heeded or not kind.power[pos.kinds[target.kind].unit_class]:
            continue
        hint.tempted = True
        if away < survey.nearest:
            survey.quarry, survey.nearest = target.cell, away
        if away > span or (melee and _is_too_far(pos, hints, unit, target)):
            continue
        if (kind.farthest > 1 or kind.domain != AIR) and not kind.moves_or_fires:
            survey.stops = survey.stops or flood(pos, step.unit)
        _improve_attack(pos, hints, other, style, step)


@kernel
def _is_too_far(pos: Position, hints: Hints, unit: Unit, target: Unit) -> bool:
    """Whether the ground alone keeps it from the target's side, which spares a flood."""
    walk = walk_between(pos.game, hints.walks, hints.walks.gaits[unit.kind], unit.cell, target.cell)
    return walk - 1 > pos.kinds[unit.kind].move


@kernel
def _survey_sites(pos: Position, hints: Hints, step: Step, looks_far: bool) -> None:
    unit, survey = pos.units[step.unit], hints.survey
    here, move = pos.hexes[unit.cell], allowance(pos, unit)
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        ground = pos.hexes[site.cell]
        away = distance(here, ground)
        if (away > move and not looks_far) or not can_capture(pos, unit, site.cell):
            continue
        hints.units[step.unit].tempted = True
        if ground.unit == NOBODY and away < survey.nearest:
            survey.quarry, survey.nearest = site.cell, away
        if away == 0 or (away <= move and ground.unit == NOBODY):
            gain = capture_gain(unit.hp, pos.kinds[unit.numbers].capture)
            done = min(1.0, (gain + (unit.progress if away == 0 else 0)) / site.capture)
            wins = done == 1 and site.headquarters and site.home == site.owner
            value = WIN if wins else hints.site_worth[index] * done * done
            if value > survey.best and can_reach(pos, unit, site.cell):
                survey.best, step.to, step.action = value, site.cell, StepAction.CAPTURE


@kernel
def _move_otherwise(pos: Position, hints: Hints, style: Style, step: Step) -> None:
    """A vip runs for an exit. A unit with no action closes in, or makes room."""
    unit, survey = pos.units[step.unit], hints.survey
    free, sees = step.action == StepAction.WAIT and unit.stance != GUARD, survey.nearest != _FAR
    advances = free and style.advances != 0
    if unit.vip or (advances and sees):
        stops = survey.stops or flood(pos, step.unit)
        _walk(pos, step, stops, survey.quarry if advances else unit.cell)
    elif free and survey.beside != NOWHERE and pos.hexes[unit.cell].site == NOBODY:
        _step_back(pos, step, survey.stops or flood(pos, step.unit), survey.beside)


@kernel
def _improve_attack(pos: Position, hints: Hints, victim: int, style: Style, step: Step) -> None:
    """Make `step` an attack on `victim`, if one is worth more than the best so far.

    A unit that moves and then fires from afar must have been flooded.
    """
    game, unit, target, survey = pos.game, pos.units[step.unit], pos.units[victim], hints.survey
    kind, here, stops = pos.kinds[unit.numbers], pos.hexes[unit.cell], survey.stops
    appeal, hardest, best_shield = sway(style, unit.id, target.id), 0, -_FAR
    melee = kind.farthest == 1 and not kind.moves_or_fires
    origins = 6 if melee else 1 if kind.moves_or_fires else stops
    for index in range(origins):
        origin = pos.scratch.reached[index] if index else unit.cell
        if melee:
            origin = target.cell + game.steps[index]
        ground = pos.hexes[origin]
        near = ground.stop == pos.scratch.flood if stops else distance(here, ground) <= kind.move
        free = ground.unit == NOBODY or origin == unit.cell
        if not (near and free):
            continue
        # Of the hexes that make no pincer, only those with more cover can be better.
        plain = melee and pos.hexes[target.cell - game.steps[index]].unit == NOBODY
        if plain and shield(pos, unit, origin) <= best_shield:
            continue
        if not can_attack(pos, unit, origin, target):
            continue
        dealt, returned = forecast(pos, unit, origin, target)
        value = appeal * _harm(pos, hints, victim, dealt, style)
        value -= _harm(pos, hints, step.unit, returned, style)
        value += 0.3 * hints.hp_worth[unit.kind] * ground.cover[kind.unit_class]
        hardest = max(hardest, dealt)
        if value > survey.best:
            if not (stops or can_reach(pos, unit, origin)):
                continue
            survey.best, survey.dealt = value, dealt * hints.hp_worth[target.kind]
            step.to, step.action, step.target = origin, StepAction.ATTACK, victim
        if plain:
            best_shield = shield(pos, unit, origin)
    if hardest and survey.first_look:
        ours, theirs = hints.units[step.unit], hints.units[victim]
        theirs.threat, theirs.attackers = theirs.threat + hardest, theirs.attackers + 1
        ours.best_blow = max(ours.best_blow, hardest * hints.hp_worth[target.kind])
        ours.targets += 1


@kernel
def _harm(pos: Position, hints: Hints, slot: int, lost: int, style: Style) -> float:
    """Part of a kill counts too, more so the nearer it comes, which makes units gang up."""
    unit = pos.units[slot]
    share, worth = lost / unit.hp, float(hints.hp_worth[unit.kind])
    value = worth * (lost + MAX_HP * (style.kill + 0.5 * unit.load) * share * share)
    if unit.vip or hints.units[slot].prized:
        value += WIN * share * share * 0.1 + WIN * (share == 1)
    if unit.progress:
        value += hints.site_worth[pos.hexes[unit.cell].site] * share * 0.6
    return value


@kernel
def _walk(pos: Position, step: Step, stops: int, quarry: int) -> None:
    """To an exit if it can; else, if it has no action, toward `quarry` by way of cover."""
    unit = pos.units[step.unit]
    kind, best = pos.kinds[unit.kind], _FAR
    for index in range(stops):
        cell = pos.scratch.reached[index]
        ground = pos.hexes[cell]
        if ground.unit != NOBODY and index > 0:
            continue
        if unit.vip and ground.exits >> unit.side & 1:
            step.to, step.action = cell, StepAction.WAIT
            return
        away = distance(ground, pos.hexes[quarry])
        if kind.farthest > 1:
            away = abs(away - kind.farthest)
        if step.action == StepAction.WAIT and 4 * away - ground.cover[kind.unit_class] < best:
            step.to, best = cell, 4 * away - ground.cover[kind.unit_class]


@kernel
def _step_back(pos: Position, step: Step, stops: int, enemy: int) -> None:
    """A unit that does not attack the enemy beside it leaves that hex to one that will."""
    unit_class, best = pos.kinds[pos.units[step.unit].kind].unit_class, -_FAR
    for index in range(1, stops):
        ground = pos.hexes[pos.scratch.reached[index]]
        value = min(3, distance(ground, pos.hexes[enemy])) * 3 + ground.cover[unit_class]
        if ground.unit == NOBODY and value > best:
            step.to, best = pos.scratch.reached[index], value
