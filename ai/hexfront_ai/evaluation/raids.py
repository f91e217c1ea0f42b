"""The race between a raid on our HQ and the units that could come back to stop it."""

from math import sqrt

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import FREE, GUARD, NOBODY, ON_BOARD, Position, Unit
from hexfront_ai.evaluation.context import HEADQUARTERS, TEAMS, Outlook, nearness, note, walk_to
from hexfront_ai.evaluation.distances import TURN
from hexfront_ai.evaluation.races import is_decisive

_HORIZON = 8.0
"""Long, since an army must turn back several turns before the HQ falls."""
_TOO_LATE = 20.0
_WEAK_DELAY = 1.5
"""Turns by which a unit that can hardly hurt the raider counts as later."""


@kernel
def weigh_raids(p: Position, o: Outlook) -> None:
    """After our turn, with the races run. A side that builds can buy its relief."""
    o.viewpoint.scale = 1.0
    for index in range(len(p.sites) if o.weights.raid else 0):
        site, prize = p.sites[index], o.prizes[index]
        if not is_decisive(p, site):
            continue
        owner = p.sides[site.owner]
        for team in range(TEAMS if owner.team == o.viewpoint.team and not owner.rallies else 0):
            if prize.taker[team] != NOBODY:
                turns = prize.turns[team]
                late = _turns_to_relieve(p, o, index, p.units[prize.taker[team]]) + 0.5 - turns
                falls = (0.5 + 0.5 * late / sqrt(1 + late * late)) * nearness(turns, _HORIZON)
                worth = o.weights.raid / max(1, owner.headquarters)
                note(o.viewpoint, HEADQUARTERS, -worth * falls)


@kernel
def _turns_to_relieve(p: Position, o: Outlook, place: int, raider: Unit) -> float:
    """Until one of our team could strike the raider there."""
    soonest = _TOO_LATE
    for slot in range(p.turn.slots):
        unit = p.units[slot]
        kind = p.kinds[unit.kind]
        power = kind.power[p.kinds[raider.kind].unit_class]
        if unit.team == o.viewpoint.team and unit.place == ON_BOARD and power:
            turns = int(o.fields[walk_to(p, o, place, unit), unit.cell]) / TURN
            turns = max(0.0, turns + kind.moves_or_fires - kind.farthest / max(1, kind.move))
            if unit.stance != FREE and turns > (unit.stance == GUARD):
                continue
            weakness = max(0.0, 1 - power * unit.hp / (5 * raider.hp))
            soonest = min(soonest, turns + _WEAK_DELAY * weakness)
    return soonest
