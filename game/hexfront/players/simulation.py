"""The fast simulation as a user's bot sees it. A bundled level makes one, and lends its value."""

from typing import Protocol, Self, runtime_checkable

from hexfront.rules.commands import Command
from hexfront.rules.state import State


class Simulation(Protocol):
    """A position that is played on in place, many times faster than by `execute`.

    Two that come from the same start are equal, and hash alike, if they hold the same position.
    """

    @property
    def to_move(self) -> int:
        """The side whose turn it is."""

    @property
    def over(self) -> bool:
        """Whether the game is decided."""

    def copy(self) -> Self:
        """One that can be played on by itself. It takes next to no time."""

    def state(self) -> State:
        """The position, for reading. It takes long to make."""

    def legal_commands(self, unit: int | None = None) -> list[Command]:
        """All of them, or only the orders of the unit with this id."""

    def apply(self, *commands: Command) -> Self:
        """Play them in turn. Raises IllegalCommand, and then none has been played."""

    def greedy_orders(self, *, advance: bool = True, seed: int = 0) -> list[Command]:
        """What `greedy_turn` would play, but for the end of the turn."""

    def greedy_turn(self, turns: int = 1, *, advance: bool = True, seed: int = 0) -> Self:
        """Each ready unit takes its best attack or capture, and the turn ends; that many times.

        With `advance` a unit that has neither closes in. A seed other than 0 varies the choices.
        """

    def value(self, side: int) -> float:
        """What the position is worth to the side, in units of cost."""

    def terms(self, side: int) -> dict[str, float]:
        """The parts that sum to `value`."""


@runtime_checkable
class Simulating(Protocol):
    """A player that can make a simulation."""

    def simulate(self, state: State) -> Simulation: ...
