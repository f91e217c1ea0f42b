"""The inspector's dock, its panel of reasons, its bottom bars and its warnings."""

from collections.abc import Mapping
from dataclasses import replace

from hexfront.players.wording import figure
from hexfront.text.grammar import counted
from hexfront.text.names import side_title, title
from hexfront.ui.battle import hud
from hexfront.ui.board.minimap import MinimapWidget
from hexfront.ui.inspector import palette
from hexfront.ui.inspector.headline import headline
from hexfront.ui.inspector.hex_card import best_hexes, hex_card
from hexfront.ui.inspector.inquiry import Inquiry
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.inspector.legend import legend
from hexfront.ui.inspector.overlay import Overlay
from hexfront.ui.inspector.pacing import Pacing
from hexfront.ui.inspector.scratch import Scratch
from hexfront.ui.inspector.scroll import Scroll, Scrolled
from hexfront.ui.inspector.tree import Tree
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.widgets import (
    Button,
    Choice,
    Column,
    Gap,
    Panel,
    Place,
    Row,
    Text,
    Widget,
    note,
)
from hexfront.ui.kit.widgets.base import Callback

DOCK_WIDTH = 304
_MINIMAP_HEIGHT, _MINIMAP_ZOOM = 120, 1.7
"""The minimap takes room from the reasons only when most of the board is out of sight."""
_ROWS_A_NOTCH = 3


