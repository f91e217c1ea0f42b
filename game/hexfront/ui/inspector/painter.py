"""What the inspector puts on the board, kept between frames so that hovering stays cheap."""

from collections.abc import Callable, Collection

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.ui.inspector import numbers, palette
from hexfront.ui.inspector.army import ArmyGoals
from hexfront.ui.inspector.inquiry import Inquiry
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.inspector.overlay import Overlay
from hexfront.ui.inspector.questions import can_move
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.sprites import Sprite


class Painter:
    def __init__(self, inquiry: Inquiry, layers: Layers) -> None:
        self._inquiry, self._screen, self._layers = inquiry, inquiry.screen, layers
        self._overlay = Overlay(self._screen.scene, layers)
        self.army = ArmyGoals(inquiry.understudies)
        self._kept: dict[str, tuple[object, list[Sprite]]] = {}
        self._staged: State | None = None
        self._units: tuple[object, list[Unit]] = None, []

    def stage(self) -> None:
        """Show a scratch, past or unfogged position if one is wanted, or else the game's."""
        screen, wanted = self._screen, self._inquiry.position
        if wanted is None:
            self.unstage()
        elif not screen.animator.busy and screen.scene.view is not wanted:
            screen.scene.show(wanted)
            self._staged = wanted

    def unstage(self) -> bool:
        """Whether the board was showing something else."""
        staged, self._staged = self._staged is not None, None
        if staged:
            self._screen.animator.clear()
            self._screen.scene.show(self._screen.view)
        return staged

    def gather_goals(self) -> None:
        inquiry, army = self._inquiry, self.army
        if inquiry.pending or self._screen.animator.busy:
            return
        if (side := self._army_side()) is None:
            army.forget()
            return
        past = inquiry.question if inquiry.looking_back else None
        moment = past.moment if past else inquiry.moment
        army.follow(moment, side)
        if army.poll():
            self._screen.changed()
        if not army.pending:
            # A look at the next turn could show what is yet to come out of the fog.
            units, ahead = self._units_in_sight(), inquiry.sees_all
            army.ask_about(u for u in units if ahead or can_move(moment, u))

    def under_units(self) -> list[Sprite]:
        finding = self._inquiry.finding
        return (
            self._keep("under", finding, lambda: self._overlay.under_units(finding))
            if finding
            else []
        )

    def over_units(self, marked: Collection[Cell]) -> list[Sprite]:
        inquiry, overlay, sprites = self._inquiry, self._overlay, list[Sprite]()
        held = inquiry.scratch and inquiry.scratch.in_hand
        for cell in {*marked, inquiry.pinned, held.cell if held else None}:
            if cell is not None:
                sprites += overlay.outline([cell], palette.MARKED)
        if self._army_side() is not None and (goals := self.army.goals):
            units = self._units_in_sight()
            sprites += self._keep("army", (units, dict(goals)), lambda: overlay.army(units, goals))
        if notation := self._layers.coordinates:
            grid, sight = self._screen.scene.grid, self._sight
            sprites += self._keep(
                "coordinates",
                sight,
                lambda: numbers.coordinates(grid, sight, notation, overlay.scale),
            )
        if finding := inquiry.finding:
            cursor = self._screen.cursor
            focus = finding.focus(cursor if inquiry.pinned is None else inquiry.pinned)
            sprites += overlay.over_units(finding, focus, cursor)
        return sprites

    @property
    def _sight(self) -> Box:
        camera = self._screen.scene.camera
        return camera.seen_through(camera.area)

    def _army_side(self) -> int | None:
        finding = self._inquiry.finding
        return finding.view.to_move if finding and "army" in self._layers.on else None

    def _units_in_sight(self) -> list[Unit]:
        """Those that are ready come first."""
        scene, sight = self._screen.scene, self._sight
        if self._units[0] != (key := (scene.view.army, sight)):
            units = (u for u in scene.view.army if sight.holds(scene.grid.centre(u.cell)))
            self._units = key, sorted(units, key=lambda unit: unit.acted)
        return self._units[1]

    def _keep(self, name: str, subject: object, make: Callable[[], list[Sprite]]) -> list[Sprite]:
        layers = self._layers
        key = subject, layers.on, layers.heat, layers.coordinates, self._overlay.scale
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, make()
        return self._kept[name][1]
