"""A battle that tests can play in columns and rows."""

import pytest

from hexfront.rules.commands import Build, EndTurn, IllegalCommand, Order
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import sightings, view_of
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.movement import reach
from hexfront.rules.scenario import SIDE_NAMES
from tests.support import position, unit_at


class Battle:
    def __init__(self, text, seed=0, **rule_changes):
        self.state = self.before = position(text, seed, **rule_changes)
        self.events = ()

    def __getitem__(self, at):
        return unit_at(self.state, *at)

    def do(self, command):
        self.before, (self.state, self.events) = self.state, execute(self.state, command)
        return self

    def order(self, unit, to=None, action="wait", target=None, drops=()):
        cell, mover = self.state.board.cell, self[unit]
        landings = tuple((p.id, cell(at)) for p, at in zip(mover.cargo, drops, strict=False))
        return self.do(Order(mover.id, cell(to or unit), action, target and cell(target), landings))

    def attack(self, unit, target, origin=None):
        return self.order(unit, origin, "attack", target)

    def capture(self, unit, to=None):
        return self.order(unit, to, "capture")

    def use(self, unit, aim=None, to=None, name="it"):
        cell = self.state.board.cell
        return self.do(
            Order(self[unit].id, cell(to or unit), "use", aim and cell(aim), ability=name)
        )

    def unload(self, carrier, *drops, to=None):
        return self.order(carrier, to, "unload", drops=drops)

    def build(self, kind, site, at=None):
        cell = self.state.board.cell
        return self.do(Build(cell(site), kind, cell(at or site)))

    def end_turn(self, times=1):
        for _ in range(times):
            self.do(EndTurn())
        return self

    def end_round(self, times=1):
        last = self.state.round + times
        while self.state.round < last and not self.state.outcome:
            self.end_turn()
        return self

    def reach(self, unit):
        view = view_of(self.state, self[unit].side)
        return {view.board.at(cell): cost for cell, cost in reach(view, self[unit]).items()}

    def funds(self, side):
        return self.state.sides[SIDE_NAMES.index(side)].funds

    def owner(self, at):
        side = self.state.owners.get(self.state.board.cell(at))
        return None if side is None else SIDE_NAMES[side]

    def view(self, side):
        return view_of(self.state, SIDE_NAMES.index(side))

    def enemies_seen_by(self, side):
        view = self.view(side)
        enemies = (u for u in view.army if not view.scenario.allied(u.side, view.viewer))
        return {view.board.at(unit.cell) for unit in enemies}

    def markers(self, side):
        return {self.state.board.at(each.unit.cell) for each in sightings(self.view(side))}

    def witnessed_by(self, side):
        return witnessed(self.before, self.state, self.events, SIDE_NAMES.index(side))

    def happened(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    @property
    def result(self):
        """Such as "red+green by hq"; None while the game goes on."""
        if outcome := self.state.outcome:
            winners = "+".join(SIDE_NAMES[side] for side in outcome.winners)
            return f"{winners or 'nobody'} by {outcome.reason}"
        return None


def refused(name):
    return pytest.raises(IllegalCommand, match=f"^{name}:")
