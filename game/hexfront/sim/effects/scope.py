"""Filling in what an effect is aimed at."""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Ints
from hexfront.sim.position import NOBODY, Position, distance, is_listed
from hexfront.sim.script import Clause, Verb


@kernel
def list_ring(
    pos: Position, centre: int, nearest: int, farthest: int, grounds: int, cells: Ints
) -> int:
    """List the hexes at those distances, in the order of `Board.within`, and count them.

    `grounds` narrows them, as in `AbilityRow`.
    """
    game, count = pos.game, 0
    for far in range(nearest, farthest + 1):
        for x in range(-far, far + 1):
            first, last = max(-far, -far - x), min(far, far - x)
            for z in range(first, last + 1, 1 if abs(x) == far else last - first):
                cell = centre + x * game.x_step + z * game.z_step
                if 0 <= cell < len(pos.hexes) and pos.hexes[cell].x == pos.hexes[centre].x + x:
                    ground = pos.hexes[cell].ground
                    if ground != NOBODY and is_listed(pos.lists, grounds, ground):
                        cells[count], count = cell, count + 1
    return count


@kernel
def add_unit(pos: Position, effect: Clause, slot: int) -> None:
    """Put a unit among the scope's, in the order in which the rules take them, unless it is."""
    now, units, rank = pos.scope.now, pos.scope.units, _rank(pos, effect, slot)
    for index in range(now.units):
        if units[index] == slot:
            return
    index, now.units = now.units, now.units + 1
    while index > 0 and _rank(pos, effect, int(units[index - 1])) > rank:
        units[index], index = units[index - 1], index - 1
    units[index] = slot


@kernel
def _rank(pos: Position, effect: Clause, slot: int) -> int:
    """By side and hex. In a push or a pull, those in front go first."""
    unit, lead = pos.units[slot], 0
    if effect.verb == Verb.PUSH or effect.verb == Verb.PULL:
        away = distance(pos.hexes[pos.scope.now.origin], pos.hexes[unit.cell])
        lead = away if effect.verb == Verb.PULL else -away
    return (4 * lead + unit.side) * len(pos.hexes) + unit.cell


@kernel
def is_friend(pos: Position, side: int) -> bool:
    """Whether that side is on the team for which the effect acts. Either may be NOBODY."""
    ours = pos.scope.now.side
    return ours != NOBODY and side != NOBODY and pos.sides[ours].team == pos.sides[side].team
