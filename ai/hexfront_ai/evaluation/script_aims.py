"""A script's aims, laid out for the evaluation and for greedy play."""

from typing import NamedTuple

from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.sim.compiling.records import Table, table
from hexfront.sim.position import GONE, NOBODY, Position
from hexfront.sim.scripting.facts import answers_to, means_site
from hexfront.sim.simulator import Simulator
from hexfront_ai.analysis.aims import Aim, aims_in
from hexfront_ai.analysis.stakes import FEW
from hexfront_ai.evaluation.context import TEAMS, Stake

_MOST = 12
"""The most aims that one search weighs."""
_STEP = 0.03
"""The share of an aim's worth that is left while the win needs more than it.

Goals lead there anyway. A step that is worth a unit gets one thrown away, to take it a turn sooner.
"""
_SITE_WORTH = 20.0


class Race(NamedTuple):
    """A place that is at stake, and the kinds' rows of the units that may count there."""

    cells: tuple[Cell, ...]
    rows: tuple[int, ...]


def lay_out_aims(
    state: State, p: Position, simulator: Simulator
) -> tuple[Table[Stake], list[Race]]:
    """It also marks the units and sites that greedy play should heed."""
    aims = aims_in(state, state.to_move) if p.game.triggers else []
    aims = sorted(aims, key=lambda aim: not aim.last)[:_MOST]
    stakes, races = table(Stake, len(aims)), list[Race]()
    for index, aim in enumerate(aims):
        stake, fact, subject = stakes[index], aim.fact, aim.fact.subject
        stake.line, stake.trigger = simulator.script.rows[aim.trigger, fact], aim.trigger
        stake.worth = (1 if aim.more else -1) * (1 if aim.last else _STEP)
        winners = _winners(state, aim)
        stake.winners = sum(1 << team for team in winners) * aim.last
        line, stake.place = p.script[stake.line], NOBODY
        if subject.buildings:
            for site in (p.sites[slot] for slot in range(len(p.sites))):
                site.worth += _SITE_WORTH * aim.last * means_site(p.lists, line, site)
        elif fact.what != "round":
            units = (p.units[slot] for slot in range(p.turn.slots))
            meant = [u for u in units if u.place != GONE and answers_to(u, line, p.game.kinds_each)]
            stake.among = len(meant)
            for unit in meant if aim.last else ():
                if subject.cells is None:
                    unit.prized |= fact.negated and len(meant) + line.left_out < fact.least + FEW
                elif unit.team in winners and not fact.negated:
                    unit.heads_for = stake.line
            if subject.cells is not None:
                stake.place = len(p.sites) + TEAMS + len(races)
                rows = {int(unit.kind % p.game.rank_rows) for unit in meant}
                races.append(Race(tuple(sorted(subject.cells)), tuple(sorted(rows))))
    return stakes, races


def _winners(state: State, aim: Aim) -> set[int]:
    teams, (what, side) = state.scenario.teams, aim.ending
    others = {teams[each] for each in state.scenario.sides} - {teams[side]}
    return {teams[side]} if what == "win" else others
