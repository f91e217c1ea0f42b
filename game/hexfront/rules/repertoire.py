"""All the abilities that the units of one side could come to have, by kind and name."""

from collections.abc import Iterator
from typing import NamedTuple

from hexfront.rules.roster import is_among
from hexfront.rules.ruleset import Ability, RuleSet

MERGE = "merge"
_MERGING = Ability("merge", "friend")


class Grant(NamedTuple):
    """An ability, and what a unit needs in order to have it."""

    ability: Ability
    perk: str = ""
    """The perk that brings it."""
    rank: int = 0
    """If it is the choice of a perk: the rank that offers that choice."""


Repertoire = dict[str, dict[str, Grant]]


def repertoire_of(rules: RuleSet, army: str) -> Repertoire:
    return {kind: dict(grants_to(rules, army, kind)) for kind in rules.units}


def grants_to(rules: RuleSet, army: str, name: str) -> Iterator[tuple[str, Grant]]:
    """A kind's own abilities, its army's, merging, and those of perks. The choices come last."""
    kind, faction = rules.units[name], rules.armies.get(army)
    perks = [
        (number, called, perk)
        for number, rank in enumerate(rules.ranks, 1)
        for called, perk in rank.perks.items()
        if is_among(name, kind, perk.units)
    ]
    tables = [("", kind.abilities), ("", faction.abilities if faction else {})]
    tables.append(("", {MERGE: _MERGING} if rules.army.merge else {}))
    tables += [(called, perk.abilities) for _, called, perk in perks]
    for needed, abilities in tables:
        for called, ability in abilities.items():
            if is_among(name, kind, ability.units):
                yield called, Grant(ability, needed)
    for number, called, perk in perks:
        choice = Ability(f"learn {called}; ready self", stationary=True, title=perk.title)
        yield called, Grant(choice, rank=number)
