"""Searching a squad's turn, and then playing the plan one command at a time."""

from collections.abc import Sequence
from dataclasses import replace as changed
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.players.wording import describe_command, describe_turn, kind_at
from hexfront.rules.army import Unit, unit_id
from hexfront.rules.board import Cell
from hexfront.rules.check import check_build, check_order, kind_refusal, site_refusal
from hexfront.rules.commands import Build, EndTurn, IllegalCommand, Order, UsePower
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.powers import power_refusal
from hexfront.rules.state import Arrival
from hexfront.rules.victory import sides_in
from hexfront.sim.compiling.records import column
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.levels import search_reasons
from hexfront_ai.levels.searched_move import SearchedMove
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.layout import TurnPlan
from hexfront_ai.planning.parts import SLIGHT
from hexfront_ai.planning.planner import Planner
from hexfront_ai.planning.scope import units_in_scope
from hexfront_ai.planning.unit_goals import destinations_of
from hexfront_ai.planning.urgency import caution_under
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.hidden import Guess, scouts_first, still_hidden
from hexfront_ai.ratings.move_ratings import Attitude, MoveRatings
from hexfront_ai.search.drafting import MOST_BUILDERS
from hexfront_ai.search.intents import Intent
from hexfront_ai.search.plans import Kept
from hexfront_ai.strategy.assessment import close_turn, nearest_guesses
from hexfront_ai.strategy.courses import claims_with, set_course
from hexfront_ai.strategy.memory import Memory, store

_UNSURE = 0.5
"""The share of the budget for a plan that a surprise has upset, or under fog may yet upset."""
_STRANGERS = 1 << 24
"""Guessed enemies are numbered from here, beyond any real one."""


class Planned(NamedTuple):
    """What is left of a plan, and the search that has just found it, if one has."""

    memory: Memory
    plan: TurnPlan
    planner: Planner | None = None
    draft: TurnPlan = ()
    change: Reason | None = None
    """Where it differs from the plan that the player had until now, and why."""


