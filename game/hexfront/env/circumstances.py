"""The planes that only some rule sets have: abilities, statuses, weather, smoke and the like."""

from hexfront.env.numbering import Plane
from hexfront.env.observing import fill
from hexfront.env.tables import BoardTables, Bytes
from hexfront.sim.abilities import has_ability
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.position import Place, Position, Unit, clock_of
from hexfront.sim.repertoire import DIGITS, digit_of
from hexfront.sim.upkeep import weather_in


@kernel
def draw_circumstances(pos: Position, stage: BoardTables, side: int, planes: Bytes) -> None:
    """Draw them for a side, once `draw_side` has cleared them."""
    at, now = stage.setup.first_plane, clock_of(pos.turn)
    for slot in range(pos.turn.slots):
        if pos.units[slot].place == Place.ON_BOARD:
            _draw_unit(pos, stage, pos.units[slot], planes)
    for plane, weather in (
        (Plane.WEATHER, pos.turn.weather),
        (Plane.NEXT_WEATHER, weather_in(pos, 1)),
    ):
        if weather:
            fill(planes[at[plane] + weather - 1], 1)
    for cell in pos.changeable:
        there = pos.hexes[cell]
        ours = pos.sides[there.mine_side].team == pos.sides[side].team
        _draw(stage, planes, Plane.SMOKE, 0, cell, _rounds(there.smoke - now))
        _draw(stage, planes, Plane.MINE, 0, cell, there.mine * ours)
    for index in range(len(pos.sites)):
        site = pos.sites[index]
        _draw(stage, planes, Plane.WRECKED, 0, site.cell, _rounds(site.wrecked - now))


@kernel
def _draw_unit(pos: Position, stage: BoardTables, unit: Unit, planes: Bytes) -> None:
    at, kind, cell = stage.setup.first_plane, pos.kinds[unit.kind], unit.cell
    for row in range(kind.first_ability, kind.end_ability):
        ability = pos.abilities[row]
        left = ability.uses - digit_of(unit.used, ability.digit) if ability.uses else 1
        waits = not ability.rank and digit_of(unit.waits, ability.digit) != 0
        if has_ability(pos, unit, ability) and not waits:
            _draw(stage, planes, Plane.CAN_USE, ability.number, cell, left)
    for status in range(at[Plane.STATUS + 1] - at[Plane.STATUS]):
        turns = digit_of(unit.statuses[status // DIGITS], status % DIGITS)
        _draw(stage, planes, Plane.STATUS, status, cell, _rounds(turns))
    for perk in range(at[Plane.PERK + 1] - at[Plane.PERK]):
        _draw(stage, planes, Plane.PERK, perk, cell, unit.perks >> perk & 1)
    _draw(stage, planes, Plane.AMMUNITION, 0, cell, kind.ammunition - unit.shots)
    _draw(stage, planes, Plane.DUG_IN, 0, cell, unit.dug)


@kernel
def _rounds(turns: int) -> int:
    return (turns + 3) // 4


@kernel
def _draw(
    stage: BoardTables, planes: Bytes, plane: int, number: int, cell: int, value: int
) -> None:
    """Set one hex of one of a member's planes, if the rule set has that plane."""
    at = stage.setup.first_plane
    if value > 0 and at[plane] + number < at[plane + 1]:
        planes[at[plane] + number, stage.places[cell]] = min(value, 255)
