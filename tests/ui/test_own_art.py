"""A map maker's own art, in the window."""

import numpy as np

from hexfront.local.game import Game
from tests.own_content import LAVA, WAVES, write_marsh, write_pond


def pixels_of(image, colour):
    return int((np.abs(np.asarray(image.convert("RGB"), int) - colour).max(axis=2) < 4).sum())


def test_a_rule_sets_terrain_shows_on_the_board_the_card_and_the_minimap(driver, tmp_path):
    screen = driver.start(Game.from_map(write_marsh(tmp_path)))
    before = pixels_of(driver.frame(), LAVA)
    driver.hover(4, 3)
    assert "Lava" in driver.text
    assert before > 5000
    lava, swamp, forest = map(driver.state.board.find, [(4, 3), (3, 0), (2, 0)])
    assert pixels_of(screen.scene.ground_picture(lava).image, LAVA) > 5000
    assert screen.scene.ground_colour(lava) == LAVA
    assert screen.scene.ground_colour(swamp) != screen.scene.ground_colour(forest)


def test_an_animated_tile_moves_and_is_redrawn_only_then(driver, tmp_path):
    screen = driver.start(Game.from_map(write_pond(tmp_path)))
    assert screen.scene.ground_colour(driver.state.board.cells[0]) == WAVES[0]
    shown = set()
    for _ in range(2):
        frame = driver.frame()
        shown.add(max(WAVES, key=lambda colour: pixels_of(frame, colour)))
        assert not screen.scene.animate(0)
        assert any(screen.scene.animate(0.05) for _ in range(7))
    assert shown == set(WAVES)
