"""What play leaves on a hex: another terrain, smoke, a mine, or that it was swept.

Each changeable hex has one of the last tallies, which holds all these, so that a snapshot has them.
"""

from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import CLASSES, MOVEMENTS, Position, find_cell

_COSTS, _COVERS = len(MOVEMENTS), len(CLASSES)


@kernel
def packed_marks(ground: int, mine: int, mine_side: int, swept: int, smoke: int) -> int:
    """A hex's tally."""
    return ground | mine << 8 | mine_side << 12 | swept << 14 | smoke << 18


@kernel
def set_marks(pos: Position, index: int, tally: int) -> None:
    """Make one of the changeable hexes as this tally has it."""
    there, ground = pos.hexes[int(pos.changeable[index])], pos.grounds[tally & 255]
    pos.tallies[len(pos.tallies) - len(pos.changeable) + index] = tally
    there.ground, there.mine = tally & 255, tally >> 8 & 15
    there.mine_side, there.swept, there.smoke = tally >> 12 & 3, tally >> 14 & 15, tally >> 18
    for each in range(_COSTS):
        there.cost[each] = ground.cost[each]
    for each in range(_COVERS):
        there.cover[each] = ground.cover[each]


@kernel
def keep_marks(pos: Position, cell: int) -> None:
    """Call this after changing a hex's `ground`, `mine`, `swept` or `smoke`."""
    there = pos.hexes[cell]
    mine_side = there.mine_side * (there.mine != 0)
    tally = packed_marks(there.ground, there.mine, mine_side, there.swept, there.smoke)
    set_marks(pos, find_cell(pos.changeable, 0, len(pos.changeable), cell), tally)
