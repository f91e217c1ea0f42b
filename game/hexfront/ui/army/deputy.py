"""The AI that moves a person's remaining units. It buys nothing, and leaves the turn open."""

from collections.abc import Collection
from concurrent.futures import Future
from typing import Any

from msgspec.structs import replace

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.state import State
from hexfront.session.bot_thread import think

_LEVEL = "commander"


class Deputy:
    """The AI that moves a person's remaining units."""

    def __init__(self) -> None:
        self._bot = make_player(Seat(_LEVEL))
        self._memory: Any = None
        self._asked: tuple[State, Future[Decision]] | None = None

    def next_order(self, view: State, spared: Collection[int]) -> Order | EndTurn | None:
        """None while it thinks. It takes the spared units for ones that have acted."""
        if self._asked is None or self._asked[0] is not view:
            army = view.army
            for unit in filter(None, map(army.get, spared)):
                army = army.put(replace(unit, acted=True))
            shown = replace(view.with_side(view.to_move, funds=0, charge=0), army=army)
            self._asked = view, think(self._bot, View(shown, memory=self._memory))
        if not self._asked[1].done():
            return None
        decision = self._asked[1].result()
        first, *others = decision.commands
        self._memory = None if others else decision.memory
        return first if isinstance(first, Order) else EndTurn()
