"""The dialogs of a battle."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hexfront.errors import HexfrontError
from hexfront.local.open_game import OpenGame
from hexfront.local.save_names import LONGEST_SAVE_NAME, save_path
from hexfront.rules.board import Cell
from hexfront.session.client import Viewpoint
from hexfront.text.grammar import counted
from hexfront.text.names import map_title, side_title, title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle import cards
from hexfront.ui.battle.dialogue import MessageDialog
from hexfront.ui.battle.hud import log_line
from hexfront.ui.battle.log import log_lines
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog, Notice
from hexfront.ui.kit.form import Field, Form
from hexfront.ui.kit.keymap import with_keys
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text, heading, note, titled
from hexfront.ui.kit.widgets.controls import Button, Pager, Pressable


class GameMenu(Dialog):
    """The menu that Escape opens in a battle."""

    width = 320

    def __init__(self, screen: Screen, game: OpenGame, actions: Mapping[str, Callback]) -> None:
        super().__init__(screen)
        self._game, self._actions = game, actions

    def content(self) -> Sequence[Widget | None]:
        screen, navigator = self.screen, self.screen.navigator
        again = partial(screen.before_leaving, lambda: navigator.start(self._game.restarted()))
        answers = [(tr("Restart"), again), (tr("Cancel"), None)]
        about = tr("It goes back to its first turn.")
        restart = Notice(screen, tr("Restart the battle?"), about, answers)
        can_restart = self._game.local and not self._game.missing
        entries: list[tuple[str, str, Callback | None]] = [
            ("briefing", tr("Briefing"), self._actions["objective"]),
            ("save", tr("Save"), self._actions.get("save")),
            ("load", tr("Load"), navigator.open_saves),
            ("settings", tr("Settings"), navigator.open_settings),
            ("restart", tr("Restart"), (lambda: screen.open(restart)) if can_restart else None),
            ("surrender", tr("Surrender"), self._actions.get("surrender")),
            ("main_menu", tr("Main menu"), partial(screen.before_leaving, navigator.show_title)),
            ("quit", tr("Quit"), partial(screen.before_leaving, screen.window.quit)),
        ]
        buttons = [
            Button(id, text, self.closing(action), points=16)
            for id, text, action in entries
            if action
        ]
        resume = Button("resume", tr("Resume"), self.close, primary=True, points=16)
        return [heading(map_title(self._game.title)), Column([resume, *buttons], gap=7)]


class Briefing(Dialog):
    """The dialog that tells a battle's story and how to win it."""

    width, per_page = 580, 16

    def __init__(self, screen: Screen, heading: str, viewpoint: Viewpoint) -> None:
        super().__init__(screen)
        self._heading, self._viewpoint = heading, viewpoint

    def content(self) -> Sequence[Widget | None]:
        viewer, view = self._viewpoint.viewer, self._viewpoint.view
        story, side = view.scenario.story, view.to_move if viewer is None else viewer
        terms = [tr("{name} rules", name=title(view.rules.name)), *[tr("Fog")] * view.scenario.fog]
        terms += [tr("Par {rounds}", rounds=counted(story.par, "round"))] if story.par else []
        briefing = self.pager.page_of(with_keys(tr_data(story.briefing)), 16, 532)
        done = Button("to_battle", tr("To battle"), self.close, primary=True)
        return [
            Row([cards.emblem(side, 30), heading(map_title(self._heading))], gap=12),
            briefing if story.briefing else None,
            cards.objective_card(view, side),
            cards.funds_row(view.scenario.sides, self._viewpoint.starting_funds),
            Row([note(" · ".join(terms)), Gap(grow=True), self.pager.control(), done]),
        ]


class HandOver(Dialog):
    """Hides the board while another player takes the seat."""

    dimming = theme.TABLE

    def __init__(
        self, screen: Screen, side: int, person: str, ready: Callback, fog_lifted: Mapping[int, int]
    ) -> None:
        super().__init__(screen)
        self.side, self.ready, self._fog_lifted = side, ready, fog_lifted
        self._person = person or side_title(side)

    def actions(self) -> Mapping[str, Callback]:
        return {}

    def content(self) -> Sequence[Widget | None]:
        name = side_title(self.side)
        request = tr("Pass the seat to {person}. The others look away.", person=self._person)
        return [
            cards.emblem(self.side, 64),
            Text(tr("{name}'s turn", name=name), 30, bold=True, align=0.5),
            Text(request, 15, theme.MUTED, align=0.5),
            cards.fog_warning(self._fog_lifted),
            Gap(height=4),
            Button("ready", tr("Ready"), self.closing(self.ready), primary=True, points=16),
        ]


class LogDialog(Dialog):
    """The log of the last turns. Choosing a line shows where it happened."""

    def __init__(self, screen: Screen, viewpoint: Viewpoint, show: Callable[[Cell], None]) -> None:
        super().__init__(screen)
        self._show = show
        self.pager: Pager = Pager(14)
        self._lines = log_lines(viewpoint, viewpoint.view)

    def content(self) -> Sequence[Widget | None]:
        rows: list[Widget] = []
        for number, line in enumerate(self.pager.visible(self._lines)):
            face = log_line(line, 14)
            show = None if line.cell is None else partial(self._show, line.cell)
            if line.side is None:
                show = partial(self.screen.open, MessageDialog(self.screen, line.text))
            colour = theme.CARD if show else theme.PANEL
            press = show and self.closing(show)
            rows.append(Pressable(f"line {number}", line.text, face, press, colour, pad_y=4))
        return [
            titled(tr("Log"), tr("Newest first")),
            Column(rows, gap=3),
            self.footer(Button("close", tr("Close"), self.close, primary=True)),
        ]


class SaveDialog(Form):
    """The form that asks for a save's name."""

    def __init__(self, screen: Screen, game: OpenGame, remark: Callable[[str], None]) -> None:
        start = map_title(game.title)[: LONGEST_SAVE_NAME // 2]
        name = save_path(tr("{title} round {round}", title=start, round=game.round)).stem
        field = Field("name", tr("Name"), LONGEST_SAVE_NAME, name, lines=2, suggested=True)
        super().__init__(screen, [field])
        self._game, self._remark = game, remark

    def content(self) -> Sequence[Widget | None]:
        taken = os.path.lexists(save_path(self.active.text))
        warning = tr("A save of that name exists, and will be replaced.") if taken else ""
        trouble = self.problem or warning
        about = note(trouble, 4, theme.BAD) if trouble else note(tr("Type a name."), 4)
        done = Button("save", tr("Replace") if taken else tr("Save"), self.submit, primary=True)
        buttons = self.footer(self.cancel_button(), done)
        return [heading(tr("Save")), self.box(self.active), about, buttons]

    def submit(self) -> None:
        try:
            path = self._game.save(self.active.text)
        except HexfrontError as error:
            self.problem = str(error)
        else:
            self.close()
            self._remark(tr("Saved as {stem}.", stem=path.stem))
