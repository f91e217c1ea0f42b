"""The battles that self-play learns from: varied maps, rules, armies and funds."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import Features, random_draft
from hexfront.errors import HexfrontError
from hexfront.rules.army import Unit
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.storage.rulesets import load_rules

GAMES_A_MAP = 6
_RULES = {"standard": 10, "theatre": 6, "frontline": 2, "basic": 1, "attrition": 1, "altered": 3}
"""How often each is drawn. `altered` is the standard rules with other numbers for each kind."""
_TRAINING_SEEDS = range(12_000_000, 15_000_000)
"""Beyond those of tuning, testing and measuring."""
_SMALL_EVERY = 6
"""One map in this many has tiny armies, as the ends of games and many missions do."""
_MID_RACE = 0.4
_TRIES = 20


@dataclass(frozen=True)
class Battles:
    """A supply of starts. The same number and seed always give the same ones."""

    maps: Mapping[str, State] = field(default_factory=dict)
    generated: float = 1.0
    """The share that are played on generated maps."""
    rules: RuleSet | None = None
    """For generated maps. Without it they have varied rules."""
    seed: int = 0

    @property
    def kinds(self) -> list[str]:
        """The name of every kind of unit that they can have."""
        drawn = [self.rules] if self.rules else [load_rules(n) for n in _RULES if n != "altered"]
        rule_sets = [*drawn, *(each.rules for each in self.maps.values())]
        return list(dict.fromkeys(name for rules in rule_sets for name in rules.units))

    def starts(self, number: int) -> list[State]:
        """A few starts on one map, which differ in their units and funds."""
        chance = random.Random(f"training {self.seed} {number}")
        if self.maps and chance.random() >= self.generated:
            start = chance.choice(list(self.maps.values()))
        else:
            start = _generated(self.rules or _varied_rules(chance), chance)
        if number % _SMALL_EVERY == 0:
            return [_varied(_thinned(start, chance), chance) for _ in range(GAMES_A_MAP)]
        return [_varied(start, chance) for _ in range(GAMES_A_MAP)]


def _varied_rules(chance: random.Random) -> RuleSet:
    (name,) = chance.choices(list(_RULES), list(_RULES.values()))
    if name != "altered":
        return load_rules(name)
    rules = load_rules()
    return replace(rules, units={n: _altered(kind, chance) for n, kind in rules.units.items()})


def _altered(kind: UnitKind, chance: random.Random) -> UnitKind:
    return replace(
        kind,
        cost=max(1, round(kind.cost * chance.uniform(0.7, 1.35))),
        move=max(2, kind.move + chance.choice((-1, 0, 0, 1))),
        power={each: max(1, power + chance.randint(-1, 1)) for each, power in kind.power.items()},
        defence=chance.choice((0, 0, 0, 0, 0, 1)),
    )


def _generated(rules: RuleSet, chance: random.Random) -> State:
    problems = Problems()
    for _ in range(_TRIES):
        seed, teams = chance.choice(_TRAINING_SEEDS), chance.random() < 0.06
        factories = chance.random() < 0.72
        sea, keys = (
            chance.random() < 0.6 * factories,
            chance.random() < (0.55 if factories else 0.1),
        )
        air = chance.random() < (0.85 if sea else 0.2)
        size = (21, 14) if teams else (chance.randint(16, 22), chance.randint(12, 15))
        army = (
            chance.randint(4, 6) if teams else chance.randint(*((3, 9) if factories else (6, 12)))
        )
        features = Features(4 if teams else 2, teams, sea, air, keys, army)
        draft = random_draft(size, seed, features, factories=factories)
        draft.pieces = [each for each in draft.pieces if each.kind not in rules.army.excluded]
        if sea and chance.random() < 0.3:  # the sides then need carriers, ships or aircraft
            rivers = (at for at, name in draft.terrain.items() if name in ("river", "bridge"))
            draft.terrain |= dict.fromkeys(rivers, "sea")
        if keys:
            draft.properties["points_to_win"] = str(chance.choice((6, 8, 10, 10, 10, 14)))
        for side in SIDE_NAMES[: features.sides] if rules.officers else ():
            draft.properties[f"officer_{side}"] = chance.choice(list(rules.officers))
        for side in SIDE_NAMES[: features.sides] if rules.armies else ():
            draft.properties[f"army_{side}"] = chance.choice(list(rules.armies))
        problems = Problems()
        if state := assemble(draft, rules, seed, problems).state:
            return state
    raise HexfrontError(f"no map can be generated for these rules: {problems.listed()[0].message}")


def _thinned(start: State, chance: random.Random) -> State:
    army, kept = start.army, chance.randint(1, 4)
    for side in start.scenario.sides:
        units = sorted(start.army.of_side(side), key=lambda unit: unit.id)
        for unit in chance.sample(units, max(0, len(units) - kept)):
            army = army if unit.vip or unit.name else army.without(unit)
    return replace(start, army=army)


def _varied(start: State, chance: random.Random) -> State:
    """A start that favours one side shows what its advantage is worth."""
    swapped, hurt = chance.choice((0, 0.1, 0.3)), chance.choice((0, 0, 0.15))
    army, typical = start.army, min(kind.cost for kind in start.rules.units.values())
    for unit in sorted(start.army, key=lambda unit: unit.id):
        if chance.random() < swapped and not (unit.cargo or unit.vip or unit.name):
            unit = replace(unit, kind=chance.choice(_stand_ins(start, unit)))
        if chance.random() < hurt:
            unit = replace(unit, hp=chance.randint(1, MAX_HP))
        army = army.put(unit)
    state = replace(start, army=army)
    for place, side in enumerate(start.scenario.sides):
        gift = round(typical * (1 + 2 * (place > 0)) * chance.expovariate(1.5))
        state = state.with_side(side, funds=state.sides[side].funds + gift)
    return _amid_the_race(state, chance) if chance.random() < _MID_RACE else state


def _amid_the_race(state: State, chance: random.Random) -> State:
    """With keys taken, points scored and units lost. In most games one side leads in all three."""
    goal, sides, owners = (
        state.scenario.objectives.points_to_win,
        state.scenario.sides,
        state.owners,
    )
    if not goal or len(sides) > 2:
        return state
    for cell, site in state.board.sites.items():
        if site.key and owners.get(cell) is None and chance.random() < 0.5:
            owners = owners.put(cell, chance.choice(sides))
    for side in sides:
        state = state.with_side(side, points=chance.randrange(goal // 2 + 1))
    army, weaker, loss = state.army, chance.choice(sides), chance.uniform(0, 0.5)
    for unit in sorted(army.of_side(weaker), key=lambda unit: unit.id)[1:]:
        army = army.without(unit) if chance.random() < loss and not unit.vip else army
    return replace(state, owners=owners, army=army)


def _stand_ins(state: State, unit: Unit) -> list[str]:
    rules, ground = state.rules, state.scenario.ground
    offered = ((name, rules.units[name]) for name in state.scenario.for_sale[unit.side])
    return [unit.kind, *(name for name, kind in offered if ground.can_stand(kind, unit.cell))]
