"""What a trigger does. Each function adds what happens to `events`."""

from typing import cast

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Stance, Unit, unit_id
from hexfront.rules.effects.enacting import enact
from hexfront.rules.effects.scope import Scope
from hexfront.rules.effects.units import exchange, in_order, take_off
from hexfront.rules.formulas import bounded_sum
from hexfront.rules.implied_triggers import STANCES
from hexfront.rules.script import ORDERED, Effect, Portrait, SharedVerb, Subject, name_key
from hexfront.rules.scripting.facts import answers_to, sites_of, units_of
from hexfront.rules.secrets import cast_of
from hexfront.rules.state import FIRST_EDITION, State
from hexfront.rules.victory import award, declare, judge_headquarters, knock_out, sides_in
from hexfront.rules.vocabulary import FORMS

_AFRESH = {"acted": False, "capture_progress": 0, "duty": None, "used": (), "waits": ()}
"""What a unit loses as it changes sides."""


def apply(state: State, effect: Effect, events: list[ev.Event], before: State) -> State:
    """The state after one effect. `before` is the state in which the command was given."""
    side, scenario = effect.side or 0, state.scenario
    match effect.what:
        case "points":
            return _score(state, side, effect.amount, events)
        case "stamp":
            return _with_flag(state, effect.name, state.round)
        case "fog":
            return _change_fog(state, bool(effect.amount), events) if scenario.fog else state
        case "spawn" if effect.group:
            return _spawn_into_group(state, effect, events)
        case "set" | "ask":
            return _with_flag(state, effect.name, bounded_sum(0, effect.amount))
        case "add":
            count = state.flags.get(effect.name, 0)
            return _with_flag(state, effect.name, bounded_sum(count, effect.amount))
        case "win":
            return award(state, side, effect.name)
        case "lose":
            return knock_out(state, side, effect.name, events)
        case "reveal":
            return _reveal(state, effect, events) if scenario.fog else state
        case "say":
            events.append(spoken(effect, state, before))
        case "give":
            if effect.side is None or not state.sides[side].out:
                give = _give_buildings if effect.subject.buildings else _give_units
                return give(state, effect, events)
        case "remove":
            return take_off(state, _chosen(state, effect), False, events)
        case "order":
            for unit in _chosen(state, effect):
                state = exchange(state, unit, _ordered(unit, effect))
            if effect.subject.whole_group and state.edition > FIRST_EDITION:
                late = (replace(a, unit=_ordered_if_meant(a.unit, effect)) for a in state.reserves)
                return replace(state, reserves=tuple(late))
        case "settle":
            goal = scenario.script.goals[effect.amount]
            events.append(ev.GoalSettled(goal.text, side, goal.flag in state.flags, goal.bonus))
        case shared:
            return enact(state, effect, _scope(state, shared, effect), events)
    return state


def with_it(effect: Effect, ids: frozenset[int]) -> Effect:
    """With `it` standing for these units."""

    def filled(subject: Subject) -> Subject:
        subject = replace(subject, near=subject.near and filled(subject.near))
        return subject if subject.ids is None else replace(subject, ids=ids)

    return replace(effect, subject=filled(effect.subject))


def spoken(effect: Effect, *states: State) -> ev.Told:
    """A line of dialogue. A speaker with no portrait looks like the unit of that name.

    Under fog that is the unit as it began, since a portrait must not tell what has become of it.
    """
    portrait, speaker, scenario = effect.portrait, name_key(effect.name), states[0].scenario
    if speaker and portrait is None:
        units = (u for s in states for u in (*s.army, *(each.unit for each in s.reserves)))
        roles = scenario.cast if scenario.fog else cast_of(units)
        portrait = next((Portrait(r.kind, r.side) for r in roles if r.name == speaker), None)
    cell = min(effect.subject.cells) if effect.subject.cells else None
    return ev.Told(effect.speech, cell, effect.side, effect.name, portrait)


def _with_flag(state: State, name: str, count: int) -> State:
    flags = state.flags | {name: count}
    if not count:
        del flags[name]
    return replace(state, flags=flags)


def _score(state: State, side: int, amount: int, events: list[ev.Event]) -> State:
    """Allies share their points."""
    scenario, points = state.scenario, bounded_sum(state.sides[side].points, amount)
    members = [other for other in sides_in(state) if scenario.allied(other, side)]
    for member in members:
        state = state.with_side(member, points=points)
        events.append(ev.Scored(member, points))
    needed = scenario.objectives.points_to_win
    won = members and needed and points >= needed
    return declare(state, scenario.teams[side], "points") if won else state


def _reveal(state: State, effect: Effect, events: list[ev.Event]) -> State:
    scenario, cells = state.scenario, effect.subject.cells or frozenset()
    revealed = dict(state.revealed)
    for side in scenario.sides if effect.side is None else (effect.side,):
        known = revealed.get(team := scenario.teams[side], frozenset())
        if not cells <= known:
            revealed[team] = known | cells
            events.append(ev.Revealed(tuple(sorted(cells)), side))
    return replace(state, revealed=revealed)


def _change_fog(state: State, falls: bool, events: list[ev.Event]) -> State:
    """To lift it is to reveal every hex to everyone."""
    if falls:
        return replace(state, revealed={})
    everywhere = Subject(cells=frozenset(state.board.cells))
    return _reveal(state, Effect("reveal", subject=everywhere), events)


def _ordered(unit: Unit, order: Effect) -> Unit:
    return replace(unit, duty=order.duty, stance=cast(Stance, order.name))


def _ordered_if_meant(unit: Unit, order: Effect) -> Unit:
    unit = replace(unit, cargo=tuple(_ordered_if_meant(each, order) for each in unit.cargo))
    return _ordered(unit, order) if answers_to(unit, order.subject) else unit


def _spawn_into_group(state: State, effect: Effect, events: list[ev.Event]) -> State:
    """They get the last order that was given to the group."""
    arrivals: list[ev.Event] = []
    state = enact(state, effect, _scope(state, "spawn", effect), arrivals)
    orders, place = state.scenario.script.orders, state.flags.get(ORDERED + effect.group, 0)
    for arrival in arrivals:
        assert isinstance(arrival, ev.Arrived)
        unit = replace(arrival.unit, group=effect.group)
        if 0 < place // len(STANCES) <= len(orders):
            unit = _ordered(unit, orders[place // len(STANCES) - 1])
        events.append(ev.Arrived(unit))
        state = state.with_unit(unit)
    return state


def _chosen(state: State, effect: Effect) -> list[Unit]:
    return in_order(state, units_of(state, effect.subject))


def _scope(state: State, verb: SharedVerb, effect: Effect) -> Scope:
    """A passenger can be destroyed, and is beyond every other effect."""
    if FORMS[verb].acts_on != "units":
        return Scope(effect.side, cells=sorted(effect.subject.cells or ()))
    units = [u for u in _chosen(state, effect) if verb == "destroy" or state.army.get(u.id)]
    return Scope(effect.side, units, effect.place, effect.place[0] if effect.place else 0)


def _give_units(state: State, effect: Effect, events: list[ev.Event]) -> State:
    """Each gets an id of its new side. A passenger changes sides only with its carrier."""
    side = effect.side or 0
    for unit in _chosen(state, effect):
        if unit.side == side or not state.army.get(unit.id):
            continue
        first = state.sides[side].next_serial
        carrier, *cargo = (
            replace(each, id=unit_id(side, n), side=side, **_AFRESH)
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
