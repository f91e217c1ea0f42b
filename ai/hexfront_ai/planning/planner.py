"""One squad's search, in the game's own terms: commands in, and scored plans out."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from hexfront.players.extension import beside
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.commands import Order
from hexfront.rules.state import Arrival
from hexfront.sim.compiling.records import Floats, column
from hexfront.spelling import fold
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.terms import named
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.planning.layout import TurnPlan, search_for
from hexfront_ai.planning.own_terms import OwnTerms
from hexfront_ai.planning.urgency import turns_to_defeat
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import Job
from hexfront_ai.search.trials import Kept
from hexfront_ai.strategy.memory import Memory

_SAFE_TURNS = 3.0
_WON = 3.5
"""The log-odds from which a game needs less thought."""


class Trace(NamedTuple):
    """A plan as it was scored."""

    plan: TurnPlan
    terms: dict[str, float]
    reply: tuple[Order, ...]
    """What the other sides are expected to do next."""
    wins: bool
    """Whether the game is won by the end of the greedy reply."""

    @property
    def score(self) -> float:
        return sum(self.terms.values())


class Planner(Evaluator):
    """A layout that searches its squad's turn."""

    anneals = True

    def __init__(
        self,
        cache: SearchCache,
        battle: BattleIndex,
        profile: Profile,
        memory: Memory,
        squad: Sequence[Unit],
        builders: Sequence[Cell] = (),
        guesses: Sequence[Arrival] = (),
    ) -> None:
        effort, self._profile = profile.search, profile
        super().__init__(cache, battle, effort, squad, builders, guesses, memory.destinations)
        self.rival = search_for(self.pos, len(self.search.choices), anneals=True)
        self.own = OwnTerms(battle.extension, battle.state, squad)
        counters = self.search.counters
        counters.phases, counters.replies, counters.trust = (
            effort.phases,
            effort.replies,
            effort.trust,
        )
        self.ctx.viewpoint.held_size = memory.size
        self.set_caution(memory.plan_caution)
        if only := fold(profile.kind):
            first, offered = (
                self._simulator.kind_row(battle.side, only),
                column(self.pos.kinds, "offered"),
            )
            ours = np.arange(len(offered)) // self.pos.game.kinds_each == battle.side
            offered[
                ours
                & (column(self.pos.kinds, "captures") == 0)
                & (np.arange(len(offered)) != first)
            ] = 0

    @property
    def size(self) -> float:
        """The lead that makes one log-odds, in the currency. Plans compare only at one size."""
        return float(self.ctx.viewpoint.held_size)

    def set_caution(self, caution: float) -> None:
        """With less caution, our losses count for less and our goals pull harder."""
        viewpoint, self.caution = self.ctx.viewpoint, caution
        caution = max(0.02, min(1.0, caution))
        viewpoint.boldness = round(1 - caution**self._profile.evaluation.temper, 4)
        viewpoint.urge = 1 / (sqrt(caution) * sqrt(sqrt(caution)))

    def improve(self, plan: TurnPlan, budget: int, seed: int, power: bool) -> TurnPlan:
        """The best plan found from this first draft. With `power` it may use the officer's."""
        counters, ease = self.search.counters, self._profile.search.ease
        counters.budget = round(budget * ease) if ease < 1 and self._is_won() else budget
        counters.may_power = power
        counters.seed = roll(seed, int(self.pos.turn.round_number), len(plan), "search") % (1 << 30)
        self.search = self.search._replace(bonuses=self.own.bonuses())
        self.load(plan)
        self.run(Job.THINK)
        return self.kept(Kept.TRIAL)

    def candidates(self) -> list[tuple[TurnPlan, float]]:
        """After `improve`: each anneal's plan, and what the enemy's searched reply added to it."""
        numbers = range(
            Kept.FIRST_CANDIDATE, Kept.FIRST_CANDIDATE + self.search.counters.candidates
        )
        return [(self.kept(each), float(self.search.plans[each].correction)) for each in numbers]

    def rate(self, plan: TurnPlan) -> tuple[list[Order], Floats]:
        """Each choice of the plan's first unit, its own first, and the plan's terms with it.

        The last columns are a user's own terms, for that unit alone.
        """
        self.load(plan)
        self.search.counters.seed = 0
        self.run(Job.RATE, len(self.search.choices))
        choices = self.choices()
        return choices, np.hstack([self.terms(len(choices)), self.own.of(choices)])

    def trace(self, plan: TurnPlan) -> Trace:
        """Score the plan against the greedy reply."""
        self.load(plan)
        self.search.counters.seed = 0
        self.run(Job.TRACE)
        hints = self.ctx.hints
        reply = self._reply(np.asarray(hints.log)[: hints.survey.replied].tolist())
        wins = bool(self.ctx.viewpoint.outcome > 0)
        plan = self.kept(Kept.TRIAL)
        own = self.own.of([each for each in plan if isinstance(each, Order)]).sum(axis=0).tolist()
        terms = beside(named(self.terms()[0]), dict(zip(self.own.names, own, strict=True)))
        return Trace(plan, terms, reply, wins)

    def _reply(self, steps: list[object]) -> tuple[Order, ...]:
        played = np.asarray(self.search.played)[: self.search.counters.played].tolist()
        commands = self._simulator.commands(self.pos, [*played, *steps])
        return tuple(each for each in commands[len(played) :] if isinstance(each, Order))

    def _is_won(self) -> bool:
        viewpoint = self.ctx.viewpoint
        safe = (
            turns_to_defeat(self.soonest(), self._cache.scenario.teams[viewpoint.side])
            > _SAFE_TURNS
        )
        ours, theirs = (camp.army for camp in (self.ctx.camps[0], self.ctx.camps[1]))
        return bool(safe and ours > 2 * theirs and viewpoint.log_odds > _WON)
