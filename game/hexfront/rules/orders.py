"""Carrying out a legal order. Each function adds what happens to `events`."""

from typing import assert_never

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.abilities import react, use
from hexfront.rules.army import Unit, holds_vip, roused
from hexfront.rules.board import Cell
from hexfront.rules.capturing import progress_after
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Order
from hexfront.rules.effects.moving import is_mined_against, set_off_mine
from hexfront.rules.movement import in_enemy_zone
from hexfront.rules.powers import charged
from hexfront.rules.ranks import add_experience
from hexfront.rules.scripting.traps import until_trap
from hexfront.rules.state import State
from hexfront.rules.victory import judge_exit, judge_headquarters, knock_out


def carry_out(state: State, order: Order, path: tuple[Cell, ...], events: list[ev.Event]) -> State:
    """Move the unit along `path` and take its action, unless an ambush, mine or trap stops it."""
    unit = state.army.get(order.unit)
    assert unit is not None
    unopposed = _until_ambush(state, unit, path) if state.intel else path
    unopposed = _until_mine(state, unit, unopposed) if state.mines else unopposed
    walked, sprung = until_trap(state, unit, unopposed)
    if len(walked) > 1:
        unit = replace(unit, cell=walked[-1], acted=True, capture_progress=0, dug=0)
        events.append(ev.Moved(unit, walked))
    else:
        unit = replace(unit, acted=True)
    if unit.duty and unit.duty.what == "patrol" and _at_stop(state, unit, unit.duty.places[0]):
        unit = replace(unit, duty=unit.duty.onward())

    carrier = state.army.at(unit.cell)
    if carrier and carrier.id != unit.id:
        carrier = replace(carrier, cargo=(*carrier.cargo, replace(unit, cell=walked[-2])))
        events.append(ev.Boarded(unit, carrier))
        return _place(replace(state, army=state.army.without(unit)), carrier)

    state = _place(state, unit)
    if state.mines and len(walked) > 1 and is_mined_against(state, unit, unit.cell):
        return set_off_mine(state, unit, events)
    if state.outcome:
        return state
    if walked != path and (walked == unopposed or not sprung):
        events.append(ev.Ambushed(unit))
    return state if sprung or walked != path else _act(state, unit, order, events)


def _act(state: State, unit: Unit, order: Order, events: list[ev.Event]) -> State:
    match order.action:
        case "wait":
            return state
        case "attack":
            assert order.target is not None
            return _attack(state, unit, order.target, events)
        case "capture":
            return _capture(state, unit, events)
        case "unload":
            return _unload(state, unit, order.drops, events)
        case "use":
            return use(state, unit, order.ability, order.target, events)
        case _:
            assert_never(order.action)


def _at_stop(state: State, unit: Unit, stop: frozenset[Cell]) -> bool:
    """Beside it will do if the unit cannot stand there."""
    ground, kind = state.scenario.ground, state.kind(unit)
    beside = [cell for cell in state.board.neighbours(unit.cell) if cell in stop]
    taken = (cell for cell in beside if (other := state.army.at(cell)) and other.id != unit.id)
    return unit.cell in stop or any(taken) or any(not ground.can_stand(kind, c) for c in beside)


def _until_ambush(state: State, unit: Unit, path: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """The path, cut short on a free hex if a hidden enemy or its zone is in the way."""
    for index, cell in enumerate(path[1:], 1):
        other = state.army.at(cell)
        blocked = other is not None and not state.scenario.allied(other.side, unit.side)
        if blocked or (cell != path[-1] and in_enemy_zone(state, unit, cell)):
            ground, kind = state.scenario.ground, state.kind(unit)
            while index and (state.army.at(path[index]) or not ground.can_stand(kind, path[index])):
                index -= 1
            return path[: index + 1]
    return path


def _until_mine(state: State, unit: Unit, path: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """The path as far as the first mine that would go off. One under another unit does not."""
    for index, cell in enumerate(path[1:], 1):
        if is_mined_against(state, unit, cell) and not state.army.at(cell):
            return path[: index + 1]
    return path


def _place(state: State, unit: Unit) -> State:
    return judge_exit(state.with_unit(unit), unit)


def _attack(state: State, unit: Unit, cell: Cell, events: list[ev.Event]) -> State:
    target = state.army.at(cell)
    assert target is not None
    exchange = forecast(state, unit, unit.cell, target)
    unit, target = roused(unit), replace(roused(target), hp=target.hp - exchange.damage)
    if state.rules.units[unit.kind].ammunition:
        unit = replace(unit, shots=unit.shots + 1)
    events.append(ev.Attacked(unit, target, exchange.damage))
    if exchange.return_damage:
        unit = replace(unit, hp=unit.hp - exchange.return_damage)
        events.append(ev.Attacked(target, unit, exchange.return_damage, return_fire=True))
    unit = add_experience(unit, exchange.damage, state.rules, events)
    target = add_experience(target, exchange.return_damage, state.rules, events)
    state = replace(state, army=state.army.put(unit).put(target))
    lost = exchange.damage + exchange.return_damage
    state = charged(charged(state, unit.side, lost), target.side, lost)
    for fighter in (target, unit):
        if not fighter.hp:
            events.append(ev.Destroyed(fighter))
            state = replace(state, army=state.army.without(fighter))
            if holds_vip(fighter):
                state = knock_out(state, fighter.side, "vip", events)
    if state.rules.has_abilities:
        state = react(state, unit.id, "attack", events, cell)
        state = state if target.hp else react(state, unit.id, "kill", events, cell)
        state = react(state, target.id, "attacked", events, unit.cell)
    return state


def _capture(state: State, unit: Unit, events: list[ev.Event]) -> State:
    building = state.scenario.ground.buildings[unit.cell]
    unit = replace(unit, capture_progress=progress_after(state, unit, unit.cell))
    if unit.capture_progress < building.capture:
        events.append(ev.CaptureAdvanced(unit, building.capture))
        return replace(state, army=state.army.put(unit))
    former = state.owners.get(unit.cell)
    events.append(ev.Captured(unit.cell, unit.side, former))
    state = replace(
        state,
        army=state.army.put(replace(unit, capture_progress=0)),
        owners=state.owners.put(unit.cell, unit.side),
        gained=(*state.gained, unit.cell) if state.rules.economy.draw else (),
    )
    if building.headquarters and former is not None and state.board.sites[unit.cell].home == former:
        return judge_headquarters(state, former, events)
    return state


def _unload(
    state: State, carrier: Unit, drops: tuple[tuple[int, Cell], ...], events: list[ev.Event]
) -> State:
    if any(state.army.at(cell) for _, cell in drops):
        events.append(ev.Ambushed(carrier))
        return state
    aboard = {passenger.id: passenger for passenger in carrier.cargo}
    landed = [replace(aboard.pop(who), cell=cell, acted=True) for who, cell in drops]
    carrier = replace(carrier, cargo=tuple(aboard.values()))
    state = replace(state, army=state.army.put(carrier))
    for unit in landed:
        events.append(ev.Unloaded(unit, carrier))
        state = _place(state, unit)
    for unit in landed if state.mines else ():
        state = set_off_mine(state, unit, events) if state.army.get(unit.id) else state
    return state
