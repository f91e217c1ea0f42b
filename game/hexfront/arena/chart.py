"""A run's statistics as a picture."""

import io
from collections import Counter
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from hexfront.arena.summary import Rate, RunSummary

_SCALE = 2
_WIDTH, _MARGIN, _ROW, _HEADING = 960, 32, 28, 58
_LEFT, _RIGHT = 220, 720
_HISTOGRAM, _MOST_BARS, _MOST_MAPS = 96, 60, 40
_PAPER, _TRACK, _INK, _FAINT = "#f7f4ec", "#e6e1d4", "#23272e", "#6b7078"
_BLUE, _SAND, _GREEN = "#5b93cf", "#d9b26a", "#3f8464"


def draw_chart(summary: RunSummary, lengths: Sequence[int]) -> bytes:
    """A PNG. `lengths` are the rounds of each game."""
    maps = summary.maps[:_MOST_MAPS]
    rows = len(summary.players) + 1 + len(maps) + len(summary.kinds)
    page = _Page(2 * _MARGIN + 4 * _HEADING + (rows + 2) * _ROW + _HISTOGRAM)
    names = [row.player for row in summary.players]
    page.title((" against " if len(names) == 2 else ", ").join(names))

    page.heading("Wins", f"{summary.games} games, {summary.distinct} distinct; 95% intervals")
    for player in summary.players:
        page.rate(player.player, player.wins, _BLUE)
    page.rate("undecided", summary.undecided, _SAND)

    shown = f"; the first {len(maps)} maps" if len(maps) < len(summary.maps) else ""
    page.heading("Wins by the first side", f"of decided games; the line marks a half{shown}")
    for row in maps:
        page.rate(row.map, row.first_side_wins, _BLUE)

    page.heading("Game length", f"in rounds; the median is {summary.rounds.median:g}")
    page.histogram(lengths)

    page.heading("Unit kinds", "upper bar: what they cost; lower bar: the enemy value they took")
    most = max((max(each.cost, each.earned) for each in summary.kinds.values()), default=0) or 1
    for kind, account in summary.kinds.items():
        figures = f"cost {account.cost:,.0f}, earned {account.earned:,.0f}"
        page.pair(kind, account.cost / most, account.earned / most, figures)

    file = io.BytesIO()
    page.image.save(file, "PNG")
    return file.getvalue()


class _Page:
    """Draws from the top down."""

    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (_WIDTH * _SCALE, height * _SCALE), _PAPER)
        self._pen = ImageDraw.Draw(self.image)
        self._y: float = _MARGIN

    def title(self, text: str) -> None:
        self._text(_MARGIN, self._y + 10, text, size=26, room=_WIDTH - 2 * _MARGIN)
        self._y += _ROW

    def heading(self, text: str, note: str) -> None:
        self._text(_MARGIN, self._y + 38, text, size=17)
        self._text(_LEFT, self._y + 39, note, colour=_FAINT)
        self._y += _HEADING

    def rate(self, label: str, rate: Rate, colour: str) -> None:
        self._bar(0, 1, 4, 24, _TRACK)
        if rate.rate is not None:
            self._bar(0, rate.rate, 4, 24, colour)
            self._bar(rate.low, rate.high, 13, 15, _INK)
            for end in (rate.low, rate.high):
                self._bar(end - 0.002, end + 0.002, 9, 19, _INK)
        self._bar(0.499, 0.501, 0, _ROW, _FAINT)
        self._end_row(label, str(rate))

    def pair(self, label: str, upper: float, lower: float, figures: str) -> None:
        self._bar(0, upper, 4, 13, _SAND)
        self._bar(0, lower, 14, 23, _GREEN)
        self._end_row(label, figures)

    def histogram(self, lengths: Sequence[int]) -> None:
        step = -(-max(lengths) // _MOST_BARS)
        counts = Counter((length - 1) // step for length in lengths)
        bars, tallest = max(max(counts) + 1, 10), max(counts.values())
        for bar, count in counts.items():
            top = _HISTOGRAM * (1 - count / tallest)
            self._bar((bar + 0.08) / bars, (bar + 0.92) / bars, top, _HISTOGRAM, _BLUE)
        self._bar(0, 1, _HISTOGRAM, _HISTOGRAM + 1, _FAINT)
        self._text(_RIGHT + 16, self._y + 8, f"the tallest bar is {tallest}", colour=_FAINT)
        self._y += _HISTOGRAM
        spacing = 1 if bars <= 20 else 5
        for bar in range(spacing, bars + 1, spacing):
            x = _LEFT + (_RIGHT - _LEFT) * (bar - 0.5) / bars
            self._text(x, self._y + 14, str(bar * step), colour=_FAINT, anchor="mm")
        self._y += _ROW

    def _end_row(self, label: str, figures: str) -> None:
        self._text(_MARGIN, self._y + _ROW / 2, label, room=_LEFT - _MARGIN - 12)
        self._text(_RIGHT + 16, self._y + _ROW / 2, figures)
        self._y += _ROW

    def _bar(self, start: float, end: float, top: float, bottom: float, colour: str) -> None:
        if end > start:
            left, right = (_LEFT + (_RIGHT - _LEFT) * share for share in (start, end))
            box = (left, self._y + top, right, self._y + bottom)
            self._pen.rectangle([each * _SCALE for each in box], fill=colour)

    def _text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = 14,
        colour: str = _INK,
        anchor: str = "lm",
        room: float = _WIDTH,
    ) -> None:
        font, text = ImageFont.load_default(size * _SCALE), " ".join(text.split())
        # Labels are often paths, which differ at the end.
        while font.getlength(text) > room * _SCALE:
            text = "..." + text[4:]
        self._pen.text((x * _SCALE, y * _SCALE), text, colour, font, anchor)
