"""The end of one turn and the start of the next. Each function adds what happens to `events`."""

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.economy import income, repair_quote
from hexfront.rules.state import State
from hexfront.rules.victory import judge_round, sides_in

ARRIVAL_SPREAD = 3


def end_turn(state: State, events: list[ev.Event]) -> State:
    side, army = state.to_move, state.army
    for unit in army.of_side(side):
        if unit.acted:
            army = army.put(replace(unit, acted=False))
    state = replace(state, army=army, built=(), gained=(), drawn=None)
    drain = -(-state.sides[side].funds * state.rules.economy.drain_percent // 100)
    state = _pay(state, side, -drain, events)

    later = [other for other in sides_in(state) if other > side]
    if later:
        return begin_turn(replace(state, to_move=later[0]), events, opens_round=False)
    state = judge_round(state, events)
    if state.outcome:
        return state
    return begin_turn(replace(state, to_move=sides_in(state)[0], round=state.round + 1), events)


def begin_turn(state: State, events: list[ev.Event], opens_round: bool = True) -> State:
    side = state.to_move
    events.append(ev.TurnBegan(side, state.round))
    state = _pay(state, side, income(state, side), events)
    state = _bring_reserves(_repair(state, events), events)
    # A side is also the first one in when the opener fell in this round, with its news told.
    events.extend(told for told in round_messages(state) if opens_round or told.side is not None)
    return state


def round_messages(state: State) -> list[ev.Told]:
    """The messages that fall due as the present turn begins."""
    first = sides_in(state)[0]
    return [
        ev.Told(message.text, message.cell, message.side)
        for message in state.scenario.story.messages
        if message.round == state.round
        and state.to_move == (first if message.side is None else message.side)
    ]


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


def _bring_reserves(state: State, events: list[ev.Event]) -> State:
    """A unit whose hex is taken arrives close by, or waits a round if there is no room."""
    army, waiting = state.army, []
    for arrival in state.reserves:
        unit, cell = arrival.unit, None
        if unit.side == state.to_move and arrival.round <= state.round:
            near = state.board.within(unit.cell, 0, ARRIVAL_SPREAD)
            free = (c for c in near if not army.at(c))
            cell = next(
                (c for c in free if state.scenario.ground.can_stand(state.kind(unit), c)), None
            )
        if cell is None:
            waiting.append(arrival)
        else:
            unit = replace(unit, cell=cell)
            army = army.put(unit)
            events.append(ev.Arrived(unit))
    return replace(state, army=army, reserves=tuple(waiting))
