"""A side's turn on the board: as numbered arrows, or as ghosts if it is only expected."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.state import State
from hexfront.session.foresight import Move
from hexfront.text.names import title
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.shapes import arrow, between, disc, ring
from hexfront.ui.kit.drawing.sprites import Sprite

_BADGE = 42
_CORNER = -34, -34
"""Where a number goes on a unit's hex: away from its hp."""
_GHOST = 0.55
_DOTS_A_HEX = 4


def shows(state: State, command: Command) -> bool:
    """Whether the board has anything to show for it."""
    match command:
        case Order():
            unit = state.army.get(command.unit)
            return unit is not None and command != Order(unit.id, unit.cell)
        case Build():
            return True
        case EndTurn() | UsePower() | Answer():
            return False
        case _:
            assert_never(command)


def turn_marks(
    grid: Grid, start: State, commands: Iterable[Command], colour: theme.Colour, first: int = 1
) -> list[Sprite]:
    """For the position before them. Blows are red, and a unit that does nothing has no number."""
    places = {unit.id: unit.cell for unit in start.army}
    arrows, numbers, count = list[Sprite](), list[Sprite](), first
    for command in commands:
        if isinstance(command, Build):
            origin = command.at
        elif isinstance(command, Order) and command.unit in places:
            origin = places[command.unit]
            places |= {command.unit: command.to, **dict(command.drops)}
            if command == Order(command.unit, origin):
                continue
        else:
            continue
        arrows += command_marks(grid, origin, command, colour)
        numbers += number_mark(grid, origin, str(count), colour)
        count += 1
    return arrows + numbers


def command_marks(
    grid: Grid, origin: Cell, command: Order | Build, colour: theme.Colour
) -> list[Sprite]:
    if isinstance(command, Build):
        x, y = grid.centre(command.at)
        return [ring((x, y), 70, colour), label(title(command.kind), (x, y + 8), 24, colour)]
    sprites = _pointer(grid, origin, command.to, 0.1, 7, colour)
    match command.action:
        case "wait":
            pass
        case "attack":
            sprites += _pointer(
                grid, command.to, command.target or command.to, 0.45, 7, theme.BAD, 0.08
            )
        case "capture":
            sprites.append(ring(grid.centre(command.to), 96, colour))
        case "unload":
            for _, cell in command.drops:
                sprites += _pointer(grid, command.to, cell, 0.3, 5, colour)
        case "use":
            aim = command.to if command.target is None else command.target
            sprites += _pointer(grid, command.to, aim, 0.45, 5, theme.GOLD, 0.08)
            x, y = grid.centre(aim)
            name = label(title(command.ability), (x, y + 50), 24, theme.GOLD)
            sprites += [ring((x, y), 96, theme.GOLD), name]
        case _:
            assert_never(command.action)
    return sprites


def number_mark(grid: Grid, cell: Cell, text: str, colour: theme.Colour) -> list[Sprite]:
    x, y = grid.centre(cell)
    at = x + _CORNER[0], y + _CORNER[1]
    return [disc(at, _BADGE + 6, theme.INK), disc(at, _BADGE, colour), label(text, at, 28)]


def ghost_marks(scene: Scene, moves: Sequence[Move], *, tallied: bool = True) -> list[Sprite]:
    """Each unit where it would go, a dotted trail behind it, and if `tallied` the damage done."""
    grid, trails, ghosts, blows = scene.grid, list[Sprite](), list[Sprite](), list[Sprite]()
    losses: dict[Cell, int] = {}
    for move in (each for each in moves if shows(each.before, each.command)):
        command, side = move.command, move.before.to_move
        if isinstance(command, Build):
            recruit = Unit(0, command.kind, side, command.at)
            ghosts += scene.unit_sprites(recruit, grid.centre(command.at), _GHOST)
        if not isinstance(command, Order) or not (unit := move.before.army.get(command.unit)):
            continue
        stop = moved.cell if (moved := move.after.army.get(unit.id)) else command.to
        start, end = grid.centre(unit.cell), grid.centre(stop)
        dots = _DOTS_A_HEX * grid.board.distance(unit.cell, stop)
        for at in (between(start, end, dot / dots) for dot in range(2, dots - 1)):
            trails += [disc(at, 15, theme.INK), disc(at, 10, theme.side_text_colour(side))]
        if dots:
            ghosts += scene.unit_sprites(replace(unit, cell=stop), end, _GHOST)[:1]
        for _, target, left in move.after.army.by_id.changes_since(move.before.army.by_id):
            if (
                command.action in ("attack", "use")
                and target
                and not move.before.allied(target.side, side)
            ):
                blows += _pointer(grid, command.to, target.cell, 0.5, 5, theme.THREAT, 0.2)
                if lost := max(0, target.hp - (left.hp if left else 0)):
                    losses[target.cell] = losses.get(target.cell, 0) + lost
    for cell, hp in losses.items() if tallied else ():
        x, y = grid.centre(cell)
        blows.append(label(f"−{hp}", (x + 22, y - 40), 32, theme.BAD))
    return [*trails, *ghosts, *blows]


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
