"""How the inspector joins a battle or a replay: its keys, its clicks and its hold on the pace."""

from collections.abc import Callable, Mapping
from functools import partial

from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault
from hexfront.rules.board import Cell
from hexfront.session.debug import Debug
from hexfront.ui.battle.addon import (
    Addon,
    CommandGiven,
    HexDragged,
    HexPicked,
    Input,
    Marks,
    Panels,
    PanelScrolled,
)
from hexfront.ui.battle.host import Host
from hexfront.ui.inspector.exporting import export, store_as_test
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.framing import Framing
from hexfront.ui.inspector.inquiry import Inquiry
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.layers import Layers
from hexfront.ui.inspector.pacing import Pacing
from hexfront.ui.inspector.painter import Painter
from hexfront.ui.inspector.panels import InspectorPanels
from hexfront.ui.inspector.profiles import ProfileWatch
from hexfront.ui.inspector.what_if import WhatIf
from hexfront.ui.kit.keys import INSPECTOR
from hexfront.ui.kit.widgets.base import Callback, Widget

_DEBUG_WARNING = (
    "Debug mode shows every hidden unit and mine, and the enemy's reasons. "
    "You cannot unsee them, so this will no longer be a fair game. "
    "Anyone who shares the seat will be told."
)


class Inspector(Addon):
    """The add-on that shows a bot's reasons. It is also the session's `Pacer`."""

    bindings, is_tool = INSPECTOR, True

    def __init__(self, host: Host, debug: Debug) -> None:
        self.host, self._debug = host, debug
        self.inspection, self.layers = Inspection(host, debug), Layers()
        self.pacing = Pacing(host, debug)
        self.inquiry = Inquiry(self.inspection, self.layers)
        self.painter = Painter(self.inspection, self.layers, self.inquiry)
        self._panels = InspectorPanels(self.inspection, self.layers, self.inquiry)
        self._framing = Framing(host.scene, self.layers)
        self._what_if = WhatIf(self.inspection)
        self._profiles = ProfileWatch(debug)
        self._followed: tuple[int | None, object] | None = None
        self._revealed: Finding | None = None
        self._pointed_row = ""
        debug.pace_with(self)

    def carry_on_from(self, earlier: "Inspector") -> None:
        """The map was reloaded, and this one takes the place of that."""
        ours, theirs = self.inspection, earlier.inspection
        ours.open, ours.hinting, ours.fog_lifted = theirs.open, theirs.hinting, theirs.fog_lifted
        if theirs.tab == "script" and "script" in ours.tabs:
            ours.tab = "script"
        if ours.fog_lifted:
            self._debug.lift_fog()
        self.pacing.paused, self.pacing.dwell = earlier.pacing.paused, earlier.pacing.dwell
        vars(self.layers).update(vars(earlier.layers))

    def actions(self) -> Mapping[str, Callback]:
        inspection, host = self.inspection, self.host
        actions: dict[str, Callback] = {
            "inspect": self._open_or_close,
            "coordinates": self.layers.next_coordinates,
        }
        if self._humans_turn:
            actions["hint"] = self._hint
        if inspection.hinting and not inspection.open:
            actions["numbers"] = self._numbers
        if self._docked:
            actions |= self.layers.actions() | {"frame": self._frame_or_not}
            if not inspection.open:
                del actions["worth"]
        choosing = host.selection and (host.selected or host.selection.site is not None)
        if (inspection.open or inspection.hinting) and not choosing:
            actions["back"] = self._open_or_close if inspection.open else self._hint
        if not inspection.open:
            return actions
        actions["examine"] = lambda: self._examine(host.cursor)
        if inspection.picked is not None or inspection.pinned is not None or inspection.scratch:
            actions["back"] = self._back
        if inspection.looking_back or inspection.last_move() is not None:
            actions["last_move"] = self._look_back
        if self._debug.live and (inspection.fog_lifted or not inspection.sees_all):
            actions["debug"] = self._offer_debug
        if inspection.sees_all:
            actions["export"] = partial(self._write, export)
            if inspection.finding and inspection.rating and not inspection.pending:
                actions["store_test"] = partial(self._write, store_as_test)
            if inspection.looking_back or not inspection.moment.state.outcome:
                actions["what_if"] = self._what_if_or_not
        if inspection.scratch:
            return actions | self._what_if.actions(inspection.scratch)
        if self._steering:
            actions["slower"] = partial(self.pacing.change_speed, -1)
            actions["faster"] = partial(self.pacing.change_speed, 1)
        if self._debug.live and (inspection.sees_all or self._bots_turn):
            actions |= {name: partial(self._go, go) for name, go in self._ways_to_go().items()}
        return actions

    def intercept(self, given: Input) -> bool:
        scratch = self.inspection.scratch
        match given:
            case HexPicked(cell):
                return self.inspection.open and self._docked and self._pick(cell)
            case HexDragged(start, cell, dropped):
                return scratch is not None and self._what_if.drag(scratch, start, cell, dropped)
            case PanelScrolled(point, amount):
                return self._docked and self._panels.scroll(point, amount)
            case CommandGiven():
                if scratch or self.inspection.looking_back:
                    self._what_if.remind()
                    return True
                self.painter.show_game()
                return False

    def update(self, seconds: float) -> None:
        inspection, host = self.inspection, self.host
        if inspection.open or inspection.hinting:
            self._debug.note_aid("inspector" if inspection.open else "hint")
        if self._profiles.poll(seconds):
            self._profile_saved()
        self._follow_viewer_and_selection()
        inspection.poll()
        self._follow_inquiry()
        if not inspection.pending and not host.animating:
            self.pacing.shown_for += seconds
        self._reveal_finding()
        if not inspection.open or inspection.tab != "move_page" or self.inquiry.appraising:
            self._framing.release()
        elif inspection.finding and self._frames:
            self._framing.follow_area(inspection.finding)
        self.painter.gather_goals()
        if self._docked and not host.busy:
            control = host.hovered_control
            row = control if control in self._panels.hexes else ""
            if row != self._pointed_row:
                self._pointed_row = row
                host.changed()

    def on_position(self) -> None:
        self.painter.show_game()
        self.pacing.on_position()
        self.inspection.waiting = None
        self.inspection.return_to_game()

    def wants_reasons(self) -> bool:
        return self._steering and not self.pacing.rushing

    def allows(self, decision: Decision | BotFault) -> bool:
        inspection = self.inspection
        if self._debug.live and self.wants_reasons() and decision is not inspection.waiting:
            inspection.waiting = decision
            inspection.refresh()
            self._reveal_finding()
        if self._steering:
            shown = inspection.finding.decision if inspection.finding else decision
            if not self._debug.live and inspection.pending:
                return False
            notable = isinstance(shown, BotFault) or shown.ratings or shown.reasons
            if not self.pacing.lets_pass(bool(notable)):
                return False
        if inspection.scratch:
            return False
        self.painter.show_game()
        return True

    def dock(self) -> Widget | None:
        self._follow_viewer_and_selection()
        self._follow_inquiry()
        return self._panels.dock(self.actions()) if self._docked else None

    def marks(self) -> Marks:
        inspection, painter, tree = self.inspection, self.painter, self._panels.tree
        painter.show_position()
        if not self._docked:
            return Marks(*painter.hint_marks())
        self._follow_inquiry()
        listed = inspection.finding or self.inquiry.appraising
        marked = self._panels.hexes.get(self._pointed_row or tree.pressed, ()) if listed else ()
        coloured = inspection.finding is not None or inspection.position is not None
        return Marks(*painter.marks(marked), hides_reach=coloured)

    def panels(self) -> Panels:
        inspection, host, panels = self.inspection, self.host, self._panels
        top = [host.button("inspect", lit=True)] if inspection.open else []
        hint = host.button("hint", lit=inspection.hinting)
        way_in = hint if self._humans_turn else host.button("inspect")
        bar: Widget | None = None
        if inspection.scratch:
            bar = panels.what_if_bar(inspection.scratch)
        elif self._bots_turn:
            bar = panels.playback_bar(self.pacing)
        floating = [*panels.warnings(self._profiles.problem), *panels.hint()]
        reasons = panels.reasons() if self._docked else None
        return Panels(top, reasons, bar, floating, () if inspection.open else [way_in])

    @property
    def _docked(self) -> bool:
        return self.inspection.rating

    @property
    def _frames(self) -> bool:
        """Not while the user is at work on the board."""
        inspection = self.inspection
        idle = inspection.looking_back or not self.host.selected
        return idle and not (inspection.scratch or self.inquiry.appraising)

    @property
    def _steering(self) -> bool:
        """Not while reasons are hidden: even the count of decisions would give units away."""
        if self.host.skipping:
            return False
        return self.inspection.open and self.inspection.may_read(self._debug.moment.state.to_move)

    @property
    def _humans_turn(self) -> bool:
        debug, state = self._debug, self._debug.moment.state
        return debug.live and debug.seats[state.to_move].is_human and not state.outcome

    @property
    def _bots_turn(self) -> bool:
        over = self._debug.moment.state.outcome
        return self._debug.live and self._steering and not self._humans_turn and not over

    def _pick(self, cell: Cell) -> bool:
        """A human's own units, and the orders to them, are left to the game."""
        inspection, selection = self.inspection, self.host.selection
        if selection and not (
            inspection.scratch or inspection.looking_back or self.inquiry.appraising
        ):
            unit = self.host.scene.view.army.at(cell)
            if selection.options or selection.site is not None:
                return False
            if self._debug.seats[unit.side].is_human if unit else not inspection.finding:
                inspection.return_to_game()
                return False
        self._examine(cell)
        return True

    def _ways_to_go(self) -> dict[str, Callback]:
        """Under fog, stepping back could lead into a turn that is hidden."""
        ways = self.pacing.actions()
        onward = ("run", "decide", "decide_turn")
        return ways if self.inspection.sees_all else {n: ways[n] for n in onward if n in ways}

    def _go(self, go: Callback) -> None:
        self.inspection.return_to_game()
        go()

    def _follow_viewer_and_selection(self) -> None:
        """Follow the two things that change with no word to add-ons."""
        inspection, selected = self.inspection, self.host.selected
        ordering = inspection.hinting and self.host.selection is not None
        followed = self.host.viewpoint.viewer, (ordering, selected and selected.id)
        if followed != self._followed:
            if self._followed and self._followed[0] != followed[0]:
                inspection.fog_lifted = False  # whoever takes the seat did not ask for it
            self._followed = followed
            if not inspection.sees_all or (selected and not inspection.scratch):
                inspection.drop_picks()
            inspection.refresh()

    def _reveal_finding(self) -> None:
        """Bring a new decision into sight."""
        inspection, host, finding = self.inspection, self.host, self.inspection.finding
        if finding is self._revealed or not finding or inspection.pending:
            return
        self._revealed = finding
        if not inspection.scratch and inspection.tab == "move_page":
            self._panels.to_top()
            if self._frames:
                self._framing.show(finding, zoom=inspection.open)
            led = inspection.looking_back or (inspection.picked is None and not host.selected)
            if led and finding.chosen is not None and finding.occasion != "hint":
                host.move_cursor(finding.chosen, reveal=False)

    def _follow_inquiry(self) -> None:
        if self.inquiry.follow():
            self._panels.to_top()
            self.host.changed()
            if (found := self.inquiry.why_not.result) and found.line.reply:
                self._framing.show_line(found.line, found.answer.cell)

    def _frame_or_not(self) -> None:
        self._framing.release()
        self.layers.on ^= {"frame"}
        if "frame" in self.layers.on and self.inspection.finding:
            self._framing.show(self.inspection.finding)

    def pause(self) -> None:
        self.host.pause()
        if self._bots_turn:
            self.pacing.pause()

    def _open_or_close(self) -> None:
        inspection = self.inspection
        inspection.open, inspection.hinting = not inspection.open, False
        inspection.tab = "move_page"
        inspection.fog_lifted &= inspection.open
        inspection.return_to_game()

    def _hint(self) -> None:
        self.inspection.hinting, self.inspection.numbers = not self.inspection.hinting, False
        self.inspection.refresh()

    def _numbers(self) -> None:
        self.inspection.numbers = not self.inspection.numbers

    def _examine(self, cell: Cell) -> None:
        """Ask about the unit there, or compare the hex with the chosen one."""
        inspection, finding = self.inspection, self.inspection.finding
        unit, scratch = inspection.unit_on(cell), inspection.scratch
        shown = finding and finding.unit
        comparable = finding and cell in finding.places and inspection.pinned != cell
        self.pause()
        if scratch and unit and unit != scratch.in_hand:
            scratch.take(unit)
        elif self.inquiry.appraising:
            inspection.pin(cell)
        elif unit and not (shown and shown.id == unit.id) and not comparable:
            inspection.picked, inspection.pinned = unit.id, None
            inspection.looking_back = bool(inspection.moment.state.outcome)
            inspection.refresh()
        elif finding and finding.places:
            inspection.pin(cell)

    def _back(self) -> None:
        inspection = self.inspection
        if inspection.pinned is not None:
            inspection.pinned = None
        elif inspection.looking_back:
            self._look_back()
        else:
            inspection.return_to_game()

    def _look_back(self) -> None:
        inspection = self.inspection
        self.pause()
        if inspection.picked is None and inspection.finding and inspection.finding.unit:
            inspection.picked = inspection.finding.unit.id
        inspection.looking_back, inspection.pinned = not inspection.looking_back, None
        inspection.refresh()

    def _what_if_or_not(self) -> None:
        if self.inspection.scratch:
            self.inspection.return_to_game()
            return
        self.pause()
        self.host.end_animation()
        self._what_if.begin()
        if self.host.selection:
            self.host.selection.clear()

    def _offer_debug(self) -> None:
        def switch() -> None:
            self.inspection.fog_lifted = not self.inspection.fog_lifted
            self._debug.lift_fog()
            self.inspection.return_to_game()

        if self.inspection.fog_lifted:
            switch()
        else:
            answers = [("Lift the fog", switch), ("Cancel", None)]
            self.host.notify("Turn on debug mode?", _DEBUG_WARNING, answers)

    def _write(self, write: Callable[[Inspection], None]) -> None:
        self.pause()
        write(self.inspection)

    def _profile_saved(self) -> None:
        if not self._profiles.problem:
            self.host.remark("The player's file was saved, so it is reloaded.")
        self.inspection.waiting = None
        self.painter.army.forget()
        self.inspection.refresh()
