"""What `hexfront train` asks of a player. Like any other, that player is found by name."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from hexfront.rules.state import State


class TrainingGame(NamedTuple):
    """One game of self-play."""

    moves: bytes
    """Enough to play it again, in a form of the player's own."""
    examples: Any
    """What the player learns from."""


class Fit(NamedTuple):
    """The result of learning from some games."""

    settings: dict[str, Any]
    """The tables of a profile that hold what was learned."""
    loss: float
    """The log-loss of the former settings on those games."""


@runtime_checkable
class Learner(Protocol):
    """A player that can improve its own settings. `kinds` names every kind of unit in the run."""

    def first_guess(self) -> dict[str, Any]:
        """Settings that have learned nothing, from which self-play can begin."""

    def self_play(
        self,
        starts: Sequence[State],
        kinds: Sequence[str],
        budget: int,
        seed: int,
        known: Sequence[bytes] = (),
    ) -> list[TrainingGame]:
        """A game from each start, all of one scenario. `known` moves are only played again."""

    def learn(
        self, lessons: Sequence[TrainingGame], kinds: Sequence[str], prior: "Learner | None"
    ) -> Fit:
        """Better settings, held near those of `prior` where the games say little."""
