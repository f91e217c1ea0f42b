"""The fitted value: its terms, its chances, and the profiles that hold it."""

import networkx as nx
import pytest

from hexfront.errors import BadFile
from hexfront.rules.ground import IMPASSABLE
from hexfront.sim.simulator import Simulator
from hexfront_ai.analysis import walks
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.distances import FAR
from hexfront_ai.evaluation.terms import network_of, tables_of, vector_of
from hexfront_ai.levels.level import Level
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.forecast import chance_from
from hexfront_ai.planning.planner import Planner
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.search.plans import Kept
from hexfront_ai.strategy.memory import Memory
from tests.ai.support import match_of, play_turn
from tests.random_games import random_battle
from tests.support import frozen_rules, position

FIELD = "\n".join(["." * 16] * 5) + "\n"
EVEN = "red tank 1,1\nred infantry 1,2\nblue tank 14,1\nblue infantry 14,2\n"
TOWNS = "red factory 0,0\nblue factory 15,0\nred town 0,4\nblue town 15,4\n"


def chance(text, **rules):
    """Red's, with red to move."""
    odds = Level("marshal").prospects(position(FIELD + text, **rules))
    return chance_from(odds[0] - odds[1])


@pytest.mark.parametrize("seed", range(12))
def test_the_named_terms_add_up_to_the_score_that_chose_the_plan(seed):
    state, profile = random_battle(seed, fog=False), load_profile("marshal")
    battle, cache = BattleIndex(state, profile.goals), SearchCache(state.scenario, profile)
    squad = [battle.unit(each) for each in sorted(battle.ready)]
    planner = Planner(cache, battle, profile, Memory(), squad)
    plan = planner.improve((), 10, seed, power=False)
    score = planner.search.plans[Kept.TRIAL].score
    assert planner.trace(plan).score == pytest.approx(score)


@pytest.mark.parametrize("gain", ["red tank 2,2", "red town 3,3", "set funds_red=15"])
def test_a_unit_a_town_and_funds_each_raise_the_chance(gain):
    assert chance(EVEN + TOWNS + gain) > chance(EVEN + TOWNS) + 0.05


def test_an_even_battle_is_about_even():
    assert 0.35 < chance(EVEN + TOWNS) < 0.75


def test_the_value_carries_over_to_rules_with_other_money():
    rules = frozen_rules()
    dearer = {
        "units": {name: {"cost": 100 * kind.cost} for name, kind in rules.units.items()},
        "buildings": {name: {"income": 100 * b.income} for name, b in rules.buildings.items()},
    }
    text = EVEN + TOWNS + "red flak 2,2\nblue town 12,3"
    assert chance(text, **dearer) == pytest.approx(chance(text), abs=0.001)


def test_of_three_sides_the_strongest_has_the_best_prospects():
    text = EVEN + "green tank 8,4\ngreen tank 7,4\ngreen tank 9,4\ngreen infantry 8,3"
    odds = Level("marshal").prospects(position(FIELD + text))
    assert sorted(odds) == [0, 1, 2] and max(odds, key=odds.get) == 2


def test_a_unit_that_keeps_to_its_plan_against_a_higher_score_says_so():
    text = FIELD + "red tank 4,1\nred tank 4,3\nred flak 3,2\nblue howitzer 8,2\nblue tank 11,2"
    hasty = ("marshal", {"search": {"budget": 1}})
    moves = [play_turn(match_of(position(text, seed), hasty, "idle")) for seed in range(4)]
    kept = [
        (each, term)
        for turn in moves
        for each in turn
        for term in (each.ratings.terms if each.ratings else ())
        if term.startswith("it keeps to its plan, though ")
    ]
    assert kept
    for decision, term in kept:
        rows = {row.cell: row for row in decision.ratings.rows()}
        chosen, (rival,) = rows.pop(decision.commands[0].to), decision.ratings.notes[term].hexes
        assert chosen.terms[term] > 0 and not any(term in row.terms for row in rows.values())
        assert all(row.T < chosen.T for row in rows.values())
        assert pytest.approx(chosen.T, abs=1e-4) == rows[rival].T


def test_weights_survive_the_trip_through_a_profile():
    kinds, value = list(frozen_rules().units), load_profile("marshal").value
    weights, network = vector_of(value, kinds), network_of(value)
    again = load_profile("marshal", {"value": tables_of(2 * weights, -network, kinds)}).value
    assert network_of(again) == pytest.approx(-network)
    assert vector_of(again, kinds) == pytest.approx(2 * weights)


def test_a_profile_of_the_first_release_keeps_the_weights_that_still_mean_something():
    old = {"evaluation": {"cohesion": 0.05, "own_army": 1.22, "Key": 12.0, "vip": 99.0}}
    assert load_profile("marshal", old).evaluation.vip == 99


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({"units": {"helth": [1, 1, 1, 1]}}, "health"),
        ({"units": {"health": [1, 1]}}, "a list of 4"),
        ({"size": {"any": 0}}, "above 0"),
    ],
)
def test_a_mistake_in_the_value_is_named(value, words):
    with pytest.raises(BadFile, match=words):
        load_profile("marshal", {"value": value})


@pytest.mark.parametrize("seed", range(3))
def test_a_walk_is_the_cheapest_way_to_beside_a_hex_even_when_rows_are_reused(seed, monkeypatch):
    monkeypatch.setattr(walks, "_MOST_ROWS", 2)
    state = random_battle(seed, fog=False)
    pos, board, unit = (
        Simulator(state.scenario).position(state),
        state.board,
        next(iter(state.army)),
    )
    cache, kind = walks.walks_for(pos), state.kind(unit)
    costs = state.scenario.ground.costs[kind.movement]
    for anchor in [*board.cells[:3], board.cells[0]]:
        ways = nx.DiGraph()
        for cell in board.cells:
            if cell == anchor or costs[cell] <= min(kind.move, IMPASSABLE - 1):
                price = 1 if cell == anchor else costs[cell]
                ways.add_weighted_edges_from((cell, near, price) for near in board.neighbours(cell))
        gait = cache.gaits[pos.units[0].kind]
        found = {c: walks.walk_between(pos.game, cache, gait, anchor, c) for c in board.cells}
        expected = nx.single_source_dijkstra_path_length(ways, anchor)
        assert {cell: walk for cell, walk in found.items() if walk < FAR} == expected


@pytest.mark.parametrize("tanks", [3, 6, 12])
def test_no_lead_in_force_makes_up_for_a_race_that_is_lost(tanks):
    """Blue holds the only key, and no capturer of red's is near it."""
    army = "".join(f"red tank {number // 5},{number % 5}\n" for number in range(tanks))
    race = "red infantry 3,0\nblue town 15,2 key\nblue infantry 15,2\nset points_to_win=10\n"

    def chance_at(points):
        state = position(FIELD + army + race).with_side(1, points=points)
        odds = Level("marshal").prospects(state)
        return chance_from(odds[0] - odds[1])

    assert chance_at(8) < 0.5 < chance_at(0)
