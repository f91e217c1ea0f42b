"""The method of `recruit`, `veteran` and `commander`: a squad at a time, with a memory."""

from dataclasses import replace as changed

from msgspec.structs import replace

from hexfront.players.decision import Decision, Plan, Reason
from hexfront.players.protocol import View
from hexfront.players.why_not import why_not
from hexfront.players.wording import describe_command
from hexfront.rules.army import Unit
from hexfront.rules.commands import EndTurn, Order
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.levels import reasons
from hexfront_ai.levels.ability_terms import AbilityTerms
from hexfront_ai.levels.crisis import watch_objectives
from hexfront_ai.levels.objective_terms import ObjectiveTerms, bears_on
from hexfront_ai.levels.searched_turn import SearchedTurn
from hexfront_ai.lookahead.engagement import Engagement
from hexfront_ai.lookahead.plans import plan_squad
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.contrast import GREEDY
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.gangs import Gang, best_gang
from hexfront_ai.ratings.hidden import still_hidden
from hexfront_ai.ratings.move_ratings import Attitude, MoveRatings
from hexfront_ai.ratings.right_of_way import first_to_make_way, needs_around
from hexfront_ai.strategy.assessment import assess_turn, close_turn, take_in
from hexfront_ai.strategy.courses import claims_with, set_course
from hexfront_ai.strategy.memory import Memory, store
from hexfront_ai.strategy.purchases import next_purchase
from hexfront_ai.strategy.squads import form_squad

_MARCHES = "Its squad has no good attack left, and it is next in the marching order."


