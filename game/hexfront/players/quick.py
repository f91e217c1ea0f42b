"""The player of `hexfront balance`. Like any other, it is found by name."""

from typing import Protocol, cast

from hexfront.players.chronicle import Chronicle
from hexfront.players.protocol import Player
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.state import State

QUICK = Seat("marshal")
OPENER = Seat(QUICK.name, {"search": {"budget": 60}})
"""It plays a quick game's first round. Every game has that position, so a habit of the compiled
loop there would not even out, and one such habit can move a share by thirty points."""


class QuickGames(Protocol):
    """Whole games of one scenario, played in compiled code, which leaves other threads free."""

    def play(self, start: State, seed: int, rounds: int) -> Chronicle:
        """The game is stopped after so many rounds. It takes about as long on any map."""

    def play_opening(self, start: State, seed: int, rounds: int) -> Chronicle:
        """As `play`, with a small budget that does not depend on the map."""

    def playout(self, start: State, side: int, seed: int, last_round: int) -> float:
        """The side's chance after that round of a hasty game between two teams."""


class HasStandIn(Protocol):
    """A player that has a quicker and weaker form."""

    def stand_in(self, start: State) -> Player:
        """For any side, in any number of games from this start."""

    def quick_games(self, start: State) -> QuickGames | None:
        """None if the battle is not one that they can play."""


def make_quick_player(start: State) -> Player:
    return cast(HasStandIn, make_player(QUICK)).stand_in(start)


def make_quick_games(start: State) -> QuickGames | None:
    return cast(HasStandIn, make_player(QUICK)).quick_games(start)
