"""One way into the simulation for all its tests, since each one has to be compiled."""

import numpy as np
from msgspec.structs import replace

from hexfront.rules.army import Army
from hexfront.sim.compiling.kernels import Entry, kernel
from hexfront.sim.compiling.records import Table, record, table
from hexfront.sim.legal import list_orders, list_uses
from hexfront.sim.moves import can_attack, can_buy, can_capture, can_land, can_reach, flood
from hexfront.sim.orders import carry_out
from hexfront.sim.position import (
    PLAYING,
    Position,
    Step,
)
from hexfront.sim.powers import can_use_power
from hexfront.sim.simulator import Simulator
from hexfront.sim.turns import end_turn
from hexfront_ai.analysis.walks import walks_for
from hexfront_ai.rollout.greedy import play_turn
from hexfront_ai.rollout.hints import Findings, Hints, Style, UnitHint, Work, plain_hints
from tests.support import position

CARRY_OUT, END_TURN, FLOOD, GREEDY, CAN_ATTACK, CAN_CAPTURE, CAN_LAND, CAN_BUY, CAN_USE = range(9)
CAN_REACH, LIST = 9, 10


@kernel
def _run(pos: Position, job: int, steps: Table[Step], style: Style, hints: Hints) -> int:
    step = steps[0]
    if job == FLOOD:
        return flood(pos, step.unit)
    if job == CAN_REACH:
        return can_reach(pos, pos.units[step.unit], step.to)
    if job == LIST:
        slot, stops = step.unit, pos.scratch.reached[: flood(pos, step.unit)]
        count = list_orders(pos, slot, stops, steps)
        return count + list_uses(pos, slot, stops, steps[count:])
    if job == GREEDY:
        play_turn(pos, hints, style)
        return hints.survey.logged
    if job == CAN_ATTACK:
        return can_attack(pos, pos.units[step.unit], step.to, pos.units[step.target])
    if job == CAN_CAPTURE:
        return can_capture(pos, pos.units[step.unit], step.to)
    if job == CAN_LAND:
        return can_land(pos, pos.units[step.unit], step.to)
    if job == CAN_BUY:
        return can_buy(pos, pos.sites[step.site], step.target)
    if job == CAN_USE:
        return can_use_power(pos)
    if job == CARRY_OUT:
        carry_out(pos, step)
    if pos.turn.winner == PLAYING and (job == END_TURN or not pos.sides[pos.turn.to_move].playing):
        end_turn(pos)
    return 0


COMPILED = Entry(_run)
_STYLE = record(Style)
_START = position("..\nred tank 0,0\nblue tank 1,0")
_HINTS = Hints(
    np.zeros(0),
    np.zeros(0),
    table(UnitHint, 0),
    record(Findings),
    table(Style, 0),
    table(Step, 0),
    table(Work, 0),
    walks_for(Simulator(_START.scenario).position(_START)),
)


def run(pos, job, steps=None, style=_STYLE, code=COMPILED, **fields):
    hints = plain_hints(pos, walks_for(pos))._replace(log=steps) if job == GREEDY else _HINTS
    return code(pos, job, table(Step, 1, **fields) if steps is None else steps, style, hints)


def comparable(state):
    """Less what has no bearing on play here: words, the draw, and where passengers boarded.

    The ground is compared apart.
    """

    def plain(unit):
        cargo = tuple(replace(plain(each), cell=0) for each in unit.cargo)
        return replace(unit, cargo=cargo, name="", group="", duty=None)

    return replace(
        state.with_terrain({}),
        army=Army.of(map(plain, state.army)),
        reserves=tuple(replace(each, unit=plain(each.unit)) for each in state.reserves),
        fired=tuple(sorted(state.fired)),
        sides=tuple(replace(side, told=()) for side in state.sides),
        built=tuple(sorted(state.built)),
        gained=(),
    )
