"""A decision with what is needed to show it: who made it, in what view, and on what occasion."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, assert_never

from hexfront.players.decision import Decision
from hexfront.players.explanation import subject_of
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.state import State

Occasion = Literal["next", "now", "later", "past", "hint"]
"""The decision that is about to be played; a chosen unit's, if it moved now or in its side's next
turn; one that was played earlier; or advice for a human."""


@dataclass(frozen=True, eq=False)
class Finding:
    """A decision that the inspector shows, with who made it and in what view."""

    view: State
    """What the player knew."""
    decision: Decision
    player: str = ""
    occasion: Occasion = "next"
    caveat: str = ""
    """Why the numbers are not quite what was asked for, if they are not."""
    played: Order | None = None
    """What this unit was in fact ordered to do, if that is known."""

    @cached_property
    def command(self) -> Command:
        return subject_of(self.decision, self.decision.commands)

    @property
    def unit(self) -> Unit | None:
        command = self.command
        ordered = self.view.army.get(command.unit) if isinstance(command, Order) else None
        return ordered or self.decision.unit

    @property
    def chosen(self) -> Cell | None:
        """Where the unit goes, or where the new one is placed."""
        match command := self.command:
            case Order(to=cell) | Build(at=cell):
                pass
            case EndTurn() | UsePower() | Answer():
                return None
            case _:
                assert_never(command)
        return cell if self.view.board.holds(cell) else None

    @cached_property
    def places(self) -> dict[Cell, int]:
        """Each rated hex's index in the columns."""
        ratings = self.decision.ratings
        return {cell: index for index, cell in enumerate(ratings.cells if ratings else ())}

    def focus(self, *wanted: Cell | None) -> Cell | None:
        """The first of these hexes that is rated, or else the chosen one."""
        return next((cell for cell in (*wanted, self.chosen) if cell in self.places), None)