class Panels:
    def __init__(self, inquiry: Inquiry, layers: Layers) -> None:
        self._inquiry, self._screen, self._layers = inquiry, inquiry.screen, layers
        self.tree = Tree()
        self._card_scroll, self._tree_scroll = Scroll(), Scroll()

    def to_top(self) -> None:
        self._card_scroll.first = self._tree_scroll.first = 0
        self.tree.pressed = ""

    def scroll(self, point: Point, amount: float) -> bool:
        for scroll in (self._card_scroll, self._tree_scroll):
            if scroll.box and scroll.box.holds(point):
                scroll.by(-_ROWS_A_NOTCH if amount > 0 else _ROWS_A_NOTCH)
                return True
        return False

    def dock(self, actions: Mapping[str, Callback]) -> Widget:
        inquiry, screen, finding = self._inquiry, self._screen, self._inquiry.finding
        top: Widget = note("Thinking…" if inquiry.pending else inquiry.instead, 10, theme.TEXT)
        middle: Widget = Gap(grow=True)
        if finding:
            top = headline(finding)
            # A click in a hint gives an order, so there the pointer alone compares.
            advising = screen.selected and finding.occasion == "hint"
            pinned = finding.focus(screen.cursor) if advising else inquiry.pinned
            if rows := hex_card(finding, screen.cursor, pinned):
                card = Scrolled([*rows, *best_hexes(finding, inquiry.pin)], self._card_scroll)
                middle = Panel(card, theme.CARD, pad=10, pad_y=8, radius=8, grow=True)
        key = legend(Overlay(screen.scene, self._layers), finding, actions)
        column = Column([top, middle, key, self._tools(actions)], gap=7)
        return Panel(column, pad=10, pad_y=6, radius=0, width=DOCK_WIDTH)

    def reasons(self) -> Widget | None:
        screen, finding = self._screen, self._inquiry.finding
        if not finding or screen.selected or "reasons" not in self._layers.on:
            return None
        rows = self.tree.rows(finding) or [note("This player gives no reasons for it.")]
        zooms = [self._small(name, keyed=False) for name in ("zoom_out", "zoom_in", "fit", "log")]
        lost = screen.scene.camera.zoom > _MINIMAP_ZOOM * screen.scene.camera.whole_zoom
        column = [
            MinimapWidget(screen.minimap, _MINIMAP_HEIGHT) if lost else None,
            Row(zooms, gap=4),
            Row([Text("Reasons", 15, bold=True, grow=True), Text("6 hides", 10, theme.MUTED)]),
            Scrolled(rows, self._tree_scroll, grow=True),
        ]
        return Panel(Column(column, gap=6), pad=8, pad_y=4, radius=0)

    def transport(self, pacing: Pacing) -> Widget:
        screen, state = self._screen, self._screen.moment.state
        running = pacing.rushing or not pacing.paused
        mover = f"{side_title(state.to_move)} ({title(screen.match.seats[state.to_move].name)})"
        words = f"{mover} is to move. Point at a hex, click it to compare, or click a unit."
        dwell = f"{figure(pacing.dwell)} s a decision" if pacing.dwell else "Full speed"
        return hud.bar(
            screen.button("take_back_turn", keyed=False),
            screen.button("take_back"),
            replace(screen.button("run", "Pause" if running else "Run", primary=True), width=84),
            screen.button("decide"),
            screen.button("decide_turn", keyed=False),
            Gap(width=4),
            screen.hint_line(words),
            Choice("run_speed", "Run speed", dwell, pacing.change_speed, width=170),
            screen.button("speed", f"Animation: {screen.window.settings.animation}"),
            screen.button("skip") if screen.match.humans else None,
        )

    def workbench(self, scratch: Scratch) -> Widget:
        screen, unit = self._screen, scratch.in_hand
        held = "No unit in hand"
        if unit:
            held = f"{title(unit.kind)} at {scratch.state.board.name(unit.cell)}, {unit.hp} hp"
        return hud.bar(
            Text(held, 14, palette.MARKED, True, width=190),
            *map(screen.button, ("less_hp", "more_hp", "remove", "undo_edit")),
            Gap(width=4),
            screen.hint_line("Drag any unit. Click one to take it in hand; again to ask about it."),
            screen.button("what_if", "Back to the game", primary=True),
        )

    def warnings(self, profile_problem: str) -> list[Place]:
        """Over the board, whenever it is not simply the game as it stands."""
        inquiry, signs = self._inquiry, list[Widget]()
        if inquiry.debug:
            signs.append(_sign("DEBUG MODE: the fog is lifted", theme.BAD))
        if inquiry.scratch:
            edits = counted(inquiry.scratch.edits, "edit")
            signs.append(_sign(f"WHAT IF: a copy of the position, {edits}", palette.MARKED))
        if inquiry.looking_back and inquiry.question:
            signs.append(_sign("LOOKING BACK: the position before that move", theme.GOLD))
        if profile_problem:
            heading = Text("Not reloaded: the player is as it was", 14, theme.BAD, True)
            lines = Column([heading, Text(profile_problem, 13, lines=8)], gap=4)
            signs.append(Panel(lines, pad=10, edge=theme.BAD, width=560))
        area = self._screen.board_area
        return [Place(Column(signs, gap=4), (0.5, 0), area, 6, solid=False)] if signs else []

    def _tools(self, actions: Mapping[str, Callback]) -> Widget:
        inquiry = self._inquiry
        if not inquiry.open:
            return Row([self._small("hint", "Hide hints")])
        tools = Row(
            [
                replace(self._small("last_move", lit=inquiry.looking_back), grow=False),
                self._small("what_if", lit=bool(inquiry.scratch)),
                self._small("export"),
            ],
            gap=3,
        )
        lit = {"hint": inquiry.hinting, "debug": inquiry.debug}
        more = [self._small(name, lit=on) for name, on in lit.items() if name in actions]
        if "reasons" not in self._layers.on:
            more.append(self._small("reasons"))
        return Column([tools, Row(more, gap=3) if more else None], gap=3)

    def _small(self, action: str, text: str = "", lit: bool = False, keyed: bool = True) -> Button:
        button = self._screen.button(action, text, lit=lit, keyed=keyed)
        return replace(button, points=11, grow=True)


def _sign(words: str, colour: theme.Colour) -> Widget:
    return Panel(Text(words, 13, theme.INK, True, align=0.5), colour, pad=12, pad_y=3, radius=6)
