"""The AI's offer to give up."""

from hexfront.rules.state import State
from hexfront.text.grammar import both
from hexfront.text.translation import tr
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.kit.widgets.base import Callback

_ROUNDS_BETWEEN_OFFERS = 5


class ConcessionOffer:
    """Puts it to the player before a turn's first order, so that it interrupts nothing."""

    def __init__(self, host: BattleHost, accept: Callback) -> None:
        self._host, self._accept = host, accept
        self._next_round = 0
        """From which the AI may offer it."""
        self.due: State | None = None
        """The view as the turn began, while the AI weighs whether to concede there."""

    def on_orders(self, view: State) -> None:
        """Whenever the player may give orders."""
        self.due = view if view.round >= self._next_round else None
        self._next_round = max(self._next_round, view.round + 1)

    def update(self) -> None:
        client = self._host.client
        sides = client.conceding if client.view == self.due else ()
        self.due = self.due if sides is None else None
        if sides:
            self._next_round = client.view.round + _ROUNDS_BETWEEN_OFFERS
            names = both([self._host.commanders[side].name for side in sides])
            words = tr("{names} can see no way to win.", names=names)
            answers = [(tr("Fight on"), None), (tr("Accept"), self._accept)]
            self._host.notify(tr("The enemy concedes"), words, answers)
