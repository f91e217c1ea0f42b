"""An army's card, and the dialog that shows those of a battle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from hexfront.rules.roster import roster_of
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.rules.state import State
from hexfront.text.abilities import ability_text, army_text, titled
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle import cards
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.palette import side_name
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button

_MOST_KINDS, _MOST_ABILITIES = 4, 3


def army_picture(rules: RuleSet, name: str, side: int) -> Picture:
    """The first of its own kinds or, for no army, the side's flag."""
    kinds = rules.armies[name].units if name else ()
    return unit_picture(rules, kinds[0], side) if kinds else icon(f"flag_{side_name(side)}")


def army_card(rules: RuleSet, name: str, side: int, *, builds: bool = True) -> Widget:
    """Its idea, what holds for the whole army, and its own kinds. Its bans hold if it `builds`."""
    army, kinds = rules.armies[name], roster_of(rules, "", name)[0][0]
    army = army if builds else replace(army, excluded=())

    def own(kind: str) -> Widget:
        numbers = kinds[kind]
        cost = None if kind in rules.army.excluded else cards.price(numbers.cost, points=12)
        head = Column([Text(title(kind), 13, bold=True), cost], gap=0, width=92)
        does = [f"{titled(n, a)}. {ability_text(a, rules)}" for n, a in numbers.abilities.items()]
        lines = does[:_MOST_ABILITIES] or [" · ".join(_figures(numbers))]
        words = Column([Text(each, 12, theme.MUTED, lines=3) for each in lines], gap=0, grow=True)
        return Row([Icon(unit_picture(rules, kind, side), 42), head, words], gap=4)

    rows = [
        Row([cards.emblem(side, 20), Text(tr_data(army.title), 18, bold=True, grow=True)]),
        note(tr_data(army.description), 3, theme.TEXT) if army.description else None,
        *(Text(line, 12, theme.GOLD, lines=3) for line in army_text(army, rules)),
        *map(own, army.units[:_MOST_KINDS]),
        note(", ".join(map(title, more))) if (more := army.units[_MOST_KINDS:]) else None,
    ]
    return Column(rows, gap=4)


def _figures(kind: UnitKind) -> list[str]:
    return [tr("Move {move}", move=kind.move), cards.range_of(kind), *cards.traits(kind)]


def in_pairs(widgets: Sequence[Widget]) -> Iterator[Widget]:
    return (Row(widgets[n : n + 2], stretch=True) for n in range(0, len(widgets), 2))


def fielded(view: State) -> list[tuple[int, str]]:
    """Each side that has an army, with its name."""
    scenario = view.scenario
    return [(side, scenario.armies[side]) for side in scenario.sides if scenario.armies[side]]


@dataclass(eq=False)
class ArmiesDialog(Dialog):
    """The card of each army in the battle."""

    screen: Screen
    view: State
    width = 1220

    def content(self) -> Sequence[Widget | None]:
        rules, buildings = self.view.rules, self.view.scenario.ground.buildings
        builds = any(each.builds for each in buildings.values())
        shown = [
            Column([cards.card(army_card(rules, name, side, builds=builds))], grow=True)
            for side, name in fielded(self.view)
        ]
        close = Button("close", tr("Close"), self.close, primary=True)
        return [heading(tr("Armies")), *in_pairs(shown), self.footer(close)]
