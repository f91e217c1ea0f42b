"""One squad's search, in the game's own terms: commands in, and scored plans out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.commands import Build, Order
from hexfront.rules.state import Arrival
from hexfront.sim.compiling.records import Floats, Table, column, record, table
from hexfront.sim.position import Step, StepAction
from hexfront.sim.simulator import snapshot_for
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.context import TERMS
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.scope import sites_in_scope, units_in_scope
from hexfront_ai.planning.urgency import turns_to_defeat
from hexfront_ai.profile.weights import Profile
from hexfront_ai.rollout.hints import Style
from hexfront_ai.search.jobs import RUN, Job
from hexfront_ai.search.replies import STYLES
from hexfront_ai.search.stage_gains import KINDS, STAGES
from hexfront_ai.search.trials import (
    PLANS,
    Counters,
    Kept,
    Search,
)
from hexfront_ai.strategy.memory import Memory, Reply

TurnPlan = tuple[Order | Build, ...]
Fits = Mapping[tuple[Cell, str], float]
"""What buying a kind at a building adds to a plan's score, beyond the unit itself."""
_SAFE_TURNS = 3.0


@dataclass(frozen=True, slots=True)
class Trace:
    """A plan as it was scored."""

    plan: TurnPlan
    score: float
    terms: dict[str, float]
    reply: tuple[Order, ...]
    """What the other sides are expected to do next."""


