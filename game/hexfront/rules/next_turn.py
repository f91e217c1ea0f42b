"""A view with the other sides as they may be when they next move."""

from msgspec.structs import replace

from hexfront.rules.abilities import power_scope
from hexfront.rules.economy import repairs_at
from hexfront.rules.effects.enacting import enact
from hexfront.rules.script import Effect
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


def power_effects(view: State, side: int) -> list[tuple[int, Effect]]:
    """Those that this side's enemies have in store, each with its side. Takes a foreseen view."""
    return [
        (other, effect)
        for other in view.scenario.sides
        if view.sides[other].powered and not view.allied(other, side)
        if (officer := view.scenario.officer(other))
        for effect in officer.power.effects
    ]


def after_powers(view: State, side: int) -> State:
    """A foreseen view, with the hp and statuses that those effects would leave."""
    for other, effect in power_effects(view, side):
        if effect.what in ("heal", "strike", "damage", "destroy", "status"):
            view = enact(view, effect, power_scope(view, effect, other), [])
    return view
