"""How a script stands, its log, and what a debugger may do to it."""

import json

import pytest

from hexfront.authoring.text_positions import write_as_map
from hexfront.campaign.award import award
from hexfront.local.game import Game
from hexfront.paths import MAPS
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.commands import Order
from hexfront.rules.interventions import FireTrigger, SetFlag
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from hexfront.session.script_log import ScriptLog
from hexfront.session.script_status import script_status
from hexfront.session.session import Session
from hexfront.storage.progress import read_progress
from tests.support import hexfront, position, unit_at

FORD = """
    ........
    ........
    red tank 0,0 name="Long Meg"
    blue tank 7,1
    blue flak 7,0 arrives=ambush
    region 2,0 name=ford area=2,1
    trigger 0,1 name=ambush when="Long Meg enters ford AND flag alarm" then="funds blue +5"
    trigger 1,1 when="round 3 or 2 red unit" then="set alarm"
    trigger 2,1 name=pay when="flag alarm" then="funds red +7"
    objective 3,1 text=Cross when="red tank at 6,0" fails="no Long Meg"
"""


@pytest.fixture
def session():
    return Session(Match(position(FORD), {0: Seat(HUMAN), 1: Seat(HUMAN)}))


def drive_to(session, column):
    state = session.match.state
    session.command(0, Order(unit_at(state, 0, 0).id, state.board.cell((column, 0))))


def lines(log):
    return [(each.step, each.round, each.what, each.name, each.remark) for each in log.entries()]


def test_a_trigger_that_missed_shows_the_fact_that_it_lacked(session):
    drive_to(session, 2)
    match = session.match
    facts = script_status(match.state, match.now.events).triggers[0].facts
    assert [(f.text, f.holds) for f in facts] == [
        ("Long Meg enters ford", True),
        ("flag alarm", False),
    ]
    assert lines(ScriptLog(match)) == [(1, 1, "missed", "ambush", 'for lack of "flag alarm"')]


def test_going_to_a_round_fires_what_is_due_and_going_back_forgets_it(session):
    match, log = session.match, ScriptLog(session.match)
    session.go_to_round(4)
    assert (match.state.round, match.state.to_move, match.state.sides[0].funds) == (4, 0, 7)
    assert lines(log) == [(4, 3, "fired", "trigger at 1,1", ""), (4, 3, "fired", "pay", "")]
    session.go_to_round(2)
    assert (len(match.steps), match.state.flags, lines(log)) == (2, {}, [])
    assert match.debugged


def test_what_a_debugger_did_has_its_consequences_and_is_saved(session, tmp_path):
    session.intervene(FireTrigger(0))
    session.intervene(SetFlag("alarm", 1))
    state = session.match.state
    assert [side.funds for side in state.sides[:2]] == [7, 5] and unit_at(state, 7, 0)
    loaded = Game.from_save(Game(session.match).save("tried")).match
    assert loaded.debugged and not loaded.notice and state_hash(loaded.state) == state_hash(state)
    assert [each[2:] for each in lines(ScriptLog(loaded))] == [
        ("fired", "ambush", "by hand"),
        ("set", "alarm", "to 1, by hand"),
        ("fired", "pay", ""),
    ]


@pytest.mark.parametrize("debugged", [False, True])
def test_a_debugged_game_earns_no_medal_until_it_is_restarted(debugged):
    game = Game.from_map(MAPS / "missions" / "1-harvest-road.tmx")
    session = Session(game.match)
    session.go_to_round(2)
    if not debugged:
        game.restarted()
    session.surrender(1)
    assert (award(game.match.record()).win is None) == debugged == (not read_progress().best)


def test_explain_lists_each_fact(tmp_path):
    write_as_map(path := tmp_path / "ford.tmx", FORD)
    told = json.loads(hexfront("explain", path, "--script", "--json").stdout)
    assert [each["name"] for each in told["triggers"]] == ["ambush", "trigger at 1,1", "pay"]
    assert told["triggers"][1]["facts"] == [
        {"text": "round 3", "holds": False, "value": 1},
        {"text": "2 red unit", "holds": False, "value": 1},
    ]
    assert told["objectives"][0]["fails"][0]["text"] == "no Long Meg"
    assert "false  flag alarm (now 0)" in hexfront("explain", path, "--script").stdout
