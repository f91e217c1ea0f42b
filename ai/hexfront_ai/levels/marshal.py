"""The method of `marshal`: a search of each squad's turn, from what the pipeline rates best."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules.army import Unit, unit_id
from hexfront.rules.board import Cell
from hexfront.rules.check import site_refusal
from hexfront.rules.commands import Build, EndTurn, Order
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.state import Arrival
from hexfront.rules.victory import sides_in
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.levels import reasons, search_reasons
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.planner import Fits, Planner, TurnPlan
from hexfront_ai.planning.unit_goals import destinations_of
from hexfront_ai.planning.urgency import caution_under
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.hidden import still_hidden
from hexfront_ai.ratings.move_ratings import Attitude, MoveRatings
from hexfront_ai.strategy.assessment import assess_turn, close_turn, take_in
from hexfront_ai.strategy.courses import claims_with, set_course
from hexfront_ai.strategy.memory import Memory, store
from hexfront_ai.strategy.purchases import CounterBuyer, Offer
from hexfront_ai.strategy.squads import form_squad

_BUILDERS = 4
"""The most buildings whose purchases are searched together."""
_SECOND_THOUGHTS = 3
"""A plan that an enemy's appearance upsets is searched again with one part in this many."""
_FEW, _MANY = 8, 16
"""The budget is for each order, counted within these: a short plan is quicker to try."""
_STRANGERS = 1 << 24
"""Guessed enemies are numbered from here, beyond any real one."""
_VETOED = 0.3
"""The share of the best purchase's score that a vetoed one is given."""


