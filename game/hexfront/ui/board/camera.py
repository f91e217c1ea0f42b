"""Which part of the board is in sight."""

from math import dist, exp

from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.shapes import between

_CLOSEST = 1.1
_FARTHEST = 0.13
_CLOSEST_FIT = 0.8
_GLIDE_RATE = 14
_EDGE = 90


class Camera:
    """`centre` is the point of the plane in the middle of `area`, the board's own pixels."""

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self.area = Box(0, 0, 1, 1)
        self.ui_scale = 1.0
        self.centre = bounds.centre
        self.zoom = 0.5
        """Pixels to a unit of the plane."""
        self.fitted = False
        """Whether it shows the whole board, and goes on doing so as the area changes."""
        self._heading_for: Point | None = None

    @property
    def gliding(self) -> bool:
        return self._heading_for is not None

    @property
    def whole_zoom(self) -> float:
        """The zoom at which the whole board just fits."""
        bounds = self.bounds.inset(-20)
        return min(self.area.width / bounds.width, self.area.height / bounds.height)

    @property
    def shows_all(self) -> bool:
        sight, board = self.seen_through(self.area), self.bounds
        return sight.holds((board.left, board.top)) and sight.holds((board.right, board.bottom))

    def set_area(self, area: Box, ui_scale: float) -> None:
        if (area, ui_scale) != (self.area, self.ui_scale):
            self.zoom *= ui_scale / self.ui_scale
            self.area, self.ui_scale = area, ui_scale
            if self.fitted:
                self.fit()

    def to_plane(self, pixel: Point) -> Point:
        (x, y), (mx, my) = self.centre, self.area.centre
        return x + (pixel[0] - mx) / self.zoom, y + (pixel[1] - my) / self.zoom

    def to_screen(self, point: Point) -> Point:
        (x, y), (mx, my) = self.centre, self.area.centre
        return mx + (point[0] - x) * self.zoom, my + (point[1] - y) * self.zoom

    def seen_through(self, pixels: Box) -> Box:
        """The part of the plane that lies under these pixels."""
        corner = self.to_plane((pixels.left, pixels.top))
        return Box(*corner, pixels.width / self.zoom, pixels.height / self.zoom)

    def fit(self) -> None:
        """Show the whole board, or as much of it as can be drawn."""
        self.zoom = self._allowed(min(self.whole_zoom, _CLOSEST_FIT * self.ui_scale))
        self.look_at(self.bounds.centre if self.zoom <= self.whole_zoom else self.centre)
        self.fitted = self.zoom <= self.whole_zoom

    def look_at(self, point: Point) -> None:
        self.centre, self._heading_for, self.fitted = self._on_board(point), None, False

    def pan(self, x_pixels: float, y_pixels: float) -> None:
        self.look_at((self.centre[0] + x_pixels / self.zoom, self.centre[1] + y_pixels / self.zoom))

    def zoom_by(self, factor: float, pixel: Point | None = None) -> None:
        """What is under the pixel stays there."""
        held, before = self.to_plane(pixel or self.area.centre), self.zoom
        self.zoom = self._allowed(self.zoom * factor)
        self.look_at(between(held, self.centre, before / self.zoom))

    def reveal(self, *points: Point, margin: float = _EDGE) -> None:
        """Glide just far enough to bring the points into sight; the last matters most."""
        if self.fitted:
            return
        x, y = start = self._heading_for or self.centre
        reach_x = max(0, self.area.width / self.zoom / 2 - margin)
        reach_y = max(0, self.area.height / self.zoom / 2 - margin)
        for px, py in points:
            x, y = _clamp(x, px - reach_x, px + reach_x), _clamp(y, py - reach_y, py + reach_y)
        if (x, y) != start:
            self._heading_for = self._on_board((x, y))

    def glide(self, seconds: float) -> None:
        if goal := self._heading_for:
            self.centre = between(self.centre, goal, 1 - exp(-_GLIDE_RATE * seconds))
            if dist(self.centre, goal) * self.zoom < 2:
                self.look_at(goal)

    def _allowed(self, zoom: float) -> float:
        farthest = max(_FARTHEST * self.ui_scale, min(self.whole_zoom * 0.8, 0.4 * self.ui_scale))
        return _clamp(zoom, farthest, _CLOSEST * self.ui_scale)

    def _on_board(self, point: Point) -> Point:
        """Keeps the board under most of the area; a small one may be pushed about inside it."""
        x, y = self.bounds.centre
        slack_x = abs(self.bounds.width - self.area.width / self.zoom) / 2 + _EDGE
        slack_y = abs(self.bounds.height - self.area.height / self.zoom) / 2 + _EDGE
        return _clamp(point[0], x - slack_x, x + slack_x), _clamp(
            point[1], y - slack_y, y + slack_y
        )


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))
