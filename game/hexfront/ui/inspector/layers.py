"""Which layers are on, and the inspector's keys."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from hexfront.ui.kit.keys import STEP_BACK, STEP_ON, Binding
from hexfront.ui.kit.widgets.base import Callback

Rated = Literal["G", "R", "T"]
RATED: tuple[Rated, ...] = ("G", "R", "T")
Notation = Literal["X,Y,Z", "col,row"]

_SWITCHES = (*RATED, "wedge", "course", "threats", "army", "reasons")
_HEATS: tuple[Rated | None, ...] = ("T", "G", "R", None)
_NOTATIONS: tuple[Notation | None, ...] = (None, "X,Y,Z", "col,row")

_MAIN, _LAYERS, _WHAT_IF = "Inspector", "Inspector's layers", "What if"
BINDINGS = (
    Binding("inspect", ("i",), "Inspect", "The AI's reasons", _MAIN),
    Binding("hint", ("h",), "Hint", "Hint for your selected unit", _MAIN),
    Binding("run", ("p",), "Run", "Run or pause", _MAIN),
    Binding("take_back", STEP_BACK, "← Step", "A decision back, on", _MAIN, True),
    Binding("decide", STEP_ON, "Step →", "A decision back, on", _MAIN, True),
    Binding("take_back_turn", ("pageup",), "« Turn", "A turn back, on", _MAIN),
    Binding("decide_turn", ("pagedown",), "Turn »", "A turn back, on", _MAIN),
    Binding("slower", ("bracketleft",), "Slower", "Run slower, faster", _MAIN, True),
    Binding("faster", ("bracketright",), "Faster", "Run slower, faster", _MAIN, True),
    Binding("examine", ("j",), "", "Ask this unit, compare this hex", _MAIN),
    Binding("last_move", ("q",), "Last move", "Why the unit came here", _MAIN),
    Binding("export", ("f12",), "Export", "Export the position", _MAIN),
    Binding("debug", ("f9",), "Debug mode", "Debug mode: lift the fog", _MAIN),
    *(Binding(name, (name.lower(),), name, "Geography, risk, total", _LAYERS) for name in RATED),
    Binding("heat", ("1",), "Heat", "Heat, wedge, goal and path", _LAYERS),
    Binding("wedge", ("2",), "Wedge", "Heat, wedge, goal and path", _LAYERS),
    Binding("course", ("3",), "Goal", "Heat, wedge, goal and path", _LAYERS),
    Binding("threats", ("4",), "Threats", "Threats, army's goals, reasons", _LAYERS),
    Binding("army", ("5",), "Army's goals", "Threats, army's goals, reasons", _LAYERS),
    Binding("reasons", ("6",), "Reasons", "Threats, army's goals, reasons", _LAYERS),
    Binding("coordinates", ("c",), "Coordinates", "Coordinates", _LAYERS),
    Binding("what_if", ("w",), "What if", "Edit a copy of the position", _WHAT_IF),
    Binding("put_here", ("m",), "", "Move the unit here (or drag it)", _WHAT_IF),
    Binding("less_hp", ("bracketleft",), "− hp", "Less, more hp", _WHAT_IF, True),
    Binding("more_hp", ("bracketright",), "+ hp", "Less, more hp", _WHAT_IF, True),
    Binding("remove", ("delete", "backspace"), "Remove", "Remove the unit", _WHAT_IF),
    Binding("undo_edit", ("z", "ctrl+z"), "Undo", "Undo an edit", _WHAT_IF),
)


@dataclass
class Layers:
    on: frozenset[str] = frozenset(_SWITCHES) - {"army"}
    heat: Rated | None = "T"
    coordinates: Notation | None = None

    @property
    def numbers(self) -> list[Rated]:
        """Coordinates take their place on the hexes."""
        return [name for name in RATED if name in self.on and not self.coordinates]

    def actions(self) -> dict[str, Callback]:
        switches: dict[str, Callback] = {name: partial(self._switch, name) for name in _SWITCHES}
        return switches | {"heat": self._next_heat, "coordinates": self.next_coordinates}

    def next_coordinates(self) -> None:
        self.coordinates = _NOTATIONS[(_NOTATIONS.index(self.coordinates) + 1) % len(_NOTATIONS)]

    def _switch(self, name: str) -> None:
        self.on ^= {name}

    def _next_heat(self) -> None:
        self.heat = _HEATS[(_HEATS.index(self.heat) + 1) % len(_HEATS)]
