"""The ways in which a plan is changed. They set wishes, and reorder the plan TRIAL."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import can_board, can_buy, can_capture, within_span
from hexfront.sim.position import BUY, NOBODY, SKIP, Position, Unit, distance
from hexfront_ai.evaluation.context import Outlook
from hexfront_ai.search.intents import (
    ADVANCE,
    ANYWHERE,
    BESIDE,
    BOARD,
    CLAIM,
    NEAR,
    RETREAT,
    STRIKE,
)
from hexfront_ai.search.trials import Search, draw


@kernel
def mutate(p: Position, o: Outlook, s: Search) -> None:
    """The position is the one that the plan starts from."""
    progress, squad = s.progress, o.viewpoint.squad
    index, die = draw(progress, progress.length), draw(progress, 100)
    if index >= squad:
        _buy_otherwise(p, s, squad, index)
        return
    slot = s.steps[index].unit
    if die < 14 and _ferry(p, o, s, slot):
        return
    if die < 30 and _focus(p, o, s, slot):
        return
    if 57 <= die < 65 and _break_through(p, o, s, slot):
        return
    if 30 <= die < 40:
        _take_over(p, o, s, index)
    elif 40 <= die < 47:
        _move_together(p, o, s, slot)
    elif 47 <= die < 57:
        if die < 53:
            _wish(o, slot, STRIKE, _some_target(p, s, p.units[slot]))
        _reorder(s, slot, draw(progress, squad))
    else:
        _think_again(p, o, s, index)
        if die >= 90:
            _think_again(p, o, s, draw(progress, squad))


@kernel
def _wish(o: Outlook, slot: int, wish: int, aim: int) -> None:
    o.members[slot].wish, o.members[slot].aim = wish, aim


@kernel
def _reorder(s: Search, slot: int, place: int) -> None:
    index = 0
    while s.steps[index].unit != slot:
        index += 1
    s.log[0] = s.steps[index]
    while index != place:
        toward = index + (1 if place > index else -1)
        s.steps[index], index = s.steps[toward], toward
    s.steps[place] = s.log[0]


@kernel
def _think_again(p: Position, o: Outlook, s: Search, index: int) -> None:
    step, die = s.steps[index], draw(s.progress, 100)
    unit = p.units[step.unit]
    target = _some_target(p, s, unit) if die < 25 else NOBODY
    racing = p.kinds[unit.kind].captures or unit.load
    if target != NOBODY:
        _wish(o, step.unit, STRIKE, target)
    elif len(p.sites) and (5 < die < 45 if racing else 25 <= die < 33):
        _wish(o, step.unit, CLAIM, _some_site(p, o, s, unit))
    elif die < 55:
        _wish(o, step.unit, BESIDE, step.to)
    elif die < 70:
        _wish(o, step.unit, ADVANCE, 0)
    elif die < 77:
        _wish(o, step.unit, RETREAT, 0)
    elif die < 82:
        _wish(o, step.unit, NEAR, unit.cell)
    elif die < 90:
        _wish(o, step.unit, BESIDE, s.steps[draw(s.progress, o.viewpoint.squad)].to)
    else:
        _wish(o, step.unit, ANYWHERE, 0)


@kernel
def _some_target(p: Position, s: Search, unit: Unit) -> int:
    """An enemy that the unit may be able to hit; more often a vip or one that is capturing."""
    found, tickets = NOBODY, 0
    for slot in range(p.turn.slots):
        target = p.units[slot]
        if within_span(p, unit, target):
            more = 4 if target.vip or target.progress else 1
            tickets += more
            if draw(s.progress, tickets) < more:
                found = slot
    return found


@kernel
def _some_site(p: Position, o: Outlook, s: Search, unit: Unit) -> int:
    """More often one that is near and worth much."""
    found, tickets = 0, 0
    for index in range(len(p.sites)):
        site = p.sites[index]
        away = 2 + distance(p.hexes[unit.cell], p.hexes[site.cell])
        worth = o.prizes[index].appeal + 10 * site.headquarters
        more = 1 + int(worth * (400 if can_capture(p, unit, site.cell) else 150) / (away * away))
        tickets += more
        if draw(s.progress, tickets) < more:
            found = index
    return found


@kernel
def _focus(p: Position, o: Outlook, s: Search, slot: int) -> bool:
    """Several units fall on one enemy."""
    target, squad = _some_target(p, s, p.units[slot]), o.viewpoint.squad
    if target == NOBODY:
        return False
    wanted, first, place = 2 + draw(s.progress, 3), draw(s.progress, squad), draw(s.progress, 2)
    for count in range(squad):
        other = (first + count) % squad
        if (wanted or p.units[target].vip) and within_span(p, p.units[other], p.units[target]):
            _wish(o, other, STRIKE, target)
            _reorder(s, other, place * (squad - 1))
            wanted = max(0, wanted - 1)
    return True


@kernel
def _break_through(p: Position, o: Outlook, s: Search, slot: int) -> bool:
    """A unit attacks, and at the end a vip or a capturer runs through whatever gap there is."""
    squad, runner, tickets = o.viewpoint.squad, NOBODY, 0
    for other in range(squad):
        unit = p.units[other]
        escapes = unit.vip and o.viewpoint.exits[unit.side]
        if other != slot and (escapes or (p.kinds[unit.kind].captures and len(p.sites))):
            more = 8 if escapes else 1
            tickets += more
            if draw(s.progress, tickets) < more:
                runner = other
    target = _some_target(p, s, p.units[slot])
    if runner == NOBODY or target == NOBODY:
        return False
    _wish(o, slot, STRIKE, target)
    if p.units[runner].vip:
        _wish(o, runner, ADVANCE, 0)
    else:
        _wish(o, runner, CLAIM, _some_site(p, o, s, p.units[runner]))
    _reorder(s, runner, squad - 1)
    return True


@kernel
def _take_over(p: Position, o: Outlook, s: Search, index: int) -> None:
    """A unit takes the hex that another has or wants, and that one does something else first."""
    squad, slot = o.viewpoint.squad, s.steps[index].unit
    here, other = p.hexes[p.units[slot].cell], draw(s.progress, squad)
    for _ in range(3):
        rival = draw(s.progress, squad)
        nearer = distance(here, p.hexes[s.steps[rival].to]) < distance(
            here, p.hexes[s.steps[other].to]
        )
        if other == index or (rival != index and nearer):
            other = rival
    yielder, die = s.steps[other].unit, draw(s.progress, 4)
    _think_again(p, o, s, other)
    if die == 0:
        _wish(o, slot, NEAR, s.steps[other].to)
        _reorder(s, slot, min(index, other))
    else:
        if die == 1:
            _wish(o, slot, NEAR, p.units[yielder].cell)
        else:
            _think_again(p, o, s, index)
        _reorder(s, yielder, min(index, other))


@kernel
def _move_together(p: Position, o: Outlook, s: Search, slot: int) -> None:
    """A unit and its neighbours all advance, retreat, stay or attack."""
    centre, radius, die = p.hexes[p.units[slot].cell], 1 + draw(s.progress, 6), draw(s.progress, 5)
    for other in range(o.viewpoint.squad):
        unit = p.units[other]
        if distance(centre, p.hexes[unit.cell]) <= radius and not unit.progress:
            wish = ADVANCE if die == 0 else RETREAT if die == 1 else NEAR if die == 2 else STRIKE
            _wish(o, other, wish, NOBODY if wish == STRIKE else unit.cell)


@kernel
def _ferry(p: Position, o: Outlook, s: Search, slot: int) -> bool:
    """A unit boards a carrier, which either fetches it first or takes it on its way."""
    squad, rider, carrier, tickets = o.viewpoint.squad, NOBODY, NOBODY, 0
    for count in range(2 * squad):
        one, two = (slot, count) if count < squad else (count - squad, slot)
        unit, other = p.units[one], p.units[two]
        if can_board(unit, p.kinds[unit.kind], other, p.kinds[other.kind]):
            near = distance(p.hexes[unit.cell], p.hexes[other.cell]) <= p.kinds[unit.kind].move
            more = 6 if near else 1
            tickets += more
            if draw(s.progress, tickets) < more:
                rider, carrier = one, two
    if rider == NOBODY:
        return False
    unit, die = p.units[rider], draw(s.progress, 8)
    _wish(o, rider, BOARD, carrier)
    if (
        die == 0
        or distance(p.hexes[unit.cell], p.hexes[p.units[carrier].cell]) > p.kinds[unit.kind].move
    ):
        _wish(o, carrier, BESIDE, unit.cell)
        _reorder(s, rider, squad - 1)
    else:
        if len(p.sites) and p.kinds[unit.kind].captures and die > 1:
            _wish(o, carrier, CLAIM, _some_site(p, o, s, unit))
        else:
            _wish(o, carrier, ADVANCE, 0)
        _reorder(s, rider, 0)
    return True


@kernel
def _buy_otherwise(p: Position, s: Search, squad: int, index: int) -> None:
    """The changed purchase goes first, and so has first call on the funds."""
    s.log[0] = s.steps[index]
    s.steps[index] = s.steps[squad]
    s.steps[squad] = s.log[0]
    step, die, each = s.steps[squad], draw(s.progress, 10), p.game.kinds_each
    site = p.sites[step.unit]
    if die == 0:
        step.action = SKIP
    elif die < 4:
        step.to = site.cell + p.game.steps[draw(s.progress, 6)]
    else:
        tickets = 0
        for row in range(p.turn.to_move * each, (p.turn.to_move + 1) * each):
            if can_buy(p, site, row):
                tickets += 1
                if draw(s.progress, tickets) == 0:
                    step.action, step.target = BUY, row
