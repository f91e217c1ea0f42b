"""Choices that the search gets wrong, because it sees only a round ahead."""

from dataclasses import replace as changed

from msgspec.structs import replace

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.players.wording import describe_command
from hexfront.rules.check import place_refusal
from hexfront.rules.commands import Build, EndTurn
from hexfront.rules.execute import execute
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.legal import builds_at
from hexfront.rules.powers import power_refusal
from hexfront.sim.compiling.records import column
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.nearby import foe_in_span
from hexfront_ai.analysis.pockets import is_penned
from hexfront_ai.evaluation.context import NEXT_TURN
from hexfront_ai.levels.searched_turn import Planned, SearchedTurn
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.evaluator import Evaluator
from hexfront_ai.planning.planner import Planner
from hexfront_ai.planning.urgency import turns_to_defeat
from hexfront_ai.profile.weights import Profile
from hexfront_ai.search.drafting import MOST_BUILDERS
from hexfront_ai.strategy.memory import Memory, recall, store
from hexfront_ai.strategy.purchases import CounterBuyer


def keeps_its_heal(profile: Profile, battle: BattleIndex, cache: SearchCache) -> bool:
    """Whether the power would restore less than it can for one unit, with no fight at hand."""
    state = battle.state
    officer = state.scenario.officer(battle.side)
    if not officer or not officer.power.heal or power_refusal(state):
        return False
    power, army = officer.power, state.army.of_side(battle.side)
    if power.verbs != {"heal"} or not army:
        return False
    if sum(MAX_HP - unit.hp for unit in army) >= power.heal:
        return False
    if power.bonuses:
        return not any(foe_in_span(battle, unit) for unit in army)
    soonest = Evaluator(cache, battle, profile.search, army[: profile.search.friends]).soonest()
    return turns_to_defeat(soonest, battle.team) > NEXT_TURN


def with_overdue_purchase(
    decision: Decision, profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision:
    """Before the turn ends: a ferry for stranded units, or a unit for a side that has none.

    The search sees too little of a long crossing, and a first unit gives the enemy's a use.
    """
    state = view.state
    if decision.commands[0] != EndTurn():
        return decision
    if state.army.counts[battle.side]:
        ferry = profile.transport.enabled and CounterBuyer(battle, {}, profile, view.seed).ferry()
        why = Reason("It is bought to carry units that are cut off from their goals.")
        return Decision([ferry], decision.memory, why=why) if ferry else decision
    for_sale = {
        site: [each for each in builds_at(state, site) if not is_penned(battle, each)]
        for site in state.buildings_of(battle.side)
    }
    sites = [site for site, builds in for_sale.items() if builds][:MOST_BUILDERS]
    if not sites:
        return decision
    planner = Planner(cache, battle, profile, Memory(), [], sites)
    builds: list[Build] = [build for site in sites for build in for_sale[site]]
    best = max(builds, key=lambda build: planner.trace((build,)).score)
    why = Reason("The side has no units, and this one scores best.")
    return Decision([best], decision.memory, why=why)


def with_needed_worker(
    decision: Decision, profile: Profile, view: View, battle: BattleIndex
) -> Decision:
    """As the turn's first purchase: a unit that changes the ground, if that repays its price."""
    state, weights = view.state, profile.abilities
    buying = isinstance(decision.commands[0], Build | EndTurn) and not state.built
    if not (buying and weights.enabled and battle.surveyor.lacks_worker(state)):
        return decision
    kinds = state.kinds(battle.side)
    offers = {
        build.kind: build
        for site in state.buildings_of(battle.side)
        for build in builds_at(state, site)
        if battle.surveyor.is_worker(battle.side, build.kind)
    }
    for build in sorted(offers.values(), key=lambda each: kinds[each.kind].cost):
        works = (each for each in battle.surveyor.works(execute(state, build)[0]) if each.terrain)
        if (best := next(works, None)) and weights.ground * best.turns > kinds[build.kind].cost:
            why = Reason("It is bought to change the ground here.", hexes=best.cells)
            memory = replace(recall(decision.memory), builders=(), builds=(), passed=())
            return Decision([build], store(memory, view.memory), why=why)
    return decision


def without_penned_purchase(
    decision: Decision, profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision:
    """If it buys such a unit, that building's purchase is searched again without those kinds."""
    state = view.state
    while isinstance(build := decision.commands[0], Build) and is_penned(battle, build):
        words = describe_command(state, build)
        change = Reason(f"The plan changes here: it was to {words}, which could never leave.")
        turn, site = SearchedTurn(profile, view, battle, cache), build.site
        memory = replace(recall(decision.memory), builders=(site,), builds=())
        planner, ways_out = Planner(cache, battle, profile, memory, [], [site]), {}
        for name in state.rules.units:
            places = (Build(site, name, at) for at in state.board.within(site, 0, 1))
            free = [b for b in places if not (place_refusal(state, b) or is_penned(battle, b))]
            ways_out[name] = free
            if not free:
                column(planner.pos.kinds, "offered")[
                    cache.simulator.kind_row(battle.side, name)
                ] = 0
        match planner.improve((), profile.search.budget, view.seed, False):
            case (Build() as found,):
                found = found if found in ways_out[found.kind] else ways_out[found.kind][0]
                return changed(turn.play(Planned(memory, (found,), planner)), change=change)
        decision = changed(turn.finish(memory), change=change)
    return decision
