"""The debugger for a map's script."""

from tests.rules.test_script_language import ASKING
from tests.rules.test_triggers import FIELD
from tests.session.test_script_debugging import FORD


def test_a_missed_trigger_is_found_tried_and_looked_back_on(bench):
    bench.battle(FORD)
    bench.press("i", "f6")
    bench.click(0, 0)
    bench.click(2, 0)
    bench.press("enter")
    missed = 'ambush: missed for lack of "flag alarm"'
    assert missed in bench.lines
    bench.click("+")
    assert bench.state.sides[0].funds == 7
    bench.click("ambush")
    bench.click("Fire it")
    bench.click("Go there")
    assert bench.state.round == 2 and len(bench.screen.scene.view.army.by_id) == 3
    bench.click(missed)
    assert "Step 1: Round 1, Red to move" in bench.lines
    assert bench.state.round == 2 and len(bench.screen.scene.view.army.by_id) == 2
    bench.click("Play from here")
    assert bench.state.round == 1 and not bench.state.flags


def test_under_fog_it_needs_debug_mode(bench):
    bench.battle(FORD + "set fog=true")
    bench.press("i", "f6")
    assert "flag alarm" not in bench.lines
    bench.click("Debug mode")
    bench.click("Lift the fog")
    assert "flag alarm" in bench.lines


def test_a_question_can_be_put_aside_but_not_passed_over(bench):
    bench.battle(FIELD + ASKING)
    bench.click("Look at the board first")
    bench.click(0, 0)
    bench.click(2, 0)
    bench.click("A lot")
    assert bench.state.sides[0].funds == 9 and not any(unit.acted for unit in bench.state.army)
