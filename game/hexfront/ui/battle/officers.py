"""The officers of a battle: their charge, and the dialog in which a power is used."""

from collections.abc import Sequence

from hexfront.rules.ruleset import Officer, RuleSet
from hexfront.rules.state import State
from hexfront.text.officers import power_text, trait_text
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle import cards
from hexfront.ui.board.pieces import officer_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Meter, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button

_PIPS = 10


def officer_summary(rules: RuleSet, name: str, *last: Widget | None) -> Widget:
    officer = rules.officers[name]
    power = f"{tr_data(officer.power.title)}. {power_text(officer.power, rules)}"
    words = [
        Text(tr_data(officer.title), 17, bold=True),
        note(tr_data(officer.character), 2) if officer.character else None,
        Text(trait_text(officer), 13, lines=3) if officer.trait else None,
        Text(power, 13, theme.GOLD, lines=3),
        *last,
    ]
    return Row([Icon(officer_picture(rules, name), 84), Column(words, gap=3, grow=True)], gap=12)


class OfficersDialog(Dialog):
    """The dialog that shows each side's officer, and uses a power."""

    width = 880

    def __init__(self, screen: Screen, view: State, use_power: Callback | None) -> None:
        super().__init__(screen)
        self.view, self.use_power = view, use_power

    def content(self) -> Sequence[Widget | None]:
        view = self.view
        shown = [
            cards.card(officer_summary(view.rules, name, self._charge(side, officer)))
            for side, name, officer in _serving(view)
        ]
        pairs = (shown[start : start + 2] for start in range(0, len(shown), 2))
        mover, use = view.scenario.officer(view.to_move), None
        if mover and self.use_power:
            words = tr("Use {power}", power=tr_data(mover.power.title))
            use = Button("use", words, self.closing(self.use_power), primary=True)
        rule = tr(
            "A power gains 1 charge for each hp that either party loses in its side's fights."
        )
        close = Button("close", tr("Close"), self.close, primary=not use)
        show = self.screen.actions().get("armies")
        armies = Button("armies", tr("Armies"), self.closing(show)) if show else None
        return [
            heading(tr("Officers")),
            *(Row([Column([c], grow=True) for c in pair], stretch=True) for pair in pairs),
            note(rule),
            self.footer(armies, close, use),
        ]

    def _charge(self, side: int, officer: Officer) -> Widget:
        books, full = self.view.sides[side], officer.power.charge
        words = tr("{charge} of {other_charge}", charge=books.charge, other_charge=full)
        if books.powered:
            words = tr("In use")
        elif self.view.viewer is not None and self.view.scenario.fog:
            words = words if self.view.allied(side, self.view.viewer) else tr("Unknown")
        meter = charge_meter(self.view, side, _PIPS)
        return Row([cards.emblem(side, 16), meter, Text(words, 13, bold=True)])


def _serving(view: State) -> list[tuple[int, str, Officer]]:
    scenario = view.scenario
    return [
        (side, scenario.officers[side], officer)
        for side in scenario.sides
        if (officer := scenario.officer(side))
    ]


def charge_meter(view: State, side: int, pips: int) -> Widget:
    """For a side that has an officer, as far as its charge is known."""
    books, officer = view.sides[side], view.scenario.officer(side)
    assert officer
    if books.powered:
        return Meter(pips, pips, colour=theme.WHITE)
    lit = pips * books.charge // officer.power.charge
    return Meter(lit, pips, colour=theme.GOLD if lit == pips else theme.GOOD)
