"""Where units die on a map and who holds its buildings, drawn with Pillow alone."""

from collections.abc import Mapping
from math import sqrt

from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageEnhance, ImageFont

from hexfront.arena.balance.report import BalanceReport
from hexfront.rules.army import Army
from hexfront.rules.hexes import Offset
from hexfront.rules.state import State
from hexfront.storage.pictures import encode_png
from hexfront.ui.board.grid import Grid
from hexfront.ui.kit import theme
from hexfront.ui.kit.palette import SIDE_COLOURS, SIDE_NAMES
from hexfront.ui.sketch import sketch

_SHARPNESS = 3
"""Pillow draws no smooth edges, so the marks are drawn larger and shrunk."""
_HEADING, _MARGIN, _LEAST_WIDTH = 60, 16, 520
_NEUTRAL = (226, 226, 226)


def draw_balance(start: State, report: BalanceReport) -> bytes:
    """A PNG of the board twice over."""
    board = ImageEnhance.Color(sketch(replace(start, army=Army.of([])))).enhance(0.35)
    deaths, holdings = _Marks(start, board), _Marks(start, board)
    most = max((sum(each.lost.values()) for each in report.deaths), default=0)
    for row in report.deaths:
        total = sum(row.lost.values())
        deaths.pie(row.at, {side: n / total for side, n in row.lost.items()}, sqrt(total / most))
    for site in report.buildings:
        holdings.pie(site.at, site.held, 1.1, hole=0.62)
    lost = f"The largest disc is {most / report.games:.2f} units a game. Its colours say whose."
    panels = [
        ("Where units die", lost, deaths),
        ("Who holds each building", "Each side's share of all turns. White is neutral.", holdings),
    ]
    width = max(_LEAST_WIDTH, board.width) + _MARGIN
    size = 2 * width + _MARGIN, _HEADING + board.height + 2 * _MARGIN
    page = Image.new("RGB", size, theme.TABLE[:3])
    pen = ImageDraw.Draw(page)
    for place, (title, about, marks) in enumerate(panels):
        left = _MARGIN + place * width
        pen.text((left, _MARGIN), title, theme.TEXT, ImageFont.load_default(22))
        pen.text((left, _MARGIN + 30), about, theme.MUTED, ImageFont.load_default(14))
        page.paste(marks.finished(), (left, _MARGIN + _HEADING))
    return encode_png(page)


class _Marks:
    def __init__(self, start: State, board: Image.Image) -> None:
        self._grid, self._board = Grid(start.board), board
        self._layer = Image.new("RGBA", (board.width * _SHARPNESS, board.height * _SHARPNESS))
        self._zoom = self._layer.width / self._grid.bounds.width

    def pie(self, at: Offset, shares: Mapping[str, float], size: float, hole: float = 0) -> None:
        """At a `size` of 1 it fills a hex."""
        grid, pen, turned = self._grid, ImageDraw.Draw(self._layer), -90.0
        x, y = grid.centre(grid.board.cell(at))
        x, y = (x - grid.bounds.left) * self._zoom, (y - grid.bounds.top) * self._zoom
        radius = size * min(grid.width, grid.height) / 2 * self._zoom
        box, inner = (x - radius, y - radius, x + radius, y + radius), radius * hole
        pen.ellipse(box, _NEUTRAL)
        for side, share in shares.items():
            if share:
                pen.pieslice(
                    box, turned, turned + 360 * share, SIDE_COLOURS[SIDE_NAMES.index(side)]
                )
                turned += 360 * share
        pen.ellipse(box, outline=theme.INK, width=_SHARPNESS)
        if hole:
            pen.ellipse((x - inner, y - inner, x + inner, y + inner), (0, 0, 0, 0))

    def finished(self) -> Image.Image:
        picture, marks = self._board.copy(), self._layer.reduce(_SHARPNESS)
        picture.paste(marks, mask=marks)
        return picture
