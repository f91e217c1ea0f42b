"""The bar along the top and the sidebar, which battles and replays share."""

from collections.abc import Sequence
from dataclasses import replace

from hexfront.rules.economy import income
from hexfront.rules.state import State
from hexfront.text.names import noun, side_title, title
from hexfront.text.objectives import battle_result, deadline, objective, points_needed
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle import cards
from hexfront.ui.battle.armies import armies_badge
from hexfront.ui.battle.host import BattleHost, Host
from hexfront.ui.battle.log import Line, log_lines
from hexfront.ui.battle.officers import officers_badge
from hexfront.ui.battle.order_panels import hint
from hexfront.ui.battle.story import goal_rows
from hexfront.ui.battle.weather import weather_badge
from hexfront.ui.board.minimap import MinimapWidget
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.keymap import KEYMAP, key_for
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Meter, Text
from hexfront.ui.kit.widgets.controls import Button

BAR_HEIGHT = 50
SIDEBAR_WIDTH = 268
_LOG_LINES, _GOALS = 14, 4
_PIPS = 24
_CARDS_HEIGHT, _SIDE_HEIGHT = 340, 20
_ABILITIES_HEIGHT = 150
_SMALLEST_MINIMAP, _LARGEST_MINIMAP = 48, 140


def bar(*widgets: Widget | None) -> Widget:
    return Panel(Row(widgets, gap=6), pad=12, pad_y=0, radius=0)


def top_bar(host: Host, more_buttons: Sequence[Widget]) -> Widget:
    view, viewer = host.scene.view, host.viewpoint.viewer
    side = view.to_move if viewer is None else viewer
    when = tr("Round {round}", round=view.round)
    if last := deadline(view):
        when = tr("Round {round} of {last}", round=view.round, last=last)
    name = Text(tr("{side}'s turn", side=side_title(view.to_move)), 16, bold=True)
    turn = Column([name, Text(when, 12, theme.MUTED)], gap=0, width=108)
    funds = cards.price(view.sides[side].funds, points=16)
    if side != view.to_move:
        funds = Row([cards.emblem(side, 14), funds], gap=4)
    takings = Text(tr("+{income} a turn", income=income(view, side)), 12, theme.MUTED)
    purse = Column([funds, takings], gap=0, width=80)
    aims = Text(objective(view, side), 13, lines=2, grow=True)
    return bar(
        cards.emblem(view.to_move, 32),
        Gap(),
        turn,
        purse,
        _race(view, side),
        Icon(icon("star"), 18),
        aims,
        officers_badge(view, host.actions().get("officers")),
        *more_buttons,
        *map(host.button, ("guide", "help", "menu") if not KEYMAP.on_pad else ()),
        host.button("all_actions", tr("More")) if KEYMAP.on_pad else None,
    )


def _race(view: State, side: int) -> Widget | None:
    if not (needed := points_needed(view)):
        return None
    rivals = (view.sides[s].points for s in view.scenario.sides if not view.allied(s, side))
    ours = tr("{points} of {needed} pts", points=view.sides[side].points, needed=needed)
    theirs = tr("Enemy {rivals}", rivals=max(rivals, default=0))
    return Column([Text(ours, 14, bold=True), Text(theirs, 12, theme.MUTED)], gap=0, width=88)


def battle_bar(host: BattleHost) -> Widget:
    client, state, settings = host.client, host.client.view, host.window.settings
    if state.outcome:
        result = host.button("end_turn", tr("Result"), primary=True)
        return bar(host.hint_line(f"{battle_result(state)}."), result)
    if state.to_move not in client.own_sides:
        mover = f"{side_title(state.to_move)} ({title(client.players[state.to_move])})"
        return bar(
            host.hint_line(tr("{mover} is to move.", mover=mover)),
            host.button("speed", tr("Speed: {animation}", animation=noun(settings.animation))),
            host.button("skip", lit=host.skipping),
        )
    officer, actions, power = state.scenario.officer(state.to_move), host.actions(), None
    if officer and (use := actions.get("power")):
        power = Button(
            "power", tr("Use {power}", power=tr_data(officer.power.title)), use, lit=True
        )
    return bar(
        host.hint_line(hint(host.selection, client.standing) if host.selection else ""),
        power,
        host.button("danger", lit=settings.danger_overlay),
        host.button("enemy_plan", lit=settings.enemy_plan) if "enemy_plan" in actions else None,
        *map(
            host.button,
            ("undo", "redo") if host.game.local or not host.client.view.scenario.fog else (),
        ),
        host.button("group") if "group" in actions else None,
        *map(host.button, ("next_site", "next_unit")),
        host.button("end_turn", primary=True),
    )


