"""Decisions as one still picture: the board between the same two panels as in the window."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from hexfront.authoring.maps import MapArt
from hexfront.players.decision import Decision, Reason
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import State
from hexfront.ui.board.scene import Scene
from hexfront.ui.inspector import palette
from hexfront.ui.inspector.clutter import Clearing
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.headline import headline
from hexfront.ui.inspector.hex_card import HexCard, best_hexes
from hexfront.ui.inspector.inquiry import Alternative
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.inspector.legend import legend
from hexfront.ui.inspector.overlay import Overlay
from hexfront.ui.inspector.tabs import DOCK_WIDTH
from hexfront.ui.inspector.tree import Tree, reasons_against, reasons_of
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.offscreen import render
from hexfront.ui.kit.widgets.base import Canvas, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.surface import Placed

_LEAST_ZOOM, _ZOOM = 0.38, 0.55
_LARGEST_BOARD = 1500, 1200
_TALLEST = 2400
_MARGIN = 24
_MOST_TERMS = 10


def poster(state: State, decisions: Sequence[Decision], art: MapArt | None) -> Image.Image:
    """The first decision that has ratings in full, and an arrow for each other move.

    If that decision answers why not another hex, the plan that goes there is drawn with its reply.
    """
    view, scene = view_of(state, state.to_move), Scene(state, art)
    overlay = Overlay(scene, Layers())
    findings = [Finding(view, decision) for decision in decisions]
    first = next((each for each in findings if each.places), findings[0] if findings else None)
    others = ((each.unit, each.chosen) for each in findings if each is not first)
    moves = [(unit.cell, to) for unit, to in others if unit and to is not None and to != unit.cell]
    left = _dock(overlay, first, bool(moves)) if first else None
    right = _reasons(first) if first else None

    bounds = scene.grid.bounds.inset(-_MARGIN)
    fitting = min(_LARGEST_BOARD[0] / bounds.width, _LARGEST_BOARD[1] / bounds.height)
    zoom = max(_LEAST_ZOOM, min(fitting, _ZOOM))
    whole = round(bounds.width * zoom), round(bounds.height * zoom)
    width, height = map(min, whole, _LARGEST_BOARD)
    heights = [panel.size(Canvas(1), DOCK_WIDTH)[1] for panel in (left, right) if panel]
    height = min(_TALLEST, max([height, *heights]))
    area = Box(DOCK_WIDTH if left else 0, 0, width, height)
    box = Box(0, 0, area.right + (DOCK_WIDTH if right else 0), height)
    scene.camera.area, scene.camera.zoom = area, zoom
    if first and first.unit and (whole[0] > width or whole[1] > height):
        scene.camera.look_at(scene.grid.centre(first.unit.cell))

    arrows = [s for move in moves for s in overlay.pointer(*move, palette.CHOSEN, short_by=12)]
    if first:
        labels = list[Sprite]()
        if (answer := first.decision.why_not) and answer.plan:
            under = [*overlay.heat(first), *overlay.outline([answer.cell], palette.MARKED)]
            over, plates = overlay.alternative(first, Alternative.of(first, answer).line)
        else:
            lines, shares = overlay.threats(first, first.focus())
            under, over = [*overlay.under_units(first), *lines, *arrows], overlay.action(first)
            plates, labels = overlay.ratings(first)
            labels += shares
        clearing = Clearing(badges := overlay.hp_badges(state.army))
        written = [*clearing.plates(plates), *clearing.labels(labels)]
        scene.under.show(under)
        scene.over.show([*over, *overlay.unseen(first), *written, *badges])
    sides = (left, 0), (right, area.right)
    places = [Placed(p, within=Box(x, 0, DOCK_WIDTH, height), fill=True) for p, x in sides if p]
    return render(box, scene.draw, places)


def _dock(overlay: Overlay, finding: Finding, others: bool) -> Widget:
    answer = finding.decision.why_not
    if answer and len(answer.terms) > _MOST_TERMS + 1:
        named, small = answer.terms[:_MOST_TERMS], answer.terms[_MOST_TERMS:]
        summed = Reason(f"{len(small)} smaller", sum(each.value or 0 for each in small))
        answer = replace(answer, terms=(*named, summed))
    rows = HexCard().rows(finding, None, answer.cell if answer else None, answer) + best_hexes(
        finding
    )
    card = Panel(Column(rows, gap=1), theme.CARD, pad=10, pad_y=8, radius=8) if rows else None
    rest = Text("Gold arrows: the turn's other moves", 12, theme.GOLD) if others else None
    column = [headline(finding), card, Gap(grow=True), rest, legend(overlay, finding, {})]
    return Panel(Column(column), pad=10, radius=0)


def _reasons(finding: Finding) -> Widget | None:
    answer = finding.decision.why_not
    roots = reasons_of(finding)
    if answer and answer.plan:
        roots = reasons_against(finding.view, answer)[:-1]  # the dock has its terms
    rows = Tree().rows(roots, unfold=True)
    column = Column([Text("Reasons", 15, bold=True), Gap(height=4), *rows], gap=1)
    return Panel(column, pad=10, radius=0) if rows else None
