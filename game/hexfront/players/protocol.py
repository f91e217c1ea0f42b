"""What a player is asked."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import ismethod, signature
from typing import Any, Protocol, runtime_checkable

from hexfront.players.decision import Decision
from hexfront.rules.board import Cell
from hexfront.rules.events import Event
from hexfront.rules.state import State

Progress = Callable[[int, int], None]
"""Told how many of how many parts are done."""


@dataclass(frozen=True, slots=True)
class View:
    """All that a player is given when it is asked for a decision."""

    state: State
    """The game less what this side may not know. `execute` accepts it."""
    events: tuple[Event, ...] = ()
    """What the side saw since its last decision."""
    memory: Any = None
    """The memory of its last decision; None at first."""
    seed: int = 0
    unit: int | None = None
    """If given, the id of a ready unit: decide for that one, as if it moved next."""
    explain: bool = False
    """Whether anyone will read the reasons. It must not change the commands."""
    why_not: Cell | None = None
    """With `explain`: a hex of which the reader asks why the unit does not go there."""
    appraise: bool = False
    """With `explain`: whether the reader asks what each unit and building is worth."""


class Player(Protocol):
    """Anything that can decide a side's moves.

    A pure function of the view: caches may speed a player, but a fresh one decides the same.

    An entry point in the group `hexfront.players` names a callable that makes one. It is given a
    table of settings if there are any, and raises BadFile for a wrong one. Saves keep that table
    or, for a bundled player, its whole `settings`.

    A player with slow work to do once, such as compiling, may have a method `prepare(progress)`.
    """

    def decide(self, view: View) -> Decision: ...


@runtime_checkable
class EarlyStarter(Protocol):
    """A player that asks so little of its kernels that it can play while they are compiled."""

    def can_start_early(self, state: State) -> bool: ...


def prepare(player: Player, progress: Progress = lambda done, parts: None) -> None:
    """Let the player get ready, off the clock. A second call must cost it next to nothing."""
    if method := preparation_of(player):
        method(progress)


def preparation_of(player: Player) -> Callable[[Progress], None] | None:
    """The argument must be called `progress`: a bot may have a `prepare` for a use of its own."""
    method = getattr(player, "prepare", None)
    return (
        method if ismethod(method) and list(signature(method).parameters) == ["progress"] else None
    )
