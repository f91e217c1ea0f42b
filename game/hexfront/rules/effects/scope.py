"""What an effect is aimed at."""

from collections.abc import Sequence
from typing import NamedTuple

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State


class Scope(NamedTuple):
    """The units and hexes that one effect acts on, and on whose behalf."""

    side: int | None
    units: Sequence[Unit] = ()
    """By side and hex."""
    cells: Sequence[Cell] = ()
    """In the order in which they are filled."""
    origin: Cell = 0
    """What a push drives units away from."""
    user: int | None = None
    """The id of the unit whose ability it is. It may have fallen since."""

    def is_friend(self, state: State, side: int | None) -> bool:
        return self.side is not None and state.allied(side, self.side)
