"""Random triggers survive all that a game can go through."""

from random import Random

import pytest

from hexfront.authoring.export import export_position
from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat
from hexfront.rules import events as ev
from hexfront.rules.fog.vision import survey, view_of
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from hexfront.storage import wire
from hexfront.storage.saves.files import decode_save, encode_save
from tests.random_games import random_command
from tests.random_scripts import scripted_battle, subtle_battle

SEEDS = range(24)


def played(seed, steps=50):
    """A match, and the moment after each of its steps. Where a step can be undone, it was."""
    start, dice = (subtle_battle if seed % 4 == 3 else scripted_battle)(seed), Random(seed)
    match = Match(start, dict.fromkeys(start.scenario.sides, Seat("human")))
    moments = [match.now]
    while len(match.steps) < steps and not match.state.outcome:
        after = match.command(random_command(match.state, dice))
        if match.can_undo:
            match.undo()
            assert match.state == moments[-1].state
            match.redo()
            assert match.state == after.state
        moments.append(after)
    return match, moments


@pytest.fixture(scope="module")
def games():
    return [played(seed) for seed in SEEDS]


@pytest.mark.slow
def test_the_games_use_every_effect(games):
    seen = {type(event) for _, moments in games for each in moments for event in each.events}
    assert seen >= {ev.Reshaped, ev.Revealed, ev.Left, ev.Defected, ev.Ceded, ev.GoalSettled}


def test_a_save_holds_the_game_and_replays_it(games):
    for match, moments in games:
        record = decode_save(encode_save(match.record()).decode(), "a save")
        assert (record.start, record.present) == (match.start.state, match.state)
        loaded, middle = Match.from_record(record), len(moments) // 2
        assert not loaded.notice
        assert loaded.moment(middle).state == moments[middle].state
        assert loaded.now.seen == match.now.seen


def test_an_exported_position_is_the_same_state(games, tmp_path):
    for number, (match, _) in enumerate(games[:10]):
        export_position(tmp_path / f"{number}.tmx", match.state, [None] * 4, match.seeds)
        state = load_map(tmp_path / f"{number}.tmx").state
        assert state_hash(state) == state_hash(match.state), number
        assert state.scenario.script == match.state.scenario.script


def test_what_a_team_knows_keeps_up_with_the_triggers(games):
    for _, moments in games:
        for state in (each.state for each in moments[::3]):
            for kept, fresh in zip(state.intel, survey(state).intel, strict=True):
                assert (kept and kept.army) == (fresh and fresh.army)


def test_views_and_events_cross_the_wire_and_hold_no_secret(games):
    for match, moments in games:
        scenario = wire.decode_scenario(wire.encode_scenario(match.state.scenario))
        assert not any(trigger.secret for trigger in scenario.script.triggers)
        assert all(each.decides or each.flag or each.eases for each in scenario.script.effects)
        for moment in moments:
            if not any(isinstance(event, ev.Fired) for event in moment.events):
                continue
            for side in scenario.sides:
                view, seen = view_of(moment.state, side), moment.seen[side]
                assert wire.decode_view(wire.encode_view(view), scenario) == view
                assert wire.decode_events(wire.encode_events(seen), scenario) == seen
                assert not any(arrival.trigger for arrival in view.reserves)
                assert not any(isinstance(event, ev.Fired) for event in seen)
