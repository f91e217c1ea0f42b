"""The army screen's panel about the chosen veteran."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hexfront.campaign.depot import Offer
from hexfront.campaign.muster import Muster
from hexfront.campaign.veterans import as_unit
from hexfront.storage.journeys import Veteran
from hexfront.text.abilities import titled
from hexfront.text.names import own_name, title
from hexfront.text.officers import rank_progress
from hexfront.text.translation import tr
from hexfront.ui.kit import theme
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Meter, Text, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.muster.cards import portrait
from hexfront.ui.muster.dialogs import HistoryDialog, OffersDialog
from hexfront.ui.muster.history import deed_text, service_text

_DEEDS_SHOWN, _PIPS = 4, 20


@dataclass(frozen=True)
class Dossier:
    """Who a veteran is, what it has done, and what can be done for it."""

    screen: Screen
    muster: Muster
    veteran: Veteran
    accept: Callable[[Offer], object]

    def widget(self) -> Widget:
        who = Row([self._person(), self._history()], gap=16, stretch=True, grow=True)
        orders = Row([note(self._whereabouts(), 2, theme.GOLD), Gap(grow=True)], grow=True)
        return Column([who, Row([orders, *self._buttons()], gap=6)], gap=6)

    def _person(self) -> Widget:
        veteran, rules, side = self.veteran, self.muster.battle.rules, self.muster.side
        perks = [titled(name, rules.perks[name]) for name in veteran.perks if name in rules.perks]
        following = rules.ranks[veteran.rank :][:1]
        words = [
            Text(own_name(veteran.name), 20, bold=True),
            Text(" · ".join([title(veteran.kind), *perks]), 13),
            note(rank_progress(as_unit(veteran, side), rules), 1) if rules.ranks else None,
            *(Meter(_PIPS * veteran.experience // each.experience, _PIPS) for each in following),
            note(self._promotion_note(), 2) if following and self.muster.depot else None,
        ]
        face = portrait(veteran, rules, side, 96)
        return Row([face, Column(words, gap=2, grow=True)], gap=12, width=420)

    def _promotion_note(self) -> str:
        ready = self.muster.changes(self.veteran, "promote")
        return "" if ready else tr("With half of that experience, funds can promote it.")

    def _history(self) -> Widget:
        veteran, rules = self.veteran, self.muster.battle.rules
        deeds = [note(deed_text(each, rules), 1) for each in veteran.history[-_DEEDS_SHOWN:]]
        face = Column([Text(service_text(veteran), 14, bold=True), *deeds], gap=1)
        press = partial(self.screen.open, HistoryDialog(self.screen, self.muster, veteran))
        return Pressable("history", tr("History"), face, press, grow=True)

    def _whereabouts(self) -> str:
        deployment, veteran = self.muster.deployment, self.veteran
        if deployment.always_goes(veteran):
            return tr("Always goes")
        if not deployment.hexes_for(veteran):
            return tr("No place in this battle")
        if deployment.comes_later(veteran):
            return tr("It goes as a passenger or a reserve.")
        if veteran.name in deployment.spots or deployment.room:
            return tr("Click a blue hex to put it there.")
        return tr("Click a blue hex to send it in place of the unit there.")

    def _buttons(self) -> Iterator[Widget]:
        muster, veteran, deployment = self.muster, self.veteran, self.muster.deployment
        if veteran.name in deployment.spots and not deployment.always_goes(veteran):
            yield Button("recall", tr("Leave behind"), partial(deployment.recall, veteran))
        if perks := muster.changes(veteran, "perk"):
            words = tr("Choose a perk")
            yield Button(
                "perk", words, self._asking(words, tr("It keeps it for good."), perks), lit=True
            )
        for offer in muster.changes(veteran, "promote"):
            words = tr("Promote for {price}", price=offer.price)
            yield Button("promote", words, self._taking(offer), lit=True)
        if refits := muster.changes(veteran, "refit"):
            about = tr("It keeps its name, its rank and its history.")
            question = tr("Refit {name}", name=own_name(veteran.name))
            yield Button("refit", tr("Refit"), self._asking(question, about, refits))
        for offer in muster.changes(veteran, "dismiss"):
            words = tr("Dismiss, and gain {price}", price=-offer.price)
            yield Button("dismiss", words, self._taking(offer))

    def _taking(self, offer: Offer) -> Callback | None:
        return partial(self.accept, offer) if self.muster.allows(offer) else None

    def _asking(self, question: str, about: str, offers: list[Offer]) -> Callback:
        dialog = OffersDialog(self.screen, self.muster, question, about, offers, self.accept)
        return partial(self.screen.open, dialog)