def sidebar(host: Host, subject_card: Widget | None) -> Widget:
    view, cell = host.scene.view, host.cursor
    lines = log_lines(host.viewpoint, view, _LOG_LINES, len(host.unplayed.events))
    zooms = [host.button(name, keyed=False) for name in ("zoom_out", "zoom_in", "fit", "log")]
    spare = host.scene.camera.area.height / host.window.ui_scale - _CARDS_HEIGHT
    spare -= _SIDE_HEIGHT * len(view.scenario.sides)
    side = view.to_move if host.viewpoint.viewer is None else host.viewpoint.viewer
    goals = goal_rows(view, side, 12, _GOALS)
    spare -= _SIDE_HEIGHT * len(goals) + _ABILITIES_HEIGHT * view.rules.has_abilities
    actions = host.actions()
    badges = armies_badge(view, actions.get("armies")), weather_badge(view, actions.get("weather"))
    column = [
        MinimapWidget(host.minimap, max(_SMALLEST_MINIMAP, min(_LARGEST_MINIMAP, spare))),
        Row([replace(each, points=12, grow=True) for each in zooms], gap=4),
        Row(badges, gap=4, stretch=True) if any(badges) else None,
        _sides(host, host.unplayed.view),
        Column(goals, gap=2) if goals else None,
        subject_card,
        cards.terrain_card(view, cell, host.scene.ground_picture(cell)),
        Column([log_line(line, 12) for line in lines], gap=2, grow=True, height=0),
    ]
    return Panel(Column(column), pad=12, pad_y=4, radius=0)


def problem_panel(heading: str, lines: Sequence[str], dismiss: Callback) -> Widget:
    close = Button("dismiss", tr("Dismiss"), dismiss, key_for("back"))
    head = Row([Text(heading, 15, theme.BAD, True, grow=True), close])
    body = Text("\n".join(lines), 13, lines=12)
    return Panel(Column([head, body]), pad=12, edge=theme.BAD, width=700)


def readiness_panel(done: int, parts: int) -> Widget:
    words = Text(tr("The AI is getting ready, and will move when it is."), 13)
    return Panel(Column([words, Meter(_PIPS * done // parts, _PIPS)], gap=6), pad=10)


def log_line(line: Line, points: float) -> Widget:
    plain = line.side is not None and line.cell is not None
    text = Text(line.text, points, theme.MUTED if plain else theme.TEXT, not plain, grow=True)
    mark = Icon(icon("message"), points) if line.side is None else cards.emblem(line.side, points)
    return Row([mark, text], gap=6)


def _sides(host: Host, view: State) -> Widget:
    scenario, viewer = view.scenario, host.viewpoint.viewer
    scored = any(site.key for site in view.board.sites.values())

    def row(first: Widget, name: Widget, figures: list[str], points: float) -> Widget:
        colour = theme.TEXT if points > 11 else theme.MUTED
        cells = [Text(each, points, colour, align=1, width=33) for each in figures[: 3 + scored]]
        return Row([first, name, *cells], gap=4)

    rows = [row(Gap(), Gap(grow=True), [tr("units"), tr("sites"), tr("funds"), tr("pts")], 11)]
    for side in scenario.sides:
        known = not scenario.fog or viewer is None or scenario.allied(side, viewer)
        books, count = view.sides[side], view.army.counts[side]
        allied = viewer is not None and viewer != side and scenario.allied(side, viewer)
        player = title(host.viewpoint.players[side])
        player = tr("{player} (ally)", player=player) if allied else player
        words = tr("Out") if books.out else player
        figures = [count if known else f"{count}+", len(view.buildings_of(side))]
        figures += [books.funds if known else "?", books.points]
        name = Text(words, 13, theme.side_text_colour(side), side == view.to_move, grow=True)
        rows.append(row(cards.emblem(side, 16), name, [str(each) for each in figures], 13))
    return Column(rows, gap=2)
