"""Where carriers meet the ground that their passengers can walk."""

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import spread


def connects(battle: BattleIndex, carrier: Unit, passenger: Unit, goal: Cell) -> bool:
    """Whether the carrier can both fetch the passenger and land it in the region of `goal`."""
    shores = (shore_of(battle, carrier, passenger, cell) for cell in (passenger.cell, goal))
    return all(shores)


def landing_region(battle: BattleIndex, passenger: Unit, goal: Cell) -> int:
    return battle.board_index.region(battle.state.kind(passenger).movement, goal)


def shore_of(battle: BattleIndex, carrier: Unit, passenger: Unit, cell: Cell) -> int:
    """The carrier's hexes next to the passenger's region around `cell`."""
    waters = battle.board_index.region(battle.state.kind(carrier).movement, carrier.cell)
    return waters & spread(landing_region(battle, passenger, cell), battle.board_index.stride)


def closest(battle: BattleIndex, cell: Cell, among: int) -> int:
    around = battle.board_index.ring(cell, 1, 1, 0)
    while among and not around & among:
        grown = battle.board_index.grow(around, 0, 1)
        if grown == around:
            break
        around = grown
    return around & among
