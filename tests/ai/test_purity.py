"""What holds for every decision of every player, on all sorts of rules and boards."""

import json

import numpy as np
import pytest

from hexfront.players.registry import make_player
from hexfront.rules.commands import Order
from hexfront.rules.legal import ready_units
from hexfront.rules.movement import reach
from tests.ai.support import match_of
from tests.random_games import random_battle

LEVELS = ["wedge", "recruit", "veteran", "commander", "marshal"]


def steps_of(player, seed, count=45):
    state = random_battle(seed)
    match = match_of(state, *[player] * len(state.scenario.sides))
    while not match.state.outcome and len(match.steps) < count:
        decision = match.ask(explain=True)
        yield match, decision
        match.play(decision)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("player", [*LEVELS, "spam", "greedy", "camper", "random"])
@pytest.mark.slow
def test_a_fresh_player_decides_the_same_whether_or_not_it_explains(player, seed):
    for match, decision in steps_of(player, seed):
        fresh = make_player(match.seats[match.state.to_move]).decide(match.view(match.now))
        assert (fresh.commands, fresh.memory) == (decision.commands, decision.memory)
        assert json.loads(json.dumps(decision.memory)) == decision.memory


@pytest.mark.parametrize("seed", range(4, 10))
@pytest.mark.parametrize("player", LEVELS)
@pytest.mark.slow
def test_the_reasons_are_the_numbers_that_made_the_move(player, seed):
    for match, decision in steps_of(player, seed):
        order, ratings = decision.commands[0], decision.ratings
        if not isinstance(order, Order):
            continue
        view, unit = match.view(match.now).state, decision.unit
        stops = reach(view, unit)
        assert {c for c in stops if not view.army.at(c)} <= set(ratings.cells) <= set(stops)
        chosen = next(row for row in ratings.rows() if row.cell == order.to)
        assert pytest.approx(ratings.T.max()) == chosen.T
        assert (chosen.order or Order(unit.id, order.to)) == order
        assert ((ratings.R >= -7) & (ratings.R <= 0)).all()
        assert np.allclose(sum(threat.risk for threat in ratings.threats), ratings.R)
        assert match.ask(unit=unit.id).commands == decision.commands


@pytest.mark.parametrize("seed", range(10, 16))
@pytest.mark.parametrize("player", LEVELS)
@pytest.mark.slow
def test_one_enemys_shares_among_its_targets_sum_to_at_most_one(player, seed):
    match, _ = next(steps_of(player, seed))
    shares = {}
    for unit in ready_units(match.view(match.now).state):
        ratings = match.ask(unit=unit.id, explain=True).ratings
        here = ratings.cells.index(unit.cell)
        for threat in ratings.threats if unit.cell not in ratings.orders else ():
            shares.setdefault(threat.enemy, []).append(threat.share[here])
    assert all(sum(each) <= 1 + 1e-9 for each in shares.values())
