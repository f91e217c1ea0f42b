"""The maps that ship, under the rules that ship: a rebalance has to keep these true."""

import json
from itertools import islice

import pytest

from hexfront.arena.executors import play_all
from hexfront.arena.fixtures import RunSettings, schedule
from hexfront.arena.game import run_game
from hexfront.authoring.library import find_map, list_maps
from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from tests.support import hexfront


def group(name):
    return [entry for entry in list_maps() if entry.group == name]


def each_of(*groups):
    entries = [entry for name in groups for entry in group(name)]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.name)


def played(entry, player, seed):
    """With `player` in the first seat, against the map's own opponents."""
    start = load_map(entry.path, seed=seed).state
    names = [player, *(start.scenario.story.players[1:] or [player] * 3)]
    game = run_game(Match(start, dict(zip(start.scenario.sides, map(Seat, names), strict=False))))
    assert not game.forfeits
    return game


def won(game):
    return game.outcome is not None and 0 in game.outcome.winners


def test_the_set_is_whole():
    assert [len(group(name)) for name in ("tutorials", "missions", "skirmish")] == [4, 8, 12]
    sides = {len(load_map(entry.path).state.scenario.sides) for entry in group("skirmish")}
    assert sides == {2, 3, 4}


@each_of("tutorials", "missions", "skirmish")
def test_check_finds_nothing_to_warn_of(entry):
    result = hexfront("check", entry.name, "--json")
    assert (result.exit_code, json.loads(result.stdout)["problems"]) == (0, [])


@each_of("missions")
def test_a_mission_tells_its_story_and_seats_one_human(entry):
    scenario = load_map(entry.path).state.scenario
    story = scenario.story
    assert story.title and story.briefing and story.par and story.messages
    assert story.players[0] == "human"
    assert len(story.players) == len(scenario.sides)


def test_the_siege_has_sixty_units_a_side():
    state = load_map(group("missions")[-1].path).state
    assert min(state.army.counts[side] for side in state.scenario.sides) >= 60


@each_of("missions")
@pytest.mark.slow
def test_the_commander_wins_a_mission_and_can_make_par(entry):
    par, rounds = load_map(entry.path).state.scenario.story.par, []
    for seed in range(5):
        if len(rounds) < 4 or min(rounds) > par:
            game = played(entry, "commander", seed)
            rounds += [game.rounds] if won(game) else []
    assert len(rounds) >= 4
    assert min(rounds) <= par


@each_of("missions")
@pytest.mark.slow
def test_doing_nothing_loses_a_mission(entry):
    for seed in range(2):
        game = played(entry, "idle", seed)
        assert game.outcome and not won(game)


@each_of("skirmish")
@pytest.mark.slow
def test_veterans_fight_a_skirmish_to_a_result(entry):
    assert played(entry, "veteran", seed=0).outcome.winners


@pytest.mark.parametrize(
    ("name", "kind"),
    [("ash-ford", "rockets"), ("lake-country", "gunboat"), ("gull-islands", "jet")],
)
@pytest.mark.slow
def test_a_mixed_army_beats_the_kind_that_the_ground_favours(name, kind):
    terms = RunSettings((Seat("veteran"), Seat("spam", {"kind": kind})))
    fixtures = list(schedule(name, load_map(find_map(name)).state, terms, 8))
    wins = (result for _, result in play_all(fixtures, 1) if 0 in result.winning_places)
    assert len(list(islice(wins, 5))) == 5
