"""Experience: a point for each hp of damage that a unit deals."""

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.events import Event, Promoted
from hexfront.rules.ruleset import RuleSet

WORTH_OF_A_RANK = 0.15
"""What the AI and the simulation take each rank to add to a unit's price. No rule uses it."""


def with_experience(unit: Unit, earned: int, rules: RuleSet) -> Unit:
    """The unit after dealing that much damage, promoted if that is enough."""
    ranks = rules.ranks
    if unit.rank >= len(ranks):
        return unit
    rank, experience = unit.rank, unit.experience + earned
    while rank < len(ranks) and experience >= ranks[rank].experience:
        experience -= ranks[rank].experience
        rank += 1
    return replace(unit, rank=rank, experience=experience if rank < len(ranks) else 0)


def add_experience(unit: Unit, dealt: int, rules: RuleSet, events: list[Event]) -> Unit:
    """As `with_experience`, with the news of a promotion. One that has fallen earns nothing."""
    after = with_experience(unit, dealt, rules) if unit.hp else unit
    if after.rank != unit.rank:
        events.append(Promoted(after))
    return after
