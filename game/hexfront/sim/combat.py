"""What an attack would do."""

from hexfront.rules.combat import NO_FLANK
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import hits
from hexfront.sim.position import AIR, NOBODY, Position, Unit, distance


@kernel
def damage(power: int, hp: int, cover: int, flank_percent: int) -> int:
    return max(1, (power * flank_percent * (hp + 2) + 600) // 1200 - cover)


@kernel
def forecast(p: Position, unit: Unit, origin: int, target: Unit) -> tuple[int, int]:
    """The hp that the target and then the attacker would lose."""
    ours, theirs = p.kinds[unit.kind], p.kinds[target.kind]
    stand, aim = p.hexes[origin], p.hexes[target.cell]
    adjacent, percent = distance(stand, aim) == 1, NO_FLANK
    if adjacent and theirs.domain != AIR:
        for direction in range(6):
            step = p.game.steps[direction]
            slot = p.hexes[target.cell + step].unit
            if slot == NOBODY:
                continue
            friend = p.units[slot]
            helps = friend.team == unit.team and friend.id != unit.id
            if helps and hits(p.kinds[friend.kind], theirs, 1):
                percent = p.game.flank_percent + ours.flank_percent
                if step == target.cell - origin:
                    percent = p.game.pincer_percent + ours.flank_percent
                    break
    cover = aim.cover[theirs.unit_class] + theirs.defence
    dealt = damage(ours.power[theirs.unit_class], unit.hp, cover, percent)
    if dealt >= target.hp:
        return target.hp, 0
    if not adjacent or not hits(theirs, ours, 1):
        return dealt, 0
    power, cover = theirs.power[ours.unit_class], stand.cover[ours.unit_class] + ours.defence
    return dealt, min(unit.hp, damage(power, target.hp - dealt, cover, NO_FLANK))
