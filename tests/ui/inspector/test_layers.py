"""Layers, their legend, and the tree of reasons."""

from itertools import pairwise

import pytest
from PIL import ImageChops

from tests.ui.inspector.bench import SKIRMISH, TWO_TARGETS


def board_picture(bench):
    area = bench.screen.board_area
    return bench.frame().crop((area.left, area.top, area.right, area.bottom)).convert("L")


@pytest.mark.parametrize("key", ["g", "r", "t", "1", "2", "3", "4", "5", "c"])
@pytest.mark.slow
def test_each_layers_key_changes_the_board_even_in_greyscale(bench, key):
    bench.watch(TWO_TARGETS)
    before = board_picture(bench)
    bench.press(key)
    difference = ImageChops.difference(before, board_picture(bench))
    assert difference.getextrema()[1] > 60


def test_the_legend_switches_a_layer_as_its_key_does(bench):
    bench.watch(TWO_TARGETS)
    before = board_picture(bench)
    bench.click("R")
    assert board_picture(bench) != before
    bench.press("r")
    assert board_picture(bench) == before


def test_heat_shows_each_column_in_turn_with_its_range(bench):
    bench.watch(TWO_TARGETS)
    for name, ends in (("T", ["-3.5", "2.5"]), ("G", ["0", "6"]), ("R", ["-3.5", "0"])):
        assert bench.after(f"Heat of {name}  ", 2) == ends
        bench.press("1")
    assert "Heat of" not in bench.text


def test_higher_heat_is_always_lighter(bench):
    from hexfront.ui.inspector.palette import heat_colour

    colours = [heat_colour(step / 20) for step in range(21)]
    greys = [0.299 * red + 0.587 * green + 0.114 * blue for red, green, blue, _ in colours]
    assert all(darker < lighter for darker, lighter in pairwise(greys))


def test_a_decisive_term_does_not_flatten_the_heat_of_other_hexes(bench):
    import numpy as np

    from hexfront.ui.inspector.palette import heat_shares

    shares = heat_shares(np.array([-np.inf, -1000, -3, 0, 1, 3, 1000]))
    assert shares[0] == shares[1] == 0 and shares[-1] == 1
    assert all(higher - lower > 0.05 for lower, higher in pairwise(shares[1:]))
    assert heat_shares(np.zeros(3)).tolist() == [0.5] * 3


def test_coordinates_come_as_xyz_and_then_as_column_and_row(bench):
    bench.watch(TWO_TARGETS)
    bench.press("c")
    assert bench.state.board.cube(bench.state.board.cell((12, 7))) == (12, -13, 1)
    assert bench.written("12,-13,1") == [(12, 7)]
    bench.press("c")
    assert bench.written("12,7") == [(12, 7)]
    bench.press("c")
    assert not bench.written("12,7")


def test_numbers_stay_large_enough_to_read_at_every_zoom(bench):
    from hexfront.ui.inspector.numbers import LEAST_POINTS
    from hexfront.ui.kit.drawing.lettering import label

    bench.watch(TWO_TARGETS)
    camera = bench.screen.scene.camera
    for camera.zoom in (0.12, 0.2, 0.3, 0.5, 1.0):
        bench.screen.changed()
        heights = [s.height for s in bench.sprites() if s.picture in bench.words]
        assert min(heights) * camera.zoom >= label("0", (0, 0), LEAST_POINTS).height - 0.01


def test_the_armys_goals_are_those_that_each_unit_would_take(bench):
    bench.watch(SKIRMISH)
    bench.press("5")
    match = bench.screen.game.match
    units = match.state.army.of_side(0)
    goals = {unit.id: match.ask(unit=unit.id, explain=True).goal for unit in units}
    assert bench.inspector.painter.army.goals == goals


def test_commander_shows_the_plans_and_moves_that_it_tried(bench):
    bench.watch(SKIRMISH, "commander,commander")
    tried = next(r for r in bench.finding.decision.reasons if r.label == "plans tried")
    chosen = next(plan for plan in tried.children if plan.status == "chosen")
    for stage in chosen.children:
        assert f"plans tried > {chosen.label} > {stage.label}" in bench.buttons
    bench.click("plans tried")
    assert f"plans tried > {chosen.label}" not in bench.buttons
    assert "moves tried" in bench.buttons


def test_pointing_at_a_reason_marks_its_hexes(bench):
    from hexfront.ui.inspector.palette import MARKED

    def marked():
        return [sprite for sprite in bench.sprites() if sprite.colour == MARKED]

    bench.watch(TWO_TARGETS)
    assert not marked()
    bench.hover("course > goal: tank at 3,3")
    bench.calm()
    x, y = bench.screen.scene.grid.centre(bench.state.board.cell((3, 3)))
    assert marked() and all(abs(s.x - x) < 70 and abs(s.y - y) < 70 for s in marked())


def test_a_purchase_waits_with_its_reasons(bench):
    bench.watch(SKIRMISH, "veteran,veteran")
    while bench.finding.unit:
        bench.press("period")
    assert any(line.startswith("Buy ") for line in bench.lines)
    assert "purchases" in bench.buttons and "chosen " in bench.lines
