"""Each quick way of working something out agrees with a plain one."""

from random import Random

import networkx as nx
import numpy as np
import pytest
from msgspec.structs import replace

from hexfront.rules.army import Army
from hexfront.rules.combat import forecast
from hexfront.rules.fog.vision import view_of
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.legal import ready_units, targets_from
from hexfront.rules.movement import reach
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import cut, members
from hexfront_ai.analysis.nearby import capturer_near
from hexfront_ai.analysis.paths import PathSearch
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.strategy.goals import GoalScores, choose_course
from tests.ai.support import match_of
from tests.random_games import random_battle

WEDGE = load_profile("wedge")
pytestmark = pytest.mark.parametrize("seed", range(16))


def view_of_battle(seed, size=(13, 9)):
    """Past the opening turn, which some rule sets restrict."""
    state = replace(random_battle(seed, fog=False, size=size), round=2)
    return view_of(state, state.to_move)


def free_stops(state, unit):
    return {cell for cell in reach(state, unit) if cell == unit.cell or not state.army.at(cell)}


def terrain_graph(state, movement):
    costs, graph = state.scenario.ground.costs[movement], nx.DiGraph()
    graph.add_nodes_from(cell for cell in state.board.cells if costs[cell] != IMPASSABLE)
    for cell in list(graph):
        graph.add_weighted_edges_from(
            (cell, near, costs[near]) for near in state.board.neighbours(cell) if near in graph
        )
    return graph


def test_reach_and_targets_are_those_of_the_rules(seed):
    state = view_of_battle(seed)
    battle = BattleIndex(state, WEDGE.goals)
    for unit in state.army:
        fast, stops = battle.reach(unit), free_stops(state, unit)
        assert set(members(fast.stands, fast.base)) == stops
        prey = battle.occupancy.prey(state.kind(unit), state.scenario.teams[unit.side])
        assert set(members(fast.hits & cut(prey, fast.base), fast.base)) == {
            target.cell for stop in stops for target in targets_from(state, unit, stop)
        }


def test_regions_and_searches_agree_with_networkx(seed):
    state, dice = view_of_battle(seed, (30, 26)), Random(seed)
    battle = BattleIndex(state, WEDGE.goals)
    for unit in list(state.army)[:6]:
        movement = state.kind(unit).movement
        graph = terrain_graph(state, movement)
        costs = nx.single_source_dijkstra_path_length(graph, unit.cell)
        assert set(members(battle.board_index.region(movement, unit.cell))) == set(costs)
        goal = dice.choice(sorted(costs))
        search = PathSearch(battle.board_index, movement, unit.cell, 1 << goal, dice.randint(2, 12))
        zone = cut(1 << goal, search.base)
        assert search.cost(zone) == costs[goal]
        path = search.path(zone, costs[goal], goal)
        assert (path[0], path[-1]) == (unit.cell, goal)
        assert nx.path_weight(graph, list(path), "weight") == costs[goal]


def test_the_goal_is_the_best_by_true_cost_of_those_that_the_search_reaches(seed):
    state = view_of_battle(seed)
    battle = BattleIndex(state, WEDGE.goals)
    for unit in ready_units(state):
        goals = GoalScores(battle, unit)
        course = choose_course(goals, seed, explain=False)
        graph = terrain_graph(state, state.kind(unit).movement)
        costs = nx.single_source_dijkstra_path_length(graph, unit.cell)
        true_cost = {
            row: min(known)
            for row in np.flatnonzero(goals.worth)
            if (known := [costs[c] for c in members(goals.zone(row, 0)) if c in costs])
        }
        assert bool(course) == bool(true_cost)
        if course:
            top = max(goals.scores[row] for row in true_cost)
            limits = [c for row, c in true_cost.items() if goals.scores[row] > top - 1e-9]
            assert pytest.approx(course.goal.score) in [
                max(goals.worth[r] / (c + goals.move) for r, c in true_cost.items() if c <= limit)
                for limit in limits
            ]


def test_what_is_remembered_of_capturers_follows_the_enemy(seed):
    state = view_of_battle(seed)
    battle = BattleIndex(state, WEDGE.goals)
    for gone in list(state.army):
        fresh = BattleIndex(state, WEDGE.goals)
        for cell in state.board.cells:
            assert capturer_near(battle, cell) == capturer_near(fresh, cell)
        state = replace(state, army=state.army.without(gone))
        battle.follow(state)


def test_the_damage_in_a_threat_is_what_the_rules_forecast(seed):
    state = view_of_battle(seed)
    match = match_of(replace(state, viewer=None), *["wedge"] * len(state.scenario.sides))
    for unit in ready_units(state)[:4]:
        ratings = match.ask(unit=unit.id, explain=True).ratings
        for threat in ratings.threats:
            for cell, damage in zip(ratings.cells, threat.damage, strict=True):
                target = replace(unit, cell=cell)
                alone = replace(state, army=Army.of([target]))
                assert damage in (0, forecast(alone, threat.enemy, cell, target).damage)
