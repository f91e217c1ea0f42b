"""Where a move is stopped by a trigger that harms the unit or decides the battle."""

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.events import Event, Moved
from hexfront.rules.scripting.facts import Walk, measure
from hexfront.rules.scripting.triggers import TriggerRun
from hexfront.rules.state import FIRST_EDITION, State
from hexfront.rules.victory import judge_rout, sides_in


def until_trap(state: State, unit: Unit, path: tuple[Cell, ...]) -> tuple[tuple[Cell, ...], bool]:
    """The path as far as such a trigger lets the unit go, and whether it springs there.

    The triggers are tried out wherever it enters a place that they ask about, or on the next hex
    where it could stop, and once more at the end, before it acts. A trap that would miss it only
    because it cannot stop on the trap's own hex bars the way instead.
    """
    scenario = state.scenario
    if not scenario.script or state.edition == FIRST_EDITION:
        return path, False
    entrances = [
        fact
        for number, fact in scenario.script_index.entrances
        if not (fact.subject.cells or frozenset()).isdisjoint(path)
        and (scenario.triggers[number].repeat or number not in state.fired)
    ]
    if not entrances:
        return path, False
    entered, tried, last_free, barred = 0, 0, path[:1], False
    for place, cell in enumerate(path[1:], 1):
        mover, other = replace(unit, cell=cell, acted=True, capture_progress=0), state.army.at(cell)
        move, ends = Moved(mover, path[: place + 1]), cell == path[-1]
        there = _standing(state, move)
        walk = Walk(mover, path[0], move.path[1:])
        earlier, entered = entered, sum(measure(fact, there, walk) > 0 for fact in entrances)
        if other or not scenario.ground.can_stand(state.kind(unit), cell):
            barred = barred or (entered > earlier and _springs(there, move))
            if barred and other and ends:
                army = state.army.without(unit).put(replace(other, cargo=(*other.cargo, mover)))
                if _springs(replace(state, army=army), move):
                    return path, True
        elif (entered > tried or (entered and ends)) and _springs(there, move):
            return move.path, True
        elif barred:
            break
        else:
            tried, last_free = entered, move.path
    return last_free if barred else path, False


def _standing(state: State, move: Moved) -> State:
    """With the unit at the end of its move. Whoever stood there has changed places with it."""
    army = state.army
    if other := army.at(move.unit.cell):
        army = army.without(move.unit).put(replace(other, cell=move.path[0]))
    return replace(state, army=army.put(move.unit))


def _springs(state: State, move: Moved) -> bool:
    """Whether the move's triggers decide anything, or take, hurt, shift or halt the unit."""
    events: list[Event] = [move]
    after = judge_rout(TriggerRun(state, events, trial=True).catch_up(state), events)
    if after.outcome or sides_in(after) != sides_in(state):
        return True
    there = after.army.at(move.unit.cell)
    unit = there and next((u for u in (there, *there.cargo) if u.id == move.unit.id), None)
    if unit is None or unit.hp < move.unit.hp:
        return True
    return unit.stance == "hold" or len(unit.cargo) < len(move.unit.cargo)
