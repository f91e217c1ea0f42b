"""The strip that sweeps in to say whose turn it is, or whose power is used."""

from dataclasses import dataclass

from hexfront.rules.state import State
from hexfront.rules.vocabulary import CLEAR
from hexfront.text.abilities import weather_title
from hexfront.text.names import side_title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.cards import emblem
from hexfront.ui.board.pieces import officer_picture
from hexfront.ui.board.signs import weather_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.shapes import rectangle
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets.base import Canvas, Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Icon, Text

_SECONDS = 1.1
_FADE = 0.18


@dataclass
class Banner:
    """The strip that announces a turn or a power."""

    side: int
    words: Widget
    elapsed: float = 0

    @classmethod
    def of_turn(cls, view: State) -> "Banner":
        name = Text(tr("{side}'s turn", side=side_title(view.to_move)), 32, bold=True)
        number = Text(tr("Round {round}", round=view.round), 18, theme.MUTED)
        words = [emblem(view.to_move, 38), name, number]
        if (weather := view.weather) != CLEAR:
            words += [Icon(weather_icon(weather), 34), Text(weather_title(weather, view.rules), 18)]
        return cls(view.to_move, Row(words, 16))

    @classmethod
    def of_power(cls, view: State, side: int) -> "Banner | None":
        if (officer := view.scenario.officer(side)) is None:
            return None
        face = Icon(officer_picture(view.rules, view.scenario.officers[side]), 104)
        name = Text(tr_data(officer.power.title), 32, theme.GOLD, True)
        return cls(side, Row([face, name, Text(tr_data(officer.title), 18, theme.MUTED)], 16))

    @property
    def over(self) -> bool:
        return self.elapsed >= _SECONDS

    def sprites(self, area: Box, unit: float, slides: bool) -> list[Sprite]:
        coming, going = min(1, self.elapsed / _FADE), min(1, (_SECONDS - self.elapsed) / _FADE)
        canvas = Canvas(unit)
        strip = Box(area.left, round(area.top + area.height * 0.12), area.width, canvas.px(72))
        edge, colour = strip._replace(height=canvas.px(3)), theme.side_colour(self.side)
        canvas.sprites += [
            rectangle(strip, theme.faded(theme.INK, 0.88)),
            rectangle(edge, colour),
            rectangle(edge._replace(top=strip.bottom - edge.height), colour),
        ]
        width, _ = self.words.size(canvas, int(area.width))
        slide = canvas.px(140) * slides * ((1 - going) ** 2 - (1 - coming) ** 2)
        left = round(strip.centre[0] - width / 2 + slide)
        self.words.put(canvas, strip._replace(left=left, width=width))
        shown = min(coming, going) / 255
        return [
            s._replace(colour=theme.faded(s.colour, s.colour[3] * shown)) for s in canvas.sprites
        ]
