"""Seeded battles that mix every rule, and random play through them."""

from functools import cache
from random import Random

from hypothesis import strategies

from hexfront.players.seat import Seat
from hexfront.rules.army import Unit, unit_id
from hexfront.rules.board import Board, Site
from hexfront.rules.commands import Answer, EndTurn, UsePower
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.hexes import Layout
from hexfront.rules.legal import builds_at, orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.opening import open_battle
from hexfront.rules.powers import power_refusal
from hexfront.rules.questions import open_question
from hexfront.rules.scenario import MapMessage, Scenario, Story, VictoryTerms
from hexfront.rules.state import Arrival
from hexfront.session.match import Match
from tests.support import OFFICERS, frozen_rules

seeds = strategies.integers(0, 10**9)

_GROUND = ["plain"] * 6 + ["forest"] * 3 + ["sea"] * 2
_GROUND += ["road", "bridge", "hill", "mountain", "river", "beach"]
_RULE_CHANGES = (
    {},
    {},
    {"combat": {"zones_of_control": False, "flank_percent": 100, "pincer_percent": 100}},
    {"economy": {"drain_percent": 25}, "army": {"cap": 8, "excluded": ["jet"]}},
    {"economy": {"draw": 3, "builds_per_turn": 1}, "units": {"infantry": {"cap": 2}}},
    {"first_turn": {"may_attack": False, "may_capture": False, "compensation": 5}},
    {"first_turn": {"may_move": False, "may_build": False}, "victory": {"hq": False}},
)


@cache
def _rules(number, led):
    return frozen_rules(**_RULE_CHANGES[number], **(OFFICERS if led else {}))


def random_battle(seed, fog=None, size=(10, 8), led=True):
    """With `led`, there are ranks and officers."""
    names = Random(seed).choices([*OFFICERS["officers"], ""] if led else [""], k=4)
    dice = Random(seed)
    sides = tuple(sorted(dice.sample(range(4), dice.choice([2, 2, 3, 4]))))
    board = _random_board(dice, sides, size)
    teams = [0, 1, 2, 3]
    if len(sides) > 2 and dice.random() < 0.5:
        teams[sides[2]] = sides[0]
    scenario = Scenario(
        board,
        _rules(dice.randrange(len(_RULE_CHANGES)), led),
        sides,
        tuple(teams),
        fog=dice.random() < 0.6 if fog is None else fog,
        seed=seed,
        officers=tuple(name if side in sides else "" for side, name in enumerate(names)),
        objectives=VictoryTerms(
            points_to_win=dice.choice([None, 4]),
            round_limit=dice.choice([None, None, 4]),
            survive=dice.choice([(), (), ((sides[1], 5),)]),
            exits=((sides[0], dice.choice(board.cells)),),
        ),
        story=Story(
            "Été",
            messages=tuple(
                MapMessage(
                    f"message {n}", dice.choice(board.cells), when, dice.choice([None, *sides])
                )
                for n, when in enumerate([None, None, 2])
            ),
        ),
    )
    units = list(_random_units(dice, scenario))
    reserves = [Arrival(dice.randint(2, 3), units.pop())]
    return open_battle(scenario, units, reserves=reserves, funds=(20, 20, 20, 20))


def _random_board(dice, sides, size):
    left, top = dice.randint(-3, 3), dice.randint(-3, 3)
    hexes = [(left + column, top + row) for column in range(size[0]) for row in range(size[1])]
    terrain = {at: dice.choice(_GROUND) for at in hexes if dice.random() < 0.95}
    sites = [Site(kind, side) for side in sides for kind in ("hq", "factory")]
    sites += [
        Site(kind, dice.choice([None, *sides]), key=dice.random() < 0.4)
        for kind in ("town", "town", "town", "airfield", "port")
    ]
    places = dice.sample(sorted(terrain), len(sites))
    layout = Layout(dice.random() < 0.5, dice.random() < 0.5)
    return Board(layout, terrain, dict(zip(places, sites, strict=True)))


def _random_units(dice, scenario):
    kinds, free = scenario.rules.units, list(scenario.board.cells)
    for serial in range(0, 24 // len(scenario.sides), 2):
        for side in scenario.sides:
            name = dice.choice([*kinds, "infantry", "infantry", "rockets", "halftrack"])
            cell = dice.choice(
                [c for c in free if scenario.ground.can_stand(kinds[name], c)] or [0]
            )
            if not cell:
                continue
            free.remove(cell)
            loaded = kinds[name].capacity and dice.random() < 0.5
            yield Unit(
                unit_id(side, serial),
                name,
                side,
                cell,
                hp=dice.choice([10, 10, 7, 3, 1]),
                stance=dice.choice(["free"] * 8 + ["hold", "guard"]),
                vip=dice.random() < 0.06,
                cargo=(Unit(unit_id(side, serial + 1), "infantry", side, cell),) if loaded else (),
            )


def random_command(state, dice):
    """A legal command. Each sort is as likely as a plain move, so that the rare ones come up."""
    view = view_of(state, state.to_move)
    sorts = {}
    if ready := ready_units(view):
        unit = dice.choice(ready)
        for to in sorted(reach(view, unit)):
            for order in orders_at(view, unit, to):
                sorts.setdefault(
                    (order.ability or order.action, bool(view.army.at(to))), []
                ).append(order)
    if not power_refusal(view):
        sorts["power"] = [UsePower()]
    if question := open_question(view):
        sorts["answer"] = [*map(Answer, range(len(question.options)))]
    if not ready or dice.random() < 0.1:
        builds = [b for site in view.buildings_of(view.to_move) for b in builds_at(view, site)]
        sorts |= {"end": [EndTurn()]} | ({"build": builds} if builds else {})
    return dice.choice(dice.choice(list(sorts.values())))


def random_play(seed, commands=80, fog=None, battle=random_battle):
    """Each (state before, command, state after, events) of a random game."""
    state, dice = battle(seed, fog), Random(seed)
    for _ in range(commands):
        if state.outcome:
            return
        before, command = state, random_command(state, dice)
        state, events = execute(state, command)
        yield before, command, state, events


def random_match(seed, steps, fog=None):
    """A match of humans, some way into a random game."""
    state, dice = random_battle(seed, fog), Random(seed)
    match = Match(state, dict.fromkeys(state.scenario.sides, Seat("human")))
    while len(match.steps) < steps and not match.state.outcome:
        match.command(random_command(match.state, dice))
    return match
