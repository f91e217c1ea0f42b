"""Long games, which open without their history being played."""

from random import Random

import pytest
from msgspec.structs import replace

from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.session import match as match_module
from hexfront.session import timeline
from hexfront.session.local_client import LocalClient
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.session.record import MatchStep
from hexfront.session.replay import Replay
from hexfront.session.session import Session
from hexfront.storage.saves.files import decode_save, encode_save
from tests.random_games import random_command
from tests.support import position

SCENE = "......\n" * 6 + "red lifter 0,0\nred lifter 0,1\nblue lifter 5,5\nset fog=true"


@pytest.fixture(autouse=True)
def _short_is_long(monkeypatch):
    for module in (timeline, match_module):
        monkeypatch.setattr(module, "LONGEST_REPLAYED", 150)


@pytest.fixture(scope="module")
def played():
    """It ends on an order that can be undone."""
    match, dice = Match(position(SCENE), {0: Seat("human"), 1: Seat("human")}), Random(0)
    while len(match.steps) < 440 or not match.can_undo:
        match.command(random_command(match.state, dice))
    return match


@pytest.fixture
def steps_played(monkeypatch):
    steps, after = [], Moment.after
    monkeypatch.setattr(Moment, "after", lambda self, step: steps.append(step) or after(self, step))
    return steps


def reloaded(record):
    return Match.from_record(decode_save(encode_save(record).decode(), "a save"))


def log_of(match):
    return list(LocalClient(Session(match)).recent_events())


def test_it_opens_from_its_last_rounds_with_its_news_log_and_undo(played, steps_played):
    match = reloaded(played.record())
    log, _ = log_of(match), Replay(match)
    assert len(steps_played) < len(played.steps) / 4
    assert (match.now, match.steps, match.can_undo) == (played.now, played.steps, True)
    assert log == log_of(played) != []
    assert encode_save(match.record()) == encode_save(played.record())


def test_one_from_before_checkpoints_opens_at_once_and_keeps_its_history(played, steps_played):
    match = reloaded(replace(played.record(), checkpoint=None))
    log_of(match)
    assert (match.state, match.steps, steps_played) == (played.state, played.steps, [])
    match.command(EndTurn())
    again = reloaded(match.record())
    assert (again.state, len(steps_played)) == (match.state, 2)
    assert again.moment(250).state == played.moment(250).state


def test_any_earlier_moment_can_be_replayed_and_taken_over(played):
    match = reloaded(played.record())
    replay = Replay(match)
    replay.go_to(395)
    while replay.step < replay.last_step:
        replay.step_on()
    assert (replay.debug.moment.state, replay.broken_at) == (played.state, None)
    match.rewind(230)
    assert reloaded(match.record()).now == played.moment(230)


def test_a_replay_jumps_over_old_steps_that_this_version_cannot_play(played):
    steps = list(played.steps)
    steps[20] = MatchStep((Order(999, played.state.board.cell((0, 0))),))
    match = reloaded(replace(played.record(), steps=tuple(steps)))
    replay = Replay(match)
    assert (match.state, replay.broken_at) == (played.state, None)
    replay.go_to(20)
    assert replay.step_on().jumped and replay.broken_at == 21
    saved = played.record().checkpoint.state
    assert match.moment(21).state == match.moment(300).state == saved
    match.rewind(30)
    assert reloaded(match.record()).state == saved


def test_old_steps_that_lead_elsewhere_are_noticed(played):
    record = played.record()
    match = reloaded(replace(record, start=record.start.with_side(0, funds=77)))
    replay = Replay(match)
    replay.go_to(record.checkpoint.step - 1)
    assert replay.step_on().jumped
    assert replay.debug.moment.state == record.checkpoint.state
