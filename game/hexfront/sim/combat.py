"""What an attack would do."""

from hexfront.rules.formulas import NO_FLANK, damage
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.moves import hits, is_smoky
from hexfront.sim.position import AIR, NOBODY, Position, Unit, distance


@kernel
def shield(pos: Position, unit: Unit, cell: int) -> int:
    """What is taken off each blow that the unit would suffer there."""
    kind, there = pos.kinds[unit.numbers], pos.hexes[cell]
    cover = there.cover[kind.unit_class] + kind.defence + (unit.dug if cell == unit.cell else 0)
    return cover + pos.game.smoke_cover if is_smoky(pos, there) else cover


@kernel
def forecast(pos: Position, unit: Unit, origin: int, target: Unit) -> tuple[int, int]:
    """The hp that the target and then the attacker would lose."""
    ours, theirs = pos.kinds[unit.numbers], pos.kinds[target.numbers]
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
            if helps and hits(pos.kinds[friend.numbers], theirs, 1):
                percent = pos.game.flank_percent + ours.flank_percent
                if step == target.cell - origin:
                    percent = pos.game.pincer_percent + ours.flank_percent
                    break
    cover = shield(pos, target, target.cell)
    dealt = damage(ours.power[theirs.unit_class], unit.hp, cover, percent)
    if dealt >= target.hp:
        return target.hp, 0
    if not adjacent or not hits(theirs, ours, 1):
        return dealt, 0
    power, cover = theirs.power[ours.unit_class], shield(pos, unit, origin)
    return dealt, min(unit.hp, damage(power, target.hp - dealt, cover, NO_FLANK))
