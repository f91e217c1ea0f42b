"""The search, its evaluation, and what it says of itself."""

import os
import subprocess
import sys
from random import Random

import networkx as nx
import pytest

from hexfront.rules.commands import Build
from hexfront.rules.events import Attacked
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.state import state_hash
from hexfront_ai.analysis.distances import FAR, TURN, Distances
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.profile.loading import load_profile
from tests.ai.support import match_of, play_rounds, play_turn, sample
from tests.random_games import random_battle
from tests.support import DATA, position

SKIRMISH = """
    ..f.....
    ........
    ....h...
    red tank 1,1
    red infantry 2,0
    red howitzer 0,2
    red factory 0,0
    blue tank 6,1
    blue rockets 5,2 hp=6
    neutral town 4,0
    set funds_red=12
"""


def reason(reasons, label):
    return next(each for each in reasons if each.label == label)


def first_decision(text, seed=0):
    return match_of(position(text, seed), "marshal", "idle").ask(explain=True)


@pytest.mark.parametrize("seed", range(4))
def test_the_terms_of_the_plan_add_up_to_its_score_and_no_rejected_plan_beats_it(seed):
    reasons = first_decision(SKIRMISH, seed).reasons
    plan = reason(reasons, "the plan")
    terms = reason(plan.children, "terms").children
    assert sum(term.value for term in terms) == pytest.approx(plan.value, abs=1e-4)
    rejected = reason(reasons, "plans rejected").children
    assert all(
        each.value <= plan.value + 1e-6 for each in rejected if each.label != "the first draft"
    )


def test_the_reasons_hold_every_order_the_purchase_and_the_reply():
    plan = reason(first_decision(SKIRMISH).reasons, "the plan")
    orders = [each.label for each in reason(plan.children, "orders").children]
    assert len(orders) == 4 and ". buy " in orders[-1]
    assert reason(plan.children, "the reply that it expects").children


def test_the_chance_of_winning_follows_the_lead():
    outnumbered = "".join(f"blue tank {at}\n" for at in ("7,0", "7,1", "7,2", "6,0"))
    armies = (outnumbered, "", "red tank 1,0\nred tank 1,2\n")
    chances = [
        reason(first_decision(SKIRMISH + more).reasons, "chance of winning").value
        for more in armies
    ]
    assert 0 < chances[0] < 0.5 < chances[1] < chances[2] < 1


def test_it_buys_what_can_hit_the_enemy():
    text = """
        .........
        .........
        red factory 0,0
        red infantry 1,1
        blue chopper 8,0
        blue chopper 8,1
        set funds_red=12
    """
    decisions = play_turn(match_of(position(text), "marshal", "idle"))
    bought = [c.kind for d in decisions for c in d.commands if isinstance(c, Build)]
    assert bought == ["flak"]


def test_a_large_army_is_searched_a_squad_at_a_time_and_every_unit_moves():
    match = match_of(sample("armies-100"), ("marshal", {"search": {"budget": 2}}), "idle")
    moved = [each.unit.id for each in play_turn(match, explain=False) if each.unit]
    assert sorted(moved) == sorted(unit.id for unit in match.start.state.army.of_side(0))


@pytest.mark.parametrize("seed", range(6))
def test_a_field_holds_the_cheapest_walk_from_every_hex(seed):
    state = random_battle(seed, fog=False)
    board, unit = state.board, next(iter(state.army))
    cache, distances = (
        SearchCache(state.scenario, load_profile("marshal")),
        Distances(board),
    )
    p, _ = cache.lay_out(state)
    kind = state.kind(unit)
    row = distances.walk(p, p.kinds[p.units[0].kind], (unit.cell,), 0, 0)
    costs, back = state.scenario.ground.costs[kind.movement], nx.DiGraph()
    back.add_node(unit.cell)
    for cell in (cell for cell in board.cells if costs[cell] <= kind.move):
        open_hexes = (near for near in board.neighbours(cell) if costs[near] != IMPASSABLE)
        back.add_weighted_edges_from(
            (cell, near, costs[cell] * TURN // kind.move) for near in open_hexes
        )
    found = {cell: int(distances.fields[row, cell]) for cell in board.cells}
    expected = nx.single_source_dijkstra_path_length(back, unit.cell)
    assert {cell: ticks for cell, ticks in found.items() if ticks < FAR} == expected


def after_a_round():
    match = match_of(position(SKIRMISH), ("marshal", {"search": {"budget": 3}}), "commander")
    play_rounds(match, 1)
    return state_hash(match.state)


@pytest.mark.slow
def test_plain_python_plays_the_same_as_the_compiled_search():
    command = [sys.executable, "-c", "from tests.ai.test_marshal import *; print(after_a_round())"]
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    output = subprocess.check_output(command, cwd=DATA.parents[1], env=plain, text=True)
    assert output.strip() == after_a_round()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_it_does_not_hover_before_a_guarded_bridge(seed):
    chance = Random(seed)
    bridge, army = chance.randint(2, 4), ["tank", "tank", "flak", "infantry", "infantry"]
    chance.shuffle(army)
    ground = [f"......{'##' if row == bridge else '~~'}......" for row in range(7)]
    pieces = [
        f"{side} {kind} {column},{row}"
        for side, column in (("red", 12), ("blue", 3))
        for row, kind in enumerate(army, 1)
    ]
    match = match_of(
        position("\n".join([*ground, *pieces]), seed),
        ("marshal", {"search": {"budget": 120}}),
        "idle",
    )
    rounds = (play_rounds(match, 1) for _ in range(12))
    assert any(isinstance(event, Attacked) for events in rounds for event in events)
