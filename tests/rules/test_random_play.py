"""What must hold at every step of any game."""

from collections import Counter
from itertools import islice, pairwise
from random import Random
from typing import get_args

import networkx as nx
import pytest
from hypothesis import given
from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Army
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Build, IllegalCommand, Order, Refusal
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.legal import attackers_at, legal_commands, orders_at, ready_units
from hexfront.rules.movement import can_board, reach, route
from hexfront.rules.next_turn import foreseen
from hexfront.rules.state import state_hash
from tests.random_abilities import gifted_battle
from tests.random_games import random_battle, random_play, seeds
from tests.random_scripts import scripted_battle, subtle_battle


def sampled_states(seed, count=3, fog=None):
    states = [before for before, *_ in random_play(seed, 50, fog)]
    return Random(seed).sample(states, min(count, len(states)))


@pytest.mark.slow
def test_the_random_games_reach_every_kind_of_event():
    battles = {random_battle: 40, scripted_battle: 40, gifted_battle: 18, subtle_battle: 10}
    games = (random_play(n, battle=each) for each, count in battles.items() for n in range(count))
    met = {type(event) for game in games for *_, events in game for event in events}
    assert met == set(get_args(ev.Event))


@given(seeds)
@pytest.mark.slow
def test_every_command_on_offer_executes(seed):
    for state in sampled_states(seed, 1):
        for command in legal_commands(view_of(state, state.to_move)):
            assert state_hash(execute(state, command)[0]) != state_hash(state)


def near_miss(command, state, dice):
    """The command with one part changed, which may or may not leave it legal."""
    board = state.board
    cell = dice.choice([dice.choice(board.cells), dice.randint(-50, board.size + 50)])
    if isinstance(command, Build):
        kind, step = dice.choice([*state.rules.units, "dragon"]), dice.choice(board.steps)
        changes = [{"site": cell}, {"at": cell}, {"at": command.at + step}, {"kind": kind}]
    elif isinstance(command, Order):
        other = dice.choice(list(state.army))
        near = command.to + dice.choice(board.steps)
        passengers = [p.id for p in state.army.get(command.unit).cargo] or [other.id]
        changes = [{"to": cell}, {"to": near}, {"to": other.cell}, {"unit": other.id}]
        changes += [{"action": "attack", "target": each} for each in (other.cell, near, cell)]
        changes += [{"action": dice.choice(["wait", "attack", "capture", "unload", "dance"])}]
        changes += [{"action": "unload", "drops": ((passengers[0], c),)} for c in (near, cell)]
    else:
        return command
    return replace(command, **dice.choice(changes))


@given(seeds)
@pytest.mark.slow
def test_every_other_command_is_refused_by_name(seed):
    dice = Random(seed)
    for state in sampled_states(seed):
        legal = list(legal_commands(view_of(state, state.to_move)))
        for command in {near_miss(dice.choice(legal), state, dice) for _ in range(150)} - {*legal}:
            with pytest.raises(IllegalCommand) as refusal:
                execute(state, command)
            assert str(refusal.value).startswith(refusal.value.refusal.name)


def test_what_is_no_command_is_refused_as_malformed():
    with pytest.raises(IllegalCommand, match=Refusal.MALFORMED.name):
        execute(random_battle(0), "end turn")


@given(seeds)
def test_the_forecast_on_the_movers_view_is_the_outcome(seed):
    for before, command, _, events in random_play(seed):
        shots = [event for event in events if isinstance(event, ev.Attacked)]
        if shots:
            view = view_of(before, before.to_move)
            unit, target = view.army.get(command.unit), view.army.at(command.target)
            told = forecast(view, unit, command.to, target)
            hp = {shot.target.id: shot.target.hp for shot in shots}
            assert hp[before.army.at(command.target).id] == target.hp - told.damage
            assert hp.get(unit.id, unit.hp) == unit.hp - told.return_damage


