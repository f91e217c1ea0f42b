"""Which layers are on."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from hexfront.ui.kit.widgets.base import Callback

Rated = Literal["G", "R", "T"]
RATED: tuple[Rated, ...] = ("G", "R", "T")
Notation = Literal["X,Y,Z", "col,row"]

_SWITCHES = (*RATED, "wedge", "course", "threats", "army", "reasons", "worth", "frame", "legend")
_HEATS: tuple[Rated | None, ...] = ("T", "G", "R", None)
_NOTATIONS: tuple[Notation | None, ...] = (None, "X,Y,Z", "col,row")


@dataclass
class Layers:
    """Which of the inspector's layers are drawn on the board."""

    on: frozenset[str] = frozenset(_SWITCHES) - {"G", "R", "army", "worth", "legend"}
    heat: Rated | None = "T"
    coordinates: Notation | None = None

    @property
    def numbers(self) -> list[Rated]:
        return [name for name in RATED if name in self.on]

    def actions(self) -> dict[str, Callback]:
        switches: dict[str, Callback] = {name: partial(self._switch, name) for name in _SWITCHES}
        return switches | {"heat": self._next_heat, "coordinates": self.next_coordinates}

    def next_coordinates(self) -> None:
        self.coordinates = _NOTATIONS[(_NOTATIONS.index(self.coordinates) + 1) % len(_NOTATIONS)]

    def _switch(self, name: str) -> None:
        self.on ^= {name}

    def _next_heat(self) -> None:
        self.heat = _HEATS[(_HEATS.index(self.heat) + 1) % len(_HEATS)]
