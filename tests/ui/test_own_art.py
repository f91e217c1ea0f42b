"""A map maker's own art, in the window."""

import numpy as np

from hexfront.local.game import Game
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.commands import EndTurn
from tests.authoring.tiled.workshop import edited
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


def test_changed_ground_gets_the_maps_own_tile_and_a_place_name_is_written(driver, tmp_path):
    plain = '<tile id="1"><properties><property name="terrain" value="plain"/></properties></tile>'
    objects = """<object id="7" type="trigger" x="80" y="56"><properties>
        <property name="when" value="turn blue"/><property name="then" value="terrain plain here"/>
        </properties></object>
        <object id="8" x="10" y="90"><text pixelsize="30" color="#ff00ff">Pond</text></object>"""
    driver.window.change_settings(danger_overlay=False, animation="instant")
    path = write_pond(tmp_path)
    path.write_text(path.read_text().replace('"tank"', '"chopper"'))
    edited(
        path, ("</tileset>", f"{plain}</tileset>"), ("</objectgroup>", f"{objects}</objectgroup>")
    )
    edited(path, ('<frame tileid="1" duration="300"/>', ""))
    screen = driver.start(Game.from_map(path, {0: Seat(HUMAN), 1: Seat(HUMAN)}))
    assert pixels_of(driver.frame(), (255, 0, 255)) > 200
    assert pixels_of(driver.frame(), WAVES[1]) < 100
    screen.give(EndTurn())
    driver.settle()
    ((changed, _),) = driver.state.terrain
    assert screen.scene.ground_colour(changed) == WAVES[1]
    assert pixels_of(driver.frame(), WAVES[1]) > 2000
