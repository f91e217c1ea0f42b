"""Seeded battles with random scripts, written as a map maker would write them."""

from random import Random

from msgspec.structs import replace

from hexfront.rules.map_script import Script
from hexfront.rules.opening import open_battle
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.script import Region, ScriptGoal, Trigger
from hexfront.rules.state import Arrival
from hexfront.script_parser.conditions import parse_condition
from hexfront.script_parser.duties import parse_duty
from hexfront.script_parser.effects import parse_effect, split_effects
from hexfront.script_parser.words import Vocabulary
from tests.random_games import random_battle

_WORDS = {
    "flag": ("alarm", "waves", "goal_0"),
    "name": ("boss", "guards", "scouts"),
    "place": ("in ford", "in ford", "in camp", "in old mill", "here"),
    "region": ("ford", "camp", "old mill"),
    "kind": ("unit", "unit", "infantry", "tank"),
    "trait": ("acted", "hurt", "capturing", "loaded"),
    "ground": ("sea", "road", "forest", "mountain"),
    "few": ("1", "2", "3"),
}
_FACTS = (
    *("round 2", "round {few}", "turn {side}", "turn {side}", "{few} any unit acted"),
    *("flag {flag}", "not flag {flag}"),
    *("flag {flag} > 1", "funds {side} 2{few}", "funds {side} < 1{few}", "points {side} {few}"),
    *("{side} {kind} {place}", "no {side} unit {place}", "{few} any unit {trait}", "no {name}"),
    *("{name} {place}", "{name} {trait}", "{name} destroyed", "{side} unit enters {region}"),
    *("{name} enters {region}", "3 {side} building", "no neutral town", "not {name} {place}"),
)
_EFFECTS = (
    *("funds {side} +{few}", "funds {side} -1{few}", "points {side} +1", "set {flag}"),
    *("clear {flag}", "add {flag} {few}", "terrain {ground} {place}", "terrain {ground} here"),
    *("reveal {region}", "reveal {region} to {side}", 'say Boss: "Hold; then run."'),
    *("tell {side} Holt ({side} tank): Ça va?", "give {name} to {side}", "give any town to {side}"),
    *("give {side} {kind} {place} to {other}", "give {side} building to neutral", "remove {name}"),
    *("destroy any {kind} {place}", "remove {side} unit {trait}", "order {name} {duty}"),
    "order {side} unit guard",
)
_ENDINGS = ("win {side}", "lose {side}")
_TRAP_FACTS = (
    *("any unit enters {region}", "{side} unit enters {region}", "{name} enters {region}"),
    *("any {kind} enters {region}", "flag {flag}", "flag {flag} > 1", "no {name}", "turn {side}"),
)
_TRAP_EFFECTS = (
    *("add {flag} 1", "add {flag} 1", "set {flag}", "clear {flag}", "destroy any unit {place}"),
    *("order any {kind} {place} hold", "give {name} to {side}", "terrain {ground} {place}"),
    *("remove {name}", "lose {side}", "points {side} +{few}", "destroy any unit"),
)
_MINE_EFFECTS = (
    *("destroy any {kind} here", "order any unit here hold", "give any unit here to {side}"),
    *("terrain {ground} here", "remove {name}"),
)
_SUBTLE_FACTS = (
    *("any foot enters {region}", "any unit enters {region}", "any {kind} was attacked"),
    *("{name} was attacked", "any unit hp < 5 was attacked", "{side} vehicles hp 8", "turn {side}"),
    *("{name} beside {other} unit", "{side} unit within 2 of {name}", "{few} any unit destroyed"),
    *("1 {name} destroyed", "1 round since t {few}", "0 rounds since {flag}", "flag {flag}"),
    *("not (flag {flag} or any foot hurt)", "any unit beside {region}"),
)
_SUBTLE_EFFECTS = (
    *("damage it {few}", "damage it 9", "heal it 2", "give it to {side}", "destroy it hurt"),
    *("order it guard", "damage any unit beside it 2", "move it to {region}", "add {flag} 1"),
    *("clear {flag}", "spawn 1 {side} tank {place} as guards", "order guards hold", "fog off"),
    *("order guards guard", "ask {side} Boss: Which? | alarm: This | waves: That"),
)
_DUTIES = ("go to ford", "defend", "protect boss", "hunt any tank in camp", "patrol ford, camp")


