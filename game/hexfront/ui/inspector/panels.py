"""The inspector's dock, its panel of reasons, its bottom bars and its warnings."""

from collections.abc import Mapping
from dataclasses import replace

from hexfront.players.decision import SET_ASIDE
from hexfront.players.wording import figure
from hexfront.rules.board import Cell
from hexfront.text.grammar import counted
from hexfront.text.names import side_title, title
from hexfront.text.translation import tr
from hexfront.ui.battle import hud
from hexfront.ui.board.minimap import MinimapWidget
from hexfront.ui.inspector import palette, tabs
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.headline import headline
from hexfront.ui.inspector.hex_card import HexCard, best_hexes
from hexfront.ui.inspector.hint import advice
from hexfront.ui.inspector.inquiry import Inquiry
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.inspector.legend import legend
from hexfront.ui.inspector.overlay import Overlay
from hexfront.ui.inspector.pacing import Pacing
from hexfront.ui.inspector.scratch import ScratchPosition
from hexfront.ui.inspector.scroll import Scroll, Scrolled, scroll_under
from hexfront.ui.inspector.tree import Tree, reasons_against, reasons_of
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Button, Picker
from hexfront.ui.kit.widgets.surface import Placed

_HIDE_REASONS = f"{key_for('reasons')} hides"

_MINIMAP_HEIGHT, _MINIMAP_ZOOM = 120, 1.7
"""The minimap takes room from the reasons only when most of the board is out of sight."""
_HINT_WIDTH = 440
_ROOMY = 680
"""In a window that is fewer points high, the dock keeps only what matters most."""
_ABOUT_WORTH = (
    "What each piece is worth to the side that decides, in units of cost. "
    "The enemy's count against it. Point at one, or click it."
)


