"""The one hook by which a feature, such as the inspector, joins the battle and replay screens."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from hexfront.players.decision import Decision
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.keys import Binding
from hexfront.ui.kit.widgets import Place, Widget
from hexfront.ui.kit.widgets.base import Callback

if TYPE_CHECKING:
    from hexfront.ui.battle.board_screen import BoardScreen


class Addon:
    """Override what you need. What it draws is asked for again after `screen.changed()`."""

    bindings: Sequence[Binding] = ()
    """They come before the screen's own, and join the help screen."""

    def __init__(self, screen: "BoardScreen") -> None:
        self.screen = screen

    def carry_on_from(self, earlier: "Addon") -> None:
        """The map was reloaded, and this add-on takes the place of that one."""

    def actions(self) -> Mapping[str, Callback]:
        """What can be done now. One with the name of an action of the screen replaces that."""
        return {}

    def on_pick(self, cell: Cell) -> bool:
        """A hex was clicked, or Enter was pressed on it. True keeps that from the screen."""
        return False

    def on_drag(self, start: Cell, cell: Cell | None, dropped: bool) -> bool:
        """The left button is dragged from one hex to another. True stops the board panning."""
        return False

    def on_scroll(self, point: Point, amount: float) -> bool:
        """The wheel turned over a panel. True if that was used."""
        return False

    def update(self, seconds: float) -> None:
        pass

    def on_moment(self) -> None:
        """`screen.moment` is another: after a step, an undo or a jump. It may still be animated."""

    def wants_reasons(self) -> bool:
        """Whether bots are asked to explain their decisions."""
        return False

    def allows_decision(self, decision: Decision) -> bool:
        """Asked on each update while the next step of a bot, or of a running replay, waits."""
        return True

    def allows_command(self, command: Command) -> bool:
        """Asked once before a human's command is carried out."""
        return True

    def owns_board(self) -> bool:
        """Whether its colours must not be washed over by the reach of the unit pointed at."""
        return False

    def under_units(self) -> Iterable[Sprite]:
        return ()

    def over_units(self) -> Iterable[Sprite]:
        return ()

    def dock(self) -> Widget | None:
        """A panel at the left edge, with a `width`. The board makes room for it."""
        return None

    def sidebar(self) -> Widget | None:
        """One to show in place of the screen's own."""
        return None

    def bottom_bar(self) -> Widget | None:
        """One to show in place of the screen's own."""
        return None

    def panels(self) -> Sequence[Place]:
        """Panels that float over the board, whose part of the window is `screen.board_area`."""
        return ()

    def buttons(self) -> Sequence[Widget]:
        """For the top bar."""
        return ()

    def result(self) -> Sequence[Widget]:
        """More for the result screen."""
        return ()
