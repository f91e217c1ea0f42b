"""The player of `hexfront balance`. Like any other, it is found by name."""

from typing import Protocol, cast

from hexfront.players.protocol import Player
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.state import State

QUICK = Seat("marshal")


class HasStandIn(Protocol):
    """A player that has a quicker and weaker form."""

    def stand_in(self, start: State) -> Player:
        """For any side, in any number of games from this start."""


def make_quick_player(start: State) -> Player:
    return cast(HasStandIn, make_player(QUICK)).stand_in(start)
