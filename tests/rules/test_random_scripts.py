"""Random triggers survive all that a game can go through."""

from random import Random

import pytest

from hexfront.authoring.export import export_position
from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat
from hexfront.rules import events as ev
from hexfront.rules.state import state_hash
from hexfront.rules.vision import survey, view_of
from hexfront.session.match import Match
from hexfront.storage import wire
from hexfront.storage.saves import decode_save, encode_save
from tests.random_games import random_command
from tests.random_scripts import scripted_battle

SEEDS = range(24)


def played(seed, steps=50):
    """A match, and the state after each of its steps. Where a step can be undone, it was."""
    start, dice = scripted_battle(seed), Random(seed)
    match = Match(start, dict.fromkeys(start.scenario.sides, Seat("human")))
    states = [start]
    while len(match.steps) < steps and not match.state.outcome:
        after = match.command(random_command(match.state, dice)).state
        if match.can_undo:
            match.undo()
            assert match.state == states[-1]
            match.redo()
            assert match.state == after
        states.append(after)
    return match, states


@pytest.fixture(scope="module")
def games():
    return [played(seed) for seed in SEEDS]


def test_the_games_use_every_effect(games):
    moments = (match.moment(n) for match, _ in games for n in range(1, len(match.steps) + 1, 2))
    seen = {type(event) for moment in moments for event in moment.events}
    assert seen >= {ev.Reshaped, ev.Revealed, ev.Left, ev.Defected, ev.Ceded, ev.GoalSettled}


def test_a_save_holds_the_game_and_replays_it(games):
    for match, states in games:
        record = decode_save(encode_save(match.record()).decode(), "a save")
        assert (record.start, record.present) == (states[0], states[-1])
        loaded, middle = Match.from_record(record), len(states) // 2
        assert not loaded.notice
        assert loaded.moment(middle).state == states[middle]
        assert loaded.now.seen == match.now.seen


def test_an_exported_position_is_the_same_state(games, tmp_path):
    for number, (match, states) in enumerate(games[:10]):
        export_position(tmp_path / f"{number}.tmx", states[-1], [None] * 4, match.seeds)
        state = load_map(tmp_path / f"{number}.tmx").state
        assert state_hash(state) == state_hash(states[-1]), number
        assert state.scenario.script == states[-1].scenario.script


def test_what_a_team_knows_keeps_up_with_the_triggers(games):
    for _, states in games:
        for state in states[::3]:
            for kept, fresh in zip(state.intel, survey(state).intel, strict=True):
                assert (kept and kept.army) == (fresh and fresh.army)


def test_views_and_events_cross_the_wire_and_hold_no_secret(games):
    for match, states in games:
        scenario = wire.decode_scenario(wire.encode_scenario(states[-1].scenario))
        assert not any(trigger.secret for trigger in scenario.script.triggers)
        assert {e.what for e in scenario.script.effects} <= {"win", "lose", "set", "add"}
        moment = match.start
        for step in match.steps:
            moment, _ = moment.after(step)
            if not any(isinstance(event, ev.Fired) for event in moment.events):
                continue
            for side in scenario.sides:
                view, seen = view_of(moment.state, side), moment.seen[side]
                assert wire.decode_view(wire.encode_view(view), scenario) == view
                assert wire.decode_events(wire.encode_events(seen), scenario) == seen
                assert not any(arrival.trigger for arrival in view.reserves)
                assert not any(isinstance(event, ev.Fired) for event in seen)
