"""The plan, the comparison, and storing a position as a test."""

from hexfront.rules.state import state_hash
from tests.support import hexfront
from tests.ui.inspector.bench import FOGGY, SKIRMISH, TWO_TARGETS


def test_the_plan_is_one_click_away_and_steps_on_the_board_alone(bench):
    bench.watch(SKIRMISH, "marshal,wedge")
    start = state_hash(bench.state)
    bench.click("Plan")
    assert {"Red's turn, as marshal plans it", "Evaluation", "enemy army"} <= set(bench.lines)
    assert bench.written("1") and bench.written("2") and not bench.drawn("T")
    bench.press("x")
    assert not bench.written("1") and bench.screen.scene.view.army != bench.state.army
    bench.click("Which plan")
    assert "Why it was rejected" in bench.lines
    bench.press("escape")
    assert bench.finding and bench.screen.scene.view.army == bench.state.army
    assert state_hash(bench.state) == start


def test_under_fog_the_enemys_plan_is_hidden(bench):
    bench.battle(FOGGY, "human,veteran")
    bench.press("e")
    bench.window.replay(bench.screen.game)
    bench.press("i", "period", "8")
    assert "Under fog the enemy's reasons are hidden" in bench.text and not bench.sprites()


def test_compare_opens_on_the_other_player_and_names_the_terms(bench):
    bench.watch(SKIRMISH, "wedge,veteran")
    bench.click("Compare")
    assert bench.spot("Other player").shown == "veteran"
    assert "Settings that differ" in bench.lines and "It turns most on" in bench.text
    bench.press("x")
    assert any(line.startswith("Decision ") for line in bench.lines)
    bench.click("Other player")
    assert bench.spot("Other player").shown == "commander"


def test_a_stored_test_has_the_compared_hex_for_its_answer(bench, home):
    bench.watch(TWO_TARGETS)
    bench.press("f8", "enter")
    assert hexfront("test", "--ai", "wedge").exit_code == 0
    bench.click(10, 3)
    bench.press("f8")
    assert "Its right answer is: 7,3 moves to 10,3" in bench.text
    assert "wedge passed 1 of 2" in hexfront("test", "--ai", "wedge").stdout


def test_a_move_can_be_stored_as_wrong_for_the_player_that_made_it(bench, home):
    bench.watch(TWO_TARGETS)
    bench.press("f8")
    bench.click("That move is wrong")
    assert "Any answer passes but: 7,3 moves to 4,4" in bench.text
    assert "wedge passed 0 of 1" in hexfront("test").stdout
    assert hexfront("test", "--ai", "idle").exit_code == 0


def test_the_enemy_layer_draws_the_turn_that_follows(bench):
    bench.battle(SKIRMISH, "human,veteran")
    bench.press("v")
    foreseen = [move.command for move in bench.screen.addons[2].query.result]
    assert bench.sprites()
    bench.press("e")
    assert [c for step in bench.screen.game.match.steps[1:] for c in step.commands] == foreseen


def test_the_enemy_layer_and_danger_know_nothing_of_the_fog(bench):
    def picture(scene):
        bench.battle(scene, "human,veteran")
        bench.window.change_settings(enemy_plan=True)
        bench.calm()
        assert bench.sprites()
        return bench.frame().tobytes()

    assert picture(FOGGY) == picture(FOGGY.replace("blue chopper 9,4", "blue tank 9,5"))
