"""The ways from one screen to another, so that no screen has to import the next."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from hexfront.local.open_game import OpenGame
from hexfront.net.client.bookmarks import Bookmark
from hexfront.net.invites import Invite
from hexfront.rules.ruleset import RuleSet


class Navigator(Protocol):
    """The ways between screens. The `open_` methods put a dialog over the one showing."""

    def show_title(self) -> None: ...

    def show_missions(self) -> None: ...

    def show_campaign(self, path: Path) -> None:
        """Where the player has come to in it, or a notice of why it cannot be read."""

    def leave_campaign(self) -> None:
        """Back to the menu from which it was opened."""

    def show_expedition(self) -> None:
        """The one that is under way, or else the choice of a new one."""

    def show_skirmish(self) -> None: ...

    def show_rivals(self) -> None: ...

    def show_hosting(self) -> None: ...

    def show_network_games(self) -> None: ...

    def show_joining(
        self, bookmark: Bookmark, name: str = "", invites: Mapping[int | None, Invite] = {}
    ) -> None:
        """Take a seat in a network game. `invites` are for a host to send to the others."""

    def start(self, game: OpenGame) -> object:
        """Start or resume a battle."""

    def try_to_start(self, make: Callable[[], OpenGame], failure: str = "") -> None:
        """If the game cannot be made, a notice says why, under `failure` or the usual heading."""

    def start_reloaded(self, game: OpenGame) -> None:
        """Replace the battle that is showing with one from its changed map, in the same view."""

    def replay(self, game: OpenGame) -> object: ...

    def review(self, game: OpenGame, step: int | None = None) -> object:
        """Its replay with the review open: at this step, or else where it was lost."""

    def open_join(self) -> None: ...

    def open_help(self) -> None: ...

    def open_actions(self) -> None: ...

    def open_settings(self) -> None: ...

    def open_puzzles(self) -> None: ...

    def open_saves(self) -> None: ...

    def open_guide(self, rules: RuleSet, side: int = 0) -> None: ...

    def open_take_over(self, game: OpenGame, step: int, mover: int) -> None:
        """Ask who plays on from this step of a replay."""

    def open_notice(self, title: str, text: str) -> None: ...
