"""Uses of abilities that take nothing of a unit's turn, such as choosing a perk."""

from operator import attrgetter

from msgspec.structs import replace

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.players.wording import describe_command
from hexfront.rules.abilities import abilities_of, aims_from, perks_on_offer
from hexfront.rules.army import Unit
from hexfront.rules.commands import Order
from hexfront.rules.state import State
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.planner import Planner
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy.memory import Memory, recall, store

_MOST_TRIED = 40
_NEGLIGIBLE = 0.1


def free_use(
    profile: Profile, view: View, battle: BattleIndex, cache: SearchCache
) -> Decision | None:
    """Before the turn's first order. Each is played, and then the rest of the round greedily."""
    state = view.state
    if not (profile.abilities.enabled and state.rules.has_abilities) or view.unit is not None:
        return None
    army = state.army.of_side(battle.side)
    if len(battle.ready) < len(army):
        return None
    memory = recall(view.memory)
    for unit in sorted((u for u in army if u.id >= memory.freely_used), key=attrgetter("id")):
        perks = [Order(unit.id, unit.cell, "use", ability=n) for n in perks_on_offer(state, unit)]
        if not (orders := perks or _free_orders(state, unit)[:_MOST_TRIED]):
            continue
        planner = Planner(cache, battle, profile, Memory(), [unit])
        scores = {order: planner.trace((order,)).score for order in orders}
        planner.search.counters.squad = planner.search.counters.length = 0
        plain, best = planner.trace(()).score, max(orders, key=scores.__getitem__)
        if perks or scores[best] > plain + _NEGLIGIBLE:
            tried = tuple(
                Reason(
                    describe_command(state, o),
                    scores[o] - plain,
                    (),
                    "chosen" if o == best else "considered",
                )
                for o in orders
            )
            why = Reason("It takes nothing of the unit's turn, and so comes first.")
            kept = store(replace(memory, freely_used=unit.id), view.memory)
            return Decision([best], kept, unit, reasons=tried, why=why)
    return None


def _free_orders(state: State, unit: Unit) -> list[Order]:
    return [
        Order(unit.id, unit.cell, "use", aim, ability=name)
        for name, ability in abilities_of(state, unit).items()
        if ability.is_free
        for aim in aims_from(state, unit, unit.cell, name)
    ]
