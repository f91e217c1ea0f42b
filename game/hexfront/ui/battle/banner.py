"""The strip that sweeps in to say whose turn it is, whose power is used, or who has fallen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hexfront.rules.army import Unit
from hexfront.rules.events import Destroyed, Event
from hexfront.rules.state import State
from hexfront.rules.vocabulary import CLEAR
from hexfront.text.abilities import titled, weather_title
from hexfront.text.grammar import both, plural
from hexfront.text.names import noun, own_name, title
from hexfront.text.officers import power_text, rank_title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.cards import emblem
from hexfront.ui.battle.commanders import Commander
from hexfront.ui.board.clips import POWER_SECONDS
from hexfront.ui.board.pieces import officer_picture, unit_picture
from hexfront.ui.board.signs import weather_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.shapes import rectangle
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets.base import Canvas, Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text

_FADE = 0.18
_WORDS_WIDTH = 400


def fallen_veterans(view: State, events: Iterable[Event], viewer: int | None) -> list[Unit]:
    """The lost units that have a name or a rank, passengers too. Others' need the top rank."""
    lost = (event.unit for event in events if isinstance(event, Destroyed))
    top = max(1, len(view.rules.ranks))
    return [
        each
        for unit in lost
        for each in (unit, *unit.cargo)
        if each.name or each.rank >= (1 if each.side == viewer else top)
    ]


def epitaph(view: State, fallen: Sequence[Unit]) -> str:
    names = both([own_name(unit.name) or _ranked(view, unit) for unit in fallen])
    one, more = tr("{names} has fallen", names=names), tr("{names} have fallen", names=names)
    return plural(len(fallen), one, more)


def _ranked(view: State, unit: Unit) -> str:
    rank = rank_title(unit, view.rules)
    return tr("{rank} {kind}", rank=rank, kind=noun(unit.kind)) if rank else title(unit.kind)


@dataclass
class Banner:
    """The strip that announces a turn, a power or a veteran's death."""

    edge: theme.Colour
    words: Widget
    seconds: float = 1.1
    height: float = 72
    dimming: float = 0
    """How far it darkens the board."""
    elapsed: float = 0

    @classmethod
    def of_turn(cls, view: State, mover: Commander) -> "Banner":
        name = Text(mover.turn, 32, bold=True)
        number = Text(tr("Round {round}", round=view.round), 18, theme.MUTED)
        words = [emblem(view.to_move, 38), name, number]
        if (weather := view.weather) != CLEAR:
            words += [Icon(weather_icon(weather), 34), Text(weather_title(weather, view.rules), 18)]
        return cls(theme.side_colour(view.to_move), Row(words, 16))

    @classmethod
    def of_power(cls, view: State, side: int) -> "Banner | None":
        if (officer := view.scenario.officer(side)) is None:
            return None
        face = Icon(officer_picture(view.rules, view.scenario.officers[side]), 176)
        words = [
            Row([emblem(side, 18), Text(tr_data(officer.title), 17, theme.MUTED)]),
            Text(tr_data(officer.power.title), 40, theme.GOLD, True),
            Text(power_text(officer.power, view.rules), 16, lines=3),
        ]
        row = Row([face, Column(words, gap=2, width=_WORDS_WIDTH)], 22)
        return cls(theme.side_colour(side), row, POWER_SECONDS, 148, 0.5)

    @classmethod
    def of_fallen(cls, view: State, fallen: Sequence[Unit]) -> "Banner":
        first = fallen[0]
        about = [_ranked(view, first)] * bool(first.name)
        about += [titled(name, view.rules.perks[name]) for name in first.perks]
        words = [
            Text(epitaph(view, fallen), 28, bold=True, lines=2),
            Text(" · ".join(about), 16, theme.MUTED) if about and not fallen[1:] else None,
        ]
        picture = Icon(unit_picture(view.rules, first.kind, first.side, spent=True), 104)
        badge = Icon(icon(f"rank_{first.rank}"), 44) if first.rank else None
        row = Row([picture, badge, Column(words, gap=2, grow=True)], 14)
        return cls(theme.FAINT, row, 2.0, 100, 0.35)

    @property
    def over(self) -> bool:
        return self.elapsed >= self.seconds

    def sprites(self, area: Box, unit: float, slides: bool) -> list[Sprite]:
        coming, going = min(1, self.elapsed / _FADE), min(1, (self.seconds - self.elapsed) / _FADE)
        canvas = Canvas(unit)
        top = round(area.top + area.height * 0.12)
        strip = Box(area.left, top, area.width, canvas.px(self.height))
        canvas.sprites += [rectangle(area, theme.faded(theme.INK, self.dimming))] * bool(
            self.dimming
        )
        edge, colour = strip._replace(height=canvas.px(3)), self.edge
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
