"""Seeded rule sets with random abilities and every option, written as a modder would write them."""

from random import Random

from msgspec.structs import replace

from hexfront.rules.opening import open_battle
from hexfront.storage.rulesets import contradictions
from tests.random_games import random_battle
from tests.random_scripts import scripted_battle
from tests.support import OFFICERS, frozen_rules

_WORDS = {
    "few": ("1", "2", "3"),
    "hp": ("1", "3", "4", "9"),
    "status": ("fast", "pinned", "stunned", "tough", "frail"),
    "ground": ("sea", "road", "bridge", "forest", "river"),
    "kind": ("infantry", "tank", "chopper"),
    "whom": ("", "", "", "self", "friends", "enemies", "all", "friends foot", "all vehicles"),
    "side": ("friends", "enemies", "all", "friends light"),
}
_ON_UNITS = (
    *("heal {whom} {hp}", "damage {whom} {hp}", "damage {hp}", "strike {whom} {few}"),
    *("push {whom} {few}", "push {few}", "pull {few}", "ready {whom}", "resupply {whom}"),
    *("status {status} {whom} {few}", "status {status} 1", "status {status} {whom} 0"),
    "destroy enemies foot",
)
_ON_HEXES = (
    *("terrain {ground}", "smoke {few}", "mine {hp}", "mine {hp}", "sweep", "wreck {few}"),
    *("spawn {kind}", "spawn 2 {kind}", "drop"),
)
_ON_THE_BATTLE = ("funds {few}", "funds -{few}", "weather rain {few}", "weather clear 1")
_POWERS = ("damage {few}", "status {status} {side} 1", "resupply", "ready light", "weather night 1")
_OCCASIONS = ("ordered",) * 6 + ("turn", "attack", "attacked", "kill", "beside_friend")
_STATUSES = {
    "fast": {"move": 2, "sight": 1, "ignores_zones": True, "moves_and_fires": True},
    "pinned": {"immobile": True, "power": -1},
    "stunned": {"disarmed": True, "sight": -1, "units": ["foot", "light"]},
    "tough": {"defence": 2, "capture": 3, "dig_in": 1},
    "frail": {"defence": -1, "range": 1, "flank_percent": 20},
}
_WEATHER = {
    "rain": {"bonuses": [{"units": ["vehicles"], "move": -2}, {"units": ["air"], "power": -1}]},
    "night": {"bonuses": [{"sight": -1}, {"units": ["ranged"], "range": -1}]},
}
TRIGGERED = (
    *("heal any unit {place} {few}", "damage {name} {few}", "damage any unit {place} 6"),
    *("strike {side} unit {few}", "push any unit {place} {few}", "pull {name} {few}"),
    *("drop {name} onto {region}", "ready {side} unit", "resupply any unit", "smoke {place} {few}"),
    *("status fast {name} {few}", "status pinned {side} {kind} 1", "mine {side} {place} {few}"),
    *("sweep {place}", "wreck {place} {few}", "spawn {few} {side} tank {place}", "weather rain"),
    *("weather night {few}", "terrain {ground} {place}", "destroy {name}", "funds {side} +{few}"),
    "give {name} to {side}",
)
"""The shared effects, as a trigger writes them."""


def _written(dice, forms):
    return dice.choice(forms).format(**{key: dice.choice(of) for key, of in _WORDS.items()})


def random_ability(dice):
    when, target = dice.choice(_OCCASIONS), dice.choice(["self", "friend", "enemy", "hex", "hex"])
    forms = _ON_HEXES * 2 + _ON_UNITS if target == "hex" else _ON_UNITS + _ON_THE_BATTLE
    then = [_written(dice, forms)]
    then += [_written(dice, _ON_UNITS + _ON_HEXES[:-1]) for _ in range(dice.choice([0, 0, 1, 2]))]
    nearest = dice.choice([0, 1, 1, 1, 2])
    when = "ordered" if "drop" in then and when in ("turn", "beside_friend") else when
    return {
        "then": "; ".join(then),
        "when": when,
        "target": target,
        "range": [nearest, nearest + dice.choice([0, 1, 2])],
        "area": dice.choice([0, 0, 1]),
        "cost": dice.choice([0, 0, 0, 3]),
        "uses": dice.choice([0, 0, 1, 2]),
        "recharge": dice.choice([0, 0, 1, 2]),
        "stationary": when == "ordered" and dice.random() < 0.2,
        "affects": dice.choice([["all"]] * 4 + [["foot", "tank"]]),
        "on": dice.choice([[]] * 4 + [["plain", "sea", "town", "bridge"]]),
    }


def random_rules(seed, most=2):
    """Each kind has up to `most` abilities."""
    dice = Random(f"abilities {seed}")

    def abilities(prefix, count):
        return {f"{prefix}{n}": random_ability(dice) for n in range(count)}

    def perks(rank):
        return {
            f"keen{rank}": {"power": 1, "sight": 1, "abilities": abilities(f"k{rank}", most // 2)},
            f"quick{rank}": {"move": 1, "units": ["foot", "light"]},
        }

    rules = frozen_rules(
        units={
            name: {
                "abilities": abilities("a", dice.randint(0, most)),
                "ammunition": dice.randrange(3),
            }
            for name in frozen_rules().units
        },
        ranks=[rank | {"perks": perks(n)} for n, rank in enumerate(OFFICERS["ranks"])],
        officers={
            name: each | {"power": each["power"] | {"then": _written(dice, _POWERS)}}
            for name, each in OFFICERS["officers"].items()
        },
        armies={
            "north": {"title": "North", "units": ["tank"], "trait": [{"dig_in": 1, "sight": 1}]},
            "south": {
                "title": "South",
                "excluded": ["flak"],
                "abilities": abilities("s", most // 2),
            },
        },
        statuses=_STATUSES,
        weather=_WEATHER,
        schedule=dice.choice([[], ["clear", "rain", "night"]]),
        army={"merge": True, "cap": dice.choice([10, 20])},
        combat={"dig_in": dice.randrange(3)},
        terrain={"river": {"damage": 2}, "forest": {"damage": dice.randrange(2)}},
        first_turn={"may_attack": dice.random() < 0.8},
    )
    assert not list(contradictions(rules))
    return rules


def gifted_battle(seed, fog=None, most=2):
    """A random battle under random abilities."""
    plain, dice = random_battle(seed, fog), Random(f"armies {seed}")
    armies = tuple(dice.choice(["north", "south", ""]) for _ in range(4))
    scenario = replace(plain.scenario, rules=random_rules(seed, most), armies=armies)
    units = [replace(unit, rank=dice.choice([0, 0, 0, 1, 2])) for unit in plain.army]
    return open_battle(scenario, units, reserves=plain.reserves, funds=[20] * 4)


def gifted_scripted_battle(seed, fog=None):
    """Its triggers have the shared effects too."""
    return scripted_battle(seed, fog, effects=TRIGGERED, battle=gifted_battle)