def decide_by_search(
    profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision:
    memory = take_in(view, profile)
    if memory.round != view.state.round:
        memory = assess_turn(battle, memory, profile)
    battle.set_prices(*memory.prices)
    turn = SearchedTurn(profile, view, battle, cache)
    if not battle.ready:
        return turn.buy(memory)
    if not battle.ready.intersection(memory.squad):
        squad = form_squad(battle, max(1, profile.squad_size))
        memory = replace(memory, squad=tuple(unit.id for unit in squad), plan=(), replies=())
    return turn.move(turn.plan(memory))


class Planned(NamedTuple):
    memory: Memory
    planner: Planner
    plan: TurnPlan
    rejected: list[TurnPlan]


class SearchedTurn:
    """The thinking behind one decision."""

    def __init__(
        self, profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
    ) -> None:
        self.profile, self.view, self.battle, self.cache = profile, view, battle, cache
        self.state = view.state

    def plan(self, memory: Memory) -> Planned:
        """For the memory's squad: its plan, searched if it has none or if new enemies are seen."""
        battle, view, budget = self.battle, self.view, self.profile.search.budget
        asked = () if view.unit is None or view.unit in memory.squad else (view.unit,)
        squad = [battle.unit(each) for each in (*memory.squad, *asked) if each in battle.ready]
        plan: TurnPlan
        if memory.replies:
            plan = (*(order for order in memory.plan if order.unit in battle.ready), *memory.builds)
            planner = self._planner(memory, squad, [build.site for build in memory.builds])
            if not self._enemies_in(planner).difference(memory.met):
                return Planned(memory, planner, plan, [])
            budget //= _SECOND_THOUGHTS
        else:
            memory, orders = self._first_draft(memory, squad)
            offers = self._offers(memory) if len(squad) == len(battle.ready) else []
            planner, builds = self._planner_with(memory, squad, offers)
            memory, plan = replace(memory, plan_caution=planner.caution), (*orders, *builds)
        budget *= min(max(_FEW, len(plan)), _MANY)
        return Planned(memory, planner, *planner.improve(plan, budget, view.seed))

    def move(self, planned: Planned) -> Decision:
        """The plan's next order, once each other choice of that unit has been tried instead."""
        battle, view = self.battle, self.view
        memory, planner, plan, rejected = planned
        if view.unit is not None:
            first = next((each for each in plan if _is_for(each, view.unit)), None)
            first = first or Order(view.unit, battle.unit(view.unit).cell)
            plan = (first, *(each for each in plan if each is not first))
        plan, scores = planner.choose(plan, view.explain)
        order, *rest = (each for each in plan if isinstance(each, Order))
        unit = battle.unit(order.unit)
        kept = replace(
            memory,
            guesses=still_hidden(memory.guesses, self.state, unit, order.to),
            quiet=-1 if order.action == "attack" else memory.quiet,
            squad=tuple(each.unit for each in rest),
            plan=tuple(rest),
            builds=tuple(each for each in plan if isinstance(each, Build)),
            destinations=memory.destinations if rest else (),
            replies=planner.replies() if rest else (),
            met=tuple(sorted(self._enemies_in(planner).union(memory.met))) if rest else (),
        )
        decision = Decision([order], store(kept, view.memory), unit)
        if not view.explain:
            return decision
        course = set_course(
            battle, unit, _claims_of_others(memory, unit), self.profile, view.seed, True
        )
        attitude = Attitude(memory.caution)
        ratings = MoveRatings(
            battle,
            unit,
            course,
            self.profile,
            view.seed,
            attitude,
            also=scores,
            guesses=memory.guesses,
        )
        chosen = search_reasons.add_search_term(ratings, scores, order)
        decision = reasons.explain_move(decision, ratings, chosen, reasons.tempo(memory))
        return search_reasons.with_plans(decision, view, planner, plan, rejected)

    def buy(self, memory: Memory) -> Decision:
        """The next purchase, searched again now that the units have moved."""
        view, why = self.view, tuple[Reason, ...]()
        while offers := self._offers(memory):
            planner, draft = self._planner_with(memory, [], offers)
            sites = {offer.places[0].site for offer in offers}
            start = tuple(build for build in memory.builds if build.site in sites) or draft
            plan, _ = planner.improve(start, self.profile.search.budget * len(sites), view.seed)
            builds = tuple(each for each in plan if isinstance(each, Build))
            if view.explain:
                why = search_reasons.explain_purchase(self.state, planner, builds, offers)
            if builds:
                kept = store(replace(memory, builds=builds[1:]), view.memory)
                return Decision([builds[0]], kept, reasons=why)
            memory = replace(memory, passed=(*memory.passed, *sorted(sites)))
        return Decision(
            [EndTurn()], store(close_turn(self.battle, memory), view.memory), reasons=why
        )

    def _first_draft(self, memory: Memory, squad: Sequence[Unit]) -> tuple[Memory, TurnPlan]:
        """Each unit's goal, and its order with the highest T if it were the first to move."""
        battle, profile, seed = self.battle, self.profile, self.view.seed
        claims, destinations, orders = memory.claims, [], []
        for unit in squad:
            course = set_course(
                battle, unit, (*memory.allies_claims, *claims), profile, seed, False
            )
            attitude = Attitude(memory.caution)
            ratings = MoveRatings(
                battle, unit, course, profile, seed, attitude, guesses=memory.guesses
            )
            orders.append(ratings.order(ratings.choose()))
            destinations += destinations_of(battle, unit, course)
            claims = claims_with(claims, self.state, unit, course)
        orders.sort(key=lambda order: order.action != "attack")
        return replace(memory, claims=claims, destinations=tuple(destinations), met=()), tuple(
            orders
        )

    def _offers(self, memory: Memory) -> list[Offer]:
        """At the next few buildings that have something to sell."""
        state = self.state
        sites = [
            cell
            for cell in state.buildings_of(state.to_move)
            if cell not in memory.passed and not site_refusal(state, cell)
        ]
        buyer = CounterBuyer(self.battle, memory.seen, self.profile, self.view.seed)
        for first in range(0, len(sites), _BUILDERS):
            if offers := buyer.offers(sites[first : first + _BUILDERS]):
                return offers
        return []

    def _planner_with(
        self, memory: Memory, squad: Sequence[Unit], offers: Sequence[Offer]
    ) -> tuple[Planner, TurnPlan]:
        """One that has judged how desperate to be, and the best offer at each building."""
        best: dict[Cell, Build] = {}
        for offer in sorted(offers, key=lambda offer: not offer.affordable):
            best.setdefault(offer.places[0].site, offer.places[0])
        planner = self._planner(memory, squad, sorted(best))
        planner.set_caution(
            caution_under(
                memory.caution, planner.soonest(), self.battle.team, self.profile.evaluation
            )
        )
        planner.price(self._fits(offers))
        return planner, tuple(best.values())

    def _fits(self, offers: Sequence[Offer]) -> Fits:
        kinds, fit = self.state.rules.units, self.profile.evaluation.fit
        top = max((offer.score for offer in offers if not offer.veto), default=0.0)
        return {
            (build.site, build.kind): fit * kinds[build.kind].cost * (share - 1)
            for offer in offers
            for build in offer.places[:1]
            for share in [_VETOED if offer.veto or top <= 0 else offer.score / top]
        }

    def _planner(self, memory: Memory, squad: Sequence[Unit], builders: Sequence[Cell]) -> Planner:
        return Planner(
            self.cache, self.battle, self.profile, memory, squad, builders, self._guesses(memory)
        )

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

    def _enemies_in(self, planner: Planner) -> set[int]:
        """Without fog, no enemy can be new."""
        state = self.state
        units = planner.units if state.scenario.fog else ()
        return {unit.id for unit in units if not state.allied(unit.side, state.to_move)}


def _is_for(command: Order | Build, unit: int) -> bool:
    return isinstance(command, Order) and command.unit == unit


def _claims_of_others(memory: Memory, unit: Unit) -> list[Cell]:
    own = {destination.cell for destination in memory.destinations if destination.unit == unit.id}
    return [cell for cell in (*memory.allies_claims, *memory.claims) if cell not in own]
