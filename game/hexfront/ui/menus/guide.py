"""The unit guide. Every figure in it comes from the rule set in play."""

from collections.abc import Sequence
from functools import partial

from hexfront.rules.formulas import MAX_HP, damage
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.text.names import noun, title
from hexfront.text.officers import ranks_text
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle import cards
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note, titled
from hexfront.ui.kit.widgets.controls import Button, Pressable

_ACROSS = 12
_FLANKING = tr_noop(
    "A friend beside the target adds {flank_percent}%, or {pincer_percent}% from directly opposite."
)


class GuideDialog(Dialog):
    """The guide to the units of a rule set."""

    width, per_page = 940, _ACROSS

    def __init__(self, screen: Screen, rules: RuleSet, side: int = 0) -> None:
        super().__init__(screen)
        self.rules, self.side = rules, side
        self.shown = next(iter(rules.units))

    def content(self) -> Sequence[Widget | None]:
        names = self.pager.visible(list(self.rules.units))
        listed = Column([self._entry(name) for name in names], gap=3, width=180)
        page = Column(self._page(self.rules.units[self.shown], names), gap=10, grow=True)
        return [
            titled(tr("Unit guide"), tr("{name} rules", name=title(self.rules.name))),
            Row([listed, page], gap=20, stretch=True),
            self.footer(Button("close", tr("Close"), self.close)),
        ]

    def _entry(self, name: str) -> Widget:
        show = partial(self._show, name)
        picture = Icon(unit_picture(self.rules, name, self.side), 34)
        face = Row([picture, Text(title(name), 14, bold=True, grow=True)])
        colour = theme.CONTROL if name == self.shown else theme.CARD
        return Pressable(f"kind {name}", title(name), face, show, colour, on_focus=show, pad_y=1)

    def _show(self, name: str) -> None:
        self.shown = name
        self.screen.changed()

    def _page(self, kind: UnitKind, others: Sequence[str]) -> list[Widget]:
        facts = cards.traits(kind)
        facts += [tr("Cannot be bought")] * (self.shown in self.rules.army.excluded)
        facts += [tr("At most {cap}", cap=kind.cap)] * bool(kind.cap)
        figures = tr(
            "{unit_class} class · Move {move} ({movement})",
            unit_class=title(kind.unit_class),
            move=kind.move,
            movement=noun(kind.movement),
        )
        line = tr_noop("{figures} · {range_of} · Sight {sight}")
        about = [
            Row([Text(title(self.shown), 26, bold=True), Gap(), cards.price(kind.cost, points=18)]),
            Text(tr(line, figures=figures, range_of=cards.range_of(kind), sight=kind.sight)),
            Text(" · ".join(facts), 14, theme.GOLD, lines=2),
        ]
        picture = Icon(unit_picture(self.rules, self.shown, self.side), 112)
        return [
            Row([picture, Column(about, gap=4, grow=True)], gap=16),
            self._match_ups(kind, others),
            self._terrain(kind),
            note(self._combat_rules(), 5),
        ]

    def _match_ups(self, kind: UnitKind, names: Sequence[str]) -> Widget:
        def hit(attacker: UnitKind, target: UnitKind, colour: theme.Colour) -> Widget:
            power = attacker.power.get(target.unit_class)
            return _figure(str(damage(power, MAX_HP, target.defence)) if power else "–", colour)

        others, foe = [self.rules.units[name] for name in names], 1 if self.side != 1 else 0
        pictures = [Icon(unit_picture(self.rules, name, foe), 44, grow=True) for name in names]
        return cards.card(
            Text(tr("Damage of one attack at full health, in the open"), 13, theme.MUTED),
            _line("", pictures),
            _line(tr("Deals"), [hit(kind, other, theme.GOOD) for other in others]),
            _line(tr("Takes"), [hit(other, kind, theme.BAD) for other in others]),
        )

    def _terrain(self, kind: UnitKind) -> Widget:
        # The set's own come last, and are those that a player does not know yet.
        grounds = list(self.rules.terrain.items())[-_ACROSS:]
        names = [Text(title(n), 12, theme.MUTED, align=0.5, grow=True) for n, _ in grounds]
        costs = [ground.costs.get(kind.movement) for _, ground in grounds]
        covers = [
            str(ground.cover) if cost and kind.domain != "air" else "–"
            for (_, ground), cost in zip(grounds, costs, strict=True)
        ]
        return cards.card(
            _line("", names),
            _line(tr("Move cost"), [_figure(str(cost or "–"), theme.TEXT) for cost in costs]),
            _line(tr("Cover"), [_figure(cover, theme.TEXT) for cover in covers]),
        )

    def _combat_rules(self) -> str:
        combat = self.rules.combat
        lines = [tr("A wounded unit deals less, and cover is taken off each hit.")]
        flank, pincer = combat.flank_percent - 100, combat.pincer_percent - 100
        if flank or pincer:
            lines.append(tr(_FLANKING, flank_percent=flank, pincer_percent=pincer))
        if combat.zones_of_control:
            lines.append(tr("A land unit stops beside an enemy land unit that could attack it."))
        return " ".join([*lines, ranks_text(self.rules)]).strip()


def _figure(text: str, colour: theme.Colour) -> Widget:
    return Text(text, 16, theme.FAINT if text == "–" else colour, True, align=0.5, grow=True)


def _line(name: str, cells: Sequence[Widget]) -> Widget:
    return Row([Text(name, 13, theme.MUTED, width=68), *cells], gap=0)
