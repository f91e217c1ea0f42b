"""How an officer's power is charged. `abilities.py` uses it."""

from hexfront.rules.commands import Refusal
from hexfront.rules.state import State


def charged(state: State, side: int, hp: int) -> State:
    """After a fight of that side's in which `hp` were lost in all. A power in use gains nothing."""
    officer, books = state.scenario.officer(side), state.sides[side]
    if officer is None or books.powered:
        return state
    return state.with_side(side, charge=min(officer.power.charge, books.charge + hp))


def power_refusal(view: State) -> Refusal | None:
    """Why the side to move cannot use a power now, if it cannot."""
    officer = view.scenario.officer(view.to_move)
    if officer is None:
        return Refusal.NO_OFFICER
    return Refusal.NOT_CHARGED if view.sides[view.to_move].charge < officer.power.charge else None
