"""Plans and comparisons are played on a view, and tell what would really be played."""

import json

import pytest

from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.session.comparison import compare
from hexfront.session.foresight import intention, legal_moves
from tests.ai.support import match_of, play_turn
from tests.support import hexfront, position
from tests.ui.inspector.bench import FOGGY, SKIRMISH


def intended(text, level):
    match = match_of(position(text), level, "idle")
    return match, intention(match.view(match.now), make_player(Seat(level)).decide)


@pytest.mark.parametrize("level", ["wedge", "veteran", "commander", "marshal"])
def test_the_plan_is_the_turn_that_is_then_played(level):
    match, found = intended(SKIRMISH, level)
    assert [m.command for m in found.plan.moves] == [d.commands[0] for d in play_turn(match)]
    assert all(move.decision.why for move in found.plan.moves[:-1])
    assert {move.before.to_move for move in found.plan.reply} == {1}
    assert bool(found.rejected) == (level in ("commander", "marshal"))
    assert found.foresees_reply == (level == "marshal")


@pytest.mark.parametrize("level", ["veteran", "marshal"])
def test_a_plan_and_its_reply_know_nothing_of_the_fog(level):
    def commands(text):
        plan = intended(text, level)[1].plan
        return [move.command for move in (*plan.moves, *plan.reply)]

    assert commands(FOGGY) == commands(FOGGY.replace("chopper 9,4", "chopper 9,5"))


def test_two_profiles_differ_by_the_term_whose_weight_differs():
    match = match_of(position(SKIRMISH), "wedge", "idle")
    usual, shy = (make_player(Seat("wedge", s)) for s in ({}, {"place": {"cover": 30.0}}))
    view = match.view(match.now)
    assert compare(view, usual.decide, usual.decide).differences == []
    differences = compare(view, usual.decide, shy.decide).differences
    assert {each.causes[0].term for each in differences} == {"cover"}


def test_explain_against_gives_only_what_differs(tmp_path):
    (tmp_path / "shy.toml").write_text("[geography]\npeak = 0.5")
    against = f"wedge={tmp_path / 'shy.toml'}"
    data = json.loads(hexfront("explain", "two-targets", "--against", against, "--json").stdout)
    assert data["players"] == ["wedge", "wedge=shy.toml"]
    assert data["settings"] == {"geography.peak": [6.0, 0.5]}
    assert list(data["differences"][0]["causes"]) == ["G"]
    assert "differ in 0 of" in hexfront("explain", "two-targets", "--against", "wedge").stdout


def test_commands_are_not_played_on_into_the_next_turn():
    state = position("....\nred tank 0,0\nblue tank 3,0")
    moves = list(legal_moves(state, [Order(99, 0), EndTurn(), EndTurn()]))
    assert [(move.command, move.after.to_move) for move in moves] == [(EndTurn(), 1)]
