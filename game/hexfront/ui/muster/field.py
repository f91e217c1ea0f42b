"""The battlefield on the army screen, with the army as it is deployed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from hexfront.authoring.maps import MapArt
from hexfront.campaign.deployment import Deployment
from hexfront.rules.board import Cell
from hexfront.rules.fog.vision import view_of
from hexfront.storage.journeys import Veteran
from hexfront.text.names import own_name
from hexfront.ui.board.marks import border, hex_mark, tag
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.widgets.base import Canvas, Hotspot, Widget

_LEAST_ZOOM, _CLOSE_ZOOM = 0.27, 0.45
_ZONE: theme.Colour = (70, 160, 255, 255)
_NAME_POINTS = 13


class Field:
    """The board as the player's side sees it before the battle. The fog stays where it is."""

    def __init__(self, deployment: Deployment, art: MapArt | None, notice: int) -> None:
        self._deployment, self._view = deployment, view_of(deployment.battle, deployment.side)
        self.scene = Scene(self._view, art, notice)

    def frame(self, area: Box, ui_scale: float) -> None:
        """All of it or, if that would be too small, the army's corner."""
        camera, deployment = self.scene.camera, self._deployment
        if (area, ui_scale) != (camera.area, camera.ui_scale):
            camera.set_area(area, ui_scale)
            camera.fit()
            cells = [*deployment.zone, *(spot.cell for spot in deployment.spots.values())]
            if cells and camera.whole_zoom < _LEAST_ZOOM * ui_scale:
                camera.zoom = _CLOSE_ZOOM * ui_scale
                camera.look_at(self.scene.grid.centre(sorted(cells)[len(cells) // 2]))

    def veteran_at(self, cell: Cell | None) -> Veteran | None:
        deployment = self._deployment
        there = (each for each in deployment.sent if deployment.spots[each.name].cell == cell)
        return min(there, key=deployment.comes_later, default=None)

    def show(self, chosen: Veteran | None, pointed: Cell | None) -> None:
        deployment, scene, grid = self._deployment, self.scene, self.scene.grid
        scene.show(replace(self._view, army=deployment.placed(self._view.army)), relight=False)
        offered = deployment.hexes_for(chosen) if chosen else set()
        under = [hex_mark(grid, cell, _ZONE) for cell in sorted(offered)]
        under += border(grid, deployment.zone, _ZONE)
        over, named = [], {chosen, self.veteran_at(pointed)}
        for veteran in deployment.sent:
            cell, colour = deployment.spots[veteran.name].cell, theme.WHITE
            colour = theme.GOLD if veteran == chosen else colour
            under.append(hex_mark(grid, cell, colour, "outline"))
            if veteran in named:
                (x, y), size = grid.centre(cell), _NAME_POINTS * scene.camera.ui_scale
                over.append(
                    tag(own_name(veteran.name), (x, y - 74), size / scene.camera.zoom, colour)
                )
        scene.under.show(under)
        scene.over.show(over)

    def controls(self, chosen: Veteran | None, pick: Callable[[Cell], object]) -> Widget:
        """The hexes that the chosen veteran may go to, so that keys and controllers reach them."""
        board, area = self.scene.view.board, self.scene.camera.area
        cells = sorted(self._deployment.hexes_for(chosen)) if chosen else []
        half = self.scene.grid.height * self.scene.camera.zoom / 4
        spots = {}
        for cell in cells:
            x, y = at = self.scene.pixel_of(cell)
            if area.holds(at):
                spots[board.name(cell)] = (
                    Box(x - half, y - half, 2 * half, 2 * half),
                    partial(pick, cell),
                )
        return _Hexes(spots, grow=True)


@dataclass(frozen=True)
class _Hexes(Widget):
    spots: Mapping[str, tuple[Box, Callable[[], object]]]

    def put(self, canvas: Canvas, box: Box) -> None:
        canvas.spots += [Hotspot(f"hex {name}", name, *each) for name, each in self.spots.items()]
