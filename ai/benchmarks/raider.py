"""An opponent written to beat `marshal`, by what its model of the enemy leaves out.

That model's reply uses no carrier, buys nothing, and strikes only at what is in reach now. So this
bot keeps its fighters back under a wary `commander`, to draw the enemy away from home, and sends
capturers by carrier to the HQ. They land only where no enemy could hit them, or by the HQ itself.
"""

from dataclasses import replace

from key_rush import Distances, Rush

from hexfront.players.decision import Decision
from hexfront.players.protocol import Progress, View, prepare
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.army import Unit
from hexfront.rules.commands import Build, Order
from hexfront.rules.danger import harm_at
from hexfront.rules.legal import builds_at, orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.state import State

_WARY = {"tempo": {"caution": 2.5, "patience": 8}}
_RAIDERS = 2
_FEAR = 0.5
"""In turns of travel for each hp that could be lost."""


class Bot:
    def __init__(self) -> None:
        self._army = make_player(Seat("commander", _WARY))
        self._distances: Distances | None = None

    def prepare(self, progress: Progress) -> None:
        prepare(self._army, progress)

    def decide(self, view: View) -> Decision:
        state = view.state
        if self._distances is None or self._distances.board is not state.board:
            self._distances = Distances(state)
        owners = state.owners
        targets = [
            cell
            for cell in state.scenario.ground.headquarters
            if owners.get(cell) is not None and not state.allied(owners.get(cell), state.to_move)
        ]
        party = _party(state) if targets else []
        if unit := next((each for each in party if not each.acted), None):
            order = _order(Rush(state, self._distances, targets), unit, targets[0])
            return Decision([order], view.memory)
        if targets and not ready_units(state) and (build := _transport(state, party)):
            return Decision([build], view.memory)
        return self._army.decide(replace(view, unit=None))


def _party(state: State) -> list[Unit]:
    """The capturers nearest to the quickest carrier, which come first, and that carrier."""
    own = state.army.of_side(state.to_move)
    carriers = [unit for unit in own if state.kind(unit).capacity]
    if not carriers:
        return [unit for unit in own if unit.capture_progress and _on_hq(state, unit)]
    carrier = max(carriers, key=lambda unit: (len(unit.cargo), state.kind(unit).move))
    walkers = sorted(
        (unit for unit in own if state.kind(unit).captures),
        key=lambda unit: (not _on_hq(state, unit), state.board.distance(unit.cell, carrier.cell)),
    )
    return [*walkers[: _RAIDERS - len(carrier.cargo)], carrier]


def _on_hq(state: State, unit: Unit) -> bool:
    return unit.cell in state.scenario.ground.headquarters


def _order(rush: Rush, unit: Unit, target: int) -> Order:
    state = rush.state
    rush.claims = {each.id: target for each, _ in rush.capturers}
    stops = [cell for cell in reach(state, unit) if state.army.at(cell) in (None, unit)]
    harm = harm_at(state, unit, stops)

    def worth(order: Order) -> float:
        far_off = state.board.distance(order.to, target) > 2
        lost = harm[order.to].hp if far_off and order.to in harm else 0
        return float(rush.worth(unit, order)) - 2 * _FEAR * lost

    return max((o for to in reach(state, unit) for o in orders_at(state, unit, to)), key=worth)


def _transport(state: State, party: list[Unit]) -> Build | None:
    if any(state.kind(unit).capacity for unit in party):
        return None
    kinds = state.kinds(state.to_move)
    builds = (b for site in state.buildings_of(state.to_move) for b in builds_at(state, site))
    carriers = (b for b in builds if kinds[b.kind].capacity and kinds[b.kind].domain != "sea")
    return max(carriers, key=lambda build: kinds[build.kind].move, default=None)
