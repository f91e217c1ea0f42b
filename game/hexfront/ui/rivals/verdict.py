"""The dialog in which a rival has the last word, and the player's standing changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexfront.campaign import ladder
from hexfront.players.rivals import rivals
from hexfront.text.bonuses import signed
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.cards import medal_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.rivals import cards


@dataclass(eq=False)
class VerdictDialog(Dialog):
    """What a duel has changed. It lies over the result, and hides it until it is closed."""

    screen: Screen
    verdict: ladder.Verdict
    aids: str
    """In words."""
    width, dimming = 640, theme.TABLE

    def content(self) -> Sequence[Widget | None]:
        verdict, name = self.verdict, title(self.verdict.rival)
        rival, won = rivals()[verdict.rival], verdict.ending == "won"
        headline = {
            "won": tr("You have beaten {name}", name=name),
            "lost": tr("{name} has beaten you", name=name),
            "drawn": tr("A draw with {name}", name=name),
        }[verdict.ending]
        last_word = cards.saying(rival.on_losing if won else rival.on_winning, 18)
        words = [
            Text(headline, 30, theme.GOLD if won else theme.TEXT, True, lines=2),
            None if verdict.ending == "drawn" else last_word,
        ]
        return [
            Row([cards.portrait(verdict.rival, 150), Column(words, grow=True)], gap=22),
            self._standing(),
            Row([self._rung(each) for each in rivals()]),
            Gap(height=2),
            self.footer(*self._ways_on()),
        ]

    def _standing(self) -> Widget:
        verdict, won = self.verdict, self.verdict.ending == "won"
        after, change = verdict.after, verdict.after.rating - verdict.before.rating
        commission = cards.commission(after)
        promotion = tr("You are promoted: {commission}", commission=commission)
        colour = theme.GOOD if change > 0 else theme.BAD
        rating = [
            Text(tr("Your rating: {rating}", rating=after.rating), 16),
            Text(signed(change), 16, colour, True) if change else None,
        ]
        advice = tr("Win without help to raise your rating.")
        lines = [
            Text(promotion if verdict.promoted else commission, 22, theme.GOLD, True),
            Row(rating),
            note(f"{self.aids} {advice}") if won and verdict.aided else None,
        ]
        medal = medal_icon("gold", 72, verdict.aided) if won else None
        body = Row([medal, Column(lines, gap=4, grow=True)], gap=18)
        return Panel(body, theme.CARD, edge=theme.GOLD if verdict.promoted else None)

    def _rung(self, name: str) -> Widget:
        score = ladder.score_against(self.verdict.after, name)
        shade = theme.WHITE if score.won or score.won_aided else theme.FAINT
        return Column([cards.portrait(name, 56, shade), cards.trophy(score, 20)], 3, grow=True)

    def _ways_on(self) -> list[Widget]:
        verdict, navigator = self.verdict, self.screen.navigator
        details = Button("details", tr("See how it went"), self.close, points=17)
        if verdict.ending != "won":
            return [details, cards.challenge_button(navigator, verdict.rival, tr("Rematch"))]
        following = ladder.next_rival(verdict.after)
        onward = tr("Next: {name}", name=tr_data(rivals()[following].title))
        onward = tr("Rivals") if ladder.score_against(verdict.after, following).won else onward
        return [details, Button("rivals", onward, navigator.show_rivals, primary=True, points=17)]
