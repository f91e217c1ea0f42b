"""An officer's power: how it charges, and what it does at once. Its bonuses are in the roster."""

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.commands import Refusal
from hexfront.rules.formulas import repair_gain
from hexfront.rules.roster import is_among
from hexfront.rules.ruleset import Power
from hexfront.rules.state import State


def charged(state: State, side: int, hp: int) -> State:
    """After a fight of that side's in which `hp` were lost in all. A power in use gains nothing."""
    officer, books = state.scenario.officer(side), state.sides[side]
    if officer is None or books.powered:
        return state
    return state.with_side(side, charge=min(officer.power.charge, books.charge + hp))


def power_refusal(view: State) -> Refusal | None:
    """Why the side to move cannot use a power now, if it cannot."""
    officer = view.scenario.officer(view.to_move)
    if officer is None:
        return Refusal.NO_OFFICER
    return Refusal.NOT_CHARGED if view.sides[view.to_move].charge < officer.power.charge else None


def foreseen(view: State, side: int) -> State:
    """With each other side's numbers as they may be in its next turn.

    A power that is in use will have ended by then, and one that is known to be charged may begin.
    """
    for other in view.scenario.sides:
        officer, books = view.scenario.officer(other), view.sides[other]
        if officer and other != side:
            view = view.with_side(other, powered=books.charge >= officer.power.charge)
    return view


def use_power(state: State, events: list[ev.Event]) -> State:
    side, army = state.to_move, state.army
    officer = state.scenario.officer(side)
    assert officer is not None
    power = officer.power
    events.append(ev.PowerUsed(side))
    if power.funds:
        events.append(ev.Paid(side, power.funds))
    # By hex, since the order of the ids would tell in which order the enemy's units were built.
    for unit in sorted(state.army, key=lambda unit: unit.cell):
        if unit.side == side:
            army = army.put(_helped(state, unit, power, events))
        elif not state.allied(unit.side, side) and (damage := min(power.strike, unit.hp - 1)):
            struck = replace(unit, hp=unit.hp - damage)
            events.append(ev.Struck(struck, damage))
            army = army.put(struck)
    funds = state.sides[side].funds + power.funds
    return replace(state, army=army).with_side(side, charge=0, powered=True, funds=funds)


def is_readied(state: State, unit: Unit, power: Power) -> bool:
    """Whether the power lets this unit act again."""
    return is_among(unit.kind, state.rules.units[unit.kind], power.readies)


def _helped(state: State, unit: Unit, power: Power, events: list[ev.Event]) -> Unit:
    if hp := repair_gain(power.heal, unit.hp):
        unit = replace(unit, hp=unit.hp + hp)
        events.append(ev.Repaired(unit, hp, 0))
    if unit.acted and is_readied(state, unit, power):
        unit = replace(unit, acted=False)
        events.append(ev.Readied(unit))
    return unit
