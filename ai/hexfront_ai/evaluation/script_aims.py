"""A script's aims, laid out for the evaluation and for greedy play."""

from typing import NamedTuple

from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.sim.compiling.records import Table, table
from hexfront.sim.position import NOBODY, Place, Position
from hexfront.sim.scripting.facts import means_site
from hexfront.sim.simulator import Simulator
from hexfront.sim.subjects import answers_to
from hexfront_ai.analysis.aims import Aim, aims_in, fewest
from hexfront_ai.analysis.stakes import FEW
from hexfront_ai.evaluation.context import TEAMS, Stake
from hexfront_ai.rollout.hints import Hints

_MOST = 12
"""The most aims that one search weighs."""
_STEP = 0.03
"""The share of an aim's worth that is left while the win needs more than it.

Goals lead there anyway. A step that is worth a unit gets one thrown away, to take it a turn sooner.
"""
_SITE_WORTH = 20.0


class PlaceAtStake(NamedTuple):
    """A place that is at stake, and the kinds' rows of the units that may count there."""

    cells: tuple[Cell, ...]
    rows: tuple[int, ...]


def lay_out_aims(
    state: State, pos: Position, simulator: Simulator, hints: Hints
) -> tuple[Table[Stake], list[PlaceAtStake]]:
    """The stakes, and the places among them. It also marks what greedy play should heed."""
    aims = aims_in(state, state.to_move) if pos.game.triggers else []
    aims = sorted(aims, key=lambda aim: not aim.last)[:_MOST]
    stakes, races = table(Stake, len(aims)), list[PlaceAtStake]()
    for index, aim in enumerate(aims):
        stake, fact, subject = stakes[index], aim.fact, aim.fact.subject
        stake.line, stake.trigger = simulator.script.rows[aim.trigger, fact], aim.trigger
        stake.worth = (1 if aim.more else -1) * (1 if aim.last else _STEP)
        winners = _winners(state, aim)
        stake.winners = sum(1 << team for team in winners) * aim.last
        line, stake.place = pos.clauses[stake.line], NOBODY
        if subject.buildings:
            for slot in range(len(pos.sites)):
                if aim.last and means_site(pos.lists, line, pos.sites[slot]):
                    hints.site_worth[slot] += _SITE_WORTH
        elif fact.what != "round":
            meant = {
                slot: unit
                for slot in range(pos.turn.slots)
                if (unit := pos.units[slot]).place != Place.GONE
                and answers_to(unit, line, pos.game.kinds_each, if_safe=True)
            }
            stake.among = len(meant)
            for slot, unit in meant.items() if aim.last else ():
                if subject.cells is None:
                    present = len(meant) + line.left_out
                    few = present < fewest(state, fact, present) + FEW
                    hints.units[slot].prized |= fact.negated != fact.counts_losses and few
                elif unit.team in winners and not fact.negated:
                    hints.units[slot].heads_for = stake.line
            if subject.cells is not None:
                stake.place = len(pos.sites) + TEAMS + len(races)
                # Nobody runs for ground that loses the battle, however near it is.
                runners = (each for each in meant.values() if fact.negated or each.team in winners)
                rows = {int(unit.kind % pos.game.rank_rows) for unit in runners}
                if not (rows or fact.negated):
                    stake.worth = 0
                races.append(PlaceAtStake(tuple(sorted(subject.cells)), tuple(sorted(rows))))
    return stakes, races


def _winners(state: State, aim: Aim) -> set[int]:
    teams, (what, side) = state.scenario.teams, aim.ending
    others = {teams[each] for each in state.scenario.sides} - {teams[side]}
    return {teams[side]} if what == "win" else others
