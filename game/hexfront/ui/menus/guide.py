"""The guide to units, armies and perks. Every figure in it comes from the rule set in play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hexfront.rules.formulas import MAX_HP, damage
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.text.abilities import perk_text
from hexfront.text.abilities import titled as title_of
from hexfront.text.names import noun, title
from hexfront.text.officers import ranks_text
from hexfront.text.translation import tr, tr_data, tr_noop
from hexfront.ui.battle import cards
from hexfront.ui.battle.armies import army_card, army_picture
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note, titled
from hexfront.ui.kit.widgets.controls import Button, Pressable

_ACROSS, _MOST_MATCH_UPS = 12, 24
_FLANKING = tr_noop(
    "A friend beside the target adds {flank_percent}%, or {pincer_percent}% from directly opposite."
)


class _Entry(NamedTuple):
    """One line of the guide's list, and its page."""

    id: str
    name: str
    picture: Picture
    page: Callable[[], list[Widget]]


class GuideDialog(Dialog):
    """The guide to the units of a rule set."""

    width, per_page = 940, _ACROSS

    def __init__(self, screen: Screen, rules: RuleSet, side: int = 0) -> None:
        super().__init__(screen)
        self.rules, self.side = rules, side
        self._entries = [
            _Entry(f"kind {n}", title(n), unit_picture(rules, n, side), partial(self._page, n))
            for n in rules.units
        ]
        for name, army in rules.armies.items():
            face, page = army_picture(rules, name, side), partial(self._army_page, name)
            self._entries.append(_Entry(f"army {name}", tr_data(army.title), face, page))
        if rules.perks:
            self._entries.append(_Entry("perks", tr("Perks"), icon("perk"), self._perks_page))
        self._shown = self._entries[0]

    def content(self) -> Sequence[Widget | None]:
        lines = [self._line(each) for each in self.pager.visible(self._entries)]
        listed = Column(lines, gap=3, width=180)
        return [
            titled(tr("Unit guide"), tr("{name} rules", name=title(self.rules.name))),
            Row([listed, Column(self._shown.page(), gap=10, grow=True)], gap=20, stretch=True),
            self.footer(Button("close", tr("Close"), self.close)),
        ]

    def _line(self, entry: _Entry) -> Widget:
        show = partial(self._show, entry)
        face = Row([Icon(entry.picture, 34), Text(entry.name, 14, bold=True, grow=True)])
        colour = theme.CONTROL if entry == self._shown else theme.CARD
        return Pressable(entry.id, entry.name, face, show, colour, on_focus=show, pad_y=1)

    def _show(self, entry: _Entry) -> None:
        self._shown = entry
        self.screen.changed()

    def _army_page(self, name: str) -> list[Widget]:
        return [cards.card(army_card(self.rules, name, self.side))]

    def _perks_page(self) -> list[Widget]:
        rules, page = self.rules, list[Widget]()
        for number, rank in enumerate(rules.ranks, 1):
            head = Row([Icon(icon(f"rank_{number}"), 22), Text(tr_data(rank.title), 16, bold=True)])
            perks = (
                f"{title_of(*each)}. {perk_text(each[1], rules)}" for each in rank.perks.items()
            )
            page += [cards.card(head, *(Text(each, 13, lines=4) for each in perks))] * bool(
                rank.perks
            )
        return [*page, note(ranks_text(rules), 4)]

    def _page(self, name: str) -> list[Widget]:
        rules, kind = self.rules, self.rules.units[name]
        facts = [tr_data(army.title) for army in rules.armies.values() if name in army.units]
        facts += cards.traits(kind)
        facts += [tr("Ammunition {full}", full=kind.ammunition)] * bool(kind.ammunition)
        facts += [tr("Cannot be bought")] * (name in rules.army.excluded)
        facts += [tr("At most {cap}", cap=kind.cap)] * bool(kind.cap)
        figures = tr(
            "{unit_class} class · Move {move} ({movement})",
            unit_class=title(kind.unit_class),
            move=kind.move,
            movement=noun(kind.movement),
        )
        line = tr_noop("{figures} · {range_of} · Sight {sight}")
        about = [
            Row([Text(title(name), 26, bold=True), Gap(), cards.price(kind.cost, points=18)]),
            Text(tr(line, figures=figures, range_of=cards.range_of(kind), sight=kind.sight)),
            Text(" · ".join(facts), 14, theme.GOLD, lines=2),
        ]
        picture = Icon(unit_picture(rules, name, self.side), 112)
        abilities = [cards.ability_line(*each, rules, points=13) for each in kind.abilities.items()]
        return [
            Row([picture, Column(about, gap=4, grow=True)], gap=16),
            *([cards.card(*abilities)] if abilities else ()),
            self._match_ups(name),
            self._terrain(kind),
            *(() if abilities else [note(self._combat_rules(), 7)]),
        ]

    def _match_ups(self, shown: str) -> Widget:
        """Against every kind or, if they are too many, against those near it in the list."""
        kind, names = self.rules.units[shown], list(self.rules.units)
        if len(names) > _MOST_MATCH_UPS:
            names = names[names.index(shown) // _ACROSS * _ACROSS :][:_ACROSS]

        def hit(attacker: UnitKind, target: UnitKind, colour: theme.Colour) -> Widget:
            power = attacker.power.get(target.unit_class)
            return _figure(str(damage(power, MAX_HP, target.defence)) if power else "–", colour)

        others, foe = [self.rules.units[name] for name in names], 1 if self.side != 1 else 0
        size = 44 if len(names) <= _ACROSS else 30
        pictures = [Icon(unit_picture(self.rules, name, foe), size, grow=True) for name in names]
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
        if combat.dig_in:
            line = tr_noop("A land unit that holds its hex gains 1 cover a round, up to {most}.")
            lines.append(tr(line, most=combat.dig_in))
        if self.rules.army.merge:
            lines.append(tr("Two hurt neighbours of one kind can merge."))
        return " ".join([*lines, ranks_text(self.rules)]).strip()


def _figure(text: str, colour: theme.Colour) -> Widget:
    return Text(text, 16, theme.FAINT if text == "–" else colour, True, align=0.5, grow=True)


def _line(name: str, cells: Sequence[Widget]) -> Widget:
    return Row([Text(name, 13, theme.MUTED, width=68), *cells], gap=0)
