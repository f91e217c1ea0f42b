"""Finding a random map's fair funds on a thread, while the player sets the battle up."""

from concurrent.futures import CancelledError
from pathlib import Path
from threading import Event

from hexfront.arena.balance.games import NO_CHANGE
from hexfront.arena.balance.openings import fair_head_starts, games_for
from hexfront.authoring.maps import load_map
from hexfront.errors import HexfrontError
from hexfront.session.bot_thread import in_background

_SECONDS_TO_SETTLE = 0.3
"""No work is begun for a map that the player only leafs past."""


class Balancing:
    """The search for one map's funds. They are those that `hexfront new` would give it."""

    def __init__(self, file: Path, seed: int) -> None:
        self.file, self._dropped, self._played, self._games = file, Event(), 0, 1
        self.extra_funds = in_background(lambda: self._search(seed))

    @property
    def percent(self) -> int:
        """In tens, so that the screen is seldom laid out again."""
        return 10 * self._played // self._games * 10

    def drop(self) -> None:
        """It plays no more."""
        self._dropped.set()

    def _search(self, seed: int) -> tuple[int, ...]:
        if self._dropped.wait(_SECONDS_TO_SETTLE):
            raise CancelledError
        try:
            start = load_map(self.file, seed=seed).state
            self._games = games_for(start) or 1
            return fair_head_starts(start, games_for(start), self._count)
        except HexfrontError:  # people can still play each other where the AI cannot be loaded
            return NO_CHANGE

    def _count(self) -> None:
        if self._dropped.is_set():
            raise CancelledError
        self._played += 1
