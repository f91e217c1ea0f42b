"""A view with the other sides as they may be when they next move."""

from msgspec.structs import replace

from hexfront.rules.economy import repairs_at
from hexfront.rules.state import State


def foreseen(view: State, side: int) -> State:
    """With each other side's numbers as they may be in its next turn.

    A power that is in use will have ended by then, and one that is known to be charged may begin.
    Statuses and smoke that will have ended are left out, and the weather is that of the time.
    """
    for other in view.scenario.sides:
        officer, books = view.scenario.officer(other), view.sides[other]
        if officer and other != side:
            view = view.with_side(other, powered=books.charge >= officer.power.charge)
    if view.foresight == side or not (view.rules.varies or view.smoke):
        return view
    for unit in list(view.army.by_id.values()):
        if unit.shots and unit.side != side and repairs_at(view, unit, unit.cell):
            view = view.with_unit(replace(unit, shots=0))
    smoke = {cell: until for cell, until in view.smoke.items() if until >= view.next_turn(side)}
    return replace(view, foresight=side, smoke=smoke)
