"""What add-ons, panels and orders may read of the screen that they are on, and ask of it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from hexfront.local.open_game import OpenGame
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command
from hexfront.session.client import Client, Update, Viewpoint
from hexfront.session.replay import Replay
from hexfront.ui.battle.commanders import Commander
from hexfront.ui.battle.selection import Selection
from hexfront.ui.board.minimap import Minimap
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit.screen import Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.controls import Button


class Host(Protocol):
    """A battle or a replay. Nothing here can be assigned to."""

    @property
    def window(self) -> Window: ...

    @property
    def game(self) -> OpenGame: ...

    @property
    def viewpoint(self) -> Viewpoint: ...

    @property
    def commanders(self) -> Mapping[int, Commander]: ...

    @property
    def scene(self) -> Scene: ...

    @property
    def minimap(self) -> Minimap: ...

    @property
    def cursor(self) -> Cell: ...

    @property
    def selection(self) -> Selection | None:
        """None unless a human may give orders now."""

    @property
    def selected(self) -> Unit | None: ...

    @property
    def hovered_control(self) -> str: ...

    @property
    def animating(self) -> bool:
        """Whether the board has yet to catch up with the game."""

    @property
    def unplayed(self) -> Update:
        """The last view that the board has caught up with, and the events since."""

    @property
    def skipping(self) -> bool:
        """Whether others' turns are being played unseen."""

    @property
    def busy(self) -> bool: ...

    def changed(self) -> None:
        """Have the marks and panels asked for again."""

    def remark(self, text: str) -> None: ...

    def notify(self, title: str, text: str, answers: Sequence[tuple[str, Callback | None]]) -> None:
        """Open a notice."""

    def move_cursor(self, cell: Cell, *, reveal: bool = True) -> None: ...

    def end_animation(self, *, banner: bool = False) -> None: ...

    def go_to(self, step: int) -> None:
        """Jump through history. In a battle, this forgets all that came later."""

    def pause(self) -> None:
        """Stop a running replay."""

    def hint_line(self, hint: str) -> Widget:
        """For a bottom bar. A remark takes its place for a while."""

    def actions(self) -> Mapping[str, Callback]:
        """What can be done just now, by name."""

    def button(
        self,
        action: str,
        text: str = "",
        *,
        primary: bool = False,
        lit: bool = False,
        keyed: bool = True,
    ) -> Button: ...


class BattleHost(Host, Protocol):
    """The host of a battle that is being played, which takes commands."""

    @property
    def client(self) -> Client: ...

    def give(self, command: Command) -> None:
        """A human's. An add-on may still intercept it."""

    def report_map_problems(self, heading: str, lines: Sequence[str]) -> None: ...


class ReplayHost(Host, Protocol):
    """The host of a replay."""

    @property
    def replay(self) -> Replay: ...

    def look_as(self, viewer: int | None) -> None: ...
