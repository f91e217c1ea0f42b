"""The inspector's pages about a whole turn. They take the place of its page about one move."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from hexfront.session.moment import Moment
from hexfront.ui.battle.addon import (
    Addon,
    CommandGiven,
    HexPicked,
    Input,
    Marks,
    Panels,
    PanelScrolled,
)
from hexfront.ui.inspector import palette
from hexfront.ui.inspector.addon import Inspector
from hexfront.ui.inspector.compare_page import BEFORE, ComparePage, summary
from hexfront.ui.inspector.inspection import Tab
from hexfront.ui.inspector.plan_page import PlanPage
from hexfront.ui.inspector.questions import NoAnswer, next_turn
from hexfront.ui.inspector.script_page import ScriptPage
from hexfront.ui.inspector.scroll import scroll_under
from hexfront.ui.kit.keys import PAGES
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Panel, Row
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.kit.widgets.surface import Placed


class Pages(Addon):
    """The inspector's tabs for a whole turn: the plan and the comparison."""

    bindings, is_tool = PAGES, True

    def __init__(self, inspector: Inspector) -> None:
        self._inspector, self._inspection = inspector, inspector.inspection
        self._host = inspector.host
        self.plan, self.compare = PlanPage(self._inspection), ComparePage(self._inspection)
        self.script = ScriptPage(self._inspection)
        self._unseated = dict(self._inspection.debug.unseated)
        self._reloaded: Moment | None = None
        """The next turn of a player that has been reloaded since the game last moved."""

    @property
    def pending(self) -> bool:
        return self.plan.query.pending or self.compare.query.pending

    def actions(self) -> Mapping[str, Callback]:
        if not self._inspection.open:
            return {}
        tabs = self._inspection.tabs
        actions: dict[str, Callback] = {name: partial(self._turn_to, name) for name in tabs}
        if page := self._page:
            actions |= {"back": actions["move_page"], **page.actions()}
        return actions

    def intercept(self, given: Input) -> bool:
        if not (page := self._page):
            return False
        if isinstance(given, PanelScrolled):
            return scroll_under(page.scrolls, given.point, given.amount)
        if page is self.script and not page.position:
            return False  # the game goes on beside it
        if isinstance(given, HexPicked | CommandGiven):
            self._turn_to("move_page")  # the board may not have been the game's
            return True
        return False

    def on_position(self) -> None:
        self._reloaded = None
        self.update(0)

    def update(self, seconds: float) -> None:
        inspection, page = self._inspection, self._page
        self._notice_reloads()
        moment = inspection.moment if not inspection.why_no_turn else None
        compared = self._reloaded or (moment if page is self.compare else None)
        news = self.plan.follow(moment if page is self.plan else None)
        if self.compare.follow(compared if inspection.open else None) or news:
            self._host.changed()
        inspection.imagined = page.position if page else None

    def dock(self) -> Widget | None:
        self.update(0)
        return self._page.dock() if self._page else None

    def marks(self) -> Marks:
        return self._page.marks() if self._page else Marks()

    def panels(self) -> Panels:
        if self._page:
            return Panels(sidebar=self._page.sidebar())
        if not (self._reloaded and (found := self.compare.query.result)):
            return Panels()
        words = Text(f"Reloaded. {summary(found.comparison)}", 13, lines=2, grow=True)
        show = Button("before", "Before and after", partial(self._turn_to, "compare"), points=12)
        sign = Panel(Row([words, show]), pad=10, pad_y=6, edge=palette.MARKED, width=460)
        return Panels(floating=[Placed(sign, (0.5, 1), self._host.scene.camera.area, 6)])

    @property
    def _page(self) -> PlanPage | ComparePage | ScriptPage | None:
        tab = self._inspection.tab if self._inspection.open else None
        if tab == "script":
            return self.script
        return self.plan if tab == "plan" else self.compare if tab == "compare" else None

    def _turn_to(self, tab: Tab) -> None:
        self._inspection.tab, self._inspection.imagined = tab, None
        if tab != "move_page":
            self._inspector.pause()
            self._host.end_animation()
            if self._host.selection:
                self._host.selection.clear()

    def _notice_reloads(self) -> None:
        inspection = self._inspection
        for side, former in inspection.debug.unseated.items():
            if self._unseated.get(side) is former:
                continue
            self._unseated[side], self.compare.rival, moment = former, BEFORE, inspection.moment
            if moment.state.to_move == side and not inspection.why_no_turn:
                self._reloaded = moment
            elif inspection.sees_all:
                with suppress(NoAnswer):
                    self._reloaded = next_turn(moment, side)
