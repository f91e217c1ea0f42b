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
from hexfront.sim.position import SKIP, Step
from hexfront.sim.simulator import snapshot_for
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.evaluation.context import TERMS
from hexfront_ai.planning.cache import Workbench
from hexfront_ai.planning.scope import sites_in_scope, units_in_scope
from hexfront_ai.planning.urgency import turns_to_defeat
from hexfront_ai.profile.weights import Profile
from hexfront_ai.rollout.greedy import Style
from hexfront_ai.search import jobs
from hexfront_ai.search.replies import STYLES
from hexfront_ai.search.stage_gains import KINDS, STAGES
from hexfront_ai.search.trials import (
    BEST,
    FIRST_REJECTED,
    PLANS,
    TRIAL,
    Progress,
    Search,
)
from hexfront_ai.strategy.memory import Memory, Reply

Plan = tuple[Order | Build, ...]
Fits = Mapping[tuple[Cell, str], float]
"""What buying a kind at a building adds to a plan's score, beyond the unit itself."""
_SAFE_TURNS = 3.0


@dataclass(frozen=True, slots=True)
class Trace:
    """A plan as it was scored."""

    plan: Plan
    score: float
    terms: dict[str, float]
    reply: tuple[Order, ...]
    """What the other sides are expected to do next."""


