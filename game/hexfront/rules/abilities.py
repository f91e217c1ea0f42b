"""Abilities and officers' powers: when they can be used, and what they are aimed at.

What they then do is in `effects/`. Each function that changes the state adds to `events`.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Refusal
from hexfront.rules.effects.enacting import enact, would_act
from hexfront.rules.effects.scope import Scope
from hexfront.rules.effects.units import in_order
from hexfront.rules.repertoire import Grant
from hexfront.rules.roster import is_among
from hexfront.rules.ruleset import Ability, Occasion
from hexfront.rules.script import Effect
from hexfront.rules.state import State


def abilities_of(state: State, unit: Unit) -> dict[str, Ability]:
    """Those that the unit has now, ready or not. Each perk that it may choose is one too."""
    grants = state.scenario.repertoires[unit.side][unit.kind]
    return {name: grant.ability for name, grant in grants.items() if _has(state, unit, grant)}


def ability_named(state: State, unit: Unit, name: str) -> Ability | None:
    """One that a unit of this side and kind has, had or may come to have."""
    grant = state.scenario.repertoires[unit.side][unit.kind].get(name)
    return grant.ability if grant else None


def perks_on_offer(state: State, unit: Unit) -> list[str]:
    """The perks that the unit may choose among. It takes one by using the ability of that name."""
    grants = state.scenario.repertoires[unit.side][unit.kind]
    return [name for name, grant in grants.items() if grant.rank and _has(state, unit, grant)]


def _has(state: State, unit: Unit, grant: Grant) -> bool:
    if grant.rank:
        offered = state.rules.ranks[grant.rank - 1].perks
        return unit.rank >= grant.rank and offered.keys().isdisjoint(unit.perks)
    return not grant.perk or grant.perk in unit.perks


def uses_left(unit: Unit, name: str, ability: Ability) -> int | None:
    """None if there is no limit."""
    return ability.uses - dict(unit.used).get(name, 0) if ability.uses else None


def rounds_to_wait(state: State, unit: Unit, name: str) -> int:
    """How many rounds must begin before the unit can use the ability again."""
    return max(0, dict(unit.waits).get(name, 0) - state.round)


def readiness_refusal(view: State, unit: Unit, name: str, ability: Ability) -> Refusal | None:
    """Why the unit cannot use this ability of its own anywhere just now, if it cannot."""
    if uses_left(unit, name, ability) == 0:
        return Refusal.USED_UP
    if rounds_to_wait(view, unit, name):
        return Refusal.RECHARGING
    if ability.cost > view.sides[unit.side].funds:
        return Refusal.TOO_DEAR
    barred = ability.hostile and not view.rules.first_turn.may_attack and view.opening_turn
    return Refusal.FIRST_TURN if barred else None


def use_refusal(view: State, unit: Unit, to: Cell, name: str, aim: Cell | None) -> Refusal | None:
    """Why the unit cannot use the ability on `aim` after moving to `to`, if it cannot."""
    ability = abilities_of(view, unit).get(name)
    if ability is None or ability.when != "ordered":
        return Refusal.NO_SUCH_ABILITY
    if (aim is None) != (ability.target == "self") or not (aim is None or view.board.holds(aim)):
        return Refusal.MALFORMED
    if refusal := _origin_refusal(view, unit, to, name, ability):
        return refusal
    if aim is not None and not _in_range(view, ability, to, aim):
        return Refusal.OUT_OF_RANGE
    return _aim_refusal(*_arrived(view, unit, to), ability, to if aim is None else aim)


def aims_from(view: State, unit: Unit, to: Cell, name: str) -> list[Cell | None]:
    """The hexes at which the unit could aim the ability from `to`. None is the unit itself."""
    ability = abilities_of(view, unit).get(name)
    if not ability or ability.when != "ordered" or _origin_refusal(view, unit, to, name, ability):
        return []
    view, unit = _arrived(view, unit, to)
    if ability.target == "self":
        return [] if _aim_refusal(view, unit, ability, to) else [None]
    in_range = view.board.within(to, *ability.range)
    return [aim for aim in in_range if not _aim_refusal(view, unit, ability, aim)]


def area_of(state: State, ability: Ability, centre: Cell) -> list[Cell]:
    """The hexes that the ability acts on when it is aimed there, nearest first."""
    return _on_its_ground(state, ability, state.board.within(centre, 0, ability.area))


def _on_its_ground(state: State, ability: Ability, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if not ability.on or state.board.ground_at(cell) in ability.on]


def _in_range(state: State, ability: Ability, origin: Cell, aim: Cell) -> bool:
    return ability.range[0] <= state.board.distance(origin, aim) <= ability.range[1]


def _origin_refusal(view: State, unit: Unit, to: Cell, name: str, use: Ability) -> Refusal | None:
    moves = Refusal.MUST_STAY if use.stationary and to != unit.cell else None
    return readiness_refusal(view, unit, name, use) or moves


def _arrived(view: State, unit: Unit, to: Cell) -> tuple[State, Unit]:
    unit = replace(unit, cell=to, acted=True)
    return view.with_unit(unit), unit


def _aim_refusal(view: State, unit: Unit, ability: Ability, aim: Cell) -> Refusal | None:
    if ability.target in ("friend", "enemy"):
        other, friendly = view.army.at(aim), ability.target == "friend"
        if not other or view.allied(other.side, unit.side) != friendly:
            return Refusal.WRONG_TARGET
        if not is_among(other.kind, view.rules.units[other.kind], ability.affects):
            return Refusal.WRONG_TARGET
        if not friendly and view.screens(unit.cell, aim):
            return Refusal.IN_SMOKE
    if not _on_its_ground(view, ability, [aim]):
        return Refusal.WRONG_TARGET
    return None if _would_act(view, unit, ability, area_of(view, ability, aim)) else Refusal.USELESS


def _would_act(state: State, unit: Unit, ability: Ability, cells: Sequence[Cell]) -> bool:
    """An ability is judged by its first effect."""
    first = ability.effects[0]
    return would_act(state, first, _scope(state, unit, first, cells, ()))


def _scope(
    state: State, user: Unit, effect: Effect, cells: Sequence[Cell], caught: Iterable[int]
) -> Scope:
    """`caught` are the ids of those that stood on the hexes before an earlier effect moved any."""
    there = (*map(state.army.at, cells), *map(state.army.get, caught))
    near = [state.army.get(user.id)] if effect.whom == "self" else there
    units = _meant(state, effect, user.side, {each.id: each for each in near if each}.values())
    return Scope(user.side, units, cells, user.cell, user.id)


def _meant(state: State, effect: Effect, side: int, units: Iterable[Unit]) -> list[Unit]:
    return in_order(state, (unit for unit in units if is_meant(state, effect, side, unit)))


def is_meant(state: State, effect: Effect, side: int, unit: Unit) -> bool:
    """Whether an effect of that side's ability or power is for this unit, if it reaches it."""
    allies = {"friends": True, "enemies": False}.get(effect.whom)
    fits = not effect.among or is_among(unit.kind, state.rules.units[unit.kind], effect.among)
    return fits and allies in (None, state.allied(unit.side, side))