def decide_by_squads(
    profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision:
    return _Turn(profile, view, battle, cache).decide()


class _Turn:
    """The thinking behind one decision."""

    def __init__(
        self, profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
    ) -> None:
        self.profile, self.view, self.battle, self.cache = profile, view, battle, cache
        self.search = SearchedTurn(profile, view, battle, cache)

    def decide(self) -> Decision:
        profile, view, battle = self.profile, self.view, self.battle
        memory = take_in(view, profile)
        begins = memory.round != view.state.round
        if begins:
            memory = assess_turn(battle, memory, profile)
        battle.set_prices(*memory.prices)
        if memory.searched and (memory.power_due or battle.ready.intersection(memory.squad)):
            return self.search.follow(memory)
        if not battle.ready:
            return self._buy(memory)
        extra: tuple[Reason, ...] = ()
        plans: tuple[Plan, ...] = ()
        if squad := tuple(each for each in memory.squad if each in battle.ready):
            plan = tuple(order for order in memory.plan if order.unit in battle.ready)
            memory = replace(memory, squad=squad, plan=plan)
        else:
            squad = tuple(unit.id for unit in form_squad(battle, max(1, profile.squad_size)))
            memory = replace(memory, squad=squad, plan=(), searched=False, builds=(), builders=())
            memory, crisis = watch_objectives(self.search, memory, begins)
            if crisis:
                return self.search.play(crisis)
            if profile.lookahead.depth:
                memory, extra, plans = plan_squad(self.cache, battle, memory, self._step, profile)
        if memory.plan:
            decision = self._follow_plan(memory, extra)
        else:
            attitude = Attitude(memory.caution)
            ratings = self._rate_next(battle, memory, attitude, view.unit, view.explain)
            decision = self._move(memory, ratings, extra)
        return changed(decision, plans=plans) if plans and view.explain else decision

    def _move(self, memory: Memory, ratings: MoveRatings, extra: tuple[Reason, ...]) -> Decision:
        view, column = self.view, ratings.choose()
        stored = store(self._remember(memory, ratings, column), view.memory)
        decision = Decision([ratings.order(column)], stored, ratings.unit)
        if not view.explain:
            return decision
        why = self._why_now(memory, ratings.unit) if view.unit is None else None
        return reasons.explain_move(changed(decision, why=why), ratings, column, memory, extra)

    def _why_now(self, memory: Memory, unit: Unit) -> Reason:
        caution = memory.plan_caution if memory.plan else memory.caution
        usual, _, words = self._next_unit(self.battle, memory, Attitude(caution), None)
        return Reason(words if usual == unit else "It is next in the plan that its squad chose.")

    def _step(
        self, battle: BattleIndex, memory: Memory, attitude: Attitude
    ) -> tuple[MoveRatings, int, Memory]:
        """One move of a plan. Abilities are priced only when the move is really made."""
        unpriced = replace(self.profile.abilities, gain=0, enemy=0)
        turn = _Turn(replace(self.profile, abilities=unpriced), self.view, battle, self.cache)
        memory = replace(memory, squad=tuple(filter(battle.ready.__contains__, memory.squad)))
        ratings = turn._rate_next(battle, memory, attitude, None, False)
        column = ratings.choose()
        return ratings, column, self._remember(memory, ratings, column)

    def _rate_next(
        self,
        battle: BattleIndex,
        memory: Memory,
        attitude: Attitude,
        asked: int | None,
        explain: bool,
    ) -> MoveRatings:
        unit, gang, _ = self._next_unit(battle, memory, attitude, asked)
        gang = gang if gang and unit in gang.members else None
        return self._rate(unit, memory, attitude, gang, explain)

    def _next_unit(
        self, battle: BattleIndex, memory: Memory, attitude: Attitude, asked: int | None
    ) -> tuple[Unit, Gang | None, str]:
        """With the squad's best attack, and why it is that unit's turn."""
        squad = [battle.unit(each) for each in memory.squad]
        gang = best_gang(battle, squad, self.profile.attack) if squad and attitude.attacks else None
        if gang and gang.score <= 0:
            gang = None
        bar = gang.score if gang else 0
        if asked is not None:
            return battle.unit(asked), gang, ""
        if attitude.attacks and (blocker := first_to_make_way(battle, squad, bar, self.profile)):
            return blocker, gang, "It goes now, since it stands in the way of something better."
        if gang:
            return (
                gang.members[0],
                gang,
                "It goes now, since its squad's best attack would begin with it.",
            )
        unit = squad[0] if squad else battle.unit(min(battle.ready))
        return unit, None, _MARCHES

    def _rate(
        self, unit: Unit, memory: Memory, attitude: Attitude, gang: Gang | None, explain: bool
    ) -> MoveRatings:
        battle, profile, seed = self.battle, self.profile, self.view.seed
        claims = (*memory.allies_claims, *memory.claims)
        course = set_course(battle, unit, claims, profile, seed, explain)
        needs = needs_around(battle, unit, [*map(battle.unit, memory.squad)], gang, profile)
        abilities = AbilityTerms(self.cache, battle, profile, memory, unit, course, explain)
        objectives = None
        if bears_on(battle, unit, memory, profile):
            objectives = ObjectiveTerms(self.cache, battle, profile, unit)
        also = [*(objectives.rides(battle) if objectives else ()), *abilities.uses]
        ratings = MoveRatings(
            battle, unit, course, profile, seed, attitude, gang, needs, also, memory.guesses
        )
        abilities.add_to(ratings)
        if objectives:
            objectives.add_to(ratings, explain)
        return ratings

    def _follow_plan(self, memory: Memory, extra: tuple[Reason, ...]) -> Decision:
        """Rate the plan's next unit, and try its best moves with the rest of the plan."""
        battle, view = self.battle, self.view
        unit = battle.unit(memory.plan[0].unit if view.unit is None else view.unit)
        planned = next((order for order in memory.plan if order.unit == unit.id), None)
        rest = [order for order in memory.plan if order is not planned]
        ratings = self._rate(unit, memory, Attitude(memory.plan_caution), None, view.explain)
        squad = [unit, *(battle.unit(order.unit) for order in rest)]
        engagement = Engagement(self.cache, battle, squad, self.profile, memory)
        caution = min(memory.caution, (memory.caution * memory.plan_caution) ** 0.5)
        tried = engagement.refine(ratings, planned, rest, caution, view.explain)
        decision = self._move(memory, ratings, (*extra, *tried))
        given = decision.commands[0]
        assert isinstance(given, Order)
        if not view.explain:
            return decision
        if planned and planned != given:
            dropped = describe_command(view.state, planned)
            words = f"The plan changes here, since this move does better now. It drops: {dropped}."
            decision = changed(decision, change=Reason(words, hexes=(planned.to,)))
        if view.why_not is None:
            return decision
        answer = why_not(view.state, decision, given, view.why_not)
        if answer.plan and isinstance(first := answer.plan[0], Order):
            orders = (first, *(each for each in rest if each.to != first.to))
            reply = engagement.reply_to(orders)
            answer = changed(answer, plan=orders, reply=reply, reply_title=GREEDY)
        return changed(decision, why_not=answer)

    def _remember(self, memory: Memory, ratings: MoveRatings, column: int) -> Memory:
        moved = ratings.unit.id
        claims = claims_with(memory.claims, ratings.state, ratings.unit, ratings.course)
        return replace(
            memory,
            guesses=still_hidden(
                memory.guesses, ratings.state, ratings.unit, ratings.order(column).to
            ),
            quiet=-1 if ratings.order(column).action == "attack" else memory.quiet,
            claims=claims,
            squad=tuple(each for each in memory.squad if each != moved),
            plan=tuple(order for order in memory.plan if order.unit != moved),
        )

    def _buy(self, memory: Memory) -> Decision:
        profile, seed = self.profile, self.view.seed
        if memory.builds or (profile.purchases.searched and profile.purchases.counters):
            return self.search.finish(memory)
        if self.search.may_use_power() and (planned := self.search.weigh_power(memory)).plan:
            return self.search.play(planned)
        build, why = next_purchase(self.battle, memory.seen, profile, seed)
        if not build:
            memory = close_turn(self.battle, memory)
        return Decision([build or EndTurn()], store(memory, self.view.memory), reasons=why)
