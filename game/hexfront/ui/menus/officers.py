"""Choosing each side's officer for a skirmish."""

from collections.abc import Sequence
from functools import partial

from hexfront.text.names import side_title
from hexfront.text.translation import tr
from hexfront.ui.battle.cards import emblem
from hexfront.ui.battle.officers import officer_summary
from hexfront.ui.board.pieces import officer_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.menus.setup import SkirmishSetup
from hexfront.ui.menus.side_picker import SidePicker


def officer_row(screen: Screen, setup: SkirmishSetup) -> Widget | None:
    """A button for each side, unless the rules allow no officers."""
    state, rules = setup.reading.state, setup.rules_with_officers
    if state is None or rules is None:
        return None

    def button(side: int) -> Widget:
        picture = officer_picture(rules, state.scenario.officers[side])
        label = tr("{side} officer", side=side_title(side))
        face = Row([emblem(side, 12), Icon(picture, 30)], gap=2)
        pick = partial(screen.open, OfficerPicker(screen, setup, rules, side))
        return Pressable(f"officer {side}", label, face, pick, theme.CONTROL, pad=4, pad_y=2)

    return Row([Text(tr("Officers"), grow=True), *map(button, state.scenario.sides)], gap=4)


class OfficerPicker(SidePicker):
    """The choice of a side's officer."""

    width, per_page = 980, 6

    def content(self) -> Sequence[Widget | None]:
        state = self.setup.reading.state
        assert state
        chosen = state.scenario.officers[self.side]
        entries = [
            self.card(name, each.title, officer_summary(self.rules, name), chosen)
            for name, each in self.pager.visible([*self.rules.officers.items()])
        ]
        buttons = [Button("none", tr("No officer"), self.choosing(""))]
        title = tr("{side}'s officer", side=side_title(self.side))
        return self.page(title, entries, buttons, changes_rules=not state.rules.officers)

    def choosing(self, name: str) -> Callback:
        return self.closing(partial(self.setup.set_officer, self.side, name))
