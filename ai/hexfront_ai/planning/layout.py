"""A battle, or the part of it round a squad, laid out for the compiled search."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np
from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Build, Order, UsePower
from hexfront.rules.state import Arrival
from hexfront.sim.compiling.records import Floats, column, record, table
from hexfront.sim.position import CLASSES, Position, Step, StepAction
from hexfront.sim.simulator import snapshot_for
from hexfront.sim.steps import alternatives_for, commands_for, steps_for
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.context import SetTerm
from hexfront_ai.evaluation.terms import sum_terms
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.ledger import LedgerSubjects, subjects_of
from hexfront_ai.planning.scope import sites_in_scope, units_in_scope
from hexfront_ai.profile.weights import SearchSettings
from hexfront_ai.search.drafting import MOST_BUILDERS
from hexfront_ai.search.jobs import RUN, Job
from hexfront_ai.search.plans import (
    PLANS,
    SCORES_KEPT,
    STEPS_KEPT,
    Counters,
    Kept,
    KnownScore,
    PlanNote,
    Search,
    StepHistory,
    Timing,
)
from hexfront_ai.search.using import MOST_USES
from hexfront_ai.strategy.memory import Destination

TurnPlan = tuple[Order | Build | UsePower, ...]
"""A squad's orders and then its purchases. A power comes first, or after the orders."""


def search_for(pos: Position, choices: int, anneals: bool) -> Search:
    """Room for a search of this position. One that never `anneals` needs little."""
    length = len(pos.units) + MOST_BUILDERS
    return Search(
        record(Counters),
        table(Step, length * (PLANS if anneals else 1)),
        table(PlanNote, PLANS),
        np.arange(len(pos.units), dtype=np.int64),
        table(Step, (6 if pos.game.occasions else 2) * length * anneals),
        table(KnownScore, SCORES_KEPT * anneals),
        table(StepHistory, STEPS_KEPT * anneals),
        np.zeros(length * (PLANS if anneals else 1), np.int64),
        np.zeros((len(CLASSES) + 1, len(pos.hexes) * anneals), np.int16),
        np.zeros(pos.game.kinds_each),
        np.zeros(0),
        snapshot_for(pos),
        table(Step, choices),
        np.zeros(0),
    )


class BattleTables:
    """One position as tables, with room to search it. It is good until its cache lays out another.

    With neither a squad nor builders it holds the whole battle.
    """

    anneals = False
    room = 0
    """For this many units beyond those that a plan may buy."""

    def __init__(
        self,
        cache: SearchCache,
        battle: BattleIndex,
        limits: SearchSettings,
        squad: Sequence[Unit] = (),
        builders: Sequence[Cell] = (),
        guesses: Sequence[Arrival] = (),
        destinations: Sequence[Destination] = (),
    ) -> None:
        """`builders` are the buildings whose purchases are part of the plan."""
        state, self._cache, self._squad, self._builders = battle.state, cache, squad, builders
        if places := [*(unit.cell for unit in squad), *builders]:
            units, acting = units_in_scope(battle, squad, builders, limits)
            sites = sites_in_scope(battle, places, limits.sites)
        else:
            units, sites = list(state.army), list(state.board.sites)
            acting = len(units)
        spare = len(builders) + MOST_BUILDERS * self.anneals + self.room
        self.pos, self.ctx = cache.lay_out(state, units, sites, guesses, spare, destinations)
        if works := battle.surveyor.works(state):
            self.ctx = self.ctx._replace(
                hints=self.ctx.hints._replace(works=cache.work_table(works))
            )
        self._serial, self._simulator, self._side = cache.serial, cache.simulator, state.to_move
        column(self.ctx.hints.units, "idle")[acting : len(units)] = 1
        move = max((kind.move for kind in map(state.kind, units)), default=0)
        choices = 32 + 4 * (3 * move * (move + 1) + 1) + MOST_USES * state.rules.has_abilities
        self.search = search_for(self.pos, choices, self.anneals)
        self.rival = self.search
        counters = self.search.counters
        counters.squad, counters.length = len(squad), len(squad) + len(builders)
        self._width = len(self.ctx.features) + len(SetTerm)

    @cached_property
    def subjects(self) -> LedgerSubjects:
        """The names of its units and buildings."""
        board, kinds = self._cache.scenario.board, self._simulator.kind_names
        return subjects_of(self.pos, board, kinds, self._side)

    def run(self, job: Job, rows: int = 1) -> None:
        """Do a job that gives up to this many rows of output."""
        assert self._serial == self._cache.serial, "its cache has laid out another position"
        if len(self.search.output) < rows * self._width:
            self.search = self.search._replace(output=np.empty(rows * self._width))
        RUN(job.value, self.pos, self.ctx, self.search, self.rival)  # type: ignore[arg-type]

    def terms(self, count: int = 1) -> Floats:
        """The first rows of the last job's output, each summed into terms."""
        rows = self.search.output[: count * self._width]
        return sum_terms(rows.reshape(count, self._width), self.ctx.fitted)

    def choices(self) -> list[Order]:
        """The orders that the last job listed."""
        rows = np.asarray(self.search.choices)[: self.search.counters.choices].tolist()
        return alternatives_for(self._simulator, self.pos, rows)

    def load(self, plan: TurnPlan) -> None:
        """Make this the plan TRIAL. Units and buildings that it leaves out do nothing."""
        slots, pos, steps = self._simulator.slots, self.pos, self.search.steps
        orders = [
            replace(each, drops=tuple(drop for drop in each.drops if drop[0] in slots))
            if each.drops
            else each
            for each in plan
            if isinstance(each, Order)
        ]
        planned = {order.unit for order in orders}
        orders += [Order(unit.id, unit.cell) for unit in self._squad if unit.id not in planned]
        builds = [each for each in plan if isinstance(each, Build) and each.site in self._builders]
        count = len(orders) + len(builds)
        if count:
            np.asarray(steps)[:count] = steps_for(self._simulator, pos, [*orders, *builds])
        unused = [cell for cell in self._builders if all(build.site != cell for build in builds)]
        for index, cell in enumerate(unused, count):
            step = steps[index]
            step.site, step.to, step.action = pos.hexes[cell].site, cell, StepAction.SKIP
        timing = Timing.NEVER
        if UsePower() in plan:
            timing = Timing.FIRST if plan[0] == UsePower() else Timing.LAST
        self.search.plans[Kept.TRIAL].timing = timing

    def kept(self, number: int) -> TurnPlan:
        """One of the search's kept plans, as commands."""
        length, timing = self.search.counters.length, self.search.plans[number].timing
        rows: list[Any] = np.asarray(self.search.steps)[number * length :][:length].tolist()
        commands = commands_for(
            self._simulator, self.pos, [r for r in rows if r[2] != StepAction.SKIP]
        )
        if timing != Timing.NEVER:
            commands.insert(0 if timing == Timing.FIRST else len(self._squad), UsePower())
        return cast(TurnPlan, tuple(commands))