def scripted_battle(seed, fog=None, facts=_FACTS, effects=_EFFECTS, mines=0, battle=random_battle):
    plain, dice = battle(seed, fog), Random(f"script {seed}")
    scenario, board = plain.scenario.as_drawn, plain.board
    regions = {
        name.replace(" ", "_"): Region(
            name, frozenset(board.within(dice.choice(board.cells), 0, dice.randint(1, 2)))
        )
        for name in _WORDS["region"]
    }
    known = Vocabulary(scenario.rules, board, regions, _WORDS["name"], scenario.sides)
    sides = [SIDE_NAMES[side] for side in scenario.sides]
    words = _WORDS | {"side": sides, "other": sides, "duty": _DUTIES}

    def written(forms):
        return dice.choice(forms).format(**{key: dice.choice(of) for key, of in words.items()})

    def condition(here, *first):
        joined = dice.choice(["{0}", "{0}", "{0} and {1}", "{0} or {1} and {2}"])
        text = " and ".join([*first, joined.format(*(written(facts) for _ in range(3)))])
        return parse_condition(text, known, here)

    def trigger(number):
        here, ends = dice.choice(board.cells), dice.random() < 0.1
        lines = [written(effects) for _ in range(dice.randint(1, 3))] + [written(_ENDINGS)] * ends
        when = condition(here, *[f"round {dice.randint(2, 3)}"] * (ends or dice.random() < 0.3))
        if not all(any(fact.finds_units for fact in each) for each in when.alternatives):
            lines = [line.replace(" it", " scouts") for line in lines]
        then = tuple(parse_effect(line, known, here) for line in split_effects("; ".join(lines)))
        return Trigger(f"T {number}", when, then, here, dice.random() < 0.4, dice.random() < 0.2)

    def mine(unit):
        when = parse_condition("any unit enters here", known, unit.cell)
        return Trigger(
            "", when, (parse_effect(written(_MINE_EFFECTS), known, unit.cell),), unit.cell
        )

    def goal(number):
        here, side = dice.choice(board.cells), dice.choice(scenario.sides)
        when, fails = condition(here, "round 2"), condition(here, "round 3")
        return ScriptGoal(f"goal {number}", "Do it", side, when, fails, dice.random() < 0.7, here)

    def named(unit):
        duty = parse_duty(dice.choice(_DUTIES), known, unit.cell) if dice.random() < 0.2 else None
        return replace(
            unit,
            name=dice.choice(["", "", "", "", "Boss", "Scouts"]),
            group=dice.choice(["", "", "", "guards"]),
            duty=duty,
            cargo=tuple(map(named, unit.cargo)),
        )

    triggers = tuple(map(trigger, range(dice.randint(4, 9))))
    script = Script((*regions.values(),), triggers, tuple(map(goal, range(dice.randint(0, 2)))))
    units = list(map(named, plain.army))
    laid = map(mine, dice.sample(units, min(mines, len(units))))
    script = replace(script, triggers=(*triggers, *laid))
    reserves = [*plain.reserves, *(Arrival(0, units.pop(), f"t_{n}") for n in (0, 0, 1))]
    return open_battle(replace(scenario, script=script), units, reserves=reserves, funds=[20] * 4)


def mined_battle(seed, fog=None):
    """Most of its triggers wait for a unit to enter somewhere, and many harm it or end the game.

    Some lie under units, whose friends enter them without being able to stop there.
    """
    return scripted_battle(seed, fog, _TRAP_FACTS, _TRAP_EFFECTS, mines=6)


def subtle_battle(seed, fog=None):
    """Its triggers act on `it`, count rounds and losses, and ask questions."""
    return scripted_battle(seed, fog, _SUBTLE_FACTS, _SUBTLE_EFFECTS)


def watchful_battle(seed, fog=None):
    """Its triggers watch the units of every side, and change nothing but flags."""
    facts = (
        *("{side} {kind} {place}", "no {side} unit {place}", "{name} {place}", "{name} {trait}"),
        *("{name} safe", "{few} {side} unit hurt", "funds {side} 2{few}", "flag {flag} > 2"),
    )
    return scripted_battle(seed, fog, facts, ("add {flag} 1", "set {flag}", "clear {flag}"))
