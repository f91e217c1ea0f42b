"""Generated battles of three kinds, on which players are tuned, tested and measured."""

import random
from collections.abc import Iterable

from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import Features, random_draft
from hexfront.errors import HexfrontError
from hexfront.rules.opening import begin_battle
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.state import State
from hexfront.storage.rulesets import load_rules

KINDS = ("armies", "factories", "keys")
"""Fixed armies; factories; key buildings with sea and air. Seeds take them in turn."""

TUNING_SEEDS = range(3_000_000, 6_000_000)
TESTING_SEEDS = range(6_000_000, 9_000_000)
"""For deciding whether to keep a change, which is a kind of tuning too."""
MEASURING_SEEDS = range(9_000_000, 12_000_000)
"""For published figures alone."""

_SIZES = ((18, 12), (19, 12), (19, 14), (20, 14), (21, 13), (21, 15), (22, 15))
_SIZES_FOR_FOUR = ((21, 14), (21, 15))
_ARMIES = {"armies": (8, 12), "factories": (6, 7), "keys": (8, 10)}


def suite(
    seeds: Iterable[int], *, fog: bool = False, teams: bool = False, rules: RuleSet | None = None
) -> dict[str, State]:
    """A battle for each seed, named as in `keys-3000002`. `teams` makes them two against two."""
    found = unbegun_suite(seeds, fog=fog, teams=teams, rules=rules)
    return {name: begin_battle(unbegun) for name, unbegun in found.items()}


def unbegun_suite(
    seeds: Iterable[int], *, fog: bool = False, teams: bool = False, rules: RuleSet | None = None
) -> dict[str, State]:
    """Those battles before their first turns begin."""
    rules, battles = rules or load_rules(), {}
    for seed in seeds:
        kind, chance = KINDS[seed % len(KINDS)], random.Random(f"suite {seed}")
        size = chance.choice(_SIZES_FOR_FOUR if teams else _SIZES)
        fewest, most = _ARMIES[kind]
        army = fewest if teams else chance.randint(fewest, most)
        full = kind == "keys"
        features = Features(4 if teams else 2, teams, sea=full, air=full, keys=full, army=army)
        draft = random_draft(size, seed, features, factories=kind != "armies")
        if fog:
            draft.properties["fog"] = "true"
        problems = Problems()
        state = assemble(draft, rules, seed, problems).unbegun
        if state is None:
            raise HexfrontError(f"{kind}-{seed}: {problems.listed()[0].message}")
        battles[f"{kind}-{seed}"] = state
    return battles
