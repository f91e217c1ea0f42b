"""Keeping the deciding unit's reach in sight, at a size at which its numbers can be read."""

from collections.abc import Iterable

from hexfront.rules.board import Cell
from hexfront.rules.commands import Order
from hexfront.session.foresight import Variation
from hexfront.ui.board.scene import Scene
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.kit.drawing.geometry import Box

_LEAST, _ENOUGH, _MOST = 0.34, 0.45, 0.6
"""Scales, in points to a unit of the plane. At the least, G, R and T still fit on one hex."""


class Framing:
    """Moves the camera for each decision, until the user zooms."""

    def __init__(self, scene: Scene, layers: Layers) -> None:
        self._scene, self._layers = scene, layers
        self._left_at: float | None = None
        """The scale that it last set."""
        self._was_fitted = False
        self._area: Box | None = None
        """That of the camera when it last framed a decision."""

    def follow_area(self, finding: Finding) -> None:
        """The board's room is known only once the panels are laid out, and changes with them."""
        if self._scene.camera.area != self._area:
            self.show(finding)

    def show(self, finding: Finding, zoom: bool = True) -> None:
        """The enemies that threaten it are brought into sight too, as far as there is room.

        Without `zoom`, the camera only glides.
        """
        camera, centre = self._scene.camera, self._scene.grid.centre
        if camera.area.width <= 1:  # not yet laid out, after which the screen fits the board
            return
        if self._left_at is not None and abs(self._scale - self._left_at) > 1e-6:
            self._layers.on -= {"frame"}
            self._left_at, self._was_fitted = None, False
        if camera.area != self._area:
            self.release()
            self._area = camera.area
        if zoom and "frame" in self._layers.on and finding.places:
            self._zoom_to(finding.places)
        start = finding.unit.cell if finding.unit else None
        ratings = finding.decision.ratings
        others = [threat.enemy.cell for threat in ratings.threats] if ratings else []
        cells = [*others, *finding.places, start, finding.chosen]
        camera.reveal(*(centre(cell) for cell in cells if cell is not None), margin=70)

    def show_line(self, line: Variation, cell: Cell) -> None:
        """Bring into sight those who attack in a reply, while this hex stays there."""
        orders = [(move.before.army, move.command) for move in line.reply]
        attacks = [(army, each) for army, each in orders if isinstance(each, Order) and each.target]
        cells = [unit.cell for army, each in attacks if (unit := army.get(each.unit))]
        self._scene.camera.reveal(*map(self._scene.grid.centre, [*cells, cell]), margin=70)

    def release(self) -> None:
        """Show the whole board again, if that is what it took over from."""
        if (
            self._was_fitted
            and self._left_at is not None
            and abs(self._scale - self._left_at) < 1e-6
        ):
            self._scene.camera.fit()
        self._left_at, self._was_fitted, self._area = None, False, None

    @property
    def _scale(self) -> float:
        return self._scene.camera.zoom / self._scene.camera.ui_scale

    def _zoom_to(self, cells: Iterable[Cell]) -> None:
        """It keeps a zoom that will do: a board that swells at every step is hard to follow."""
        camera, grid = self._scene.camera, self._scene.grid
        xs, ys = zip(*map(grid.centre, cells), strict=True)
        width, height = max(xs) - min(xs) + grid.width, max(ys) - min(ys) + grid.height
        fitting = min(camera.area.width / width, camera.area.height / height) / camera.ui_scale
        wanted = max(_LEAST, min(fitting * 0.96, _MOST))
        if not min(wanted, _ENOUGH) - 1e-6 <= self._scale <= max(fitting, _LEAST) + 1e-6:
            self._was_fitted |= camera.fitted
            camera.zoom_by(wanted / self._scale)
            camera.look_at(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
            self._left_at = self._scale
