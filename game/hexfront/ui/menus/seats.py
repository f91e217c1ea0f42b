"""Choosing who plays each side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.errors import HexfrontError
from hexfront.local.open_game import OpenGame
from hexfront.players.registry import DEFAULT_OPPONENT, HUMAN
from hexfront.text.names import side_title
from hexfront.text.translation import tr
from hexfront.ui.battle.cards import emblem
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.menus.players import player_button


@dataclass(eq=False)
class SeatsDialog(Dialog):
    """Starts a battle from a step of an existing game, with whoever the player seats."""

    screen: Screen
    game: OpenGame
    heading: str
    about: str
    step: int | None = None
    human: int | None = None
    _problem = ""

    def __post_init__(self) -> None:
        self.names = {**self.game.players, **dict.fromkeys(self.game.missing, DEFAULT_OPPONENT)}
        if self.human is not None and HUMAN not in self.names.values():
            self.names[self.human] = HUMAN

    def content(self) -> Sequence[Widget | None]:
        return [
            heading(self.heading),
            note(self.about, 8),
            *(self._row(*each) for each in self.names.items()),
            note(self._problem, 6, theme.BAD) if self._problem else None,
            self.footer(self.cancel_button(), Button("play", tr("Play"), self._play, primary=True)),
        ]

    def _row(self, side: int, name: str) -> Widget:
        player = player_button(self.screen, side, name, partial(self.names.__setitem__, side))
        return Row([emblem(side, 24), Text(side_title(side), 16, bold=True, width=120), player])

    def _play(self) -> None:
        try:
            game = self.game.reseated(self.names, self.step)
        except HexfrontError as error:
            self._problem = str(error)
        else:
            self.screen.navigator.start(game)
