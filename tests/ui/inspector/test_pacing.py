"""Pausing, stepping and running, in a battle and in its replay."""

from dataclasses import replace

import pytest

from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.rules.commands import Order
from hexfront.rules.state import state_hash
from tests.support import unit_at
from tests.ui.inspector.bench import SKIRMISH, TWO_TARGETS


def test_watching_starts_paused_and_steps_both_ways(bench):
    bench.watch(SKIRMISH)
    start, first = state_hash(bench.state), bench.drawn("T")
    bench.tick(100)
    assert bench.screen.viewpoint.debug.step == 0
    bench.press("period", "period")
    assert bench.screen.viewpoint.debug.step == 2
    bench.press("comma", "comma")
    assert (state_hash(bench.state), bench.drawn("T")) == (start, first)


def test_a_turn_at_a_time(bench):
    bench.watch(SKIRMISH)
    bench.click("Turn »")
    blues_turn = bench.screen.viewpoint.debug.step
    assert bench.state.to_move == 1 and not any(unit.acted for unit in bench.state.army)
    bench.press("period", "period", "pageup")
    assert bench.screen.viewpoint.debug.step == blues_turn
    bench.press("pageup")
    assert bench.screen.viewpoint.debug.step == 0


def test_a_running_game_shows_each_decision_for_the_time_that_is_set(bench):
    def ticks_for_a_decision():
        step = bench.screen.viewpoint.debug.step
        bench.until(
            lambda: bench.screen.viewpoint.debug.step > step and bench.screen.viewpoint.held
        )
        return bench.until(lambda: bench.screen.viewpoint.debug.step > step + 1)

    bench.watch(SKIRMISH)
    bench.driver.patient = False
    bench.driver.press("bracketleft", "p")
    assert "2 s a decision" in bench.lines
    assert 39 <= ticks_for_a_decision() <= 42
    bench.driver.press("p")
    step = bench.screen.viewpoint.debug.step
    bench.tick(100)
    assert bench.screen.viewpoint.debug.step == step


def test_a_clicked_unit_shows_what_it_would_do_now(bench):
    bench.watch(TWO_TARGETS)
    bench.click(1, 5)
    assert "Infantry at 1,5: stay and capture" in bench.lines
    bench.click(3, 3)
    assert "Wedge, next turn, if nothing else moves" in bench.lines
    assert bench.finding.command.action == "attack"
    bench.press("escape")
    assert "Flak at 7,3: move to 4,4 and wait" in bench.lines


def test_a_unit_that_has_moved_shows_why_on_the_board_as_it_was(bench):
    bench.watch(TWO_TARGETS)
    ratings = bench.drawn("T")
    bench.press("period")
    bench.click(4, 4)
    bench.press("q")
    assert "Wedge's decision in round 1" in bench.lines
    assert bench.drawn("T") == ratings
    assert unit_at(bench.screen.scene.view, 7, 3) and bench.screen.viewpoint.debug.step == 1
    bench.press("q")
    assert "LOOKING BACK" not in bench.text
    assert unit_at(bench.screen.scene.view, 4, 4)


def test_in_play_only_the_bots_moves_can_be_taken_back(bench):
    bench.battle(SKIRMISH, "human,wedge")
    bench.press("e")
    after = state_hash(bench.state)
    bench.press("i", "pageup", "pageup", "comma")
    assert (bench.screen.viewpoint.debug.step, bench.state.to_move) == (1, 1)
    bench.press("s")
    assert state_hash(bench.state) == after


@pytest.mark.slow
def test_a_replay_shows_the_ratings_that_made_each_move(bench):
    bench.watch(SKIRMISH, "commander,veteran")
    live = []
    for _ in range(9):
        live.append(bench.drawn("T"))
        bench.press("period")
    bench.window.replay(Game(bench.screen.game.match))
    bench.press("i")
    for ratings in live:
        assert bench.drawn("T") == ratings and not bench.finding.caveat
        bench.press("period")


def test_a_running_replay_waits_on_each_decision(bench):
    bench.watch(SKIRMISH)
    bench.press("pagedown")
    bench.window.replay(Game(bench.screen.game.match))
    bench.press("i", "space")
    bench.tick(10)
    assert bench.screen.viewpoint.debug.step == 0
    bench.until(lambda: bench.screen.viewpoint.debug.step == 2)


def test_a_replay_says_when_the_reasons_no_longer_match_the_move(bench):
    bench.watch(TWO_TARGETS)
    bench.press("period")
    match = bench.screen.game.match
    match.seat(0, Seat("wedge", {"geography": {"peak": 1.0}}))
    bench.window.replay(replace(bench.screen.game, watching=False))
    bench.press("i")
    assert (
        "These reasons no longer match the move that was played: flak at 7,3: move to 4,4 and wait."
    ) in bench.lines


def test_a_replay_rates_a_humans_move_as_marshal_would(bench):
    bench.battle(TWO_TARGETS, "human,wedge")
    bench.screen.give(Order(unit_at(bench.state, 7, 3).id, bench.state.board.cell((9, 3))))
    bench.window.replay(Game(bench.screen.game.match))
    bench.press("i")
    assert "A human played flak at 7,3: move to 9,3 and wait." in bench.lines
    assert bench.finding.player == "marshal" and bench.drawn("T")
