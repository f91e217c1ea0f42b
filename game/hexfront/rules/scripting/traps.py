"""Where a move is stopped by a trigger that harms the unit or decides the battle."""

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.events import Event, Moved
from hexfront.rules.scripting.facts import Walk, measure
from hexfront.rules.scripting.triggers import TriggerRun
from hexfront.rules.state import FIRST_EDITION, State
from hexfront.rules.victory import judge_rout, sides_in


def first_trap(state: State, unit: Unit, path: tuple[Cell, ...]) -> int:
    """The place in the path at which such a trigger stops the unit, or 0 if none does.

    The triggers are tried out wherever it enters a place that they ask about, or on the next hex
    where it could stop, and once more at the end, before it acts.
    """
    scenario = state.scenario
    if not scenario.script or state.edition == FIRST_EDITION:
        return 0
    entrances = [
        fact
        for number, fact in scenario.script_index.entrances
        if not (fact.subject.cells or frozenset()).isdisjoint(path)
        and (scenario.triggers[number].repeat or number not in state.fired)
    ]
    if not entrances:
        return 0
    entered = 0
    for place, cell in enumerate(path[1:], 1):
        if state.army.at(cell) or not scenario.ground.can_stand(state.kind(unit), cell):
            continue
        mover = replace(unit, cell=cell, acted=True, capture_progress=0)
        there = replace(state, army=state.army.put(mover))
        walk = Walk(mover, path[0], path[1 : place + 1])
        earlier, entered = entered, sum(measure(fact, there, walk) > 0 for fact in entrances)
        worth_a_trial = entered > earlier or (entered and cell == path[-1])
        if worth_a_trial and _springs(there, Moved(mover, path[: place + 1])):
            return place
    return 0


def _springs(state: State, move: Moved) -> bool:
    """Whether the move's triggers decide anything, or take or halt the unit or a passenger."""
    events: list[Event] = [move]
    after = judge_rout(TriggerRun(state, events, trial=True).catch_up(state), events)
    if after.outcome or sides_in(after) != sides_in(state):
        return True
    unit = after.army.get(move.unit.id)
    return unit is None or unit.stance == "hold" or len(unit.cargo) < len(move.unit.cargo)
