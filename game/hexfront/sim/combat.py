"""What an attack would do."""

from hexfront.rules.formulas import NO_FLANK, damage
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import hits
from hexfront.sim.position import AIR, NOBODY, Position, Unit, distance


@kernel
def forecast(pos: Position, unit: Unit, origin: int, target: Unit) -> tuple[int, int]:
    """The hp that the target and then the attacker would lose."""
    ours, theirs = pos.kinds[unit.kind], pos.kinds[target.kind]
    stand, aim = pos.hexes[origin], pos.hexes[target.cell]
    adjacent, percent = distance(stand, aim) == 1, NO_FLANK
    if adjacent and theirs.domain != AIR:
        for direction in range(6):
            step = pos.game.steps[direction]
            slot = pos.hexes[target.cell + step].unit
            if slot == NOBODY:
                continue
            friend = pos.units[slot]
            helps = friend.team == unit.team and friend.id != unit.id
            if helps and hits(pos.kinds[friend.kind], theirs, 1):
                percent = pos.game.flank_percent + ours.flank_percent
                if step == target.cell - origin:
                    percent = pos.game.pincer_percent + ours.flank_percent
                    break
    cover = aim.cover[theirs.unit_class] + theirs.defence
    dealt = damage(ours.power[theirs.unit_class], unit.hp, cover, percent)
    if dealt >= target.hp:
        return target.hp, 0
    if not adjacent or not hits(theirs, ours, 1):
        return dealt, 0
    power, cover = theirs.power[ours.unit_class], stand.cover[ours.unit_class] + ours.defence
    return dealt, min(unit.hp, damage(power, target.hp - dealt, cover, NO_FLANK))
