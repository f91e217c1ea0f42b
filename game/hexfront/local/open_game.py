"""A game as the window holds it. It has no way to the match but a client or a replay."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from hexfront.authoring.maps import MapArt
from hexfront.session.client import Client
from hexfront.session.replay import Replay


class OpenGame(Protocol):
    """A game that is open in the window. Using a file or a player may raise HexfrontError."""

    @property
    def title(self) -> str: ...

    @property
    def art(self) -> MapArt | None: ...

    @property
    def round(self) -> int:
        """The latest that has been played."""

    @property
    def local(self) -> bool:
        """False if a server keeps it. It cannot then be restarted, nor saved before its end."""

    @property
    def watching(self) -> bool:
        """Whether it starts paused, with the inspector open."""

    @property
    def players(self) -> Mapping[int, str]:
        """The name of each side's player."""

    @property
    def missing(self) -> Mapping[int, str]:
        """The sides whose saved players cannot be made, and why."""

    @property
    def files(self) -> Sequence[Path]:
        """When one of these changes, the game should be `reloaded`."""

    @property
    def translations(self) -> Sequence[Path]:
        """The folders whose catalogues apply to its words."""

    @property
    def puzzle(self) -> Path | None:
        """The file of the puzzle that it is. Such a game has no autosave."""

    @property
    def warnings(self) -> Sequence[str]:
        """About its map."""

    def join(self) -> Client: ...

    def replay(self) -> Replay: ...

    def save(self, name: str) -> Path:
        """If it fails, any older save of that name is left whole."""

    def rescue(self) -> Path:
        """Save it under a name of its own, after an unexpected error."""

    def restarted(self) -> "OpenGame": ...

    def reseated(self, names: Mapping[int, str], step: int | None = None) -> "OpenGame":
        """With these players and, given a step, taken over from there."""

    def reloaded(self) -> "OpenGame":
        """From the start of its map, as that now is."""

    def files_now(self) -> Sequence[Path]:
        """Those that its map now names, even if the map has errors."""