def movement_graph(state, unit):
    """The rules of movement, written as plainly as they can be."""
    board, rules, kind = state.board, state.rules, state.kind(unit)
    enemies = [other for other in state.army if not state.scenario.allied(other.side, unit.side)]
    zone = {
        cell
        for enemy in enemies
        if rules.combat.zones_of_control and kind.domain == "land" == state.kind(enemy).domain
        if not kind.ignores_zones
        if state.kind(enemy).range[0] == 1 and state.kind(enemy).power.get(kind.unit_class)
        for cell in board.neighbours(enemy.cell)
    }

    def cost(cell):
        site = board.sites.get(cell)
        ground = rules.buildings[site.kind] if site else rules.terrain[board.terrain[cell]]
        return ground.costs.get(kind.movement)

    graph = nx.DiGraph()
    graph.add_node(unit.cell)
    for cell in board.cells:
        if cell == unit.cell or (cell not in zone and cost(cell)):
            for near in set(board.neighbours(cell)) - {enemy.cell for enemy in enemies}:
                boards = (other := state.army.at(near)) and can_board(state, unit, other)
                if cost(near) or boards:
                    graph.add_edge(cell, near, weight=cost(near) or 1)
    return graph


@given(seeds)
@pytest.mark.slow
def test_reach_and_routes_agree_with_networkx(seed):
    (state,) = sampled_states(seed, 1)
    state = replace(state, round=2)
    for unit in state.army:
        graph, kind = movement_graph(state, unit), state.kind(unit)
        move = 0 if unit.stance == "hold" else kind.move
        costs = nx.single_source_dijkstra_path_length(graph, unit.cell, cutoff=move)
        for cell in state.board.cells:
            path = route(state, unit, cell)
            assert (path and sum(graph[a][b]["weight"] for a, b in pairwise(path))) == costs.get(
                cell
            )

        stops = {unit.cell: 0}
        for cell, cost in costs.items():
            other = state.army.at(cell)
            barred = kind.domain == "air" and cell in state.scenario.ground.headquarters
            if can_board(state, unit, other) if other else not barred:
                stops[cell] = cost
        assert reach(state, unit) == stops


@given(seeds)
@pytest.mark.slow
def test_the_danger_at_a_hex_includes_the_legal_attacks_on_whatever_then_stands_there(seed):
    dice = Random(seed)
    for state in sampled_states(seed, 2, fog=False):
        for unit in islice(ready_units(state), 3):
            stops = sorted(reach(state, unit))
            for cell in dice.sample(stops, min(2, len(stops))) + list(filter(state.army.at, stops)):
                moved = foreseen(execute(state, Order(unit.id, cell))[0], unit.side)
                attackers = [
                    enemy
                    for enemy in moved.army
                    for turn in [replace(moved, to_move=enemy.side, round=moved.round + 1)]
                    if any(
                        order.target == cell
                        for to in reach(turn, enemy)
                        for order in orders_at(turn, enemy, to)
                    )
                ]
                assert set(attackers) <= set(attackers_at(state, unit, cell))


@given(seeds)
@pytest.mark.slow
def test_the_state_stays_sound_and_older_states_stay_as_they_were(seed):
    hashes = []
    for _, _, state, _ in random_play(seed):
        hashes.append((state, state_hash(state)))
        afresh = Army.of(state.army)
        assert (state.army.by_cell, state.army.counts) == (afresh.by_cell, afresh.counts)
        assert len(state.army.by_cell) == len(state.army.by_id)
        everyone = [each for unit in state.army for each in (unit, *unit.cargo)]
        assert max(Counter(unit.id for unit in everyone).values(), default=1) == 1
        assert all(1 <= unit.hp <= 10 for unit in everyone)
        assert all(state.scenario.ground.can_stand(state.kind(u), u.cell) for u in state.army)
        assert min(side.funds for side in state.sides) >= 0
        assert state.outcome or not state.sides[state.to_move].out
    assert all(state_hash(state) == then for state, then in hashes)
