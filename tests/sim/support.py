"""One way into the simulation for all its tests, since each one has to be compiled."""

from msgspec.structs import replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.intmap import IntMap
from hexfront.rules.state import Arrival, Outcome
from hexfront.sim.compiling.kernels import Entry, kernel
from hexfront.sim.compiling.records import Table, record, table
from hexfront.sim.moves import can_attack, can_buy, can_capture, can_land, can_reach, flood
from hexfront.sim.orders import carry_out
from hexfront.sim.position import (
    ABOARD,
    IN_RESERVE,
    NOBODY,
    ON_BOARD,
    PLAYING,
    REASONS,
    STANCES,
    Position,
    Step,
)
from hexfront.sim.powers import can_use_power
from hexfront.sim.turns import end_turn
from hexfront_ai.rollout.greedy import Style, play_turn

CARRY_OUT, END_TURN, FLOOD, GREEDY, CAN_ATTACK, CAN_CAPTURE, CAN_LAND, CAN_BUY, CAN_USE = range(9)
CAN_REACH = 9


@kernel
def _run(p: Position, job: int, steps: Table[Step], style: Style) -> int:
    step = steps[0]
    if job == FLOOD:
        return flood(p, step.unit)
    if job == CAN_REACH:
        return can_reach(p, p.units[step.unit], step.to)
    if job == GREEDY:
        return play_turn(p, style, steps, 0)
    if job == CAN_ATTACK:
        return can_attack(p, p.units[step.unit], step.to, p.units[step.target])
    if job == CAN_CAPTURE:
        return can_capture(p, p.units[step.unit], step.to)
    if job == CAN_LAND:
        return can_land(p, p.units[step.unit], step.to)
    if job == CAN_BUY:
        return can_buy(p, p.sites[step.unit], step.target)
    if job == CAN_USE:
        return can_use_power(p)
    if job == CARRY_OUT:
        carry_out(p, step)
    if p.turn.winner == PLAYING and (job == END_TURN or not p.sides[p.turn.to_move].playing):
        end_turn(p)
    return 0


COMPILED = Entry(_run)
_STYLE = record(Style)


def run(p, job, steps=None, style=_STYLE, code=COMPILED, **fields):
    return code(p, job, table(Step, 1, **fields) if steps is None else steps, style)


def read_back(simulator, p, start):
    """The position as a state. All that the simulation does not hold stays as in `start`."""
    rows = [p.units[slot] for slot in range(p.turn.slots)]

    def unit_in(slot):
        row = rows[slot]
        aboard = [n for n, each in enumerate(rows) if each.place == ABOARD and each.carrier == slot]
        cargo = tuple(map(unit_in, sorted(aboard, key=lambda n: rows[n].boarded)))
        assert row.load == len(cargo)
        return Unit(
            int(row.id),
            simulator.kind_names[row.kind % len(simulator.kind_names)],
            int(row.side),
            int(row.cell),
            int(row.hp),
            bool(row.acted),
            int(row.progress),
            STANCES[row.stance],
            row.vip > sum(each.vip for each in cargo),
            cargo,
            rank=int(row.kind % p.game.power_rows // p.game.rank_rows),
            experience=int(row.experience),
        )

    waiting = {row.id: int(row.arrives) for row in rows if row.place == IN_RESERVE}
    reserves = (each for each in start.reserves if each.unit.id in waiting)
    flags = {name: int(p.tallies[tally]) for name, tally in simulator.script.flags.items()}
    playing, winner = start.scenario.sides, p.turn.winner
    winners = tuple(side for side in playing if start.scenario.teams[side] == winner)
    return replace(
        start,
        army=Army.of(unit_in(slot) for slot, row in enumerate(rows) if row.place == ON_BOARD),
        owners=IntMap((int(s.cell), int(s.owner)) for s in p.sites if s.owner != NOBODY),
        sides=tuple(
            replace(
                was,
                funds=int(now.funds),
                points=int(now.points),
                out=side in playing and not now.playing,
                next_serial=int(now.next_serial),
                charge=int(now.charge),
                powered=bool(now.powered),
            )
            for side, (was, now) in enumerate(zip(start.sides, p.sides, strict=True))
        ),
        round=int(p.turn.round_number),
        to_move=int(p.turn.to_move),
        built=tuple(int(site.cell) for site in p.sites if site.used),
        reserves=tuple(
            each if waiting[each.unit.id] < 0 else Arrival(waiting[each.unit.id], each.unit)
            for each in reserves
        ),
        flags={name: count for name, count in (start.flags | flags).items() if count},
        fired=tuple(number for number in range(p.game.triggers) if p.tallies[number]),
        outcome=None if winner == PLAYING else Outcome(winners, REASONS[p.turn.reason]),
    )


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
        fired=tuple(sorted(state.fired)),
        sides=tuple(replace(side, told=()) for side in state.sides),
        built=tuple(sorted(state.built)),
        gained=(),
    )
