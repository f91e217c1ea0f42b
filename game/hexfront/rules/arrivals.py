"""Units that join a battle under way. What happens is added to `events`."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfront.rules.events import Arrived, Event
from hexfront.rules.state import Arrival, State

ARRIVAL_SPREAD = 3


def bring_due(state: State, events: list[Event]) -> State:
    """Those of the side to move whose round has come."""
    side, now = state.to_move, state.round
    return _bring(state, lambda a: a.unit.side == side and not a.trigger and a.round <= now, events)


def with_enemy_arrivals(view: State, side: int) -> State:
    """With the enemies on the board that will arrive, and can act, before the side moves again."""

    def is_due(each: Arrival) -> bool:
        other = each.unit.side
        in_time = each.round <= view.round + (other <= view.to_move)
        return in_time and not each.trigger and not view.allied(other, side)

    return _bring(view, is_due, []) if any(map(is_due, view.reserves)) else view


def call_up(state: State, trigger: str, events: list[Event]) -> State:
    """Those that wait for this trigger. One that finds no room is due from now on."""
    if not trigger or all(each.trigger != trigger for each in state.reserves):
        return state
    state = _bring(state, lambda each: each.trigger == trigger, events)
    late = (Arrival(state.round, a.unit) if a.trigger == trigger else a for a in state.reserves)
    return replace(state, reserves=tuple(late))


def _bring(state: State, is_due: Callable[[Arrival], bool], events: list[Event]) -> State:
    """A unit whose hex is taken arrives close by, or waits if there is no room."""
    army, waiting = state.army, []
    for arrival in state.reserves:
        unit, cell = arrival.unit, None
        if is_due(arrival):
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
            events.append(Arrived(unit))
    return replace(state, army=army, reserves=tuple(waiting))