class Planner:
    """One squad's search. It is good until the cache lays out another position."""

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
        """`builders` are the buildings whose purchases are part of the plan.

        With neither them nor a squad it sees the whole battle, in which all play greedily.
        """
        self._simulator, self._squad, self._builders = cache.simulator, squad, builders
        if places := [*(unit.cell for unit in squad), *builders]:
            self.units, acting = units_in_scope(battle, squad, builders, profile.search)
            sites = sites_in_scope(battle, places, profile.search.sites)
        else:
            self.units, sites = list(battle.state.army), list(battle.state.board.sites)
            acting = len(self.units)
        pos, ctx = cache.lay_out(
            battle.state, self.units, sites, guesses, len(builders), memory.destinations
        )
        cache.set_prices(pos, ctx.hints, *memory.prices)
        column(ctx.hints.units, "idle")[acting : len(self.units)] = 1
        ctx.viewpoint.squad = len(squad)
        styles = table(Style, STYLES, kill=Reply().kill, powers=[0, *[1] * (STYLES - 1)])
        for row, reply in enumerate(memory.replies, 1):
            style = styles[row]
            style.seed, style.noise = reply.seed, reply.noise
            style.kill, style.threshold = reply.kill, reply.threshold
            for place, *override in reply.overrides:
                style.priority[place], style.victim[place], style.jitter[place] = override
        length, move = (
            len(squad) + len(builders),
            max((battle.state.kind(u).move for u in squad), default=0),
        )
        choices = len(TERMS) + 4 * (3 * move * (move + 1) + 1)
        self._pos, self._ctx, self._weights = pos, ctx, profile.evaluation
        self._effort = profile.search
        self.set_caution(memory.plan_caution)
        self._search = Search(
            record(Counters, length=length, replies=len(memory.replies) or 1),
            table(Step, PLANS * length),
            np.zeros(PLANS),
            styles,
            table(Step, 6 * len(pos.units) + 16),
            np.zeros(len(sites) * pos.game.kinds_each),
            snapshot_for(pos),
            snapshot_for(pos),
            table(Step, choices),
            np.zeros(choices * len(TERMS)),
        )

    def set_caution(self, caution: float) -> None:
        """With less caution, our army counts for less and its goals pull harder."""
        viewpoint, weights, self.caution = self._ctx.viewpoint, self._weights, caution
        viewpoint.caution = round(weights.own_army * caution**weights.temper, 4)
        viewpoint.urge = 1 / np.sqrt(max(0.02, min(1.0, caution)))

    def evaluate(self) -> dict[str, float]:
        """The position as it stands, to one who is neither cautious nor bold."""
        viewpoint = self._ctx.viewpoint
        caution, viewpoint.caution = viewpoint.caution, 1.0
        self._run(Job.EVALUATE)
        viewpoint.caution = caution
        return self._terms()

    def soonest(self) -> list[float]:
        """By team: the turns until it wins, if nobody interferes."""
        self._run(Job.EVALUATE)
        return [float(turns) for turns in self._ctx.viewpoint.soonest]

    def is_far_ahead(self) -> bool:
        """With twice the enemy's force, and no defeat near."""
        terms = self.evaluate()
        defeat = turns_to_defeat(self._ctx.viewpoint.soonest, self._ctx.viewpoint.team)
        return terms.get("army", 0) > -2 * terms.get("enemy army", 0) and defeat > _SAFE_TURNS

    def races_for_points(self) -> bool:
        """After an evaluation: whether any team can expect to hold a key building."""
        return any(self._ctx.viewpoint.held)

    def price(self, fits: Fits) -> None:
        pos, each = self._pos, self._pos.game.kinds_each
        for (cell, name), fit in fits.items():
            self._search.fits[pos.hexes[cell].site * each + self._simulator.kind_row(0, name)] = fit

    def improve(self, plan: TurnPlan, budget: int, seed: int) -> tuple[TurnPlan, list[TurnPlan]]:
        """The best plan found, and some that were best for a time. The first is `plan` itself."""
        counters = self._search.counters
        if self._effort.ease < 1 and self.is_far_ahead():
            budget = round(budget * self._effort.ease)
        self._load(plan)
        counters.budget, counters.rejected = budget, 0
        counters.phases = self._effort.phases
        counters.reply_trials = 1 + int(self._effort.replies * budget / counters.phases)
        counters.seed = roll(seed, int(self._pos.turn.round_number), len(plan), "search") % (
            1 << 30
        )
        self._run(Job.ANNEAL)
        rejected = range(Kept.FIRST_REJECTED, Kept.FIRST_REJECTED + counters.rejected)
        return self._plan(Kept.BEST), [self._plan(number) for number in rejected]

    def choose(self, plan: TurnPlan, rate: bool) -> tuple[TurnPlan, dict[Order, float]]:
        """The plan with its first order at its best, and if asked, the score of every choice."""
        self._load(plan)
        self._search.counters.seed = 0
        self._run(Job.RATE if rate else Job.CHOOSE)
        scores = self._search.choice_scores.tolist() if rate else []
        rated: dict[Order, float] = {}
        for order, score in zip(self._choices() if rate else (), scores, strict=False):
            rated[order] = max(score, rated.get(order, score))
        return self._plan(Kept.BEST), rated

    def weigh_choices(self) -> tuple[list[Order], Floats]:
        """Each choice of a squad of one, and a row of terms for the position that it leaves."""
        terms = self._weigh(0)
        return self._choices(), terms

    def weigh_purchases(self, builds: Sequence[Build]) -> Floats:
        """A row of terms for buying nothing, and one for each purchase, as if it were free."""
        choices = table(Step, 1 + len(builds), action=StepAction.SKIP)
        np.asarray(choices)[1:] = self._simulator.steps(self._pos, builds)
        self._search = self._search._replace(
            choices=choices, choice_scores=np.zeros(len(choices) * len(TERMS))
        )
        return self._weigh(len(choices))

    def play_out(self, orders: Sequence[Order]) -> tuple[list[list[float]], list[Cell]]:
        """For each stage its kills, damage and captures; and where the enemy's reply falls."""
        search = self._search
        self._load(tuple(orders))
        search.counters.length = len(orders)
        self._run(Job.PLAY_OUT)
        search.counters.length = len(self._squad)
        gains = search.choice_scores[: STAGES * KINDS].reshape(STAGES, KINDS).tolist()
        return gains, column(search.log, "to")[: search.counters.replied].tolist()

    def trace(self, plan: TurnPlan) -> Trace:
        self._load(plan)
        self._run(Job.TRACE)
        counters, rows = self._search.counters, self._rows(Kept.TRIAL)
        log = np.asarray(self._search.log)[: counters.replied].tolist()
        played = self._simulator.commands(self._pos, [*rows, *log])
        reply = [
            each for each in played[len(rows) + counters.reply_start :] if isinstance(each, Order)
        ]
        return Trace(
            self._plan(Kept.TRIAL),
            float(self._search.scores[Kept.TRIAL]),
            self._terms(),
            tuple(reply),
        )

    def replies(self) -> tuple[Reply, ...]:
        styles = np.asarray(self._search.styles)[1 : 1 + self._search.counters.replies]
        found = []
        for seed, noise, kill, threshold, _, _, *columns in styles.tolist():
            rows = enumerate(np.transpose(columns).tolist())
            overrides = tuple((place, *row) for place, row in rows if any(row))
            found.append(Reply(seed, noise, kill, threshold, overrides))
        return tuple(found)

    def _run(self, job: Job) -> None:
        RUN(job, self._pos, self._ctx, self._search)

    def _weigh(self, given: int) -> Floats:
        self._search.counters.choices = given
        self._run(Job.WEIGH_CHOICES)
        count = self._search.counters.choices
        return self._search.choice_scores[: count * len(TERMS)].reshape(count, -1)

    def _terms(self) -> dict[str, float]:
        values = np.asarray(self._ctx.viewpoint.terms).tolist()
        return {name: value for name, value in zip(TERMS, values, strict=True) if value}

    def _load(self, plan: TurnPlan) -> None:
        """Units and buildings that the plan leaves out do nothing."""
        slots, pos = self._simulator.slots, self._pos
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
        steps: Table[Step] = self._search.steps
        count = len(orders) + len(builds)
        if count:
            np.asarray(steps)[:count] = self._simulator.steps(pos, [*orders, *builds])
        unused = [cell for cell in self._builders if all(build.site != cell for build in builds)]
        for index, cell in enumerate(unused, count):
            steps[index].unit, steps[index].to, steps[index].action = (
                pos.hexes[cell].site,
                cell,
                StepAction.SKIP,
            )

    def _rows(self, number: int) -> list[Any]:
        length = self._search.counters.length
        rows = np.asarray(self._search.steps)[number * length : (number + 1) * length].tolist()
        return [row for row in rows if row[2] != StepAction.SKIP]

    def _plan(self, number: int) -> TurnPlan:
        commands = self._simulator.commands(self._pos, self._rows(number))
        return tuple(each for each in commands if isinstance(each, Order | Build))

    def _choices(self) -> list[Order]:
        rows = np.asarray(self._search.choices)[: self._search.counters.choices].tolist()
        return self._simulator.alternatives(self._pos, rows)
