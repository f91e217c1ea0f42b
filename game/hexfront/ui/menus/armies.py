"""Choosing each side's army for a skirmish, by its card."""

from collections.abc import Sequence
from functools import partial

from hexfront.text.names import side_title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.armies import army_card, army_picture
from hexfront.ui.battle.cards import emblem
from hexfront.ui.kit import theme
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.menus.setup import SkirmishSetup
from hexfront.ui.menus.side_picker import SidePicker


def army_row(screen: Screen, setup: SkirmishSetup) -> Widget | None:
    """A button for each side, unless the rules allow no armies."""
    state, rules = setup.reading.state, setup.rules_with_armies
    if state is None or rules is None:
        return None
    sides, armies = state.scenario.sides, state.scenario.armies

    def button(side: int) -> Widget:
        name, label = armies[side], tr("{side} army", side=side_title(side))
        called = Text(tr_data(rules.armies[name].title), 11, lines=2, width=66) if name else None
        picture = Icon(army_picture(rules, name, side), 30 if name else 22, width=30, height=30)
        face = [picture, called] if name and len(sides) < 3 else [emblem(side, 12), picture]
        pick = partial(screen.open, ArmyPicker(screen, setup, rules, side))
        return Pressable(f"army {side}", label, Row(face, 2), pick, theme.CONTROL, pad=4, pad_y=2)

    return Row([Text(tr("Armies"), grow=True), *map(button, sides)], gap=4)


class ArmyPicker(SidePicker):
    """The choice of a side's army."""

    width, per_page = 1220, 4

    def content(self) -> Sequence[Widget | None]:
        state = self.setup.reading.state
        assert state
        chosen = state.scenario.armies[self.side]
        entries = [
            self.card(name, each.title, army_card(self.rules, name, self.side), chosen, 10)
            for name, each in self.pager.visible([*self.rules.armies.items()])
        ]
        guide = partial(self.screen.navigator.open_guide, self.rules, self.side)
        buttons = [
            Button("guide", tr("Unit guide"), guide),
            Button("none", tr("No army"), self.choosing("")),
        ]
        title = tr("{side}'s army", side=side_title(self.side))
        return self.page(title, entries, buttons, changes_rules=not state.rules.armies)

    def choosing(self, name: str) -> Callback:
        return self.closing(partial(self.setup.set_army, self.side, name))