class SearchedTurn:
    """The thinking behind one decision of a turn that is searched."""

    def __init__(
        self, profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
    ) -> None:
        self.profile, self.view, self.battle, self.cache = profile, view, battle, cache
        self.state = view.state

    def plan(self, memory: Memory, effort: int = 1) -> Planned:
        """Search the turn of the memory's squad; with the last squad, the purchases too.

        `effort` is a factor on the budget.
        """
        squad = self._squad(memory)
        memory, orders = self._first_draft(memory, squad)
        builders = self._builders(memory) if len(squad) == len(self.battle.ready) else []
        memory = replace(memory, builders=tuple(builders), size=0.0, met=(), known_replies=b"")
        planner, weights = self._planner(memory), self.profile.evaluation
        planner.set_caution(
            caution_under(memory.caution, planner.soonest(), self.battle.team, weights)
        )
        budget = effort * self.profile.search.budget
        if self.state.scenario.fog:
            budget = round(budget * _UNSURE)
        if orders:
            return self._improve(memory, planner, orders, budget)
        column(planner.ctx.goals, "intent")[: len(squad)] = Intent.GREEDY
        # With the power first, the greedy orders make use of what it adds.
        power = (UsePower(),) * self._may_plan_power(memory)
        planned = self._improve(memory, planner, power, budget)
        return planned._replace(draft=planner.kept(Kept.DRAFT))

    def follow(self, memory: Memory) -> Decision:
        """The plan's next command, unless something has happened that it did not foresee."""
        orders = [order for order in memory.plan if order.unit in self.battle.ready]
        due = memory.power_due and not power_refusal(self.state)
        plan: TurnPlan = (*orders, *[UsePower()] * due, *memory.builds)
        if not orders and not due:
            return self.finish(replace(memory, power_due=False, searched=False))
        if orders and not (self._is_legal(orders[0]) and self._enemies(memory) <= set(memory.met)):
            budget = round(self.profile.search.budget * _UNSURE)
            if memory.estimate:  # those who are not where we have looked are somewhere else
                guesses = nearest_guesses(self.battle, memory.estimate, self.profile)
                memory = replace(memory, guesses=guesses)
            planned = self._improve(memory, self._planner(memory), plan, budget)
            change = self._change(self._surprise(memory, orders[0]), plan, planned.plan)
            return self.play(planned._replace(change=change))
        return self.play(Planned(memory, plan))

    def finish(self, memory: Memory) -> Decision:
        """Once the units have moved: the next purchase, or a power, or the end of the turn."""
        memory = replace(memory, squad=(), plan=(), destinations=(), known_replies=b"")
        if memory.builds and self._is_legal(memory.builds[0]):
            return self.play(Planned(memory, memory.builds))
        if memory.builds:
            words = describe_command(self.state, memory.builds[0])
            change = Reason(f"The plan changes here: it was to {words}, and no longer can.")
            return changed(self._buy_or_end(memory), change=change)
        return self._buy_or_end(replace(memory, passed=(*memory.passed, *memory.builders)))

    def _buy_or_end(self, memory: Memory) -> Decision:
        while builders := self._builders(memory):
            memory = replace(memory, builders=tuple(builders), builds=())
            planned = self._improve(memory, self._planner(memory), (), self.profile.search.budget)
            if planned.plan:
                return self.play(planned)
            memory = replace(memory, passed=(*memory.passed, *builders))
        if self.may_use_power() and (planned := self.weigh_power(memory)).plan:
            return self.play(planned)
        return Decision([EndTurn()], store(close_turn(self.battle, memory), self.view.memory))

    def weigh_power(self, memory: Memory) -> Planned:
        """Once the units have moved: a plan of the power alone, or of nothing."""
        memory = replace(memory, squad=(), builders=(), builds=())
        return self._improve(memory, self._planner(memory), (), self.profile.search.budget)

    def may_use_power(self) -> bool:
        """Whether the officer's power is charged, and this player leaves it to the search."""
        return self.profile.search.powers and not power_refusal(self.state)

    def play(self, planned: Planned) -> Decision:
        """The plan's first command; or, if the view asks about one unit, that unit's order."""
        memory, plan, asked = planned.memory, planned.plan, self.view.unit
        if asked is not None and not (isinstance(plan[0], Order) and plan[0].unit == asked):
            first = next((e for e in plan if isinstance(e, Order) and e.unit == asked), None)
            first = first or Order(asked, self.battle.unit(asked).cell)
            plan = (first, *(each for each in plan if each is not first))
            plan = self._at_its_best(planned.planner or self._planner(memory), plan)
        elif self.battle.extension.terms and isinstance(plan[0], Order):
            plan = self._heeding_own_terms(planned.planner or self._planner(memory), plan)
            if not planned.planner:
                cause = Reason("a term of your own now likes another hex better")
                planned = planned._replace(change=self._change(cause, planned.plan, plan))
        command, *rest = plan
        orders = tuple(each for each in rest if isinstance(each, Order))
        kept = replace(
            memory,
            squad=tuple(order.unit for order in orders),
            plan=orders,
            builds=tuple(each for each in rest if isinstance(each, Build)),
            power_due=UsePower() in rest,
            searched=bool(orders) or UsePower() in rest,
            destinations=memory.destinations if orders else (),
            met=memory.met if orders else (),
            known_replies=memory.known_replies if orders else b"",
        )
        unit = self.battle.unit(command.unit) if isinstance(command, Order) else None
        if unit and isinstance(command, Order):
            guesses = still_hidden(memory.guesses, self.state, unit, command.to)
            kept = replace(
                kept, guesses=guesses, quiet=-1 if command.action == "attack" else memory.quiet
            )
        decision = Decision([command], store(kept, self.view.memory), unit)
        return (
            self._explain(decision, planned._replace(plan=plan)) if self.view.explain else decision
        )

    def _improve(self, memory: Memory, planner: Planner, draft: TurnPlan, budget: int) -> Planned:
        plan = planner.improve(draft, budget, self.view.seed, self._may_plan_power(memory))
        if memory.guesses and self.profile.fog.scouting:
            plan = self._looking_first(planner, plan, memory.guesses)
        met = tuple(sorted(self._enemies(memory).union(memory.met)))
        memory = replace(memory, plan_caution=planner.caution, size=planner.size, met=met)
        memory = replace(memory, known_replies=planner.known_replies())
        return Planned(memory, plan, planner, draft)

    def _looking_first(
        self, planner: Planner, plan: TurnPlan, guesses: Sequence[Guess]
    ) -> TurnPlan:
        """The plan in a sequence that finds the enemy early, if it then comes to the same."""
        orders = [each for each in plan if isinstance(each, Order)]
        if len(orders) < 2 or plan[0] == UsePower():
            return plan
        sooner, score = scouts_first(self.state, orders, guesses), planner.trace(plan).score
        for count in (len(orders), 2):
            later = (each for each in plan if each not in sooner[:count])
            trace = planner.trace((*sooner[:count], *later))
            if set(trace.plan) == set(plan) and trace.score >= score - SLIGHT:
                return trace.plan
        return plan

    def _may_plan_power(self, memory: Memory) -> bool:
        officer, last = self.state.scenario.officer(self.battle.side), len(self.battle.ready)
        early = bool(officer and "ready" in officer.power.verbs) and len(self._squad(memory)) < last
        return self.may_use_power() and not early

    def _surprise(self, memory: Memory, order: Order) -> Reason:
        strangers = [*map(self.battle.unit, sorted(self._enemies(memory) - set(memory.met)))]
        if not strangers:
            return Reason("its next order can no longer be given", hexes=(order.to,))
        names = " and ".join(kind_at(self.state.board, each) for each in strangers[:3])
        return Reason(f"it had not reckoned with {names}", hexes=tuple(e.cell for e in strangers))

    def _at_its_best(self, planner: Planner, plan: TurnPlan) -> TurnPlan:
        """A unit that is asked about out of its turn gets its best order for moving now."""
        orders, terms = planner.rate(plan)
        return (orders[int(terms.sum(axis=1).argmax())], *plan[1:])

    def _heeding_own_terms(self, planner: Planner, plan: TurnPlan) -> TurnPlan:
        """A user's terms may have changed since the plan was made, so the unit looks again.

        It changes only to a choice that they like better, on a hex that is not meant for a friend.
        """
        orders, terms = planner.rate(plan)
        own, taken = planner.own.of(orders).sum(axis=1), {getattr(e, "to", 0) for e in plan[1:]}
        rows = [
            row for row, each in enumerate(orders) if own[row] > own[0] and each.to not in taken
        ]
        best = max([0, *rows], key=lambda row: terms[row].sum())
        return (orders[best], *plan[1:]) if best else plan

    def _explain(self, decision: Decision, planned: Planned) -> Decision:
        memory, plan, planner, draft, change = planned
        candidates = planner.candidates() if planner else []
        planner, view = planner or self._planner(memory), self.view
        decision = changed(decision, change=change)
        if isinstance(plan[0], Build):
            return search_reasons.with_purchases(decision, self.state, planner, plan)
        trace = planner.trace_searched(plan)
        if decision.unit:
            move = SearchedMove(self.profile, view, self.battle, planner, memory, plan)
            decision = move.explain(decision, trace)
        decision = search_reasons.with_plans(decision, view, planner, trace, draft, candidates)
        if decision.unit and view.why_not is not None:
            answer = move.why_not(view.why_not, self._may_plan_power(memory))
            decision = changed(decision, why_not=answer)
        return search_reasons.with_chance(decision, self.battle.side, planner)

    def _change(self, upset: Reason, before: TurnPlan, after: TurnPlan) -> Reason | None:
        if after == before:
            return None
        dropped = [each for each in before if each not in after]
        words = "Its orders come in another sequence."
        if first := next(iter(dropped or [each for each in after if each not in before]), None):
            words = f"It {'drops' if dropped else 'adds'}: {describe_command(self.state, first)}."
        steps, _ = describe_turn(self.state, before, ())
        sentence = f"The plan changes here, since {upset.label}. {words}"
        return Reason(sentence, None, upset.hexes, None, steps)

    def _first_draft(self, memory: Memory, squad: Sequence[Unit]) -> tuple[Memory, TurnPlan]:
        """Each unit's goal, and its order with the highest T if it were the first to move.

        A level that searches only in a crisis gets no orders: for so short a search, greedy ones
        do as well.
        """
        battle, profile, seed = self.battle, self.profile, self.view.seed
        claims, destinations, orders, attitude = memory.claims, [], [], Attitude(memory.caution)
        for unit in squad:
            course = set_course(
                battle, unit, (*memory.allies_claims, *claims), profile, seed, False
            )
            if profile.method == "search":
                ratings = MoveRatings(
                    battle, unit, course, profile, seed, attitude, guesses=memory.guesses
                )
                orders.append(ratings.order(ratings.choose()))
            destinations += destinations_of(battle, unit, course)
            claims = claims_with(claims, self.state, unit, course)
        orders.sort(key=lambda order: order.action != "attack")
        return replace(memory, claims=claims, destinations=tuple(destinations)), tuple(orders)

    def _squad(self, memory: Memory) -> list[Unit]:
        asked = () if self.view.unit is None else (self.view.unit,)
        ready = [
            each for each in dict.fromkeys((*memory.squad, *asked)) if each in self.battle.ready
        ]
        return [self.battle.unit(each) for each in ready]

    def _builders(self, memory: Memory) -> list[Cell]:
        """The next few buildings that have something to sell which we can pay for."""
        state, found = self.state, list[Cell]()
        for cell in state.buildings_of(state.to_move):
            open_for_sale = cell not in memory.passed and not site_refusal(state, cell)
            if open_for_sale and not all(kind_refusal(state, cell, n) for n in state.rules.units):
                found.append(cell)
                if len(found) == MOST_BUILDERS:
                    break
        return found

    def _planner(self, memory: Memory) -> Planner:
        squad, guesses = self._squad(memory), self._guesses(memory)
        builders = [cell for cell in memory.builders if not site_refusal(self.state, cell)]
        return Planner(self.cache, self.battle, self.profile, memory, squad, builders, guesses)

    def _is_legal(self, command: Order | Build) -> bool:
        try:
            if isinstance(command, Order):
                check_order(self.state, command)
            else:
                check_build(self.state, command)
        except IllegalCommand:
            return False
        return True

    def _guesses(self, memory: Memory) -> list[Arrival]:
        """They join the enemy's reply, so no plan can count on attacking one."""
        state = self.state
        intel = state.intel[self.battle.team] if state.intel else None
        units = [each.unit for each in intel.sightings.values()] if intel else []
        if hp := round(MAX_HP * self.profile.fog.strangers):
            side = next(side for side in sides_in(state) if not state.allied(side, state.to_move))
            units += [
                Unit(unit_id(side, _STRANGERS + number), guess.kind, side, guess.cell, hp)
                for number, guess in enumerate(memory.guesses)
                if not guess.marked
            ]
        return [Arrival(0, unit) for unit in units]

    def _enemies(self, memory: Memory) -> set[int]:
        """Those near the squad. Without fog or a script, none can be new."""
        state, squad = self.state, self._squad(memory)
        if not (squad and (state.scenario.fog or state.reserves)):
            return set()
        units, _ = units_in_scope(self.battle, squad, (), self.profile.search)
        return {unit.id for unit in units if not state.allied(unit.side, state.to_move)}
