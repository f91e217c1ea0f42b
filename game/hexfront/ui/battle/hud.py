"""The bar along the top, and the small panels that battles and replays share."""

from collections.abc import Sequence

from hexfront.rules.economy import income
from hexfront.rules.state import State
from hexfront.text.objectives import aside, deadline, objective, points_needed
from hexfront.text.translation import tr
from hexfront.ui.battle import cards
from hexfront.ui.battle.host import Host
from hexfront.ui.battle.weather import weather_badge
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.keymap import KEYMAP, key_for
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, FirstFit, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Meter, Text
from hexfront.ui.kit.widgets.controls import Button, Pressable

BAR_HEIGHT = 50
_AIM_HEIGHT = 36
_PIPS = 24


def bar(*widgets: Widget | None) -> Widget:
    return Panel(Row(widgets, gap=6), pad=12, pad_y=0, radius=0)


def top_bar(host: Host, more_buttons: Sequence[Widget]) -> Widget:
    view, viewer, actions = host.scene.view, host.viewpoint.viewer, host.actions()
    side = view.to_move if viewer is None else viewer
    when = tr("Round {round}", round=view.round)
    if last := deadline(view):
        when = tr("Round {round} of {last}", round=view.round, last=last)
    name = Text(host.commanders[view.to_move].turn, 16, bold=True)
    turn = Column([name, Text(when, 12, theme.MUTED)], gap=0, width=150)
    funds = cards.price(view.sides[side].funds, points=16)
    if side != view.to_move:
        funds = Row([cards.emblem(side, 14), funds], gap=4)
    takings = Text(tr("+{income} a turn", income=income(view, side)), 12, theme.MUTED)
    return bar(
        cards.emblem(view.to_move, 32),
        Gap(),
        turn,
        Column([funds, takings], gap=0, width=80),
        _race(view, side),
        _aim(view, side, actions["objective"]),
        weather_badge(view, actions.get("weather")),
        *more_buttons,
        host.button("all_actions", tr("More")) if KEYMAP.on_pad else host.button("menu"),
    )


def _aim(view: State, side: int, brief: Callback) -> Widget:
    """The one thing to do. It opens the briefing, which has the other ways to win and to lose."""
    aim, more = objective(view, side), aside(view, side)
    below = Text(more, 11, theme.MUTED) if more else None
    forms: list[Widget]
    forms = [Column([Text(aim, size, bold=True, lines=2), below], gap=0) for size in (15, 13)]
    forms.append(Text(aim, 13, bold=True, lines=2))
    words = FirstFit(forms, 0.5, grow=True, height=_AIM_HEIGHT)
    face = Row([Icon(icon("star"), 20), words, Text(key_for("objective"), 11, theme.MUTED)])
    return Pressable("objective", tr("Briefing"), face, brief, pad_y=2, grow=True)


def _race(view: State, side: int) -> Widget | None:
    if not (needed := points_needed(view)):
        return None
    rivals = (view.sides[s].points for s in view.scenario.sides if not view.allied(s, side))
    ours = tr("{points} of {needed} pts", points=view.sides[side].points, needed=needed)
    theirs = tr("Enemy {rivals}", rivals=max(rivals, default=0))
    return Column([Text(ours, 14, bold=True), Text(theirs, 12, theme.MUTED)], gap=0, width=88)


def problem_panel(heading: str, lines: Sequence[str], dismiss: Callback) -> Widget:
    close = Button("dismiss", tr("Dismiss"), dismiss, key_for("back"))
    head = Row([Text(heading, 15, theme.BAD, True, grow=True), close])
    body = Text("\n".join(lines), 13, lines=12)
    return Panel(Column([head, body]), pad=12, edge=theme.BAD, width=700)


def readiness_panel(done: int, parts: int) -> Widget:
    words = Text(tr("The AI is getting ready, and will move when it is."), 13)
    return Panel(Column([words, Meter(_PIPS * done // parts, _PIPS)], gap=6), pad=10)
