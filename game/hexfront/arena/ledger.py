"""What each kind of unit cost and earned, in funds."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import State


class Account(Struct):
    """What one kind of unit cost and earned in a game."""

    fielded: int = 0
    """How many took part, bought or given by the map."""
    bought: int = 0
    cost: float = 0.0
    """Their value as they entered the game, and their repairs."""
    earned: float = 0.0
    """The value of the enemy hp that they took."""
    lost: float = 0.0
    """The value of the hp that they lost."""
    captures: int = 0


class Ledger:
    """The accounts of every kind of unit, kept from a game's events."""

    def __init__(self, start: State) -> None:
        self.accounts: defaultdict[str, Account] = defaultdict(Account)
        self._prices = {name: kind.cost for name, kind in start.rules.units.items()}
        for unit in start.army:
            self._field(unit)

    def enter(self, events: Iterable[ev.Event], after: State) -> None:
        user: Unit | None = None
        for event in events:
            match event:
                case ev.Attacked(attacker, target, damage) if attacker and target:
                    self._hit(attacker, target, damage)
                case ev.Used(unit):
                    user = unit
                case ev.TurnBegan() | ev.Fired() | ev.Moved() | ev.PowerUsed():
                    user = None
                case ev.Struck(target, damage) if user and not after.allied(user.side, target.side):
                    self._hit(user, target, damage)
                case ev.Built(unit):
                    self._field(unit)
                    self.accounts[unit.kind].bought += 1
                case ev.Arrived(unit):
                    self._field(unit)
                case ev.Repaired(unit, _, cost):
                    self.accounts[unit.kind].cost += cost
                case ev.Captured(cell) if capturer := after.army.at(cell):
                    self.accounts[capturer.kind].captures += 1

    def _hit(self, dealer: Unit, target: Unit, damage: int) -> None:
        drowned = () if target.hp else target.cargo
        for victim, hp in ((target, damage), *((each, each.hp) for each in drowned)):
            self.accounts[dealer.kind].earned += self._value(victim, hp)
            self.accounts[victim.kind].lost += self._value(victim, hp)

    def _field(self, unit: Unit) -> None:
        for each in (unit, *unit.cargo):
            self.accounts[each.kind].fielded += 1
            self.accounts[each.kind].cost += self._value(each, each.hp)

    def _value(self, unit: Unit, hp: int) -> float:
        return self._prices[unit.kind] * hp / MAX_HP
