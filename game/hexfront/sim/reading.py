"""Reading a position back as a state."""

import numpy as np
from msgspec.structs import replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.intmap import IntMap
from hexfront.rules.state import Arrival, Mine, Outcome, State
from hexfront.sim.position import NOBODY, PLAYING, REASONS, STANCES, Place, Position, clock_of
from hexfront.sim.simulator import Simulator


def read_back(simulator: Simulator, pos: Position, start: State) -> State:
    """A position of the whole of `start`, as it is now. What it does not hold stays as it was."""
    rows = [pos.units[slot] for slot in range(pos.turn.slots)]
    round_number, clock = int(pos.turn.round_number), int(clock_of(pos.turn))
    hosts = (*start.army, *(arrival.unit for arrival in start.reserves))
    began = {each.id: each for host in hosts for each in (host, *host.cargo)}

    def unit_in(slot: int) -> Unit:
        row, aboard = rows[slot], list[int]()
        if row.load:
            aboard = [n for n, r in enumerate(rows) if (r.place, r.carrier) == (Place.ABOARD, slot)]
        cargo = tuple(map(unit_in, sorted(aboard, key=lambda n: rows[n].boarded)))
        assert row.load == len(cargo)
        kind = simulator.kind_names[row.kind % len(simulator.kind_names)]
        return replace(
            began.get(row.id) or Unit(int(row.id), kind, int(row.side), int(row.cell)),
            cell=int(row.cell),
            hp=int(row.hp),
            acted=bool(row.acted),
            capture_progress=int(row.progress),
            stance=STANCES[row.stance],
            vip=bool(row.vip > sum(each.vip for each in cargo)),
            cargo=cargo,
            rank=int(row.kind % pos.game.power_rows // pos.game.rank_rows),
            experience=int(row.experience),
            **simulator.abilities.read(row, kind, round_number, clock),
        )

    waiting = {row.id: row for row in rows if row.place == Place.IN_RESERVE}
    stances = {row.id: STANCES[row.stance] for row in rows}

    def ordered(unit: Unit) -> Unit:
        return replace(unit, stance=stances[unit.id], cargo=tuple(map(ordered, unit.cargo)))

    reserves = (replace(a, unit=ordered(a.unit)) for a in start.reserves if a.unit.id in waiting)
    flags = {name: int(pos.tallies[tally]) for name, tally in simulator.script.flags.items()}
    playing, winner = start.scenario.sides, pos.turn.winner
    winners = tuple(side for side in playing if start.scenario.teams[side] == winner)
    sites = [pos.sites[slot] for slot in range(len(pos.sites))]
    now = [pos.sides[side] for side in range(len(pos.sides))]
    return replace(
        _with_marks(pos, start, clock),
        army=Army.of(unit_in(slot) for slot, row in enumerate(rows) if row.place == Place.ON_BOARD),
        owners=IntMap((int(s.cell), int(s.owner)) for s in sites if s.owner != NOBODY),
        sides=tuple(
            replace(
                was,
                funds=int(now[side].funds),
                points=int(now[side].points),
                out=side in playing and not now[side].playing,
                next_serial=int(now[side].next_serial),
                charge=int(now[side].charge),
                powered=bool(now[side].powered),
            )
            for side, was in enumerate(start.sides)
        ),
        round=round_number,
        to_move=int(pos.turn.to_move),
        built=tuple(int(site.cell) for site in sites if site.used),
        reserves=tuple(
            each if (row := waiting[each.unit.id]).awaits else Arrival(int(row.arrives), each.unit)
            for each in reserves
        ),
        flags={name: count for name, count in (start.flags | flags).items() if count},
        fired=tuple(number for number in range(pos.game.triggers) if pos.tallies[number]),
        outcome=None if winner == PLAYING else Outcome(winners, REASONS[pos.turn.reason]),
    )


def _with_marks(pos: Position, start: State, clock: int) -> State:
    """With the terrain, smoke, mines, wrecks and weather of the position."""
    hexes, turn = np.asarray(pos.hexes)[pos.changeable], pos.turn
    terrains, sites = list(start.rules.terrain), start.board.sites
    marks = list(
        zip(
            pos.changeable.tolist(),
            hexes[["ground", "smoke", "mine", "mine_side"]].tolist(),
            strict=True,
        )
    )
    ground = {cell: terrains[row] for cell, (row, *_) in marks if cell not in sites}
    called = start.rules.names_in("weather")[turn.called_weather], int(turn.called_until)
    wrecks = np.asarray(pos.sites)[["cell", "wrecked"]].tolist()
    return replace(
        start.with_terrain(dict(start.terrain) | ground) if ground else start,
        smoke={cell: until for cell, (_, until, _, _) in marks if until > clock},
        mines={cell: Mine(side, damage) for cell, (_, _, damage, side) in marks if damage},
        wrecked={cell: until for cell, until in wrecks if until > clock},
        called_weather=called if called[1] > clock else None,
    )
