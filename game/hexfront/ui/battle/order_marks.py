"""What the board shows of a selection: reach, danger, targets, the path and the forecast."""

from msgspec.structs import replace

from hexfront.rules.abilities import area_of
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.enemy_reach import field_of_fire
from hexfront.rules.movement import reach
from hexfront.text.bonuses import signed
from hexfront.ui.battle import danger_marks
from hexfront.ui.battle.aiming import Aiming
from hexfront.ui.battle.forecasts import GHOST, outcome_marks
from hexfront.ui.battle.selection import Options, Selection, Strike, lettered
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import border, hex_mark, path_arrow, tag
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.sprites import Sprite

REACH = theme.faded((222, 240, 255), 0.9)
_HOSTILE_REACH = theme.faded((255, 110, 70), 0.75)
_TARGET = theme.faded((255, 84, 64), 0.8)
_HELPED = theme.faded((70, 235, 150), 0.8)


def cursor(grid: Grid, cell: Cell) -> list[Sprite]:
    return [*border(grid, [cell], theme.INK, 10), *border(grid, [cell], theme.WHITE, 5)]


def reach_of(scene: Scene, unit: Unit) -> list[Sprite]:
    """Where a unit could move next turn, and the line round all that it could then fire on."""
    view, grid = scene.view, scene.grid
    moves = [hex_mark(grid, cell, _HOSTILE_REACH) for cell in sorted(reach(view, unit))]
    fire = field_of_fire(view, unit)
    return [*moves, *border(grid, fire | {unit.cell} if fire else fire, theme.THREAT, 7)]


def selection_marks(
    scene: Scene, selection: Selection, pointed: Cell, show_danger: bool
) -> tuple[list[Sprite], list[Sprite]]:
    """The sprites under the units and those over them."""
    grid, options, places = scene.grid, selection.options, selection.places
    if options and selection.aiming:
        return _aiming_marks(scene, selection, options, selection.aiming, pointed, show_danger)
    under = [hex_mark(grid, cell, theme.GOLD) for cell in places]
    under += border(grid, places, theme.GOLD, 8)
    over: list[Sprite] = []
    if pointed in places:
        side = selection.view.to_move
        newcomer = selection.passenger or Unit(0, str(selection.kind), side, pointed)
        over += scene.unit_sprites(newcomer, grid.centre(pointed), GHOST)
    if options is None:
        return under, over
    unit, placing = options.unit, selection.passenger is not None or bool(selection.drops)
    strike = None if placing else selection.strike_at(pointed) or selection.aim
    stop = strike.origin if strike else pointed if selection.stop is None else selection.stop
    if not placing:
        under += _reach(grid, selection, options)
        if show_danger:
            stripes, losses = danger_marks.to_a_unit(scene, unit, options.danger)
            under, over = under + stripes, over + losses
        over += _targets(grid, selection, options, strike)
    if stop in options.reach:
        path = selection.path_to(stop)
        under += path_arrow(grid, path, theme.GOLD)
        if not selection.view.army.at(stop) and (strike or selection.stop is not None):
            facing = grid.centre(strike.target.cell) if strike else None
            moved = replace(unit, cell=stop, capture_progress=0, dug=0)
            over += scene.unit_sprites(moved, grid.centre(stop), GHOST, facing)
        if show_danger and not placing:
            under += danger_marks.threat_lines(scene, options.danger, stop)
    for passenger in unit.cargo:
        for cell in (cell for who, cell in selection.drops if who == passenger.id):
            over += scene.unit_sprites(passenger, grid.centre(cell), GHOST)
    return under, over + (outcome_marks(scene, options, strike.order) if strike else [])


def _aiming_marks(
    scene: Scene,
    selection: Selection,
    options: Options,
    aiming: Aiming,
    pointed: Cell,
    show_danger: bool,
) -> tuple[list[Sprite], list[Sprite]]:
    """The hexes on offer and, for the one pointed at, the way there and all that would follow."""
    grid, unit, order = scene.grid, options.unit, aiming.order_at(pointed)
    idle = {cell for cell, ways in aiming.ways.items() if options.is_idle(ways[0])}
    under = [hex_mark(grid, c, REACH if c in idle else theme.GOLD) for c in sorted(aiming.ways)]
    under += border(grid, aiming.ways.keys() - idle, theme.GOLD, 8)
    over: list[Sprite] = []
    stop = order.to if order else selection.stop
    if stop is not None and stop != unit.cell:
        under += path_arrow(grid, selection.path_to(stop), theme.WHITE)
        moved = replace(unit, cell=stop, capture_progress=0, dug=0)
        over += scene.unit_sprites(moved, grid.centre(stop), GHOST, grid.centre(pointed))
    if order and aiming.ability.area:
        under += border(grid, area_of(options.view, aiming.ability, pointed), theme.WHITE, 7)
    over += outcome_marks(scene, options, order) if order else []
    if show_danger and "merge" not in aiming.ability.verbs:
        lands = "drop" in aiming.ability.verbs
        at_stop = {cell: each for cell, each in options.danger.items() if cell == stop}
        danger = aiming.landing_danger if lands else at_stop
        stripes, losses = danger_marks.to_a_unit(scene, unit, danger)
        under, over = under + stripes, over + losses
        if order and (user := options.outcome(order).after.army.get(unit.id)):
            under += danger_marks.threat_lines(scene, danger, user.cell)
    return under, over


def _reach(grid: Grid, selection: Selection, options: Options) -> list[Sprite]:
    aimed = options.strikes[selection.aim.target.cell] if selection.aim else []
    origins = {options.unit.cell} if not aimed else {strike.origin for strike in aimed}
    sprites = [
        hex_mark(grid, cell, theme.GOLD if cell in origins else REACH)
        for cell in sorted(options.reach)
    ]
    sprites += border(grid, options.reach, theme.WHITE, 6)
    sprites += [hex_mark(grid, cell, _TARGET, "solid") for cell in options.strikes]
    for cell in options.ability_targets:
        other = options.view.army.at(cell)
        friendly = other and options.view.allied(other.side, options.unit.side)
        sprites.append(hex_mark(grid, cell, _HELPED if friendly else _TARGET, "solid"))
    return sprites


def _targets(
    grid: Grid, selection: Selection, options: Options, chosen: Strike | None
) -> list[Sprite]:
    """The damage that each target would take, and a crosshair on the one that is aimed at."""
    sprites = []
    for cell in options.strikes:
        strike = selection.strike_at(cell)
        if chosen and chosen.target.cell == cell:
            sprites.append(Sprite(icon("crosshair"), *grid.centre(cell), 142, 142))
        elif strike and selection.stop in (None, strike.origin):
            sprites.append(_loss(grid, cell, strike.forecast.damage))
    for cell, change in options.ability_hp.items() if selection.stop is None else ():
        x, y = grid.centre(cell)
        colour = theme.GOOD if change > 0 else theme.WHITE
        sprites += [label(signed(change), (x, y - 46), 36, colour)] * bool(change)
    if selection.stop is not None and not selection.aim:
        for letter, strike in lettered(options.strikes_from(selection.stop)):
            x, y = grid.centre(strike.target.cell)
            sprites += [tag(letter, (x - 32, y + 30), 34, theme.GOLD)] * bool(letter)
    return sprites


def _loss(grid: Grid, cell: Cell, hp: int) -> Sprite:
    x, y = grid.centre(cell)
    return label(f"−{hp}", (x, y - 46), 36)
