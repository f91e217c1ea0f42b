"""The inspector's keys and its hold on the pace of the game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from hexfront.players.decision import Decision
from hexfront.ui import theme
from hexfront.ui.battle.addon import Addon
from hexfront.ui.drawing.sheet import Stamp
from hexfront.ui.inspector import overlay
from hexfront.ui.keys import Binding
from hexfront.ui.widgets import Panel, Place, Row, Text, Widget
from hexfront.ui.widgets.page import Action

if TYPE_CHECKING:
    from hexfront.ui.battle.board_screen import BoardScreen

_SECONDS_A_DECISION = 1.2


class Inspector(Addon):
    bindings = (
        Binding("inspect", ("i",), "Inspect", "Show the AI's ratings", "Inspector"),
        Binding("coordinates", ("c",), "XYZ", "Coordinates", "Inspector"),
        Binding("pause", ("p",), "Pause", "Pause or run", "Inspector"),
        Binding("decide", ("period",), "Step", "Play one decision", "Inspector"),
    )

    def __init__(self, screen: "BoardScreen") -> None:
        super().__init__(screen)
        self.open = self.paused = screen.game.watching
        self.coordinates = False
        self.decision: Decision | None = None
        self._shown_for = 0.0
        self._released = False

    def actions(self) -> Mapping[str, Action]:
        actions: dict[str, Action] = {
            "inspect": lambda: self._toggle("open"),
            "coordinates": lambda: self._toggle("coordinates"),
        }
        if self.open:
            actions["pause"] = lambda: self._toggle("paused")
        if self.decision and self.decision.ratings:
            actions["decide"] = lambda: self._toggle("_released")
        return actions

    def wants_reasons(self) -> bool:
        """Under fog, an enemy's reasons would give its units away."""
        screen = self.screen
        return self.open and (screen.viewer is None or not screen.view.scenario.fog)

    def allows_decision(self, decision: Decision) -> bool:
        if not self.wants_reasons() or not decision.ratings:
            return True
        if decision is not self.decision:
            self.decision, self._shown_for = decision, 0.0
            if decision.unit:
                self.screen.move_cursor(decision.unit.cell)
        return self._released or (not self.paused and self._shown_for >= _SECONDS_A_DECISION)

    def update(self, seconds: float) -> None:
        self._shown_for += seconds * self.screen.pace

    def on_moment(self) -> None:
        self.decision, self._released = None, False

    def under_units(self) -> Iterable[Stamp]:
        shown = self.decision if self.open else None
        return overlay.decision_under(self.screen.scene.grid, shown) if shown else ()

    def over_units(self) -> Iterable[Stamp]:
        scene, shown = self.screen.scene, self.decision if self.open else None
        if self.coordinates:
            return overlay.coordinates(scene.grid, scene.camera.seen_through(scene.camera.area))
        return overlay.decision_over(scene.grid, shown) if shown else ()

    def buttons(self) -> Sequence[Widget]:
        return [self.screen.button("inspect", lit=self.open)]

    def panels(self) -> Sequence[Place]:
        if not self.open:
            return ()
        screen = self.screen
        row = [
            Text("G geography", 13, overlay.G_COLOUR, True),
            Text("R risk", 13, overlay.R_COLOUR, True),
            Text("T total", 13, theme.WHITE, True),
            screen.button("coordinates", lit=self.coordinates),
            screen.button("pause", "Run" if self.paused else "Pause"),
            screen.button("decide"),
        ]
        return [Place(Panel(Row(row, gap=10), pad=10, pad_y=6), (0, 1), screen.board_area)]

    def _toggle(self, switch: str) -> None:
        setattr(self, switch, not getattr(self, switch))