class InspectorPanels:
    """The inspector's dock, bars and warnings."""

    def __init__(self, inspection: Inspection, layers: Layers, inquiry: Inquiry) -> None:
        self._inspection, self._host, self._layers = inspection, inspection.host, layers
        self._inquiry, self.tree, self._card = inquiry, Tree(), HexCard()
        self._card_scroll, self._tree_scroll = Scroll(), Scroll()

    @property
    def hexes(self) -> dict[str, tuple[Cell, ...]]:
        """Those that each row is about, by the name of its control."""
        return self._card.hexes | self.tree.hexes

    @property
    def _roomy(self) -> bool:
        window = self._host.window
        return window.box.height / window.ui_scale >= _ROOMY

    def to_top(self) -> None:
        self._card_scroll.first = self._tree_scroll.first = 0
        self.tree.pressed = ""

    def scroll(self, point: Point, amount: float) -> bool:
        return scroll_under((self._card_scroll, self._tree_scroll), point, amount)

    def dock(self, actions: Mapping[str, Callback]) -> Widget:
        inspection, host, finding = self._inspection, self._host, self._inspection.finding
        words = "Thinking…" if inspection.pending else inspection.instead
        top: Widget = note(words, 10, theme.TEXT)
        rows: list[Widget] = []
        if self._inquiry.appraising:
            top, rows = self._worth_card()
        elif finding:
            brief = inspection.pinned is not None and not self._roomy
            top, rows = headline(finding, inspection.pin, brief), self._hex_card(finding)
        card = Scrolled(rows, self._card_scroll)
        middle = (
            Panel(card, theme.CARD, pad=8, pad_y=6, radius=8, grow=True) if rows else Gap(grow=True)
        )
        key = legend(Overlay(host.scene, self._layers), finding, actions, self._roomy)
        return tabs.dock(inspection, [top, middle, key, self._tools(actions)])

    def _hex_card(self, finding: Finding) -> list[Widget]:
        inspection, host, query = self._inspection, self._host, self._inquiry.why_not
        # A click in a hint gives an order, so there the pointer alone compares.
        advising = host.selected and finding.occasion == "hint"
        pinned = finding.focus(host.cursor) if advising else inspection.pinned
        found = query.result.answer if query.result else None
        rows, ratings = (
            self._card.rows(finding, host.cursor, pinned, found),
            finding.decision.ratings,
        )
        if query.problem or (query.pending and ratings and SET_ASIDE in ratings.terms):
            rows.insert(1, note(query.problem or "Searching the best plan that goes there…", 3))
        return [*rows, *best_hexes(finding, inspection.pin)] if rows else []

    def _worth_card(self) -> tuple[Widget, list[Widget]]:
        inspection, query = self._inspection, self._inquiry.worths
        if not query.result:
            words = query.problem or inspection.why_no_turn or "This player tells no worths."
            return note(
                "Thinking…" if query.pending or inspection.pending else words, 10, theme.TEXT
            ), []
        cell = self._host.cursor if inspection.pinned is None else inspection.pinned
        pieces = [piece for piece in query.result if piece.hexes[:1] == (cell,)]
        return note(_ABOUT_WORTH, 4), self._card.worths(pieces)

    def _tree_rows(self) -> tuple[str, list[Widget]] | None:
        """With their heading."""
        finding, found = self._inspection.finding, self._inquiry.why_not.result
        if self._inquiry.appraising:
            return "Worth", self.tree.rows(self._inquiry.worths.result or (), unfold=False)
        if not finding:
            return None
        if found and found.answer.plan:
            roots = reasons_against(finding.view, found.answer)
            return f"Hex {finding.view.board.name(found.answer.cell)}", self.tree.rows(
                roots, unfold=True
            )
        rows = self.tree.rows(reasons_of(finding))
        return "Reasons", rows or [note("This player gives no reasons for it.")]

    def reasons(self) -> Widget | None:
        host = self._host
        if host.selected or "reasons" not in self._layers.on or not (tree := self._tree_rows()):
            return None
        heading, rows = tree
        steps = [self._small(name, keyed=False) for name in ("zoom_out", "zoom_in")]
        zooms = [
            *(replace(button, grow=False, width=34) for button in steps),
            self._small("fit", keyed=False),
            self._small("frame", lit="frame" in self._layers.on, keyed=False),
            self._small("log", keyed=False),
        ]
        lost = self._roomy and host.scene.camera.zoom > _MINIMAP_ZOOM * host.scene.camera.whole_zoom
        column = [
            MinimapWidget(host.minimap, _MINIMAP_HEIGHT) if lost else None,
            Row(zooms, gap=3),
            Row([Text(heading, 15, bold=True, grow=True), Text(_HIDE_REASONS, 10, theme.MUTED)]),
            Scrolled(rows, self._tree_scroll, grow=True),
        ]
        return Panel(Column(column, gap=6), pad=8, pad_y=4, radius=0)

    def hint(self) -> list[Placed]:
        """At the top of the board or, if the move is there, at the bottom."""
        inspection, host, finding = self._inspection, self._host, self._inspection.finding
        if not (inspection.hinting and host.selection) or inspection.open or inspection.numbers:
            return []
        what, why = advice(finding) if finding else (inspection.instead, "")
        what, why = (tr("Thinking…"), "") if inspection.pending else (what, why)
        words = Column([Text(what, 15, theme.GOLD, True, 2), Text(why, 13, lines=3)], 1, grow=True)
        numbers = replace(host.button("numbers"), points=12)
        card = Panel(Row([words, numbers]), pad=12, pad_y=8, edge=theme.GOLD, width=_HINT_WIDTH)
        area, chosen = host.scene.camera.area, finding.chosen if finding else None
        high = chosen is not None and host.scene.pixel_of(chosen)[1] < area.centre[1]
        return [Placed(card, (0.5, float(high)), area, 8)]

    def playback_bar(self, pacing: Pacing) -> Widget:
        host, state = self._host, self._host.viewpoint.view
        running = pacing.rushing or not pacing.paused
        mover = f"{side_title(state.to_move)} ({title(host.viewpoint.players[state.to_move])})"
        words = f"{mover} is to move. Point at a hex, click it to compare, or click a unit."
        dwell = f"{figure(pacing.dwell)} s a decision" if pacing.dwell else "Full speed"
        people = any(seat.is_human for seat in self._inspection.debug.seats.values())
        return hud.bar(
            host.button("take_back_turn", keyed=False),
            host.button("take_back"),
            replace(host.button("run", "Pause" if running else "Run", primary=True), width=84),
            host.button("decide"),
            host.button("decide_turn", keyed=False),
            Gap(width=4),
            host.hint_line(words),
            Picker("run_speed", "Run speed", dwell, pacing.change_speed, width=170),
            host.button("speed", f"Animation: {host.window.settings.animation}"),
            host.button("skip") if people else None,
        )

    def what_if_bar(self, scratch: ScratchPosition) -> Widget:
        host, unit = self._host, scratch.in_hand
        held = "No unit in hand"
        if unit:
            held = f"{title(unit.kind)} at {scratch.state.board.name(unit.cell)}, {unit.hp} hp"
        return hud.bar(
            Text(held, 14, palette.MARKED, True, width=190),
            *map(host.button, ("less_hp", "more_hp", "remove", "undo_edit")),
            Gap(width=4),
            host.hint_line("Drag any unit. Click one to take it in hand; again to ask about it."),
            host.button("what_if", "Back to the game", primary=True),
        )

    def warnings(self, profile_problem: str) -> list[Placed]:
        """Over the board, whenever it is not simply the game as it stands."""
        inspection, signs = self._inspection, list[Widget]()
        if inspection.fog_lifted:
            signs.append(_sign("DEBUG MODE: the fog is lifted", theme.BAD))
        if inspection.scratch:
            edits = counted(inspection.scratch.edits, "edit")
            signs.append(_sign(f"WHAT IF: a copy of the position, {edits}", palette.MARKED))
        if inspection.open and inspection.imagined:
            signs.append(_sign("AS PLANNED: the game has not moved", palette.CHOSEN))
        elif inspection.looking_back and inspection.question:
            signs.append(_sign("LOOKING BACK: the position before that move", theme.GOLD))
        if profile_problem:
            heading = Text("Not reloaded: the player is as it was", 14, theme.BAD, True)
            lines = Column([heading, Text(profile_problem, 13, lines=8)], gap=4)
            signs.append(Panel(lines, pad=10, edge=theme.BAD, width=560))
        area = self._host.scene.camera.area
        return [Placed(Column(signs, gap=4), (0.5, 0), area, 6, solid=False)] if signs else []

    def _tools(self, actions: Mapping[str, Callback]) -> Widget:
        inspection = self._inspection
        if not inspection.open:
            return Row([self._small("numbers", "Hide the numbers")])
        last_move = replace(self._small("last_move", lit=inspection.looking_back), grow=False)
        what_if = self._small("what_if", lit=bool(inspection.scratch))
        tools = Row([last_move, what_if, self._small("export")], gap=3)
        lit = {"store_test": False, "hint": inspection.hinting, "debug": inspection.fog_lifted}
        more = [self._small(name, lit=on) for name, on in lit.items() if name in actions]
        if "reasons" not in self._layers.on:
            more.append(self._small("reasons"))
        shown = self._roomy or "legend" in self._layers.on
        return Column([tools, Row(more, gap=3) if more and shown else None], gap=3)

    def _small(self, action: str, text: str = "", lit: bool = False, keyed: bool = True) -> Button:
        button = self._host.button(action, text, lit=lit, keyed=keyed)
        return replace(button, points=11, grow=True)


def _sign(words: str, colour: theme.Colour) -> Widget:
    return Panel(Text(words, 13, theme.INK, True, align=0.5), colour, pad=12, pad_y=3, radius=6)
