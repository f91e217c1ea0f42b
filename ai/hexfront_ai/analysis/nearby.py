"""Who stands near a hex."""

from collections.abc import Iterator

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut, members


def nearest_first(battle: BattleIndex, cell: Cell, among: int) -> Iterator[Unit]:
    """The units on the cells of `among`, a set over the whole board."""
    return nearest_to(battle, 1 << cell, among)


def nearest_to(battle: BattleIndex, around: int, among: int) -> Iterator[Unit]:
    """The same, from any cell of the set `around`, which is not empty."""
    while among:
        found = among & around
        among ^= found
        yield from map(battle.unit_on, members(found))
        around = battle.board_index.grow(around, 0, 1)


def foe_in_span(battle: BattleIndex, unit: Unit) -> bool:
    """Whether a known enemy is near enough for the unit to attack it over open road."""
    kind = battle.state.kind(unit)
    return kind.armed and bool(battle.near_foes(kind.span) >> unit.cell & 1)


def friends_near(battle: BattleIndex, cell: Cell, distance: int, among: int) -> list[Unit]:
    """The units on the cells of `among` that are within this distance of the cell."""
    base = cell - distance * battle.board_index.stride
    around = battle.board_index.grow(1 << cell - base, base, distance)
    return [battle.unit_on(each) for each in members(around & cut(among, base), base)]


def capturer_near(battle: BattleIndex, cell: Cell) -> bool:
    """Whether one is within its move of the cell; for a garrison, a carried one counts too."""
    if cell not in battle.raided:
        battle.raided[cell] = _finds_capturer(battle, cell)
    return battle.raided[cell]


def _finds_capturer(battle: BattleIndex, cell: Cell) -> bool:
    board_index, garrison = battle.board_index, battle.suitability.weights.garrison
    farthest = battle.suitability.capturers_range
    base = cell - farthest * board_index.stride
    for near in members(board_index.ring(cell, 0, farthest, base) & cut(battle.foes, base), base):
        enemy, distance = battle.unit_on(near), board_index.board.distance(near, cell)
        kind = board_index.kind(enemy)
        if kind.captures and distance <= kind.move:
            return True
        ferries = any(board_index.kind(passenger).captures for passenger in enemy.cargo)
        if garrison and ferries and distance <= kind.move + 1:
            return True
    return False
