"""What the people at one screen are told of a game, and what they may do to it.

The battle screen knows a session only through `Client`, so one that talks to a server can stand in
for the local one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from hexfront.errors import HexfrontError
from hexfront.rules.commands import Command
from hexfront.rules.events import Event, Told
from hexfront.rules.fog.minefields import Suspicion
from hexfront.rules.state import State
from hexfront.session.debug import Debug
from hexfront.session.record import MatchRecord
from hexfront.session.standing import StandingOrder


class NotAllowed(HexfrontError):
    """The session refuses a request, and nothing has changed."""


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A side that was put out for its bot's fault, and the reason."""

    side: int
    reason: str
    """It reads on from the bot's name."""


@dataclass(frozen=True, slots=True)
class Update:
    """One change of the game, as the viewer may know it."""

    view: State
    events: tuple[Event, ...] = ()
    jumped: bool = False
    """Whether it came by an undo, a redo or a rewind, so that no events lead to it."""
    forfeit: Forfeit | None = None
    autosave_problem: str = ""
    undone: tuple[Event, ...] = ()
    """From a server: those of the step that a player has taken back."""


class Viewpoint(Protocol):
    """Enough to draw a game, whether it is live or replayed."""

    @property
    def viewer(self) -> int | None:
        """The side whose view this is; None for an onlooker, who sees everything."""

    @property
    def view(self) -> State:
        """As of the last update that was taken."""

    @property
    def players(self) -> Mapping[int, str]:
        """The name of each side's player."""

    @property
    def starting_funds(self) -> Mapping[int, int]:
        """By side. Under fog a server gives only the viewer's own."""

    @property
    def debug(self) -> Debug | None:
        """None on a server, until all its players agree to it."""

    @property
    def held(self) -> bool:
        """Whether a debugger is keeping the next step waiting."""

    @property
    def suspicions(self) -> tuple[Suspicion, ...]:
        """Where the viewer has cause to think that the enemy has mines."""

    def recent_events(self) -> Iterator[Event]:
        """What the viewer has seen lately, the newest first."""


class Client(Viewpoint, Protocol):
    """One viewer's way into a session: commands go in, and updates come out."""

    @property
    def own_sides(self) -> tuple[int, ...]:
        """Those that people play at this screen."""

    @property
    def at_start(self) -> bool:
        """Whether nothing has been played yet."""

    @property
    def finished_game(self) -> MatchRecord | None:
        """All of it, with nothing hidden, once it is over."""

    @property
    def standing(self) -> dict[int, StandingOrder]:
        """The orders that last over turns, by unit id. The screen keeps them up."""

    @property
    def conceding(self) -> tuple[int, ...] | None:
        """The bots' sides that offer to give up. None while they are making up their minds."""

    def accept_concession(self) -> None: ...

    def missed(self) -> tuple[State, tuple[Event, ...]]:
        """The viewer's view as its last turn ended, and what it has witnessed since."""

    def send(self, command: Command) -> None:
        """For the side to move. Its result comes as an update."""

    def surrender(self) -> None:
        """For the viewer, in any side's turn."""

    def advance(self, seconds: float, *, hold: bool = False) -> None:
        """Wait at most this long for another player's step. With `hold`, bots only think."""

    def next_update(self) -> Update | None:
        """The oldest that has not been taken."""

    def next_message(self) -> Told | None:
        """The oldest of the map's messages that the viewer has not read."""

    @property
    def needs_hand_over(self) -> bool:
        """Whether the board must be hidden until another person has taken the seat."""

    def take_seat(self) -> bool:
        """Whoever should be looking now becomes the viewer. True if that is someone else."""

    @property
    def can_undo(self) -> bool: ...

    @property
    def can_redo(self) -> bool: ...

    def undo(self) -> None: ...

    def redo(self) -> None: ...

    def rewind(self, step: int) -> None:
        """Forget all but the first `step` steps."""

    def autosave(self) -> str:
        """Now, as before leaving. Says what failed, if anything did."""
