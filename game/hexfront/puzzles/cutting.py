"""Cutting a puzzle down to the units and the hexes that matter."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfront.puzzles.staging import Feat
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.commands import Command, Order
from hexfront.rules.events import Moved, Unloaded

_MARGIN = 1
_SMALLEST = 7, 5
"""Columns and rows. A board of fewer would all but spell out the answer."""


def thinned(feat: Feat, holds: Callable[[Feat], bool]) -> Feat:
    """Without any unit that it `holds` without. The farthest from the action go first."""
    board, places = feat.state.board, _places(feat)
    actors = {each.unit for each in feat.commands if isinstance(each, Order)}
    others = [unit for unit in feat.state.army if unit.id not in actors and not unit.vip]
    for unit in sorted(others, key=lambda u: -min(board.distance(u.cell, c) for c in places)):
        fewer = with_army(feat, feat.state.army.without(unit))
        feat = fewer if holds(fewer) else feat
    return feat


def with_army(feat: Feat, army: Army) -> Feat:
    return feat._replace(state=replace(feat.state, army=army))


def cropped(feat: Feat) -> Feat:
    """On the rectangle round its units and their ways, numbered from that one's corner."""
    state, old = feat.state, feat.state.board
    used = [old.at(cell) for cell in (*_places(feat), *(unit.cell for unit in state.army))]
    columns = _span([at[0] for at in used], _SMALLEST[0], old.left, old.width, old.layout.flat)
    rows = _span([at[1] for at in used], _SMALLEST[1], old.top, old.height, not old.layout.flat)
    kept = {
        cell: (column - columns.start, row - rows.start)
        for column in columns
        for row in rows
        if (cell := old.find((column, row))) is not None
    }
    terrain = {at: name for cell, at in kept.items() if (name := old.terrain[cell])}
    sites = {kept[cell]: site for cell, site in old.sites.items() if cell in kept}
    board = Board(old.layout, terrain, sites)
    new = {cell: board.cell(at) for cell, at in kept.items()}

    def placed(unit: Unit, cell: Cell) -> Unit:
        return replace(unit, cell=cell, cargo=tuple(placed(each, cell) for each in unit.cargo))

    def moved(command: Command) -> Command:
        if not isinstance(command, Order):
            return command
        drops = tuple((unit, new[cell]) for unit, cell in command.drops)
        target = command.target and new[command.target]
        return replace(command, to=new[command.to], target=target, drops=drops, via=())

    aims = state.scenario.objectives
    aims = replace(aims, exits=tuple((side, new[cell]) for side, cell in aims.exits))
    scenario = replace(state.scenario, board=board, objectives=aims)
    army = Army.of(placed(unit, new[unit.cell]) for unit in state.army)
    commands = [moved(move.command) for move in feat.moves]
    return Feat(replace(state, scenario=scenario, army=army), commands, feat.reason)


def _places(feat: Feat) -> set[Cell]:
    """Where the solution's units stand, pass and land."""
    cells = set[Cell]()
    for move in feat.moves:
        cells.update([move.command.to] if isinstance(move.command, Order) else [])
        for event in move.events:
            cells.update(event.path if isinstance(event, Moved) else ())
            cells.update([event.unit.cell] if isinstance(event, Unloaded) else [])
    return cells


def _span(used: list[int], least: int, first: int, count: int, staggered: bool) -> range:
    """Of columns or rows. Staggered ones begin at an even number, or the hexes would shift."""
    spare = max(_MARGIN, (least - (max(used) - min(used))) // 2)
    low, high = max(first, min(used) - spare), min(first + count - 1, max(used) + spare)
    return range(low - low % 2 * staggered, high + 1)
