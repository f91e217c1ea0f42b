"""The sidebar: the minimap, the sides, the cards of what is pointed at, and the log."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexfront.rules.state import State
from hexfront.text.objectives import points_needed
from hexfront.text.translation import tr
from hexfront.ui.battle import cards
from hexfront.ui.battle.armies import army_picture
from hexfront.ui.battle.host import Host
from hexfront.ui.battle.log import Line, log_line, log_lines
from hexfront.ui.battle.officers import charge_meter
from hexfront.ui.battle.story import goal_rows
from hexfront.ui.board.minimap import MinimapWidget
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.lettering import line_height
from hexfront.ui.kit.widgets.base import Canvas, Widget
from hexfront.ui.kit.widgets.boxes import Column, FirstFit, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Pressable

SIDEBAR_WIDTH = 268
_GOALS = 3
_LEAST_LINES, _MOST_LINES, _LOG_POINTS = 5, 16, 12
_BELOW_MINIMAP, _ABILITIES_HEIGHT, _ROW_HEIGHT = 405, 150, 26
_SMALLEST_MINIMAP, _LARGEST_MINIMAP = 88, 140
_PIPS = 5


def sidebar(host: Host, subject_cards: Sequence[Widget]) -> Widget:
    """`subject_cards` are one card in ever briefer forms."""
    view, camera = host.scene.view, host.scene.camera
    side = view.to_move if host.viewpoint.viewer is None else host.viewpoint.viewer
    goals = goal_rows(view, side, 12, _GOALS, but_the_aim=True)
    spare = camera.area.height / host.window.ui_scale - _BELOW_MINIMAP
    spare -= _ABILITIES_HEIGHT * view.rules.has_abilities
    spare -= _ROW_HEIGHT * (len(view.scenario.sides) + len(goals))
    minimap = MinimapWidget(host.minimap, max(_SMALLEST_MINIMAP, min(_LARGEST_MINIMAP, spare)))
    unplayed = len(host.unplayed.events)
    lines = log_lines(host.viewpoint, host.commanders, _MOST_LINES, unplayed, moves=False)
    column = [
        None if camera.shows_all else minimap,
        _sides(host, host.unplayed.view),
        Column(goals, gap=2) if goals else None,
        _CardsAndLog(FirstFit(_cards(host, subject_cards)), lines, grow=True),
    ]
    return Panel(Column(column, gap=6), pad=12, pad_y=2, radius=0)


@dataclass(frozen=True)
class _CardsAndLog(Widget):
    """The log climbs from the bottom as far as the cards leave room. They always leave some."""

    cards: FirstFit
    lines: Sequence[Line]
    """The newest first."""

    def put(self, canvas: Canvas, box: Box) -> None:
        step, gap = line_height(canvas.px(_LOG_POINTS)) + canvas.px(2), canvas.px(6)
        above = box._replace(height=box.height - _LEAST_LINES * step - gap)
        room = box.bottom - self.cards.put_fitted(canvas, above).bottom - gap
        for number, line in enumerate(self.lines[: int(room // step)], 1):
            row = box._replace(top=box.bottom - number * step, height=step)
            log_line(line, _LOG_POINTS).put(canvas, row)


def _cards(host: Host, subjects: Sequence[Widget]) -> Sequence[Widget]:
    view, cell, picture = host.scene.view, host.cursor, host.scene.ground_picture(host.cursor)
    mines = host.viewpoint.suspicions
    grounds = [cards.terrain_card(view, cell, picture, mines, brief=each) for each in (False, True)]
    return [Column([each, ground], gap=6) for each in subjects for ground in grounds] or grounds


def _sides(host: Host, view: State) -> Widget:
    """With officers or armies, it is the button that tells of them."""
    scenario, viewer, commanders = view.scenario, host.viewpoint.viewer, host.commanders
    raced = points_needed(view) and len(scenario.sides) == 2  # the top bar has those points
    scored = not raced and any(site.key for site in view.board.sites.values())

    def row(first: Sequence[Widget | None], figures: Sequence[object], points: float) -> Widget:
        colour = theme.TEXT if points > 11 else theme.MUTED
        cells = [Text(str(n), points, colour, align=1, width=31) for n in figures[: 3 + scored]]
        return Row([*first, *cells], gap=3)

    rows = [row([Gap(grow=True)], [tr("units"), tr("sites"), tr("funds"), tr("pts")], 11)]
    for side in scenario.sides:
        known = not scenario.fog or viewer is None or scenario.allied(side, viewer)
        books, count, (name, face, _) = view.sides[side], view.army.counts[side], commanders[side]
        if viewer is not None and viewer != side and scenario.allied(side, viewer):
            name = tr("{player} (ally)", player=name)
        if not face and (army := scenario.armies[side]):
            face = army_picture(view.rules, army, side)
        colour, moves = theme.side_text_colour(side), side == view.to_move
        who = Text(tr("Out") if books.out else name, 13, colour, moves)
        meter = charge_meter(view, side, _PIPS) if scenario.officer(side) else None
        first = [
            cards.emblem(side, 14),
            Icon(face, 26) if face and not scored else None,
            Column([who, meter and Row([meter])], gap=1, grow=True),
        ]
        figures = [count if known else f"{count}+", len(view.buildings_of(side))]
        rows.append(row(first, [*figures, books.funds if known else "?", books.points], 13))
    table, actions = Column(rows, gap=2), host.actions()
    for action, label in (("officers", tr("Officers")), ("armies", tr("Armies"))):
        if action in actions:
            return Pressable(action, label, table, actions[action], pad=5, pad_y=3)
    return table
