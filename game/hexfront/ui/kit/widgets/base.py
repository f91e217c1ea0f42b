"""What widgets are laid out on."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.sprites import Sprite

Callback = Callable[[], object]
Size = tuple[int, int]


@dataclass(frozen=True)
class Hotspot:
    """A part of the canvas that answers the mouse, and the keyboard when it has the focus."""

    id: str
    """Tells it from the others, from one layout to the next. It is never shown."""
    label: str
    """What a player would call it."""
    box: Box
    press: Callback | None = None
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1: by the left and right keys, or by a click on its arrows."""
    drag: Callable[[Point], object] | None = None
    """Called with the pointer's place in the box, from (0, 0) to (1, 1)."""
    preferred: bool = False
    """Whether it starts with the focus."""
    on_focus: Callback | None = None
    shown: str = ""
    """The value of a choice."""


@dataclass
class Canvas:
    """What a panel's widgets have drawn, and where they answer the mouse."""

    ui_scale: float
    """Pixels to the point."""
    sprites: list[Sprite] = field(default_factory=list)
    spots: list[Hotspot] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    cut_short: list[str] = field(default_factory=list)
    lines: list[tuple[str, Box]] = field(default_factory=list)
    """Each line of text, and where it is drawn."""

    def px(self, points: float) -> int:
        return round(points * self.ui_scale)


@dataclass(frozen=True, kw_only=True)
class Widget:
    """A part of a panel, which measures itself and is then put in a box."""

    grow: bool = False
    """Whether it takes a share of the room that its row or column has to spare."""
    width: float | None = None
    height: float | None = None

    @property
    def buttons(self) -> int:
        """How many it shows, disabled ones too."""
        return 0

    def size(self, canvas: Canvas, room: int) -> Size:
        """In pixels, given the most width that it may take."""
        if self.width is not None:
            room = canvas.px(self.width)
        width, height = self.measure(canvas, room)
        return (
            width if self.width is None else room,
            height if self.height is None else canvas.px(self.height),
        )

    def measure(self, canvas: Canvas, room: int) -> Size:
        return 0, 0

    def put(self, canvas: Canvas, box: Box) -> None:
        """Add its sprites and spots."""
