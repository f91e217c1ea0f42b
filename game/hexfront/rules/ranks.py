"""Experience: a point for each hp of damage that a unit deals."""

from msgspec.structs import replace

from hexfront.rules.army import Unit
from hexfront.rules.ruleset import RuleSet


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