class Planner:
    """Good until the workbench lays out another position."""

    def __init__(
        self,
        bench: Workbench,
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
        self._simulator, self._squad, self._builders = bench.simulator, squad, builders
        if places := [*(unit.cell for unit in squad), *builders]:
            self.units, acting = units_in_scope(battle, squad, builders, profile.search)
            sites = sites_in_scope(battle, places, profile.search.sites)
        else:
            self.units, sites = list(battle.state.army), list(battle.state.board.sites)
            acting = len(self.units)
        p, o = bench.lay_out(
            battle.state, self.units, sites, guesses, len(builders), memory.errands
        )
        bench.set_prices(p, *memory.prices)
        column(p.units, "idle")[acting : len(self.units)] = 1
        o.viewpoint.squad = len(squad)
        styles = table(Style, STYLES, kill=Reply().kill, powers=[0, *[1] * (STYLES - 1)])
        for row, reply in enumerate(memory.replies, 1):
            style = styles[row]
            style.seed, style.noise = reply.seed, reply.noise
            style.kill, style.threshold = reply.kill, reply.threshold
            for place, quirk in reply.quirks:
                style.quirks[place] = quirk
        length, move = (
            len(squad) + len(builders),
            max((battle.state.kind(u).move for u in squad), default=0),
        )
        choices = len(TERMS) + 4 * (3 * move * (move + 1) + 1)
        self._p, self._o, self._weights = p, o, profile.evaluation
        self._effort = profile.search
        self.be(memory.plan_caution)
        self._search = Search(
            record(Progress, length=length, replies=len(memory.replies) or 1),
            table(Step, PLANS * length),
            np.zeros(PLANS),
            styles,
            table(Step, 6 * len(p.units) + 16),
            np.zeros(len(sites) * p.game.kinds_each),
            snapshot_for(p),
            snapshot_for(p),
            table(Step, choices),
            np.zeros(choices * len(TERMS)),
        )

    def be(self, caution: float) -> None:
        """With less caution, our army counts for less and its goals pull harder."""
        viewpoint, weights, self.caution = self._o.viewpoint, self._weights, caution
        viewpoint.caution = round(weights.own_army * caution**weights.temper, 4)
        viewpoint.urge = 1 / np.sqrt(max(0.02, min(1.0, caution)))

    def evaluate(self) -> dict[str, float]:
        """The position as it stands, to one who is neither cautious nor bold."""
        viewpoint = self._o.viewpoint
        caution, viewpoint.caution = viewpoint.caution, 1.0
        self._run(jobs.EVALUATE)
        viewpoint.caution = caution
        return self._terms()

    def soonest(self) -> list[float]:
        """By team: the turns until it wins, if nobody interferes."""
        self._run(jobs.EVALUATE)
        return [float(turns) for turns in self._o.viewpoint.soonest]

    def is_far_ahead(self) -> bool:
        """With twice the enemy's force, and no defeat near."""
        terms = self.evaluate()
        defeat = turns_to_defeat(self._o.viewpoint.soonest, self._o.viewpoint.team)
        return terms.get("army", 0) > -2 * terms.get("enemy army", 0) and defeat > _SAFE_TURNS

    def races_for_points(self) -> bool:
        """After an evaluation: whether any team can expect to hold a key building."""
        return any(self._o.viewpoint.held)

    def price(self, fits: Fits) -> None:
        p, each = self._p, self._p.game.kinds_each
        for (cell, name), fit in fits.items():
            self._search.fits[p.hexes[cell].site * each + self._simulator.kind_row(0, name)] = fit

    def improve(self, plan: Plan, budget: int, seed: int) -> tuple[Plan, list[Plan]]:
        """The best plan found, and some that were best for a time. The first is `plan` itself."""
        progress = self._search.progress
        if self._effort.ease < 1 and self.is_far_ahead():
            budget = round(budget * self._effort.ease)
        self._load(plan)
        progress.budget, progress.rejected = budget, 0
        progress.phases = self._effort.phases
        progress.objections = 1 + int(self._effort.replies * budget / progress.phases)
        progress.luck = roll(seed, int(self._p.turn.round_number), len(plan), "search") % (1 << 30)
        self._run(jobs.ANNEAL)
        rejected = range(FIRST_REJECTED, FIRST_REJECTED + progress.rejected)
        return self._plan(BEST), [self._plan(number) for number in rejected]

    def choose(self, plan: Plan, rate: bool) -> tuple[Plan, dict[Order, float]]:
        """The plan with its first order at its best, and if asked, the score of every choice."""
        self._load(plan)
        self._search.progress.luck = 0
        self._run(jobs.RATE if rate else jobs.CHOOSE)
        scores = self._search.choice_scores.tolist() if rate else []
        rated: dict[Order, float] = {}
        for order, score in zip(self._choices() if rate else (), scores, strict=False):
            rated[order] = max(score, rated.get(order, score))
        return self._plan(BEST), rated

    def weigh_choices(self) -> tuple[list[Order], Floats]:
        """Each choice of a squad of one, and a row of terms for the position that it leaves."""
        terms = self._weigh(0)
        return self._choices(), terms

    def weigh_purchases(self, builds: Sequence[Build]) -> Floats:
        """A row of terms for buying nothing, and one for each purchase, as if it were free."""
        choices = table(Step, 1 + len(builds), action=SKIP)
        np.asarray(choices)[1:] = self._simulator.steps(self._p, builds)
        self._search = self._search._replace(
            choices=choices, choice_scores=np.zeros(len(choices) * len(TERMS))
        )
        return self._weigh(len(choices))

    def play_out(self, orders: Sequence[Order]) -> tuple[list[list[float]], list[Cell]]:
        """For each stage its kills, damage and captures; and where the enemy's reply falls."""
        search = self._search
        self._load(tuple(orders))
        search.progress.length = len(orders)
        self._run(jobs.PLAY_OUT)
        search.progress.length = len(self._squad)
        gains = search.choice_scores[: STAGES * KINDS].reshape(STAGES, KINDS).tolist()
        return gains, column(search.log, "to")[: search.progress.replied].tolist()

    def trace(self, plan: Plan) -> Trace:
        self._load(plan)
        self._run(jobs.TRACE)
        progress, rows = self._search.progress, self._rows(TRIAL)
        log = np.asarray(self._search.log)[: progress.replied].tolist()
        played = self._simulator.commands(self._p, [*rows, *log])
        reply = [
            each for each in played[len(rows) + progress.reply_start :] if isinstance(each, Order)
        ]
        return Trace(
            self._plan(TRIAL), float(self._search.scores[TRIAL]), self._terms(), tuple(reply)
        )

    def replies(self) -> tuple[Reply, ...]:
        styles = np.asarray(self._search.styles)[1 : 1 + self._search.progress.replies]
        return tuple(
            Reply(
                seed, noise, kill, threshold, tuple(q for q in enumerate(quirks.tolist()) if q[1])
            )
            for seed, noise, kill, threshold, *_, quirks in styles.tolist()
        )

    def _run(self, job: int) -> None:
        jobs.RUN(job, self._p, self._o, self._search)

    def _weigh(self, given: int) -> Floats:
        self._search.progress.choices = given
        self._run(jobs.WEIGH_CHOICES)
        count = self._search.progress.choices
        return self._search.choice_scores[: count * len(TERMS)].reshape(count, -1)

    def _terms(self) -> dict[str, float]:
        values = np.asarray(self._o.viewpoint.terms).tolist()
        return {name: value for name, value in zip(TERMS, values, strict=True) if value}

    def _load(self, plan: Plan) -> None:
        """Units and buildings that the plan leaves out do nothing."""
        slots, p = self._simulator.slots, self._p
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
            np.asarray(steps)[:count] = self._simulator.steps(p, [*orders, *builds])
        unused = [cell for cell in self._builders if all(build.site != cell for build in builds)]
        for index, cell in enumerate(unused, count):
            steps[index].unit, steps[index].to, steps[index].action = p.hexes[cell].site, cell, SKIP

    def _rows(self, number: int) -> list[Any]:
        length = self._search.progress.length
        rows = np.asarray(self._search.steps)[number * length : (number + 1) * length].tolist()
        return [row for row in rows if row[2] != SKIP]

    def _plan(self, number: int) -> Plan:
        commands = self._simulator.commands(self._p, self._rows(number))
        return tuple(each for each in commands if isinstance(each, Order | Build))

    def _choices(self) -> list[Order]:
        rows = np.asarray(self._search.choices)[: self._search.progress.choices].tolist()
        return self._simulator.alternatives(self._p, rows)