def use(state: State, unit: Unit, name: str, aim: Cell | None, events: list[ev.Event]) -> State:
    """Carry out a legal use. If something hidden makes it useless, the unit only loses its turn."""
    ability = abilities_of(state, unit)[name]
    cells = area_of(state, ability, unit.cell if aim is None else aim)
    if not _would_act(state, unit, ability, cells):
        events.append(ev.Ambushed(unit))
        return state
    return _perform(state, unit, name, aim, cells, events)


def react(
    state: State, unit_id: int, occasion: Occasion, events: list[ev.Event], foe: Cell | None = None
) -> State:
    """Set off the unit's passive abilities. In a fight, `foe` is the hex of the other party."""
    bearer = state.army.get(unit_id)
    for name, ability in abilities_of(state, bearer).items() if bearer else ():
        unit = state.army.get(unit_id)
        if ability.when != occasion or not unit or state.outcome:
            continue
        aim = foe if ability.target in ("enemy", "hex") else None
        if aim is not None:
            cells = area_of(state, ability, aim) * _in_range(state, ability, unit.cell, aim)
        elif ability.target == "self":
            cells = area_of(state, ability, unit.cell)
        else:
            cells = _on_its_ground(state, ability, state.board.within(unit.cell, *ability.range))
        ready = cells and not readiness_refusal(state, unit, name, ability)
        if ready and _would_act(state, unit, ability, cells):
            state = _perform(state, unit, name, aim, cells, events)
    return state


def _perform(
    state: State,
    unit: Unit,
    name: str,
    aim: Cell | None,
    cells: Sequence[Cell],
    events: list[ev.Event],
) -> State:
    grant = state.scenario.repertoires[unit.side][unit.kind][name]
    ability = grant.ability
    if ability.uses:
        unit = replace(unit, used=_noted(unit.used, name, dict(unit.used).get(name, 0) + 1))
    # An order is given once a turn at most, so that units that ready each other come to an end.
    if ability.recharge or (ability.when == "ordered" and not grant.rank):
        unit = replace(unit, waits=_noted(unit.waits, name, state.round + 1 + ability.recharge))
    events.append(ev.Used(unit, name, aim))
    state = state.with_unit(unit)
    if ability.cost:
        events.append(ev.Paid(unit.side, -ability.cost))
        state = state.with_side(unit.side, funds=state.sides[unit.side].funds - ability.cost)
    caught = [each.id for each in map(state.army.at, cells) if each]
    for effect in ability.effects:
        unit = state.army.get(unit.id) or unit
        # A unit that chooses a perk has not acted, so it is no news that it still may.
        told = [] if grant.rank and effect.what == "ready" else events
        state = enact(state, effect, _scope(state, unit, effect, cells, caught), told)
    return state


def _noted(
    notes: tuple[tuple[str, int], ...], name: str, number: int
) -> tuple[tuple[str, int], ...]:
    return tuple(sorted((dict(notes) | {name: number}).items()))


def power_scope(state: State, effect: Effect, side: int) -> Scope:
    """What one effect of that side's power acts on: the whole board, less its allies."""
    units = (
        u for u in state.army.by_id.values() if u.side == side or not state.allied(u.side, side)
    )
    return Scope(side, _meant(state, effect, side, units))


def use_power(state: State, events: list[ev.Event]) -> State:
    """Its bonuses are in the roster."""
    officer = state.scenario.officer(side := state.to_move)
    assert officer is not None
    events.append(ev.PowerUsed(side))
    for effect in officer.power.effects:
        state = enact(state, effect, power_scope(state, effect, side), events)
    return state.with_side(side, charge=0, powered=True)
