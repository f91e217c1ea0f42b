"""A decision drawn on the board: G, R and T on each hex, the wedge, the goal and the path."""

from hexfront.players.decision import Decision
from hexfront.players.wording import whole
from hexfront.ui import theme
from hexfront.ui.board.grid import Grid
from hexfront.ui.board.marks import border, hex_mark, path_arrow
from hexfront.ui.drawing.lettering import label
from hexfront.ui.drawing.pictures import icon
from hexfront.ui.drawing.shapes import ring
from hexfront.ui.drawing.sheet import Box, Stamp

G_COLOUR = theme.GOOD
R_COLOUR = theme.BAD
WEDGE_COLOUR = theme.faded((120, 226, 255), 1)
_COLD, _HOT = theme.faded((38, 30, 104), 0.85), theme.faded((255, 226, 92), 0.85)


def decision_under(grid: Grid, decision: Decision) -> list[Stamp]:
    stamps = []
    if decision.ratings:
        totals = decision.ratings.T
        low, spread = totals.min(), (totals.max() - totals.min()) or 1
        for cell, total in zip(decision.ratings.cells, totals, strict=True):
            colour = theme.blend(_COLD, _HOT, float((total - low) / spread))
            stamps.append(hex_mark(grid, cell, colour, "solid"))
    stamps += border(grid, set(decision.wedge), WEDGE_COLOUR, 7)
    return stamps + path_arrow(grid, decision.path, theme.WHITE, 6)


def decision_over(grid: Grid, decision: Decision) -> list[Stamp]:
    stamps = []
    if decision.goal:
        stamps.append(Stamp(icon("crosshair"), *grid.centre(decision.goal.cell), 124, 124))
    if decision.waypoint is not None:
        stamps.append(ring(grid.centre(decision.waypoint), 112, WEDGE_COLOUR))
    for row in decision.ratings.rows() if decision.ratings else ():
        x, y = grid.centre(row.cell)
        stamps += [
            label(str(whole(row.G)), (x - 22, y - 26), 29, G_COLOUR),
            label(str(whole(row.R)), (x + 20, y - 26), 29, R_COLOUR),
            label(str(whole(row.T)), (x, y + 16), 44),
        ]
    return stamps


def coordinates(grid: Grid, sight: Box) -> list[Stamp]:
    """Each hex's (X, Y, Z)."""
    stamps = []
    for cell in grid.cells_in(sight.inset(-grid.width)):
        x, y = grid.centre(cell)
        for value, (dx, dy) in zip(
            grid.board.cube(cell), ((0, -28), (-25, 20), (25, 20)), strict=True
        ):
            stamps.append(label(str(value), (x + dx, y + dy), 28))
    return stamps
