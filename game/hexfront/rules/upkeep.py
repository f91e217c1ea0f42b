"""What time does to units and hexes as a turn begins. Each function adds to `events`."""

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.abilities import react
from hexfront.rules.army import Unit
from hexfront.rules.economy import repairs_at
from hexfront.rules.effects.units import change, strike
from hexfront.rules.ruleset import Occasion
from hexfront.rules.state import State


def expire(state: State) -> State:
    """Without the smoke, wrecks, weather, statuses and waits whose time is up."""
    if state.smoke or state.wrecked or state.called_weather:
        now, called = state.clock, state.called_weather
        state = replace(
            state,
            smoke={cell: until for cell, until in state.smoke.items() if until > now},
            wrecked={cell: until for cell, until in state.wrecked.items() if until > now},
            called_weather=called if called and called[1] > now else None,
        )
    if state.rules.statuses or state.rules.has_abilities:
        for unit in list(state.army.by_id.values()):
            if (unit.statuses or unit.waits or unit.cargo) and (aged := _aged(state, unit)) != unit:
                state = state.with_unit(aged)
    return state


def _aged(state: State, unit: Unit) -> Unit:
    return replace(
        unit,
        statuses=tuple(each for each in unit.statuses if each[1] > state.clock),
        waits=tuple(each for each in unit.waits if each[1] > state.round),
        cargo=tuple(_aged(state, each) for each in unit.cargo),
    )


def keep_up(state: State, events: list[ev.Event]) -> State:
    """The mover's units suffer their ground, dig in, and are resupplied at their buildings."""
    ground = state.scenario.ground
    for unit in state.army.of_side(state.to_move) if state.rules.has_upkeep else ():
        if unit.dug < deepest(state, unit):
            state = state.with_unit(unit := replace(unit, dug=unit.dug + 1))
        if unit.shots and repairs_at(state, unit, unit.cell):
            state = change(state, [unit], ev.Resupplied, events, shots=0)
        elif ground.damage[unit.cell] and state.kind(unit).domain != "air":
            state = strike(state, [unit], ground.damage[unit.cell], events)
    return state


def deepest(state: State, unit: Unit) -> int:
    """How far the unit can dig in."""
    kind = state.kind(unit)
    return state.rules.combat.dig_in + kind.dig_in if kind.domain == "land" else 0


def react_in_turn(state: State, occasion: Occasion, events: list[ev.Event]) -> State:
    """Set off the passive abilities of the side to move, the oldest unit first."""
    for each in state.army.of_side(state.to_move) if occasion in state.rules.occasions else ():
        if (unit := state.army.get(each.id)) and (occasion == "turn" or _has_company(state, unit)):
            state = react(state, unit.id, occasion, events)
    return state


def _has_company(state: State, unit: Unit) -> bool:
    beside = filter(None, map(state.army.at, state.board.neighbours(unit.cell)))
    return any(state.allied(other.side, unit.side) for other in beside)
