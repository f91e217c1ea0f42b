"""The numbers of the actions and the planes. Trained policies depend on them.

Each member of `Choice` and of `Plane` has a run of numbers, and the runs follow in the members'
order. So a new member goes last, and moves none of the others.
"""

from enum import IntEnum

from hexfront.rules.ruleset import RuleSet
from hexfront.sim.ability_tables import ability_names
from hexfront.sim.position import MOVEMENTS


class Choice(IntEnum):
    """What an action chooses."""

    HEX = 0
    END_TURN = 1
    USE_POWER = 2
    WAIT = 3
    CAPTURE = 4
    UNLOAD = 5
    BUY = 6
    USE = 7


class Phase(IntEnum):
    """Which part of a command is chosen next."""

    WHO = 0
    WHERE = 1
    WHAT = 2
    DROP = 3
    SITE = 4
    PLACE = 5
    AIM = 6
    """It has no plane among the phases, which would move the later ones."""


class Plane(IntEnum):
    """What a plane of the observation shows."""

    OUR_HP, ALLIED_HP, ENEMY_HP, READY, CAPTURE_PROGRESS, PASSENGERS, VIP, RANK = range(8)
    OUR_BUILDING, ALLIED_BUILDING, ENEMY_BUILDING, OUR_EXIT, IN_SIGHT = range(8, 13)
    LEGAL, CHOSEN_UNIT, CHOSEN_HEX, DAMAGE, RETURN_DAMAGE, KILL = range(13, 19)
    ENEMY_DISTANCE, BUILDING_DISTANCE, FUNDS, ROUND, POINTS, ENEMY_POINTS, CHARGE = range(19, 26)
    PHASE, KIND, CHOSEN_KIND, BOARD, COVER, KEY, COST, BUILDING = range(26, 34)
    CHOSEN_ABILITY, CAN_USE, STATUS, PERK, WEATHER, NEXT_WEATHER = range(34, 40)
    AMMUNITION, DUG_IN, SMOKE, MINE, WRECKED = range(40, 45)


def name_of(member: IntEnum) -> str:
    """The words by which users know a choice, a phase or a plane."""
    return member.name.lower().replace("_", " ")


def action_runs(rules: RuleSet, offsets: list[tuple[int, int]]) -> list[list[str]]:
    """The names of the actions of each choice."""
    several = {
        Choice.HEX: [f"hex {column},{row}" for column, row in offsets],
        Choice.BUY: [f"buy {kind}" for kind in rules.units],
        Choice.USE: [f"use {name}" for name in ability_names(rules)],
    }
    return [several.get(choice, [name_of(choice)]) for choice in Choice]


def plane_runs(rules: RuleSet) -> list[list[str]]:
    """The names of the planes of each member of `Plane`. What the rules lack has none."""
    verbs = {verb for _, ability in rules.written_abilities() for verb in ability.verbs}
    several = {
        Plane.PHASE: [f"phase {name_of(phase)}" for phase in Phase if phase != Phase.AIM],
        Plane.KIND: list(rules.units),
        Plane.CHOSEN_KIND: [f"chosen {kind}" for kind in rules.units],
        Plane.COST: [f"cost {movement}" for movement in MOVEMENTS],
        Plane.BUILDING: list(rules.buildings),
        Plane.CHOSEN_ABILITY: [f"chosen ability {name}" for name in ability_names(rules)],
        Plane.CAN_USE: [f"can use {name}" for name in ability_names(rules)],
        Plane.STATUS: [f"status {name}" for name in rules.statuses],
        Plane.PERK: [f"perk {name}" for name in rules.perks],
        Plane.WEATHER: [f"weather {name}" for name in rules.weather],
        Plane.NEXT_WEATHER: [f"next weather {name}" for name in rules.weather],
        Plane.AMMUNITION: ["ammunition"] * rules.has_ammunition,
        Plane.DUG_IN: ["dug in"] * rules.digs_in,
        Plane.SMOKE: ["smoke"] * ("smoke" in verbs),
        Plane.MINE: ["our mine"] * ("mine" in verbs),
        Plane.WRECKED: ["wrecked"] * ("wreck" in verbs),
    }
    return [several.get(plane, [name_of(plane)]) for plane in Plane]
