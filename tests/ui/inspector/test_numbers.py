"""What is drawn is what made the move, and it adds up."""

import pytest

from hexfront.players.wording import figure
from tests.ui.inspector.bench import SKIRMISH, TWO_TARGETS

LEVELS = ["wedge", "recruit", "veteran", "commander"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_the_numbers_drawn_are_those_of_the_decision_that_is_played(bench, monkeypatch, level):
    bench.watch(SKIRMISH, f"{level},{level}")
    match, played, rated = bench.screen.game.match, [], 0
    play = match.play
    monkeypatch.setattr(match, "play", lambda decision: played.append(decision) or play(decision))
    for _ in range(6):
        if (shown := bench.finding.decision).ratings:
            rated += 1
            for name in "GRT":
                bench.assert_drawn(name, shown)
            totals = bench.drawn("T")
            assert totals[match.state.board.at(shown.commands[0].to)] == max(totals.values())
        bench.press("period")
        assert played[-1] is shown
    assert rated >= 4


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_terms_sum_to_t_and_the_enemies_parts_to_r_on_every_hex(bench, level):
    from hexfront.ui.inspector.breakdown import entries

    bench.watch(SKIRMISH, f"{level},{level}")
    shared = 0
    for _ in range(8):
        for cell in bench.finding.places:
            *terms, total = entries(bench.finding, [cell])
            assert sum(term.values[0] for term in terms) == pytest.approx(total.values[0])
            risk = terms[1]
            assert sum(part.values[0] for part in risk.parts) == pytest.approx(risk.values[0])
            shared += len(risk.parts) > 1
        bench.press("period")
    assert shared


def test_a_tank_that_can_kill_either_of_two_units_is_half_a_threat_to_each(bench):
    bench.watch(TWO_TARGETS)
    assert "Flak at 7,3: move to 4,4 and wait" in bench.lines
    assert [bench.drawn(name)[4, 4] for name in "GRT"] == [6, -3.5, 2.5]
    assert bench.after("Each enemy's part in R", 3) == [
        "tank at 3,3",
        "-3.5",
        "kills, shared among 2",
    ]
    assert len(bench.written("50%")) == 2


def test_pointing_at_a_hex_lists_its_t_and_then_the_largest_terms(bench):
    bench.watch(SKIRMISH, "veteran,veteran")
    row = max(bench.finding.decision.ratings.rows(), key=lambda row: len(row.terms))
    bench.hover(*bench.state.board.at(row.cell))
    assert len(row.terms) > 2
    largest = sorted(row.terms, key=lambda name: -abs(row.terms[name]))[:6]
    for name in largest:
        assert bench.after(name.replace("_", " ")) == [figure(row.terms[name])]
    places = [bench.lines.index(name) for name in ("T  total", *largest)]
    assert places == sorted(places)
    assert bench.after("T  total") == [figure(row.T)]


def test_a_click_compares_a_hex_with_the_chosen_one_until_escape(bench):
    bench.watch(TWO_TARGETS)
    bench.click(10, 3)
    bench.hover(6, 6)
    assert bench.after("G  geography", 3) == ["0", "6", "-6"]
    assert bench.after("Each enemy's part in R", 4) == ["tank at 3,3", "0", "-3.5", "+3.5"]
    assert bench.after("T  total", 3) == ["0", "2.5", "-2.5"]
    assert "10,3 is 2.5 behind 4,4, mostly because 10,3 is less of a step toward" in bench.text
    bench.press("escape")
    assert bench.after("T  total") == ["-2"]
    assert not bench.screen.dialogs


def test_a_hex_that_is_not_rated_says_why(bench):
    bench.watch(TWO_TARGETS)
    bench.click(0, 0)
    assert "0,0 is not rated: the unit cannot reach that hex." in bench.lines


def test_the_keyboard_compares_hexes_too(bench):
    bench.watch(TWO_TARGETS)
    bench.cursor_to(5, 3)
    bench.press("j")
    assert bench.after("T  total", 3) == ["1", "2.5", "-1.5"]


def test_numbers_have_as_many_decimals_as_their_spread_needs(bench):
    from hexfront.ui.inspector.numbers import decimals_for

    assert decimals_for([-14.2, 0.3, 9.9, 20.1]) == 0
    assert decimals_for([0.49, 0.48, 0.1, 0.02]) == 2
    assert decimals_for([0.0, 2.0, 6.0]) == 0


def test_escape_closes_the_inspector(bench):
    bench.watch(TWO_TARGETS)
    bench.driver.patient = False
    bench.driver.press("escape")
    assert not bench.inspector.inspection.open and not bench.screen.dialogs
