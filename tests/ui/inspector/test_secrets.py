"""Hints, and what fog keeps from a player."""

import pytest

from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from tests.support import position, unit_at
from tests.ui.inspector.bench import FOGGY, SKIRMISH


def test_a_hint_is_how_marshal_rates_the_selected_units_moves(bench):
    bench.battle(SKIRMISH, "human,wedge")
    start, tank = state_hash(bench.state), unit_at(bench.state, 3, 2)
    bench.click(3, 2)
    bench.click("Hint")
    assert any(line.endswith("the tank.") or "the tank " in line for line in bench.lines)
    assert not bench.drawn("T") and "Reasons" not in bench.lines
    bench.click("Numbers")
    adviser = Match(position(SKIRMISH), {0: Seat("marshal"), 1: Seat("wedge")})
    advice = adviser.ask(unit=tank.id, explain=True)
    bench.assert_drawn("T", advice)
    assert state_hash(bench.state) == start
    bench.press("escape", "escape")
    assert not bench.drawn("T") and "Numbers" not in bench.buttons


@pytest.mark.parametrize(
    ("pieces", "what", "why"),
    [
        ("red tank 1,1\nblue infantry 4,1 hp=2", "Attack the infantry", "That destroys it."),
        ("red infantry 1,1\nneutral town 2,1", "Capture the town", "begin now"),
        ("red tank 1,1\nblue infantry 4,1 hp=2 vip", "Attack the infantry", "wins the battle"),
        ("red factory 1,1\nblue tank 12,1\nset funds_red=12", "Build the", ""),
    ],
)
def test_a_hint_with_nothing_selected_says_what_to_do_next_and_why(bench, pieces, what, why):
    bench.battle(".............\n" * 3 + "blue lifter 12,0\n" + pieces)
    bench.press("h")
    assert what in bench.text and why in bench.text


def test_orders_are_given_as_usual_under_a_hint(bench):
    bench.battle(SKIRMISH, "human,wedge")
    bench.press("i", "h")
    bench.click(2, 3)
    assert bench.drawn("T")
    bench.click(1, 3)
    if not bench.screen.viewpoint.debug.step:
        bench.press("enter")
    assert unit_at(bench.state, 1, 3).kind == "howitzer"


@pytest.mark.slow
def test_a_hint_knows_nothing_of_units_in_the_fog(bench):
    def hint(scene):
        bench.battle(scene, "human,wedge")
        bench.click(3, 2)
        bench.press("h", "shift+h", "5")
        return bench.frame().tobytes(), bench.finding.decision.ratings.rows()

    assert hint(FOGGY) == hint(FOGGY.replace("chopper 9,4", "chopper 9,5"))


def test_under_fog_the_enemys_reasons_are_hidden(bench):
    bench.battle(FOGGY, "human,veteran")
    bench.press("i")
    bench.click(6, 3)
    assert "Under fog the enemy's reasons are hidden" in bench.text
    assert not {"What if", "Export", "Last move"} & set(bench.buttons)
    bench.driver.patient = False
    bench.driver.press("e")
    bench.until(lambda: bench.finding or bench.screen.viewpoint.held or bench.state.round == 2)
    assert bench.state.round == 2 and not bench.finding


def test_debug_mode_asks_first_and_is_marked_while_it_lasts(bench):
    bench.battle(FOGGY, "human,veteran")
    bench.press("i", "f9", "enter")
    assert "DEBUG" not in bench.text and not unit_at(bench.screen.scene.view, 9, 4)
    bench.press("f9")
    bench.click("Lift the fog")
    bench.click(9, 4)
    assert "DEBUG MODE: the fog is lifted" in bench.lines
    assert bench.finding.unit.kind == "chopper" and bench.drawn("T")
    bench.press("f9")
    assert "DEBUG" not in bench.text and not bench.drawn("T")
    assert not unit_at(bench.screen.scene.view, 9, 4)


def test_without_fog_the_enemy_may_be_asked_in_a_live_game(bench):
    bench.battle(SKIRMISH, "human,veteran")
    bench.press("i")
    bench.click(9, 4)
    assert bench.finding.unit.kind == "chopper"
    bench.click(3, 2)
    assert bench.screen.selected.kind == "tank" and not bench.finding


def test_a_replay_seen_from_one_side_keeps_the_others_reasons(bench):
    bench.battle(FOGGY, "human,veteran")
    bench.press("e")
    bench.window.replay(bench.screen.game)
    bench.press("i", "period")
    assert not bench.finding
    bench.press("v")
    assert bench.finding.player == "veteran"


def test_in_hot_seat_the_opponent_is_told_who_lifted_the_fog_and_gets_it_back(bench):
    bench.battle(FOGGY, "human,human")
    assert "lifted" not in bench.text
    bench.click("Ready")
    bench.press("i", "f9")
    bench.click("Lift the fog")
    bench.press("e")
    assert "Red lifted the fog in round 1." in bench.text
    bench.click("Ready")
    assert "DEBUG" not in bench.text
    assert bench.screen.scene.view.viewer == 1

    bench.driver.start(Game.from_save(bench.screen.game.save("Later")))
    assert "Red lifted the fog in round 1." in bench.text
