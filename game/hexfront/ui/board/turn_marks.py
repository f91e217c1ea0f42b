"""A side's turn on the board, as numbered arrows."""

from collections.abc import Iterable

from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Command, Order
from hexfront.rules.state import State
from hexfront.text.names import title
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.shapes import arrow, between, disc, ring
from hexfront.ui.kit.drawing.sprites import Sprite

_BADGE = 40
_CORNER = -34, -34
"""Where a number goes on a unit's hex: away from its hp."""


def turn_marks(
    grid: Grid, start: State, commands: Iterable[Command], colour: theme.Colour
) -> list[Sprite]:
    """For the position before them. Blows are red, and a unit that does nothing has no number."""
    places = {unit.id: unit.cell for unit in start.army}
    moves, blows, numbers, count = list[Sprite](), list[Sprite](), list[Sprite](), 0
    for command in commands:
        if isinstance(command, Build):
            x, y = grid.centre(origin := command.at)
            moves += [ring((x, y), 70, colour), label(title(command.kind), (x, y + 8), 24, colour)]
        elif isinstance(command, Order) and command.unit in places:
            origin, places[command.unit] = places[command.unit], command.to
            if command == Order(command.unit, origin):
                continue
            moves += _pointer(grid, origin, command.to, 0.1, 7, colour)
            for unit, cell in command.drops:
                places[unit] = cell
                moves += _pointer(grid, command.to, cell, 0.3, 5, colour)
            if command.target is not None:
                blows += _pointer(grid, command.to, command.target, 0.45, 7, theme.BAD, 0.08)
            if command.action == "capture":
                blows.append(ring(grid.centre(command.to), 96, colour))
        else:
            continue
        (x, y), count = grid.centre(origin), count + 1
        at = x + _CORNER[0], y + _CORNER[1]
        numbers += [disc(at, _BADGE + 6, theme.INK), disc(at, _BADGE, colour)]
        numbers.append(label(str(count), at, 26))
    return [*moves, *blows, *numbers]


def _pointer(
    grid: Grid,
    start: Cell,
    end: Cell,
    short_by: float,
    width: float,
    colour: theme.Colour,
    clear_by: float = 0.3,
) -> list[Sprite]:
    """It begins `clear_by` hexes from the middle of one, and ends `short_by` from the other's."""
    if start == end:
        return []
    a, b, hexes = grid.centre(start), grid.centre(end), grid.board.distance(start, end)
    return arrow([between(a, b, clear_by / hexes), between(b, a, short_by / hexes)], width, colour)
