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
from hexfront.text.names import map_title, title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle import cards
from hexfront.ui.battle.dialogue import MessageDialog
from hexfront.ui.battle.log import Line, log_line
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.form import Field, Form
from hexfront.ui.kit.keymap import with_keys
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text, heading, note, titled
from hexfront.ui.kit.widgets.controls import Button, Pager, Pressable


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
        self._person = person

    def actions(self) -> Mapping[str, Callback]:
        return {}

    def content(self) -> Sequence[Widget | None]:
        request = tr("Pass the seat to {person}. The others look away.", person=self._person)
        return [
            cards.emblem(self.side, 64),
            Text(tr("{name}'s turn", name=self._person), 30, bold=True, align=0.5),
            Text(request, 15, theme.MUTED, align=0.5),
            cards.fog_warning(self._fog_lifted),
            Gap(height=4),
            Button("ready", tr("Ready"), self.closing(self.ready), primary=True, points=16),
        ]


class LogDialog(Dialog):
    """The log of the last turns. Choosing a line shows where it happened."""

    def __init__(self, screen: Screen, lines: Sequence[Line], show: Callable[[Cell], None]) -> None:
        super().__init__(screen)
        self._show = show
        self.pager: Pager = Pager(14)
        self._lines = lines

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
