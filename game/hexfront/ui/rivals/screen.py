"""The screen on which a rival is chosen and challenged."""

from collections.abc import Mapping
from functools import partial

from hexfront.campaign import ladder
from hexfront.players.rivals import rivals
from hexfront.storage.skirmishes import Skirmishes, read_skirmishes
from hexfront.text.bonuses import signed
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import noticing
from hexfront.ui.kit.screen import Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Pressable
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.menus.record import score_in_words
from hexfront.ui.menus.title import BackdropScreen
from hexfront.ui.rivals import cards


class RivalsScreen(BackdropScreen):
    """The rivals in their order, none locked. It opens on the one that is next."""

    tint = theme.FAINT

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._results = Skirmishes()
        with noticing(self, tr("Your results cannot be read")):
            self._results = read_skirmishes()
        self.chosen = self._next = ladder.next_rival(self._results)

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.show_title}

    def panels(self) -> list[Placed]:
        standing = [
            Text(cards.commission(self._results), 20, theme.GOLD, True),
            Text(tr("Your rating: {rating}", rating=self._results.rating), 16),
        ]
        terms = tr(
            "Each duel is on a new map, under the standard rules, and lasts at most 20 rounds. "
            "A win with help is kept apart, and does not raise your rating."
        )
        column = [
            Row([heading(tr("Rivals")), Gap(grow=True), *standing], gap=18),
            Row([self._rung(name) for name in rivals()], stretch=True),
            self._about(self.chosen),
            Row([self.button("back"), Text(terms, 13, theme.MUTED, lines=2, grow=True)], gap=18),
        ]
        panel = Panel(Column(column, gap=16), pad=24, radius=16, width=980)
        return [Placed(panel, (0.5, 0.5), keyboard="rivals")]

    def _rung(self, name: str) -> Widget:
        chosen, score = name == self.chosen, ladder.score_against(self._results, name)
        met = chosen or name == self._next or score.won or score.won_aided
        due = Text(tr("Next up"), 14, theme.GOLD, True, align=0.5, height=26)
        face = [
            cards.portrait(name, 92, theme.WHITE if met else theme.MUTED),
            Text(title(name), 15, theme.GOLD if chosen else theme.TEXT, True, align=0.5),
            Text(str(rivals()[name].rating), 13, theme.MUTED, align=0.5),
            due if name == self._next and not score.won else cards.trophy(score, 26),
        ]
        press, colour = partial(setattr, self, "chosen", name), theme.CARD
        colour = theme.CONTROL if chosen else colour
        body = Column(face, gap=3)
        return Pressable(f"rival {name}", title(name), body, press, colour, pad=6, grow=True)

    def _about(self, name: str) -> Widget:
        results, rival = self._results, rivals()[name]
        score = results.rivals.get(name)
        words = [
            Text(tr_data(rival.title), 26, bold=True),
            Text(tr_data(rival.style), 16, theme.GOLD, lines=2),
            cards.saying(rival.greeting, 16),
            Gap(grow=True),
            note(score_in_words([name], score) if score else tr("You have not met yet."), 2),
        ]
        win, loss = (
            signed(ladder.rating_after(results, name, ending, False) - results.rating)
            for ending in ("won", "lost")
        )
        chance = min(99, max(1, round(100 * ladder.chance_against(results, name))))
        beaten = ladder.strongest_beaten(results)
        promotes = not beaten or rival.rating > rivals()[beaten].rating
        prize = tr("A win promotes you: {commission}", commission=tr_data(rival.commission))
        stakes = [
            Text(tr("Your chance, by the ratings: {chance}%", chance=chance), 14, lines=2),
            note(tr("Rating: {win} for a win, {loss} for a loss", win=win, loss=loss), 2),
            note(prize, 2, theme.GOLD) if promotes else None,
            Gap(grow=True),
            cards.challenge_button(self.navigator, name),
        ]
        parts = [cards.portrait(name, 168), Column(words, grow=True), Column(stakes, 5, width=236)]
        return Panel(Row(parts, gap=20, stretch=True), theme.CARD)
