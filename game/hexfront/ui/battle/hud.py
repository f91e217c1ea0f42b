"""The bar along the top and the sidebar, which battles and replays share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from hexfront.rules.economy import income
from hexfront.rules.state import State
from hexfront.text.names import side_title, title
from hexfront.text.objectives import objective, verdict
from hexfront.ui.battle import cards
from hexfront.ui.battle.log import Line
from hexfront.ui.battle.order_panels import hint
from hexfront.ui.board.minimap import MinimapWidget
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.widgets import Button, Column, Gap, Icon, Panel, Row, Text, Widget
from hexfront.ui.kit.widgets.base import Callback

if TYPE_CHECKING:
    from hexfront.ui.battle.board_screen import BoardScreen
    from hexfront.ui.battle.screen import BattleScreen

BAR_HEIGHT = 50
SIDEBAR_WIDTH = 268
_LOG_LINES = 14
_CARDS_HEIGHT, _SIDE_HEIGHT = 340, 20
_SMALLEST_MINIMAP, _LARGEST_MINIMAP = 48, 140


def bar(*widgets: Widget | None) -> Widget:
    return Panel(Row(widgets, gap=6), pad=12, pad_y=0, radius=0)


def top_bar(screen: "BoardScreen") -> Widget:
    view = screen.scene.view
    side = view.to_move if screen.viewer is None else screen.viewer
    limit = f" of {view.scenario.round_limit}" if view.scenario.round_limit else ""
    name = Text(f"{side_title(view.to_move)}'s turn", 16, bold=True)
    turn = Column([name, Text(f"Round {view.round}{limit}", 12, theme.MUTED)], gap=0, width=108)
    funds = cards.price(view.sides[side].funds, points=16)
    if side != view.to_move:
        funds = Row([cards.emblem(side, 14), funds], gap=4)
    purse = Column([funds, Text(f"+{income(view, side)} a turn", 12, theme.MUTED)], 0, width=80)
    aims = Text(objective(view, side), 13, lines=2, grow=True)
    return bar(
        cards.emblem(view.to_move, 32),
        Gap(),
        turn,
        purse,
        Icon(icon("star"), 18),
        aims,
        *(button for addon in screen.addons for button in addon.buttons()),
        *map(screen.button, ("guide", "help", "menu")),
    )


def battle_bar(screen: "BattleScreen") -> Widget:
    match, state, settings = screen.match, screen.match.state, screen.window.settings
    if state.outcome:
        result = screen.button("end_turn", "Result", primary=True)
        return bar(screen.hint_line(f"{verdict(state.outcome)}."), result)
    if not match.human_to_move:
        mover = f"{side_title(state.to_move)} ({title(match.seats[state.to_move].name)})"
        return bar(
            screen.hint_line(f"{mover} is to move."),
            screen.button("speed", f"Speed: {settings.animation}"),
            screen.button("skip", lit=screen.skipping),
        )
    return bar(
        screen.hint_line(hint(screen.orders.selection) if screen.orders else ""),
        screen.button("danger", lit=settings.danger_overlay),
        *map(screen.button, ("undo", "redo", "next_site", "next_unit")),
        screen.button("end_turn", primary=True),
    )


def sidebar(screen: "BoardScreen") -> Widget:
    view, cell = screen.scene.view, screen.cursor
    lines = screen.log.lines(view, screen.viewer, _LOG_LINES)
    zooms = [screen.button(name, keyed=False) for name in ("zoom_out", "zoom_in", "fit", "log")]
    spare = screen.board_area.height / screen.window.ui_scale - _CARDS_HEIGHT
    spare -= _SIDE_HEIGHT * len(view.scenario.sides)
    column = [
        MinimapWidget(screen.minimap, max(_SMALLEST_MINIMAP, min(_LARGEST_MINIMAP, spare))),
        Row([replace(each, points=12, grow=True) for each in zooms], gap=4),
        _sides(screen, screen.view),
        screen.subject_card(),
        cards.terrain_card(view, cell),
        Column([log_line(line, 12) for line in lines], gap=2, grow=True, height=0),
    ]
    return Panel(Column(column), pad=12, pad_y=4, radius=0)


def problem_panel(heading: str, lines: Sequence[str], dismiss: Callback) -> Widget:
    head = Row(
        [
            Text(heading, 15, theme.BAD, True, grow=True),
            Button("dismiss", "Dismiss", dismiss, "Esc"),
        ]
    )
    body = Text("\n".join(lines), 13, lines=12)
    return Panel(Column([head, body]), pad=12, edge=theme.BAD, width=700)


def log_line(line: Line, points: float) -> Widget:
    plain = line.side is not None and line.cell is not None
    text = Text(line.text, points, theme.MUTED if plain else theme.TEXT, not plain, grow=True)
    mark = Icon(icon("message"), points) if line.side is None else cards.emblem(line.side, points)
    return Row([mark, text], gap=6)


def _sides(screen: "BoardScreen", view: State) -> Widget:
    scenario, viewer = view.scenario, screen.viewer
    scored = any(site.key for site in view.board.sites.values())

    def row(first: Widget, name: Widget, figures: list[str], points: float) -> Widget:
        colour = theme.TEXT if points > 11 else theme.MUTED
        cells = [Text(each, points, colour, align=1, width=33) for each in figures[: 3 + scored]]
        return Row([first, name, *cells], gap=4)

    rows = [row(Gap(), Gap(grow=True), ["units", "sites", "funds", "pts"], 11)]
    for side in scenario.sides:
        known = not scenario.fog or viewer is None or scenario.allied(side, viewer)
        books, count = view.sides[side], view.army.counts[side]
        allied = viewer is not None and viewer != side and scenario.allied(side, viewer)
        words = "Out" if books.out else title(screen.match.seats[side].name) + " (ally)" * allied
        figures = [count if known else f"{count}+", len(view.buildings_of(side))]
        figures += [books.funds if known else "?", books.points]
        name = Text(words, 13, theme.side_text_colour(side), side == view.to_move, grow=True)
        rows.append(row(cards.emblem(side, 16), name, [str(each) for each in figures], 13))
    return Column(rows, gap=2)
