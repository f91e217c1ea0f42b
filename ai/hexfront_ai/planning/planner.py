"""One squad's search, in the game's own terms: commands in, and scored plans out."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from hexfront.players.extension import beside
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.commands import Order
from hexfront.rules.state import Arrival
from hexfront.sim.compiling.records import Floats, column
from hexfront.sim.position import NOWHERE
from hexfront.sim.steps import ACTIONS, commands_for
from hexfront.spelling import fold
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.terms import named
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.planning.known_replies import recall_replies, stored_replies
from hexfront_ai.planning.layout import TurnPlan, search_for
from hexfront_ai.planning.ledger import ValueLedger
from hexfront_ai.planning.own_terms import OwnTerms
from hexfront_ai.planning.urgency import turns_to_defeat
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.jobs import Job
from hexfront_ai.search.plans import HOPELESS, Kept, Search
from hexfront_ai.strategy.memory import Memory

_SAFE_TURNS = 3.0
_CROWD = 26
"""A plan costs more to score among more units than this, so a search with replies tries fewer."""
_WITH_ABILITIES = 0.5
"""The rollouts play abilities out, which doubles that cost."""
_OPEN = 1.6
"""The log-odds from which a game needs less thought."""


class SearchedReply(NamedTuple):
    """The turn that the enemy's own search finds against a plan."""

    orders: tuple[Order, ...]
    ledger: ValueLedger
    """Of the position after it."""
    correction: float
    """What it adds to the plan's score."""
    trust: float


