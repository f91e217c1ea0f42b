"""The effects that change a unit where it stands, or take it off the board."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit, holds_vip, roused
from hexfront.rules.effects.scope import Scope
from hexfront.rules.formulas import MAX_HP, repair_gain
from hexfront.rules.powers import charged
from hexfront.rules.ranks import add_experience
from hexfront.rules.state import FIRST_EDITION, State
from hexfront.rules.victory import knock_out


def in_order(state: State, units: Iterable[Unit]) -> list[Unit]:
    """By side and hex, since the order of the ids would tell in which order they were built."""
    keys = ("id",) if state.edition == FIRST_EDITION else ("side", "cell")
    return sorted(units, key=attrgetter(*keys))


def change(
    state: State,
    units: Iterable[Unit],
    event: Callable[[Unit], ev.Event],
    events: list[ev.Event],
    **changes: object,
) -> State:
    """Give each unit these values, and tell of it."""
    for unit in units:
        events.append(event(unit := replace(unit, **changes)))
        state = state.with_unit(unit)
    return state


def heal(state: State, units: Iterable[Unit], most: int, events: list[ev.Event]) -> State:
    for unit in units:
        hp = repair_gain(most, unit.hp)
        events.append(ev.Repaired(unit := replace(unit, hp=unit.hp + hp), hp, 0))
        state = state.with_unit(unit)
    return state


def strike(state: State, units: Iterable[Unit], most: int, events: list[ev.Event]) -> State:
    """Each keeps its last hp."""
    for unit in units:
        state = hurt(state, [unit], min(most, unit.hp - 1), events) if unit.hp > 1 else state
    return state


def hurt(
    state: State, units: Iterable[Unit], most: int, events: list[ev.Event], by: int | None = None
) -> State:
    """Cover does not help. What the unit with the id `by` deals to enemies counts as a fight."""
    dealer, dealt, fallen = None if by is None else state.army.get(by), 0, []
    for unit in units:
        lost = min(most, unit.hp)
        if dealer and not state.allied(unit.side, dealer.side):
            state = charged(charged(state, dealer.side, lost), unit.side, lost)
            unit, dealt = roused(unit), dealt + lost
        events.append(ev.Struck(unit := replace(unit, hp=unit.hp - lost), lost))
        state = state.with_unit(unit)
        fallen += [unit] * (not unit.hp)
    if dealer and dealt and (dealer := state.army.get(dealer.id)):
        state = state.with_unit(add_experience(dealer, dealt, state.rules, events))
    return take_off(state, fallen, True, events)


def set_status(
    state: State, units: Iterable[Unit], name: str, rounds: int, events: list[ev.Event]
) -> State:
    """For 0 rounds, it ends. Given again, it lasts as long as the longer of the two."""
    for unit in units:
        statuses = dict(unit.statuses)
        until = max(statuses.pop(name, 0), state.after_rounds(rounds))
        unit = replace(unit, statuses=(*sorted([*statuses.items(), *[(name, until)][:rounds]]),))
        events.append(ev.StatusChanged(unit, name))
        state = state.with_unit(unit)
    return state


def learn(state: State, units: Iterable[Unit], perk: str, events: list[ev.Event]) -> State:
    for unit in units:
        unit = replace(unit, perks=tuple(sorted((*unit.perks, perk))))
        events.append(ev.PerkChosen(unit, perk))
        state = state.with_unit(unit)
    return state


def can_merge(state: State, scope: Scope, host: Unit) -> bool:
    """Whether the user could join this unit: both are hurt, and of one side and kind."""
    user = None if scope.user is None else state.army.get(scope.user)
    if user is None or user.id == host.id or user.vip or user.cargo:
        return False
    return (user.side, user.kind) == (host.side, host.kind) and max(user.hp, host.hp) < MAX_HP


def merge(state: State, scope: Scope, events: list[ev.Event]) -> State:
    """The user leaves the board, and its hp go to the other."""
    if not scope.units or scope.user is None or not (user := state.army.get(scope.user)):
        return state
    events.append(ev.Merged(user))
    return heal(replace(state, army=state.army.without(user)), scope.units, user.hp, events)


def exchange(state: State, old: Unit, new: Unit | None) -> State:
    """Put `new`, or nobody, in the place of a unit that may be a passenger."""
    army = state.army
    if standing := army.get(old.id):
        army = army.put(replace(new, cargo=standing.cargo)) if new else army.without(old)
        return replace(state, army=army)
    for carrier in army.by_id.values():
        if any(each.id == old.id for each in carrier.cargo):
            cargo = (new if each.id == old.id else each for each in carrier.cargo)
            return state.with_unit(replace(carrier, cargo=tuple(filter(None, cargo))))
    return state


def take_off(state: State, units: Sequence[Unit], destroyed: bool, events: list[ev.Event]) -> State:
    """A vip that is destroyed puts its side out; one that only leaves does not."""
    for unit in units:
        if state.army.get(unit.id):
            events.append(ev.Destroyed(unit) if destroyed else ev.Left(unit))
        state = exchange(state, unit, None)
    for unit in units if destroyed else ():
        if holds_vip(unit):
            state = knock_out(state, unit.side, "vip", events)
    return state
