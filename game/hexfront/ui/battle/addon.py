"""How a feature, such as the inspector, joins a battle or a replay. It gets a `Host` in return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hexfront.rules.board import Cell
from hexfront.rules.commands import Command
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.keys import Binding
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.kit.widgets.surface import Placed


@dataclass(frozen=True)
class HexPicked:
    """A hex was chosen, by a click or by Enter."""

    cell: Cell


@dataclass(frozen=True)
class HexDragged:
    """A drag with the left button. Unless it is intercepted, the board pans."""

    start: Cell
    cell: Cell | None
    dropped: bool


@dataclass(frozen=True)
class PanelScrolled:
    """A turn of the wheel over a panel."""

    point: Point
    amount: float


@dataclass(frozen=True)
class CommandGiven:
    """A human's command. If it is intercepted, it is not carried out."""

    command: Command


Input = HexPicked | HexDragged | PanelScrolled | CommandGiven


@dataclass(frozen=True)
class Marks:
    """What an add-on draws on the board."""

    under_units: Sequence[Sprite] = ()
    over_units: Sequence[Sprite] = ()
    hides_reach: bool = False
    """Whether the reach of the unit pointed at would wash over its colours."""


@dataclass(frozen=True)
class Panels:
    """What an add-on puts in the screen's frame, or over the board."""

    top_buttons: Sequence[Widget] = ()
    sidebar: Widget | None = None
    """In place of the screen's own, as is `bottom_bar`."""
    bottom_bar: Widget | None = None
    floating: Sequence[Placed] = ()
    offered: Sequence[Button] = ()
    """For the bottom bar, which shows them if it has room. `buttons.py` ranks each by its id."""


class Addon:
    """A feature that joins a battle. After `host.changed()` come `dock`, `marks` and `panels`."""

    bindings: Sequence[Binding] = ()
    """They come before the screen's own, and join the help screen."""
    is_tool = False
    """Whether its dock and sidebar are a tool's, whose buttons take no room from the bottom bar."""
    is_final = False
    """Whether the battle's ending stands, so that the result does not offer to play it again."""

    @property
    def working(self) -> bool:
        """Whether it is about to give orders of its own accord."""
        return False

    def actions(self) -> Mapping[str, Callback]:
        """What can be done now. One with the name of an action of the screen replaces that."""
        return {}

    def guard(self, name: str, action: Callback) -> Callback:
        """Each action of the screen and its add-ons passes here, and may get a question first."""
        return action

    def intercept(self, given: Input) -> bool:
        """True keeps it from the screen."""
        return False

    def update(self, seconds: float) -> None:
        pass

    def on_position(self) -> None:
        """The game is at another point: after a step, an undo or a jump. It may still animate."""

    def dock(self) -> Widget | None:
        """A panel at the left edge, with a `width`. The board makes room for it."""
        return None

    def marks(self) -> Marks:
        return Marks()

    def panels(self) -> Panels:
        return Panels()

    def result_rows(self) -> Sequence[Widget]:
        """More for the dialog that ends a battle."""
        return ()

    def result_summary(self) -> Widget | None:
        """For the same dialog, above its table."""
        return None

    def timeline(self) -> Widget | None:
        """Drawn in place of a replay's timeline."""
        return None
