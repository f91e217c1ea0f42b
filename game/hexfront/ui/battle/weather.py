"""The weather of this round and of those to come, as a badge and as a dialog."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexfront.rules.state import State
from hexfront.text.abilities import weather_text, weather_title
from hexfront.text.translation import tr
from hexfront.ui.battle import cards
from hexfront.ui.board.signs import weather_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable

_ON_THE_BADGE, _IN_THE_DIALOG = 4, 8


def _coming(view: State, rounds: int) -> list[str]:
    """For the side to move, from this round on."""
    return [view.weather_at(view.after_rounds(ahead)) for ahead in range(rounds)]


def weather_badge(view: State, press: Callback | None) -> Widget | None:
    if not view.rules.weather:
        return None
    now, *later = _coming(view, _ON_THE_BADGE)
    coming = Row([Icon(weather_icon(each), 17) for each in later], gap=3)
    words = Column([Text(weather_title(now, view.rules), 13, bold=True), coming], gap=1, width=62)
    face = Row([Icon(weather_icon(now), 30), words], gap=5, height=36)
    return Pressable("weather", tr("Weather"), face, press, pad=6, pad_y=2)


def weather_line(name: str, view: State) -> Widget:
    words = [
        Text(weather_title(name, view.rules), 14, bold=True),
        note(weather_text(name, view.rules) or tr("It changes nothing.")),
    ]
    return Row([Icon(weather_icon(name), 30), Column(words, gap=0, grow=True)])


@dataclass(eq=False)
class WeatherDialog(Dialog):
    """The weather of the next rounds, and what each does."""

    screen: Screen
    view: State
    width = 680

    def content(self) -> Sequence[Widget | None]:
        view, days = self.view, []
        coming = _coming(view, _IN_THE_DIALOG)
        for number, name in enumerate(coming, view.round):
            ink = theme.GOLD if number == view.round else theme.MUTED
            when = Text(tr("Round {round}", round=number), 12, ink, align=0.5)
            what = Text(weather_title(name, view.rules), 13, bold=True, align=0.5)
            days.append(Column([when, Icon(weather_icon(name), 40), what], gap=3, grow=True))
        return [
            heading(tr("Weather")),
            cards.card(Row(days, gap=2)),
            *(weather_line(name, view) for name in dict.fromkeys([*coming, *view.rules.weather])),
            self.footer(Button("close", tr("Close"), self.close, primary=True)),
        ]
