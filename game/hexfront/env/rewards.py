"""What each side is paid for a command: its result, and the change in its lead."""

from hexfront.env.tables import Cursor
from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.kernels import kernel
from hexfront.sim.compiling.records import Floats
from hexfront.sim.position import DRAW, PLAYING, Place, Position

_BUILDING, _POINT = 6.0, 4.0
"""What each counts for in a lead, in units of cost."""


@kernel
def pay_results(pos: Position, cursor: Cursor, rewards: Floats) -> None:
    """Pay each side its result, once, as soon as that is known."""
    for side in range(len(pos.sides)):
        if not cursor.results[side]:
            cursor.results[side] = _result_of(pos, pos.sides[side].team)
            rewards[side] += cursor.results[side]


@kernel
def pay_leads(pos: Position, cursor: Cursor, rate: float, rewards: Floats) -> None:
    """Pay each side for the change in its lead, which is its team's worth less its rivals'."""
    for side in range(len(pos.sides)):
        lead, team = 0.0, pos.sides[side].team
        for slot in range(pos.turn.slots):
            unit = pos.units[slot]
            if unit.place != Place.GONE:
                worth = pos.kinds[unit.kind].list_price * unit.hp / MAX_HP
                lead += worth if unit.team == team else -worth
        for other in range(len(pos.sides)):
            books = pos.sides[other]
            worth = _BUILDING * books.buildings + _POINT * books.points
            lead += worth if books.team == team else -worth
        rewards[side] += rate * (lead - cursor.leads[side])
        cursor.leads[side] = lead


@kernel
def _result_of(pos: Position, team: int) -> int:
    """A team that is out has lost, even while others play on."""
    if pos.turn.winner == DRAW:
        return 0
    if pos.turn.winner != PLAYING:
        return 1 if team == pos.turn.winner else -1
    for side in range(len(pos.sides)):
        if pos.sides[side].playing and pos.sides[side].team == team:
            return 0
    return -1
