"""The ways in which a plan is changed. They set intents, and reorder the plan TRIAL."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_board, can_buy, can_capture, within_span
from hexfront.sim.position import NOBODY, Position, Step, StepAction, Unit, distance
from hexfront_ai.evaluation.context import Context
from hexfront_ai.search.intents import (
    Intent,
)
from hexfront_ai.search.plans import Kept, Search, Timing, draw
from hexfront_ai.search.using import has_use

_TIMINGS = (Timing.NEVER, Timing.FIRST, Timing.LAST)


@kernel
def mutate(pos: Position, ctx: Context, search: Search) -> None:
    """Change the plan in one way, drawn at random. The position is the one that it starts from."""
    counters, squad = search.counters, search.counters.squad
    index, die = draw(counters, counters.length + counters.may_power), draw(counters, 100)
    if index == counters.length:
        search.plans[Kept.TRIAL].timing = _TIMINGS[die % len(_TIMINGS)]
        return
    if index >= squad:
        _buy_otherwise(pos, search, squad, index)
        return
    slot = search.steps[index].unit
    if pos.game.occasions and draw(counters, 3) == 0 and has_use(pos, ctx.hints, slot):
        _intend(ctx, slot, Intent.USE, 0)
        if die < 40:  # it may help those who come after it, or need those before
            reorder(search, slot, (squad - 1) * (die % 2))
        return
    if die < 10 and _ferry(pos, ctx, search, slot):
        return
    if die < 23 and _focus(pos, ctx, search, slot):
        return
    if 44 <= die < 48 and _break_through(pos, ctx, search, slot):
        return
    if 23 <= die < 32:
        _take_over(pos, ctx, search, index)
    elif 32 <= die < 36:
        _move_together(pos, ctx, search, slot)
    elif 36 <= die < 44:
        if die < 41:
            _intend(ctx, slot, Intent.STRIKE, _some_target(pos, search, pos.units[slot]))
        reorder(search, slot, draw(counters, squad))
    else:
        _think_again(pos, ctx, search, index)
        if die >= 92:
            _think_again(pos, ctx, search, draw(counters, squad))


@kernel
def _intend(ctx: Context, slot: int, intent: int, aim: int) -> None:
    ctx.goals[slot].intent, ctx.goals[slot].aim = intent, aim


@kernel
def reorder(search: Search, slot: int, place: int) -> None:
    """Move the unit's step to this place in TRIAL."""
    index = 0
    while search.steps[index].unit != slot:
        index += 1
    search.played[0] = search.steps[index]
    while index != place:
        toward = index + (1 if place > index else -1)
        search.steps[index], index = search.steps[toward], toward
    search.steps[place] = search.played[0]


@kernel
def _think_again(pos: Position, ctx: Context, search: Search, index: int) -> None:
    step, die = search.steps[index], draw(search.counters, 100)
    unit = pos.units[step.unit]
    target = _some_target(pos, search, unit) if die < 25 else NOBODY
    racing = pos.kinds[unit.kind].captures or unit.load
    if target != NOBODY:
        _intend(ctx, step.unit, Intent.STRIKE, target)
    elif len(pos.sites) and (5 < die < 45 if racing else 25 <= die < 33):
        _intend(ctx, step.unit, Intent.CLAIM, _some_site(pos, ctx, search, unit))
    elif die < 58:
        _intend(ctx, step.unit, Intent.BESIDE, step.to)
    elif die < 73:
        _intend(ctx, step.unit, Intent.ADVANCE, 0)
    elif die < 77:
        _intend(ctx, step.unit, Intent.RETREAT, 0)
    elif die < 82:
        _intend(ctx, step.unit, Intent.NEAR, unit.cell)
    elif die < 90:
        _intend(
            ctx,
            step.unit,
            Intent.BESIDE,
            search.steps[draw(search.counters, search.counters.squad)].to,
        )
    else:
        _intend(ctx, step.unit, Intent.ANYWHERE, 0)


@kernel
def _some_target(pos: Position, search: Search, unit: Unit) -> int:
    """An enemy that the unit may be able to hit; more often a vip or one that is capturing."""
    found, tickets = NOBODY, 0
    for slot in range(pos.turn.slots):
        target = pos.units[slot]
        if within_span(pos, unit, target):
            more = 4 if target.vip or target.progress else 1
            tickets += more
            if draw(search.counters, tickets) < more:
                found = slot
    return found


@kernel
def _some_site(pos: Position, ctx: Context, search: Search, unit: Unit) -> int:
    """More often one that is near and worth much."""
    found, tickets = 0, 0
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        away = 2 + distance(pos.hexes[unit.cell], pos.hexes[site.cell])
        worth = ctx.races[index].appeal + 2
        more = 1 + int(worth * (400 if can_capture(pos, unit, site.cell) else 150) / (away * away))
        tickets += more
        if draw(search.counters, tickets) < more:
            found = index
    return found


@kernel
def _focus(pos: Position, ctx: Context, search: Search, slot: int) -> bool:
    """Several units fall on one enemy."""
    target, squad = _some_target(pos, search, pos.units[slot]), search.counters.squad
    if target == NOBODY:
        return False
    wanted, first, place = (
        2 + draw(search.counters, 3),
        draw(search.counters, squad),
        draw(search.counters, 2),
    )
    for count in range(squad):
        other = search.members[(first + count) % squad]
        if (wanted or pos.units[target].vip) and within_span(
            pos, pos.units[other], pos.units[target]
        ):
            _intend(ctx, other, Intent.STRIKE, target)
            reorder(search, other, place * (squad - 1))
            wanted = max(0, wanted - 1)
    return True


