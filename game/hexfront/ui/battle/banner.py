"""The strip that sweeps in to say whose turn it is."""

from dataclasses import dataclass

from hexfront.ui.battle.cards import emblem
from hexfront.ui.battle.wording import side_title
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.shapes import rectangle
from hexfront.ui.kit.drawing.sheet import Box, Stamp
from hexfront.ui.kit.widgets import Row, Text
from hexfront.ui.kit.widgets.page import Page

_SECONDS = 1.1
_FADE = 0.18


@dataclass
class Banner:
    side: int
    round: int
    elapsed: float = 0

    @property
    def over(self) -> bool:
        return self.elapsed >= _SECONDS

    def stamps(self, area: Box, unit: float) -> list[Stamp]:
        coming, going = min(1, self.elapsed / _FADE), min(1, (_SECONDS - self.elapsed) / _FADE)
        page = Page(unit)
        strip = Box(area.left, round(area.top + area.height * 0.12), area.width, page.px(72))
        edge, colour = strip._replace(height=page.px(3)), theme.side_colour(self.side)
        page.stamps += [
            rectangle(strip, theme.faded(theme.INK, 0.88)),
            rectangle(edge, colour),
            rectangle(edge._replace(top=strip.bottom - edge.height), colour),
        ]
        name = Text(f"{side_title(self.side)}'s turn", 32, bold=True)
        words = Row([emblem(self.side, 38), name, Text(f"Round {self.round}", 18, theme.MUTED)], 16)
        width, _ = words.size(page, int(area.width))
        slide = page.px(140) * ((1 - going) ** 2 - (1 - coming) ** 2)
        words.put(
            page, strip._replace(left=round(strip.centre[0] - width / 2 + slide), width=width)
        )
        shown = min(coming, going) / 255
        return [s._replace(colour=theme.faded(s.colour, s.colour[3] * shown)) for s in page.stamps]
