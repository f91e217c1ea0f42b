"""Players with no plan at all."""

import random

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront.rules.chance import roll
from hexfront.rules.commands import EndTurn, UsePower
from hexfront.rules.legal import builds_at, orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.powers import power_refusal


class Idle:
    """Ends its turn."""

    def decide(self, view: View) -> Decision:
        return Decision([EndTurn()])


class RandomMover:
    """Uses any power, gives each unit a legal order, then makes legal purchases while it can."""

    def decide(self, view: View) -> Decision:
        state = view.state
        if view.unit is None and not power_refusal(state):
            return Decision([UsePower()])
        if ready := ready_units(state):
            unit = next((each for each in ready if each.id == view.unit), ready[0])
            dice = random.Random(roll(view.seed, state.round, unit.id, "order"))
            to = dice.choice(sorted(reach(state, unit)))
            return Decision([dice.choice(list(orders_at(state, unit, to)))], unit=unit)
        builds = [b for site in state.buildings_of(state.to_move) for b in builds_at(state, site)]
        dice = random.Random(roll(view.seed, state.round, len(state.built), "buy"))
        return Decision([dice.choice(builds) if builds else EndTurn()])
