"""What a trigger does. Each function adds what happens to `events`."""

from operator import attrgetter
from typing import cast

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Stance, Unit, unit_id
from hexfront.rules.script import Effect, Portrait, name_key
from hexfront.rules.scripting.facts import sites_of, units_of
from hexfront.rules.state import State
from hexfront.rules.victory import declare, judge_headquarters, knock_out, sides_in

MOST = 10**9
"""No effect takes funds, points or a flag above this, or below 0."""


def apply(state: State, effect: Effect, events: list[ev.Event]) -> State:
    """For any effect but `say`, which changes nothing: see `spoken`."""
    side, scenario = effect.side or 0, state.scenario
    match effect.what:
        case "funds":
            had = state.sides[side].funds
            funds = _plus(had, effect.amount)
            events += [ev.Paid(side, funds - had)] * (funds != had)
            return state.with_side(side, funds=funds)
        case "points":
            return _score(state, side, effect.amount, events)
        case "set" | "add":
            value = _plus(state.flags.get(effect.name, 0) * (effect.what == "add"), effect.amount)
            flags = {**state.flags, effect.name: value}
            return replace(state, flags={name: n for name, n in flags.items() if n})
        case "win" if any(scenario.allied(other, side) for other in sides_in(state)):
            return declare(state, scenario.teams[side], effect.name, events)
        case "lose":
            return knock_out(state, side, effect.name, events)
        case "terrain":
            return _reshape(state, effect, events)
        case "reveal" if scenario.fog:
            return _reveal(state, effect, events)
        case "give" if effect.side is None or not state.sides[side].out:
            give = _give_buildings if effect.subject.buildings else _give_units
            return give(state, effect, events)
        case "remove" | "destroy":
            return _take_off(state, _chosen(state, effect), effect.what == "destroy", events)
        case "order":
            for unit in _chosen(state, effect):
                ordered = replace(unit, duty=effect.duty, stance=cast(Stance, effect.name))
                state = _exchange(state, unit, ordered)
        case "settle":
            goal = scenario.script.goals[effect.amount]
            events.append(ev.GoalSettled(goal.text, side, goal.flag in state.flags, goal.bonus))
    return state


def spoken(effect: Effect, *states: State) -> ev.Told:
    """A speaker with no portrait looks like the unit of that name in any of these states."""
    portrait, speaker = effect.portrait, name_key(effect.name)
    if speaker and portrait is None:
        units = (u for s in states for u in (*s.army, *(each.unit for each in s.reserves)))
        named = (each for u in units for each in (u, *u.cargo) if name_key(each.name) == speaker)
        portrait = next((Portrait(unit.kind, unit.side) for unit in named), None)
    cell = min(effect.subject.cells) if effect.subject.cells else None
    return ev.Told(effect.speech, cell, effect.side, effect.name, portrait)


def _plus(number: int, amount: int) -> int:
    return max(0, min(number + amount, max(number, MOST)))


def _score(state: State, side: int, amount: int, events: list[ev.Event]) -> State:
    """Allies share their points."""
    scenario, points = state.scenario, _plus(state.sides[side].points, amount)
    members = [other for other in sides_in(state) if scenario.allied(other, side)]
    for member in members:
        state = state.with_side(member, points=points)
        events.append(ev.Scored(member, points))
    needed = scenario.objectives.points_to_win
    won = members and needed and points >= needed
    return declare(state, scenario.teams[side], "points", events) if won else state


def _reshape(state: State, effect: Effect, events: list[ev.Event]) -> State:
    """Whatever cannot stand on the new ground is lost."""
    cells = sorted(c for c in effect.subject.cells or () if state.board.terrain[c] != effect.name)
    if not cells:
        return state
    state = state.with_terrain(dict(state.terrain) | dict.fromkeys(cells, effect.name))
    events.append(ev.Reshaped(tuple(cells), effect.name))
    ground, standing = state.scenario.ground, filter(None, map(state.army.at, cells))
    lost = [unit for unit in standing if not ground.can_stand(state.kind(unit), unit.cell)]
    return _take_off(state, sorted(lost, key=attrgetter("id")), True, events)


def _reveal(state: State, effect: Effect, events: list[ev.Event]) -> State:
    scenario, cells = state.scenario, effect.subject.cells or frozenset()
    revealed = dict(state.revealed)
    for side in scenario.sides if effect.side is None else (effect.side,):
        known = revealed.get(team := scenario.teams[side], frozenset())
        if not cells <= known:
            revealed[team] = known | cells
            events.append(ev.Revealed(tuple(sorted(cells)), side))
    return replace(state, revealed=revealed)


def _chosen(state: State, effect: Effect) -> list[Unit]:
    return sorted(units_of(state, effect.subject), key=attrgetter("id"))


def _exchange(state: State, old: Unit, new: Unit | None) -> State:
    """Put `new`, or nobody, in the place of a unit that may be a passenger."""
    army = state.army
    if standing := army.get(old.id):
        army = army.put(replace(new, cargo=standing.cargo)) if new else army.without(old)
        return replace(state, army=army)
    for carrier in army.by_id.values():
        if any(each.id == old.id for each in carrier.cargo):
            cargo = (new if each.id == old.id else each for each in carrier.cargo)
            return replace(state, army=army.put(replace(carrier, cargo=tuple(filter(None, cargo)))))
    return state


def _take_off(state: State, units: list[Unit], destroyed: bool, events: list[ev.Event]) -> State:
    """A vip that is destroyed puts its side out; one that only leaves does not."""
    for unit in units:
        if state.army.get(unit.id):
            events.append(ev.Destroyed(unit) if destroyed else ev.Left(unit))
        state = _exchange(state, unit, None)
    for unit in units if destroyed else ():
        if unit.vip or any(passenger.vip for passenger in unit.cargo):
            state = knock_out(state, unit.side, "vip", events)
    return state


def _give_units(state: State, effect: Effect, events: list[ev.Event]) -> State:
    """Each gets an id of its new side. A passenger changes sides only with its carrier."""
    side = effect.side or 0
    for unit in _chosen(state, effect):
        if unit.side == side or not state.army.get(unit.id):
            continue
        first = state.sides[side].next_serial
        carrier, *cargo = (
            replace(
                each, id=unit_id(side, n), side=side, acted=False, capture_progress=0, duty=None
            )
            for n, each in enumerate((unit, *unit.cargo), first)
        )
        joined = replace(carrier, cargo=tuple(cargo))
        events.append(ev.Defected(joined, unit.id))
        state = replace(state, army=state.army.without(unit).put(joined))
        state = state.with_side(side, next_serial=first + 1 + len(cargo))
    return state


def _give_buildings(state: State, effect: Effect, events: list[ev.Event]) -> State:
    losers = set()
    for cell in sites_of(state, effect.subject):
        former = state.owners.get(cell)
        if former == effect.side:
            continue
        events.append(ev.Ceded(cell, effect.side))
        state = replace(
            state,
            owners=state.owners.put(cell, effect.side),
            built=tuple(site for site in state.built if site != cell),
            gained=tuple(site for site in state.gained if site != cell),
        )
        if effect.side == state.to_move and state.rules.economy.draw:
            state = replace(state, gained=(*state.gained, cell))
        if (unit := state.army.at(cell)) and unit.capture_progress:
            state = replace(state, army=state.army.put(replace(unit, capture_progress=0)))
        if cell in state.scenario.ground.headquarters and state.board.sites[cell].home == former:
            losers.add(former)
    for side in sorted(side for side in losers if side is not None):
        state = judge_headquarters(state, side, events)
    return state
