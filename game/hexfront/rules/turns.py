"""The end of one turn and the start of the next. Each function adds what happens to `events`."""

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.arrivals import bring_due
from hexfront.rules.economy import income, repair_quote
from hexfront.rules.formulas import drain
from hexfront.rules.state import State
from hexfront.rules.upkeep import expire, keep_up, react_in_turn
from hexfront.rules.victory import judge_round, sides_in
from hexfront.rules.vocabulary import CLEAR


def end_turn(state: State, events: list[ev.Event]) -> State:
    state = react_in_turn(state, "beside_friend", events)
    if state.outcome:
        return state
    side, army, weather = state.to_move, state.army, state.weather
    for unit in army.of_side(side):
        if unit.acted:
            army = army.put(replace(unit, acted=False))
    state = replace(state, army=army, built=(), gained=(), drawn=None)
    lost = drain(state.sides[side].funds, state.rules.economy.drain_percent)
    state = _pay(state, side, -lost, events)

    later = [other for other in sides_in(state) if other > side]
    if later:
        return begin_turn(replace(state, to_move=later[0]), events, weather)
    state = judge_round(state, events)
    if state.outcome:
        return state
    state = replace(state, to_move=sides_in(state)[0], round=state.round + 1)
    return begin_turn(state, events, weather)


def begin_turn(state: State, events: list[ev.Event], weather: str = CLEAR) -> State:
    """`weather` is that of the turn before."""
    side, state = state.to_move, expire(state)
    events.append(ev.TurnBegan(side, state.round))
    if state.weather != weather:
        events.append(ev.WeatherChanged(state.weather))
    if state.sides[side].powered:
        state = state.with_side(side, powered=False)
    state = _pay(state, side, income(state, side), events)
    state = bring_due(_repair(keep_up(state, events), events), events)
    return react_in_turn(state, "turn", events)


def _pay(state: State, side: int, amount: int, events: list[ev.Event]) -> State:
    if not amount:
        return state
    events.append(ev.Paid(side, amount))
    return state.with_side(side, funds=state.sides[side].funds + amount)


def _repair(state: State, events: list[ev.Event]) -> State:
    side = state.to_move
    housed = filter(None, map(state.army.at, state.buildings_of(side)))
    for unit in sorted((u for u in housed if u.side == side), key=lambda u: u.id):
        hp, cost = repair_quote(state, unit)
        if hp:
            mended = replace(unit, hp=unit.hp + hp)
            events.append(ev.Repaired(mended, hp, cost))
            state = replace(state, army=state.army.put(mended))
            state = state.with_side(side, funds=state.sides[side].funds - cost)
    return state
