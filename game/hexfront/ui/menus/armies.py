"""Choosing each side's army for a skirmish, by its card."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.rules.ruleset import RuleSet
from hexfront.text.names import side_title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.armies import army_card, army_picture, in_pairs
from hexfront.ui.battle.cards import emblem
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.menus.setup import SkirmishSetup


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


@dataclass(eq=False)
class ArmyPicker(Dialog):
    """The choice of a side's army."""

    screen: Screen
    setup: SkirmishSetup
    rules: RuleSet
    side: int
    width, per_page = 1220, 4

    def content(self) -> Sequence[Widget | None]:
        state = self.setup.reading.state
        assert state
        chosen = state.scenario.armies[self.side]
        entries = [
            Pressable(
                f"choose {name}",
                tr_data(self.rules.armies[name].title),
                army_card(self.rules, name, self.side),
                self._choosing(name),
                theme.CONTROL if name == chosen else theme.CARD,
                name == chosen,
                pad_y=10,
                grow=True,
            )
            for name in self.pager.visible(list(self.rules.armies))
        ]
        rules = self.setup.rules_name(self.rules.name)
        switch = tr("Choosing one changes the rules to {name}.", name=rules)
        guide = partial(self.screen.navigator.open_guide, self.rules, self.side)
        return [
            Row([emblem(self.side, 28), heading(tr("{side}'s army", side=side_title(self.side)))]),
            Column([*in_pairs(entries)]),
            None if state.rules.armies else note(f"{switch} {tr_data(self.rules.description)}"),
            self.footer(
                Button("guide", tr("Unit guide"), guide),
                Button("none", tr("No army"), self._choosing("")),
                self.cancel_button(),
            ),
        ]

    def _choosing(self, name: str) -> Callback:
        return self.closing(partial(self.setup.set_army, self.side, name))
