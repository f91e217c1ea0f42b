"""The player that a review consults. Like any other, it is found by name."""

from typing import Protocol, cast

from hexfront.players.protocol import Player
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.state import State

JUDGE = Seat("marshal", {"search": {"budget": 20}})
"""It plays every turn of a game over again, so it is given less time than in a game of its own."""


class Judge(Player, Protocol):
    """A player that can also estimate each side's chances, as a review needs."""

    def prospects(self, state: State) -> dict[int, float]:
        """For each team that is still in: the logarithm of its chance, plus any constant."""


def make_judge() -> Judge:
    return cast(Judge, make_player(JUDGE))
