"""How the inspector joins a battle or a replay: its keys, its clicks and its hold on the pace."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hexfront.errors import HexfrontError
from hexfront.players.decision import Decision
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.replay import ReplayScreen
from hexfront.ui.battle.screen import BattleScreen
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.inquiry import Inquiry
from hexfront.ui.inspector.layers import BINDINGS, Layers
from hexfront.ui.inspector.pacing import Pacing
from hexfront.ui.inspector.painter import Painter
from hexfront.ui.inspector.panels import Panels
from hexfront.ui.inspector.profiles import ProfileWatch
from hexfront.ui.inspector.report import write_report
from hexfront.ui.inspector.what_if import WhatIf
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.drawing.geometry import Point
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets import Place, Widget
from hexfront.ui.kit.widgets.base import Callback

if TYPE_CHECKING:
    from hexfront.ui.battle.board_screen import BoardScreen

_DEBUG_WARNING = (
    "Debug mode shows every unit that the fog hides, and the enemy's reasons. "
    "You cannot unsee them, so this will no longer be a fair game."
)


class Inspector(Addon):
    bindings = BINDINGS

    def __init__(self, screen: "BoardScreen") -> None:
        super().__init__(screen)
        self._battle = screen if isinstance(screen, BattleScreen) else None
        self.inquiry, self.layers, self.pacing = Inquiry(screen), Layers(), Pacing(screen)
        self.pacing.paused &= self._battle is not None
        self.painter = Painter(self.inquiry, self.layers)
        self._panels = Panels(self.inquiry, self.layers)
        self._what_if = WhatIf(self.inquiry)
        self._profiles = ProfileWatch(screen.match)
        self._attending: object = None
        self._greeted: Finding | None = None
        self._pointed_row = ""

    def carry_on_from(self, earlier: Addon) -> None:
        if isinstance(earlier, Inspector):
            ours, theirs = self.inquiry, earlier.inquiry
            ours.open, ours.hinting, ours.debug = theirs.open, theirs.hinting, theirs.debug
            self.pacing.paused, self.pacing.dwell = earlier.pacing.paused, earlier.pacing.dwell
            vars(self.layers).update(vars(earlier.layers))

    def actions(self) -> Mapping[str, Callback]:
        inquiry, screen = self.inquiry, self.screen
        actions: dict[str, Callback] = {
            "inspect": self._open_or_close,
            "coordinates": self.layers.next_coordinates,
        }
        if self._humans_turn:
            actions["hint"] = self._hint
        if self._docked:
            actions |= self.layers.actions()
        if not inquiry.open:
            return actions
        actions["examine"] = lambda: self._examine(screen.cursor)
        if inquiry.picked is not None or inquiry.pinned is not None or inquiry.scratch:
            actions["back"] = self._back
        if inquiry.looking_back or inquiry.last_move() is not None:
            actions["last_move"] = self._look_back
        if self._battle and (inquiry.debug or not inquiry.sees_all):
            actions["debug"] = self._offer_debug
        if inquiry.sees_all:
            actions["export"] = self._export
            if inquiry.looking_back or not inquiry.moment.state.outcome:
                actions["what_if"] = self._what_if_or_not
        if inquiry.scratch:
            return actions | self._what_if.actions(inquiry.scratch)
        if self._steering:
            actions["slower"] = partial(self.pacing.change_speed, -1)
            actions["faster"] = partial(self.pacing.change_speed, 1)
        if self._battle and (inquiry.sees_all or self._bots_turn):
            actions |= {name: partial(self._go, go) for name, go in self._ways_to_go().items()}
        return actions

    def on_pick(self, cell: Cell) -> bool:
        """A human's own units, and the orders to them, are left to the game."""
        inquiry, screen = self.inquiry, self.screen
        if not inquiry.open:
            return False
        if self._battle and self._battle.orders and not (inquiry.scratch or inquiry.looking_back):
            selection, unit = self._battle.orders.selection, screen.scene.view.army.at(cell)
            if selection.options or selection.site is not None:
                return False
            if not screen.match.bots.get(unit.side) if unit else not inquiry.finding:
                inquiry.let_go()
                inquiry.refresh()
                return False
        self._examine(cell)
        return True

    def on_drag(self, start: Cell, cell: Cell | None, dropped: bool) -> bool:
        scratch = self.inquiry.scratch
        return scratch is not None and self._what_if.drag(scratch, start, cell, dropped)

    def on_scroll(self, point: Point, amount: float) -> bool:
        return self._docked and self._panels.scroll(point, amount)

    def update(self, seconds: float) -> None:
        inquiry, screen = self.inquiry, self.screen
        if self._profiles.poll(seconds):
            self._profile_saved()
        self._attend()
        inquiry.poll()
        if not inquiry.pending and not screen.animator.busy:
            self.pacing.shown_for += seconds
        self._greet()
        self.painter.gather_goals()
        if inquiry.finding and not screen.busy:
            spot = screen.surface.hovered
            row = spot.id if spot and spot.id in self._panels.tree.hexes else ""
            if row != self._pointed_row:
                self._pointed_row = row
                screen.changed()

    def on_moment(self) -> None:
        self.painter.unstage()
        self.pacing.on_moment()
        self.inquiry.waiting = None
        self.inquiry.let_go()
        self.inquiry.refresh()

    def wants_reasons(self) -> bool:
        return self._steering and not self.pacing.rushing

    def allows_decision(self, decision: Decision) -> bool:
        inquiry = self.inquiry
        if self._battle and self.wants_reasons() and decision is not inquiry.waiting:
            inquiry.waiting = decision
            inquiry.refresh()
            self._greet()
        if self._steering:
            shown = inquiry.finding.decision if inquiry.finding else decision
            if not self._battle and inquiry.pending:
                return False
            if not self.pacing.lets_pass(bool(shown.ratings or shown.reasons)):
                return False
        if inquiry.scratch:
            return False
        self.painter.unstage()
        return True

    def allows_command(self, command: Command) -> bool:
        if self.inquiry.scratch or self.inquiry.looking_back:
            self._what_if.remind()
            return False
        self.painter.unstage()
        return True

    def owns_board(self) -> bool:
        return self.inquiry.finding is not None or self.inquiry.position is not None

    def under_units(self) -> Iterable[Sprite]:
        self.painter.stage()
        return self.painter.under_units()

    def over_units(self) -> Iterable[Sprite]:
        tree = self._panels.tree
        marked = tree.hexes.get(self._pointed_row or tree.pressed, ())
        return self.painter.over_units(marked if self.inquiry.finding else ())

    def dock(self) -> Widget | None:
        self._attend()
        return self._panels.dock(self.actions()) if self._docked else None

    def sidebar(self) -> Widget | None:
        return self._panels.reasons()

    def bottom_bar(self) -> Widget | None:
        if self.inquiry.scratch:
            return self._panels.workbench(self.inquiry.scratch)
        return self._panels.transport(self.pacing) if self._bots_turn else None

    def panels(self) -> Sequence[Place]:
        return self._panels.warnings(self._profiles.problem)

    def buttons(self) -> Sequence[Widget]:
        if self.screen.selected and not self.inquiry.open:
            return [self.screen.button("hint", lit=self.inquiry.hinting)]
        return [self.screen.button("inspect", lit=self.inquiry.open)]

    @property
    def _docked(self) -> bool:
        return self.inquiry.open or self.inquiry.hinting

    @property
    def _steering(self) -> bool:
        """Not while reasons are hidden: even the count of decisions would give units away."""
        if self._battle and self._battle.skipping:
            return False
        return self.inquiry.open and self.inquiry.may_read(self.screen.moment.state.to_move)

    @property
    def _humans_turn(self) -> bool:
        match = self.screen.match
        return bool(self._battle and match.human_to_move and not match.state.outcome)

    @property
    def _bots_turn(self) -> bool:
        over = self.screen.match.state.outcome
        return bool(self._battle and self._steering and not self._humans_turn and not over)

    def _ways_to_go(self) -> dict[str, Callback]:
        """Under fog, stepping back could lead into a turn that is hidden."""
        ways = self.pacing.actions()
        onward = ("run", "decide", "decide_turn")
        return ways if self.inquiry.sees_all else {n: ways[n] for n in onward if n in ways}

    def _go(self, go: Callback) -> None:
        self.inquiry.let_go()
        self.inquiry.refresh()
        go()

    def _attend(self) -> None:
        """Follow the two things that change with no word to add-ons."""
        inquiry, selected = self.inquiry, self.screen.selected
        attending = self.screen.viewer, selected and selected.id
        if attending != self._attending:
            self._attending = attending
            if not inquiry.sees_all or (selected and not inquiry.scratch):
                inquiry.let_go()
            inquiry.refresh()

    def _greet(self) -> None:
        """Bring a decision into sight, unless the user's own pointer led to it."""
        inquiry, screen, finding = self.inquiry, self.screen, self.inquiry.finding
        if finding is self._greeted or not finding or inquiry.pending:
            return
        self._greeted = finding
        if not inquiry.scratch:
            self._panels.to_top()
            if inquiry.looking_back or (inquiry.picked is None and not screen.selected):
                start = finding.unit.cell if finding.unit else None
                cells = [*finding.places, start, finding.chosen]
                centre = screen.scene.grid.centre
                screen.scene.camera.reveal(*(centre(c) for c in cells if c is not None))
                screen.cursor = screen.cursor if finding.chosen is None else finding.chosen

    def _hold(self) -> None:
        if isinstance(self.screen, ReplayScreen):
            self.screen.playing = False
        elif self._bots_turn:
            self.pacing.pause()

    def _open_or_close(self) -> None:
        inquiry = self.inquiry
        inquiry.open, inquiry.hinting = not inquiry.open, False
        inquiry.debug &= inquiry.open
        inquiry.let_go()
        inquiry.refresh()

    def _hint(self) -> None:
        self.inquiry.hinting = not self.inquiry.hinting
        self.inquiry.refresh()

    def _examine(self, cell: Cell) -> None:
        """Ask about the unit there, or compare the hex with the chosen one."""
        inquiry, finding, scratch = self.inquiry, self.inquiry.finding, self.inquiry.scratch
        unit = self.screen.scene.view.army.at(cell)
        shown = finding and finding.unit
        self._hold()
        if scratch and unit and unit != scratch.in_hand:
            scratch.take(unit)
        elif (
            unit
            and not (shown and shown.id == unit.id)
            and not (finding and cell in finding.places and inquiry.pinned != cell)
        ):
            inquiry.picked, inquiry.pinned = unit.id, None
            inquiry.looking_back = bool(inquiry.moment.state.outcome)
            inquiry.refresh()
        elif finding and finding.places:
            inquiry.pin(cell)

    def _back(self) -> None:
        inquiry = self.inquiry
        if inquiry.pinned is not None:
            inquiry.pinned = None
        elif inquiry.looking_back:
            self._look_back()
        else:
            inquiry.let_go()
            inquiry.refresh()

    def _look_back(self) -> None:
        inquiry = self.inquiry
        self._hold()
        if inquiry.picked is None and inquiry.finding and inquiry.finding.unit:
            inquiry.picked = inquiry.finding.unit.id
        inquiry.looking_back, inquiry.pinned = not inquiry.looking_back, None
        inquiry.refresh()

    def _what_if_or_not(self) -> None:
        if self.inquiry.scratch:
            self.inquiry.let_go()
            self.inquiry.refresh()
            return
        self._hold()
        self.screen.animator.clear()
        self._what_if.begin()
        if self._battle and self._battle.orders:
            self._battle.orders.selection.clear()

    def _offer_debug(self) -> None:
        def switch() -> None:
            self.inquiry.debug = not self.inquiry.debug
            self.inquiry.let_go()
            self.inquiry.refresh()

        if self.inquiry.debug:
            switch()
        else:
            answers = [("Lift the fog", switch), ("Cancel", None)]
            self.screen.open(Notice(self.screen, "Turn on debug mode?", _DEBUG_WARNING, answers))

    def _export(self) -> None:
        inquiry, screen, question = self.inquiry, self.screen, self.inquiry.question
        self._hold()
        moment = question.moment if question else inquiry.moment
        asked = question.unit if question else None
        unit = None if asked is None else moment.state.army.get(asked)
        seat = inquiry.understudies.seat(moment.state.to_move)
        try:
            report = write_report(screen.game.title, screen.match, moment, seat, unit)
        except HexfrontError as error:
            screen.open(Notice(screen, "The position was not exported", str(error)))
            return
        words = (
            f"It opens in Tiled:\n{report.map}\n\nThis gives the same ratings:\n{report.command}"
        )
        copy = partial(screen.window.set_clipboard_text, report.command)
        answers = [("Copy the command", copy), ("OK", None)]
        screen.open(Notice(screen, "The position is exported", words, answers))

    def _profile_saved(self) -> None:
        if not self._profiles.problem:
            self.screen.remark("The player's file was saved, so it is reloaded.")
        if self._battle:
            self._battle.ask_again()
        self.inquiry.waiting = None
        self.painter.army.forget()
        self.inquiry.refresh()
