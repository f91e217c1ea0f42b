"""What the dialogs share in which a side of a skirmish is given its officer or its army."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexfront.rules.ruleset import RuleSet
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.armies import in_pairs
from hexfront.ui.battle.cards import emblem
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.menus.setup import SkirmishSetup


@dataclass(eq=False)
class SidePicker(Dialog):
    """Cards from `rules`, of which a side gets one."""

    screen: Screen
    setup: SkirmishSetup
    rules: RuleSet
    side: int

    def card(self, name: str, title: str, face: Widget, chosen: str, pad_y: float = 6) -> Pressable:
        colour, choose = theme.CONTROL if name == chosen else theme.CARD, self.choosing(name)
        label, key = tr_data(title), f"choose {name}"
        return Pressable(key, label, face, choose, colour, name == chosen, pad_y=pad_y, grow=True)

    def choosing(self, name: str) -> Callback:
        raise NotImplementedError

    def page(
        self, title: str, cards: list[Pressable], buttons: list[Button], *, changes_rules: bool
    ) -> Sequence[Widget | None]:
        """With `changes_rules`, it says that a choice replaces the map's own rules."""
        rules = self.setup.rules_name(self.rules.name)
        switch = tr("Choosing one changes the rules to {name}.", name=rules)
        return [
            Row([emblem(self.side, 28), heading(title)]),
            Column([*in_pairs(cards)]),
            note(f"{switch} {tr_data(self.rules.description)}") if changes_rules else None,
            self.footer(*buttons, self.cancel_button()),
        ]
