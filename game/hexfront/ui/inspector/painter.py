"""What the inspector puts on the board, kept between frames so that hovering stays cheap."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.ui.inspector import numbers, palette
from hexfront.ui.inspector.army_goals import ArmyGoals
from hexfront.ui.inspector.clutter import Clearing
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.inquiry import Inquiry
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.inspector.overlay import Overlay
from hexfront.ui.inspector.questions import can_move
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.sprites import Sprite

T = TypeVar("T")


class Painter:
    """Chooses the marks that the inspector draws on the board."""

    def __init__(self, inspection: Inspection, layers: Layers, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._inspection, self._host, self._layers = inspection, inspection.host, layers
        self._overlay = Overlay(self._host.scene, layers)
        self.army = ArmyGoals(inspection.debug)
        self._kept: dict[str, tuple[object, Any]] = {}
        self._shown_instead: State | None = None
        self._units: tuple[object, list[Unit]] = None, []

    def show_position(self) -> None:
        """Show a scratch, past or unfogged position if one is wanted, or else the game's."""
        host, wanted = self._host, self._inspection.position
        if wanted is None:
            self.show_game()
        elif not host.animating and host.scene.view is not wanted:
            host.scene.show(wanted)
            self._shown_instead = wanted

    def show_game(self) -> None:
        if self._shown_instead is not None:
            self._shown_instead = None
            self._host.end_animation()
            self._host.scene.show(self._host.viewpoint.view)

    def gather_goals(self) -> None:
        inspection, army = self._inspection, self.army
        if inspection.pending or self._host.animating:
            return
        if (side := self._army_side()) is None:
            army.forget()
            return
        past = inspection.question if inspection.looking_back else None
        moment = past.moment if past else inspection.moment
        army.follow(moment, side)
        if army.poll():
            self._host.changed()
        if not army.pending:
            # A look at the next turn could show what is yet to come out of the fog.
            units, ahead = self._units_in_sight(), inspection.sees_all
            army.ask_about(u for u in units if ahead or can_move(moment, u))

    def marks(self, marked: Collection[Cell]) -> tuple[list[Sprite], list[Sprite]]:
        """The sprites under the units and those over them."""
        inspection, overlay, finding = self._inspection, self._overlay, self._inspection.finding
        if self._inquiry.appraising:
            worths, scene = self._inquiry.worths.result or (), self._host.scene
            plates = numbers.worths_written(scene.grid, worths, scene.view, overlay.scale)
            return [], [*self._aids(marked), *self._writing(None, plates, [])]
        if not finding:
            return [], [*self._aids(marked), *self._writing(None, [], [])]
        cursor, found = self._host.cursor, self._inquiry.why_not.result
        focus = finding.focus(cursor if inspection.pinned is None else inspection.pinned)
        subject = finding, self._sight, self._host.scene.view.army
        unseen = self._keep("unseen", subject, lambda: overlay.unseen(finding))
        if found and (found.line.reply or len(found.line.moves) > 1):
            under = self._keep("heat", finding, lambda: overlay.heat(finding))
            chosen = overlay.outline(filter(None, [finding.chosen]), palette.CHOSEN)
            line, plates = self._keep(
                "line", found.line, lambda: overlay.alternative(finding, found.line)
            )
            writing = self._writing(None, plates, [])
            return [*under, *chosen], [*self._aids(marked), *line, *unseen, *writing]
        lines, shares = overlay.threats(finding, focus, cursor)
        under = self._keep("under", finding, lambda: overlay.under_units(finding))
        over = [*self._aids(marked), *overlay.action(finding), *unseen]
        return [*under, *lines], [*over, *self._writing(finding, [], shares)]

    def hint_marks(self) -> tuple[list[Sprite], list[Sprite]]:
        """For when no ratings are on show."""
        inspection, finding = self._inspection, self._inspection.finding
        if not finding or finding.occasion != "hint" or inspection.open or inspection.pending:
            return [], [*self._aids(()), *self._coordinates(False)]
        over = [*self._aids(()), *self._coordinates(False), *self._overlay.action(finding)]
        return self._overlay.choice(finding), over

    def _writing(
        self, finding: Finding | None, plates: list[Sprite], labels: list[Sprite]
    ) -> list[Sprite]:
        """These, and the finding's ratings and the coordinates, clear of each other and of hp."""
        overlay, army = self._overlay, self._host.scene.view.army

        def write() -> list[Sprite]:
            best, others = overlay.ratings(finding) if finding else ([], [])
            badges = overlay.hp_badges(self._units_in_sight())
            clearing, low = Clearing(badges), bool(plates or best or others)
            written = [*clearing.plates([*plates, *best]), *clearing.labels([*others, *labels])]
            return [*clearing.labels(self._coordinates(low)), *written, *badges]

        return self._keep("writing", (finding, plates, labels, self._sight, army), write)

    def _coordinates(self, low: bool) -> list[Sprite]:
        if not (notation := self._layers.coordinates):
            return []
        grid, sight = self._host.scene.grid, self._sight
        write = partial(numbers.coordinates, grid, sight, notation, self._overlay.scale, low)
        return self._keep("coordinates", (sight, low), write)

    def _aids(self, marked: Collection[Cell]) -> list[Sprite]:
        inspection, overlay, sprites = self._inspection, self._overlay, list[Sprite]()
        held = inspection.scratch and inspection.scratch.in_hand
        for cell in {*marked, inspection.pinned, held.cell if held else None}:
            if cell is not None:
                sprites += overlay.outline([cell], palette.MARKED)
        if self._army_side() is not None and (goals := self.army.goals):
            units = self._units_in_sight()
            sprites += self._keep("army", (units, dict(goals)), lambda: overlay.army(units, goals))
        return sprites

    @property
    def _sight(self) -> Box:
        camera = self._host.scene.camera
        return camera.seen_through(camera.area)

    def _army_side(self) -> int | None:
        finding, wanted = self._inspection.finding, "army" in self._layers.on
        return finding.view.to_move if finding and wanted and self._inspection.rating else None

    def _units_in_sight(self) -> list[Unit]:
        """Those that are ready come first."""
        scene, sight = self._host.scene, self._sight
        if self._units[0] != (key := (scene.view.army, sight)):
            units = (u for u in scene.view.army if sight.holds(scene.grid.centre(u.cell)))
            self._units = key, sorted(units, key=lambda unit: unit.acted)
        return self._units[1]

    def _keep(self, name: str, subject: object, make: Callable[[], T]) -> T:
        layers = self._layers
        key = subject, layers.on, layers.heat, layers.coordinates, self._overlay.scale
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, make()
        kept: T = self._kept[name][1]
        return kept
