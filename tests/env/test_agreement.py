"""The environment is the game: its mask, its planes and its results are those of the real rules."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings

from hexfront import Order, legal_commands, view_of
from hexfront.env.engine import Engine, _unsupported
from hexfront.env.episode import Episode
from hexfront.env.tables import Ending
from hexfront.rules.events import Ambushed
from hexfront.rules.fog.vision import visible_cells
from tests.env.support import any_legal, commands_under_the_mask, unordered
from tests.random_abilities import gifted_battle
from tests.random_games import random_battle, seeds
from tests.random_scripts import scripted_battle
from tests.support import position


def assert_planes_show(engine, view):
    planes = dict(
        zip(engine.plane_names, engine.planes[0].reshape(len(engine.plane_names), -1), strict=True)
    )
    side, cells = view.viewer, engine.stage.cells.tolist()

    def marked(name):
        return {cells[place]: planes[name][place] for place in planes[name].nonzero()[0]}

    assert marked("our hp") == {u.cell: u.hp for u in view.army if u.side == side}
    assert marked("enemy hp") == {u.cell: u.hp for u in view.army if not view.allied(u.side, side)}
    assert marked("passengers") == {u.cell: len(u.cargo) for u in view.army if u.cargo}
    assert marked("tank").keys() == {u.cell for u in view.army if u.kind == "tank"}
    assert marked("our building").keys() == set(view.buildings_of(side))
    assert marked("in sight").keys() - {0} == visible_cells(view, side)
    assert planes["funds"][0] == min(255, view.sides[side].funds)
    if "our mine" in planes:
        assert marked("our mine") == {cell: mine.damage for cell, mine in view.mines.items()}
    if "status fast" in planes:
        assert marked("status fast").keys() == {
            u.cell for u in view.army if "fast" in dict(u.statuses)
        }
        assert marked("dug in") == {unit.cell: unit.dug for unit in view.army if unit.dug}
        assert planes["weather rain"][0] == (view.weather == "rain")


def play_both_ways(start, seed, commands=70, checked_every=14):
    episode, dice = Episode(start, 60), Random(seed)
    engine = episode.engine
    for count in range(commands):
        state = episode.match.state
        assert (engine.cursors["ended"][0] == Ending.TERMINATED) == bool(state.outcome)
        if state.outcome:
            won = [side for side in state.scenario.sides if engine.rewards[0, side] > 0]
            assert tuple(won) == state.outcome.winners
            return
        view = view_of(state, state.to_move)
        assert_planes_show(engine, view)
        if count % checked_every == seed % checked_every:
            assert Counter(commands_under_the_mask(engine)) == Counter(
                map(unordered, legal_commands(view))
            )
            seen = Engine(view, 1, 60)
            assert np.array_equal(seen.planes, engine.planes) and np.array_equal(
                seen.masks, engine.masks
            )
            for side in state.scenario.sides:
                seen.put(0, view_of(state, side))
                seen.look(side)
                engine.look(side)
                assert np.array_equal(seen.planes, engine.planes), "each sees its view and no more"
            engine.look()
        while engine.cursors["commands"][0] == count:
            episode.act(any_legal(engine.masks[0], dice))


@pytest.mark.slow
@given(seeds)
def test_the_mask_is_the_legal_commands_and_the_planes_are_the_view(seed):
    assume(not any(_unsupported(start := random_battle(seed))))
    play_both_ways(start, seed)


@settings(max_examples=10)
@given(seeds)
@pytest.mark.slow
def test_the_mask_and_the_planes_follow_a_maps_triggers(seed):
    assume(not any(_unsupported(start := scripted_battle(seed, fog=False))))
    play_both_ways(start, seed, checked_every=40)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_the_mask_and_the_planes_follow_random_abilities(seed):
    play_both_ways(gifted_battle(seed, fog=seed % 3 > 0, most=1), seed, checked_every=35)


def test_an_ambush_stops_a_unit_where_the_rules_stop_it():
    start = position("=========\nred tank 0,0\nblue infantry 4,0\nset fog=true")
    episode = Episode(start, 60)
    for action in (0, 5):
        episode.act(action)
    assert episode.match.steps[0].commands == (Order(0, start.board.cell((5, 0))),)
    assert any(isinstance(event, Ambushed) for event in episode.match.now.events)
    assert_planes_show(episode.engine, view_of(episode.match.state, 0))