class Trace(NamedTuple):
    """A plan as it was scored."""

    plan: TurnPlan
    terms: dict[str, float]
    reply: tuple[Order, ...]
    """What the other sides are expected to do next."""
    wins: bool
    """Whether the game is won by the end of the greedy reply."""
    ledger: ValueLedger
    own: dict[str, float]
    """A user's terms. They are among the `terms`, but not in the ledger."""
    searched: SearchedReply | None = None

    @property
    def score(self) -> float:
        return sum(self.terms.values()) + (self.searched.correction if self.searched else 0)

    @property
    def expected(self) -> tuple[Order, ...]:
        """The searched reply if there is one, else the greedy one."""
        return self.searched.orders if self.searched else self.reply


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
        if memory.known_replies:
            recall_replies(self.pos, self.rival, memory.known_replies)
        self.own = OwnTerms(battle.extension, battle.state, squad)
        counters = self.search.counters
        counters.phases, counters.revisions = effort.phases, effort.revisions
        counters.replies, counters.trust = effort.replies, effort.trust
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

    @property
    def boldness(self) -> float:
        """The share of our own losses that is overlooked."""
        return float(self.ctx.viewpoint.boldness)

    def set_caution(self, caution: float) -> None:
        """With less caution, our losses count for less and our goals pull harder."""
        viewpoint, self.caution = self.ctx.viewpoint, caution
        caution = max(0.02, min(1.0, caution))
        viewpoint.boldness = round(1 - caution**self._profile.evaluation.temper, 4)
        viewpoint.urge = 1 / (sqrt(caution) * sqrt(sqrt(caution)))

    def improve(self, plan: TurnPlan, budget: int, seed: int, power: bool) -> TurnPlan:
        """The best plan found from this first draft. With `power` it may use the officer's."""
        counters, ease = self.search.counters, self._profile.search.ease
        # A person who asks about a hex wants its best plan, however far ahead the side is.
        share = max(ease, self._stakes()) if ease < 1 and counters.held_to == NOWHERE else 1.0
        if self._profile.search.replies:
            room = _CROWD / min(2 * _CROWD, max(_CROWD, int(self.pos.turn.slots)))
            share *= room * room * room * (_WITH_ABILITIES if self.pos.game.occasions else 1)
        counters.budget = round(budget * share)
        counters.may_power = power
        counters.seed = roll(seed, int(self.pos.turn.round_number), len(plan), "search") % (1 << 30)
        self.search = self.search._replace(bonuses=self.own.bonuses())
        self.load(plan)
        self.run(Job.THINK)
        return self.kept(Kept.TRIAL)

    def improve_held(
        self, plan: TurnPlan, order: Order, budget: int, seed: int, power: bool
    ) -> Trace | None:
        """As `improve`, with that order's unit held to its hex. None if it cannot get there."""
        counters, slot = self.search.counters, self._simulator.slots[order.unit]
        counters.held, counters.held_to = slot, order.to
        found = self.improve(plan, budget, seed, power)
        counters.held_to = NOWHERE
        trace, steps = self.trace_searched(found), _played(self.search)
        moves = steps[np.isin(steps["action"], list(ACTIONS))]
        return trace if (slot, order.to) in moves[["unit", "to"]].tolist() else None

    def candidates(self) -> list[TurnPlan]:
        """After `improve`: the plan of each anneal and each revision."""
        counters = self.search.counters
        numbers = range(Kept.FIRST_CANDIDATE, Kept.FIRST_CANDIDATE + counters.candidates)
        return [self.kept(each) for each in numbers]

    def known_replies(self) -> bytes:
        """The replies that the enemy's search has found, for the memory."""
        return stored_replies(self.pos, self.rival) if self.rival.counters.known else b""

    def rate(self, plan: TurnPlan) -> tuple[list[Order], Floats]:
        """Each choice of the plan's first unit, its own first, and the plan's terms with it.

        The next column is what the known replies add, and the last are a user's own terms, for
        that unit alone.
        """
        self.load(plan)
        self.search.counters.seed = 0
        self.rival = self.rival._replace(output=np.empty(len(self.search.choices)))
        self.run(Job.RATE, len(self.search.choices))
        choices = self.choices()
        replies = self.rival.output[: len(choices), None]
        return choices, np.hstack([self.terms(len(choices)), replies, self.own.of(choices)])

    def trace(self, plan: TurnPlan) -> Trace:
        """Score the plan against the greedy reply."""
        self.load(plan)
        self.search.counters.seed = 0
        self.run(Job.TRACE)
        hints, ledger = self.ctx.hints, self.ledger(_played(self.search))
        reply = self._reply(np.asarray(hints.log)[: hints.survey.replied].tolist())
        wins = bool(self.ctx.viewpoint.outcome > 0)
        plan = self.kept(Kept.TRIAL)
        sums = self.own.of([each for each in plan if isinstance(each, Order)]).sum(axis=0).tolist()
        own = dict(zip(self.own.names, sums, strict=True))
        return Trace(plan, beside(named(self.terms()[0]), own), reply, wins, ledger, own)

    def trace_searched(self, plan: TurnPlan) -> Trace:
        """Score the plan as the search does, against the known replies too."""
        trace, counters, viewpoint = self.trace(plan), self.search.counters, self.ctx.viewpoint
        if not self.rival.counters.known:
            return trace
        ours = viewpoint.side, viewpoint.urge, viewpoint.boldness
        self.run(Job.REPLY)
        if self.rival.plans[Kept.BEST].score != HOPELESS:
            theirs, correction = _played(self.rival), self.search.plans[Kept.TRIAL].correction
            ledger, orders = self.ledger(_played(self.search), theirs), self._reply(theirs.tolist())
            reply = SearchedReply(orders, ledger, float(correction), float(counters.trust))
            trace = trace._replace(searched=reply)
        viewpoint.side, viewpoint.urge, viewpoint.boldness = ours
        return trace

    def _reply(self, steps: list[object]) -> tuple[Order, ...]:
        played = _played(self.search).tolist()
        commands = commands_for(self._simulator, self.pos, [*played, *steps])
        return tuple(each for each in commands[len(played) :] if isinstance(each, Order))

    def _stakes(self) -> float:
        """From 0 to 1: how much a better plan could add to our chance. Far ahead it is little."""
        viewpoint = self.ctx.viewpoint
        team = self._cache.scenario.teams[viewpoint.side]
        if turns_to_defeat(self.soonest(), team) <= _SAFE_TURNS:
            return 1.0
        lead = max(0.0, float(viewpoint.log_odds) - _OPEN)
        return 1 / (1 + lead * lead)


def _played(search: Search) -> Any:
    return np.asarray(search.played)[: search.counters.played]
