"""What each kind of unit cost and earned, in funds."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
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
    """The value of the enemy hp that they took, by attacks, abilities and mines."""
    lost: float = 0.0
    """The value of the hp that they lost, to anything."""
    captures: int = 0


class Ledger:
    """The accounts of every kind of unit, kept from a game's events."""

    def __init__(self, start: State) -> None:
        self.accounts: defaultdict[str, Account] = defaultdict(Account)
        self._prices = {name: kind.cost for name, kind in start.rules.units.items()}
        self._miners: dict[Cell, Unit | None] = {}
        """Who laid each mine."""
        for unit in start.army:
            self._field(unit)

    def enter(self, events: Iterable[ev.Event], after: State) -> None:
        user: Unit | None = None
        miner: Unit | None = None
        for event in events:
            dealer, miner = miner or user, None
            match event:
                case ev.Attacked(attacker, target, damage) if target:
                    self._hit(attacker, target, damage, after)
                case ev.Used(unit):
                    user = unit
                case ev.TurnBegan() | ev.Fired() | ev.Moved() | ev.PowerUsed():
                    user = None
                case ev.Mined(cells):
                    self._miners |= dict.fromkeys(cells, user)
                case ev.Detonated(cell):
                    miner = self._miners.pop(cell, None)
                case ev.Struck(target, damage):
                    self._hit(dealer, target, damage, after)
                case ev.Destroyed(unit) if unit.hp:  # by an effect, or by the ground that it made
                    self._hit(user, replace(unit, hp=0), unit.hp, after)
                case ev.Built(unit):
                    self._field(unit)
                    self.accounts[unit.kind].bought += 1
                case ev.Arrived(unit):
                    self._field(unit)
                case ev.Repaired(unit, _, cost):
                    self.accounts[unit.kind].cost += cost
                case ev.Captured(cell) if capturer := after.army.at(cell):
                    self.accounts[capturer.kind].captures += 1

    def _hit(self, dealer: Unit | None, target: Unit, damage: int, state: State) -> None:
        drowned = () if target.hp else target.cargo
        for victim, hp in ((target, damage), *((each, each.hp) for each in drowned)):
            if dealer and not state.allied(dealer.side, victim.side):
                self.accounts[dealer.kind].earned += self._value(victim, hp)
            self.accounts[victim.kind].lost += self._value(victim, hp)

    def _field(self, unit: Unit) -> None:
        for each in (unit, *unit.cargo):
            self.accounts[each.kind].fielded += 1
            self.accounts[each.kind].cost += self._value(each, each.hp)

    def _value(self, unit: Unit, hp: int) -> float:
        return self._prices[unit.kind] * hp / MAX_HP
