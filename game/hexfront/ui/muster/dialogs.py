"""The army screen's dialogs: a choice among offers, a history, and the fallen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.campaign.depot import Offer
from hexfront.campaign.muster import Muster
from hexfront.storage.journeys import Veteran
from hexfront.text.abilities import perk_text, titled
from hexfront.text.names import own_name, title
from hexfront.text.translation import tr
from hexfront.ui.battle.cards import power_table, price, range_of, traits
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.muster.cards import epitaph, portrait, standing_text
from hexfront.ui.muster.history import deed_text, service_text


@dataclass(eq=False)
class OffersDialog(Dialog):
    """The choice of a kind to buy or to refit as, or of a perk."""

    screen: Screen
    muster: Muster
    question: str
    about: str
    offers: Sequence[Offer]
    accept: Callable[[Offer], object]
    width, per_page = 720, 8

    def content(self) -> Sequence[Widget | None]:
        head = Row(
            [heading(self.question), Gap(grow=True), price(self.muster.stage.funds, points=18)]
        )
        rows = [self._row(each) for each in self.pager.visible(self.offers)]
        return [head, note(self.about), Column(rows, gap=4), self.footer(self.cancel_button())]

    def _row(self, offer: Offer) -> Widget:
        assert offer.after
        muster, veteran, rules = self.muster, offer.after, self.muster.battle.rules
        allowed, table = muster.allows(offer), None
        if offer.what == "perk" and offer.before:
            (chosen,) = {*veteran.perks} - {*offer.before.perks}
            name, about = titled(chosen, rules.perks[chosen]), perk_text(rules.perks[chosen], rules)
        else:
            chosen, kind = veteran.kind, muster.battle.kinds(muster.side)[veteran.kind]
            facts = [tr("Move {move}", move=kind.move), range_of(kind), *traits(kind)]
            facts += [titled(*each) for each in kind.abilities.items()]
            name, about = title(chosen), " · ".join(facts)
            table = Column([power_table(kind)], width=240)
        words = Column(
            [Text(name, 15, bold=True), Text(about, 12, theme.MUTED, lines=2)], 0, grow=True
        )
        cost = Row([price(offer.price, theme.GOLD if allowed else theme.BAD)], width=48)
        picture = portrait(veteran, rules, muster.side, 44, grey=not allowed)
        face = Row([picture, words, table, cost if offer.price else None])
        press = self.closing(partial(self.accept, offer)) if allowed else None
        colour = theme.CONTROL if allowed else theme.CARD
        return Pressable(f"offer {chosen}", name, face, press, colour, pad_y=3)


@dataclass(eq=False)
class HistoryDialog(Dialog):
    """All that is remembered of one veteran."""

    screen: Screen
    muster: Muster
    veteran: Veteran
    width, per_page = 600, 14

    def content(self) -> Sequence[Widget | None]:
        veteran, rules = self.veteran, self.muster.battle.rules
        served = note(f"{standing_text(veteran, rules)} · {service_text(veteran)}")
        words = Column([heading(own_name(veteran.name)), served], gap=0, grow=True)
        deeds = [Text(deed_text(each, rules), 14) for each in self.pager.visible(veteran.history)]
        head = Row([portrait(veteran, rules, self.muster.side, 72), words], gap=14)
        close = Button("close", tr("Close"), self.close, primary=True)
        return [head, Column(deeds, gap=4), self.footer(close)]


@dataclass(eq=False)
class FallenDialog(Dialog):
    """Every veteran that the army has lost, the latest first."""

    screen: Screen
    muster: Muster
    width, per_page = 640, 9

    def content(self) -> Sequence[Widget | None]:
        muster = self.muster
        shown = self.pager.visible(muster.stage.lost[::-1])
        rows = [epitaph(each, muster.battle.rules, muster.side) for each in shown]
        close = Button("close", tr("Close"), self.close, primary=True)
        return [heading(tr("The fallen")), Column(rows, gap=4), self.footer(close)]