@kernel
def _break_through(pos: Position, ctx: Context, search: Search, slot: int) -> bool:
    """A unit attacks, and at the end a vip or a capturer runs through whatever gap there is."""
    squad, runner, tickets = search.counters.squad, NOBODY, 0
    for other in search.members[:squad]:
        unit = pos.units[other]
        escapes = unit.vip and ctx.viewpoint.exits[unit.side]
        if other != slot and (escapes or (pos.kinds[unit.kind].captures and len(pos.sites))):
            more = 8 if escapes else 1
            tickets += more
            if draw(search.counters, tickets) < more:
                runner = other
    target = _some_target(pos, search, pos.units[slot])
    if runner == NOBODY or target == NOBODY:
        return False
    _intend(ctx, slot, Intent.STRIKE, target)
    if pos.units[runner].vip:
        _intend(ctx, runner, Intent.ADVANCE, 0)
    else:
        _intend(ctx, runner, Intent.CLAIM, _some_site(pos, ctx, search, pos.units[runner]))
    reorder(search, runner, squad - 1)
    return True


@kernel
def _take_over(pos: Position, ctx: Context, search: Search, index: int) -> None:
    """A unit takes the hex that another has or wants, and that one does something else first."""
    squad, slot = search.counters.squad, search.steps[index].unit
    here, other = pos.hexes[pos.units[slot].cell], draw(search.counters, squad)
    for _ in range(3):
        rival = draw(search.counters, squad)
        nearer = distance(here, pos.hexes[search.steps[rival].to]) < distance(
            here, pos.hexes[search.steps[other].to]
        )
        if other == index or (rival != index and nearer):
            other = rival
    yielder, die = search.steps[other].unit, draw(search.counters, 4)
    _think_again(pos, ctx, search, other)
    if die == 0:
        _intend(ctx, slot, Intent.NEAR, search.steps[other].to)
        reorder(search, slot, min(index, other))
    else:
        if die == 1:
            _intend(ctx, slot, Intent.NEAR, pos.units[yielder].cell)
        else:
            _think_again(pos, ctx, search, index)
        reorder(search, yielder, min(index, other))


@kernel
def _move_together(pos: Position, ctx: Context, search: Search, slot: int) -> None:
    """A unit and its neighbours all advance, retreat, stay or attack."""
    centre, radius, die = (
        pos.hexes[pos.units[slot].cell],
        1 + draw(search.counters, 6),
        draw(search.counters, 5),
    )
    for other in search.members[: search.counters.squad]:
        unit = pos.units[other]
        if distance(centre, pos.hexes[unit.cell]) <= radius and not unit.progress:
            intent = (
                Intent.ADVANCE
                if die == 0
                else Intent.RETREAT
                if die == 1
                else Intent.NEAR
                if die == 2
                else Intent.STRIKE
            )
            _intend(ctx, other, intent, NOBODY if intent == Intent.STRIKE else unit.cell)


@kernel
def _ferry(pos: Position, ctx: Context, search: Search, slot: int) -> bool:
    """A unit boards a carrier, which either fetches it first or takes it on its way."""
    squad, rider, carrier, tickets = search.counters.squad, NOBODY, NOBODY, 0
    for count in range(2 * squad):
        mate = int(search.members[count % squad])
        one, two = (slot, mate) if count < squad else (mate, slot)
        unit, other = pos.units[one], pos.units[two]
        if can_board(unit, pos.kinds[unit.kind], other, pos.kinds[other.kind]):
            near = (
                distance(pos.hexes[unit.cell], pos.hexes[other.cell]) <= pos.kinds[unit.kind].move
            )
            more = 6 if near else 1
            tickets += more
            if draw(search.counters, tickets) < more:
                rider, carrier = one, two
    if rider == NOBODY:
        return False
    unit, die = pos.units[rider], draw(search.counters, 8)
    _intend(ctx, rider, Intent.BOARD, carrier)
    if (
        die == 0
        or distance(pos.hexes[unit.cell], pos.hexes[pos.units[carrier].cell])
        > pos.kinds[unit.kind].move
    ):
        _intend(ctx, carrier, Intent.BESIDE, unit.cell)
        reorder(search, rider, squad - 1)
    else:
        if len(pos.sites) and pos.kinds[unit.kind].captures and die > 1:
            _intend(ctx, carrier, Intent.CLAIM, _some_site(pos, ctx, search, unit))
        else:
            _intend(ctx, carrier, Intent.ADVANCE, 0)
        reorder(search, rider, 0)
    return True


@kernel
def _buy_otherwise(pos: Position, search: Search, squad: int, index: int) -> None:
    """The changed purchase goes first, and so has first call on the funds."""
    search.played[0] = search.steps[index]
    search.steps[index] = search.steps[squad]
    search.steps[squad] = search.played[0]
    step, die = search.steps[squad], draw(search.counters, 10)
    site = pos.sites[step.site]
    if die == 0:
        step.action = StepAction.SKIP
    elif die < 4 and step.action == StepAction.BUY:
        step.to = site.cell + pos.game.steps[draw(search.counters, 6)]
    else:
        _pick_kind(pos, search, step)
        others = search.counters.length - squad - 1
        if others and die > 7:
            _pick_kind(pos, search, search.steps[squad + 1 + draw(search.counters, others)])


@kernel
def _pick_kind(pos: Position, search: Search, step: Step) -> None:
    first, tickets = pos.turn.to_move * pos.game.kinds_each, 0
    for row in range(first, first + pos.game.kinds_each):
        if can_buy(pos, pos.sites[step.site], row):
            tickets += 1
            if draw(search.counters, tickets) == 0:
                step.action, step.target = StepAction.BUY, row
