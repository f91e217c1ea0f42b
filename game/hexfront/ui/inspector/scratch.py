"""What if: a copy of the position that can be edited."""

import dataclasses

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Refusal
from hexfront.rules.events import Destroyed
from hexfront.rules.fog.vision import follow
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State
from hexfront.session.moment import Moment


class ScratchPosition:
    """A copy of a moment that the user edits, to ask what a bot would do.

    Moments are frozen, so no edit can reach the one that it began from.
    """

    def __init__(self, moment: Moment) -> None:
        self._history = [moment]
        self._in_hand: int | None = None

    @property
    def moment(self) -> Moment:
        return self._history[-1]

    @property
    def state(self) -> State:
        return self.moment.state

    @property
    def edits(self) -> int:
        return len(self._history) - 1

    @property
    def in_hand(self) -> Unit | None:
        """The unit that edits apply to."""
        return None if self._in_hand is None else self.state.army.get(self._in_hand)

    def take(self, unit: Unit | None) -> None:
        self._in_hand = unit.id if unit else None

    def move(self, cell: Cell, *, amend: bool = False) -> Refusal | None:
        """With `amend` it joins the last edit, so that a whole drag is undone at once."""
        unit, state = self.in_hand, self.state
        if not unit or unit.cell == cell:
            return None
        if state.army.at(cell):
            return Refusal.OCCUPIED
        if not state.scenario.ground.can_stand(state.kind(unit), cell):
            return Refusal.CANNOT_STAND
        if amend:
            self.undo()
        if (unit := self.in_hand) and unit.cell != cell:
            self._swap(unit, replace(unit, cell=cell, capture_progress=0))
        return None

    def change_hp(self, by: int) -> None:
        if (unit := self.in_hand) and 1 <= unit.hp + by <= MAX_HP:
            self._swap(unit, replace(unit, hp=unit.hp + by))

    def remove(self) -> None:
        if unit := self.in_hand:
            self._swap(unit, None)

    def undo(self) -> None:
        if self.edits:
            self._history.pop()

    def _swap(self, old: Unit, new: Unit | None) -> None:
        """Under fog the old one goes as if destroyed, which leaves no last-seen marker."""
        before = self.state
        state = follow(before, replace(before, army=before.army.without(old)), [Destroyed(old)])
        if new:
            state = follow(state, replace(state, army=state.army.put(new)), [])
        self._history.append(dataclasses.replace(self.moment, state=state))
