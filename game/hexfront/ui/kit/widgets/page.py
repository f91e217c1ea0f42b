"""What widgets are laid out on."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hexfront.ui.kit.drawing.sheet import Box, Point, Stamp

Action = Callable[[], object]
Size = tuple[int, int]


@dataclass(frozen=True)
class Spot:
    """A part of the page that answers the mouse, and the keyboard when it has the focus."""

    name: str
    box: Box
    press: Action | None = None
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1: by the left and right keys, or by a click on its arrows."""
    drag: Callable[[Point], object] | None = None
    """Called with the pointer's place in the box, from (0, 0) to (1, 1)."""
    preferred: bool = False
    """Whether it starts with the focus."""
    on_focus: Action | None = None
    shown: str = ""
    """The value of a choice."""


@dataclass
class Page:
    unit: float
    """Pixels to the point."""
    stamps: list[Stamp] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def px(self, points: float) -> int:
        return round(points * self.unit)


@dataclass(frozen=True, kw_only=True)
class Widget:
    grow: bool = False
    """Whether it takes a share of the room that its row or column has to spare."""
    width: float | None = None
    height: float | None = None

    def size(self, page: Page, room: int) -> Size:
        """In pixels, given the most width that it may take."""
        if self.width is not None:
            room = page.px(self.width)
        width, height = self.measure(page, room)
        return (
            width if self.width is None else room,
            height if self.height is None else page.px(self.height),
        )

    def measure(self, page: Page, room: int) -> Size:
        return 0, 0

    def put(self, page: Page, box: Box) -> None:
        """Add its stamps and spots."""
