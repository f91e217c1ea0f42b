"""The board on the screen: where hexes are, the camera, a map's own art, and what a frame costs."""

from dataclasses import replace

import pytest
from PIL import Image

from hexfront.authoring.text_positions import write_as_map
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from tests.support import DATA, unit_at

MAPS = DATA / "maps"
LAYOUTS = [
    "saved-plain",
    "saved-flat-even",
    "saved-pointy-odd",
    "saved-pointy-even",
    "saved-infinite",
]
WIDE = "\n".join(["." * 60] * 40) + "\nred tank 1,1\nblue tank 58,38\n"
SEATS = {0: Seat("human"), 1: Seat("idle")}


def start(driver, path):
    driver.window.change_settings(danger_overlay=False)
    return driver.start(Game.from_map(path, SEATS))


@pytest.mark.parametrize("own_art", [True, False])
@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.slow
def test_pointing_finds_the_hex_that_is_drawn_there(driver, name, own_art):
    driver.window.change_settings(danger_overlay=False)
    game = Game.from_map(MAPS / f"{name}.tmx", SEATS)
    screen = driver.start(game if own_art else replace(game, art=None))
    board, frame = driver.state.board, driver.frame()
    for cell in board.cells:
        driver.hover(*board.at(cell))
        assert screen.cursor == cell
        if not (driver.state.army.at(cell) or cell in board.sites):
            red, green, blue = frame.getpixel(driver.pixel(*board.at(cell)))
            if board.terrain[cell] in ("sea", "plain"):
                assert (blue > green > red) == (board.terrain[cell] == "sea")


def test_a_map_with_its_own_tiles_is_drawn_with_them_even_from_a_save(driver):
    screen = start(driver, MAPS / "saved-plain.tmx")
    state, board = driver.state, driver.state.board
    bare = next(
        cell
        for cell in reversed(board.cells)
        if board.terrain[cell] == "plain" and cell not in board.sites and not state.army.at(cell)
    )
    painted = Image.open(MAPS / "tiles" / "terrain-x.png").convert("RGB").getpixel((32, 28))
    assert driver.frame().getpixel(driver.pixel(*board.at(bare))) == painted

    driver.start(Game.from_save(screen.game.save("own art")))
    assert driver.frame().getpixel(driver.pixel(*board.at(bare))) == painted


def test_the_camera_follows_the_wheel_the_drag_the_keys_and_the_minimap(driver):
    screen = driver.battle(WIDE)
    scene, camera = screen.scene, screen.scene.camera
    far = driver.state.board.cell((58, 38))
    assert not screen.board_area.holds(scene.pixel_of(far))

    driver.click("Minimap")
    pixel, zoom = (300, 300), camera.zoom
    held = scene.cell_under(pixel)
    driver.scroll(pixel, 2)
    assert camera.zoom > zoom and scene.cell_under(pixel) == held
    driver.drag(pixel, (500, 400))
    assert scene.cell_under((500, 400)) == held
    assert screen.game.match.steps == []

    driver.cursor_to(58, 38)
    assert screen.board_area.holds(scene.pixel_of(far))
    driver.press("n")
    assert screen.board_area.holds(driver.pixel(1, 1))


def test_a_still_screen_is_not_redrawn_and_an_unchanged_scene_rebuilds_nothing(monkeypatch, driver):
    from hexfront.ui.kit.drawing.sprites import SpriteBatch

    screen, window = driver.battle(WIDE), driver.window
    driver.click(1, 1)
    window.draw(0)
    frames, written = [], SpriteBatch.sprites_written
    monkeypatch.setattr(window, "flip", lambda: frames.append(1))
    driver.tick(20)
    driver.hover(1, 1)
    window.draw(0)
    assert not frames

    screen.changed()
    window.draw(0)
    assert (len(frames), SpriteBatch.sprites_written) == (1, written)


@pytest.mark.slow
def test_a_huge_army_costs_only_what_is_in_sight(driver):
    from hexfront.ui.kit.drawing.sprites import SpriteBatch

    written = SpriteBatch.sprites_written
    screen = driver.start(replace(Game.from_map(MAPS / "armies-1000.tmx", SEATS), art=None))
    driver.frame()
    assert SpriteBatch.sprites_written - written < len(driver.state.board.cells) / 4

    written = SpriteBatch.sprites_written
    driver.press("n", "enter", "enter")
    driver.frame()
    assert len(screen.game.match.steps) == 1
    assert SpriteBatch.sprites_written - written < 500


def test_saving_the_map_restarts_the_battle_and_a_broken_save_does_not(driver, tmp_path):
    path, later = tmp_path / "mine.tmx", tmp_path / "later.tmx"
    write_as_map(path, WIDE)
    write_as_map(later, WIDE + "red chopper 3,3")
    first = start(driver, path)
    driver.press("n", "down", "enter", "plus", "shift+right")
    camera = first.scene.camera.centre, first.scene.camera.zoom

    path.write_bytes(later.read_bytes()[:400])
    driver.until(lambda: "still the last good one" in driver.text)
    assert "mine.tmx" in driver.text
    assert driver.screen is first and len(first.game.match.steps) == 1

    path.write_bytes(later.read_bytes())
    driver.until(lambda: driver.screen is not first)
    driver.frame()
    assert "last good one" not in driver.text
    assert unit_at(driver.state, 3, 3).kind == "chopper" and not driver.screen.game.match.steps
    assert (driver.screen.scene.camera.centre, driver.screen.scene.camera.zoom) == camera


def test_a_maps_errors_stay_bright_in_front_of_a_dialog(driver, tmp_path):
    write_as_map(path := tmp_path / "mine.tmx", WIDE)
    start(driver, path)
    path.write_bytes(path.read_bytes()[:400])
    driver.until(lambda: "still the last good one" in driver.text)
    box = driver.spot("Dismiss").box
    corners = box.left, box.top, box.right, box.bottom
    bright = driver.frame().crop(corners)
    driver.press("e")
    assert "End the turn?" in driver.text
    assert driver.frame().crop(corners) == bright


@pytest.mark.parametrize(
    ("aim", "marked"),
    [("when='no Meg'", True), ("when='1 Meg destroyed'", True), ("when='round 9'", False)],
)
def test_an_enemy_that_an_objective_names_is_marked(driver, aim, marked):
    from hexfront.ui.kit.drawing.pictures import icon

    units = ".....\n.....\nred tank 0,0\nblue tank 4,0 name=Meg\nblue tank 4,1"
    scene = driver.battle(f"{units}\nobjective 0,1 text=Go {aim}").scene
    badges = (scene._standing_on(scene.view.board.cell((4, row)))[1] for row in (0, 1))
    assert [icon("goal") in [s.picture for s in each] for each in badges] == [marked, False]


@pytest.mark.parametrize(("side", "strongest"), [("red", 0), ("blue", 2)])
def test_an_exit_has_the_colour_of_its_side(driver, side, strongest):
    screen = driver.battle(f".....\n.....\nred tank 0,0 vip\nblue tank 4,0 vip\n{side} exit 2,1")
    (x, y), zoom = driver.pixel(2, 1), screen.scene.camera.zoom
    colour = driver.frame().getpixel((round(x + 20 * zoom), round(y + 20 * zoom)))[:3]
    assert colour.index(max(colour)) == strongest


@pytest.mark.parametrize(
    "text", ["{color (1,2)} <b>%s\\n", "x" * 20_000, "word " * 4000, "\x1b[2J\u202e\0 日本"]
)
def test_any_text_stays_inside_its_box(driver, text):
    from hexfront.ui.kit.drawing.geometry import Box
    from hexfront.ui.kit.widgets.base import Canvas
    from hexfront.ui.kit.widgets.content import Text

    page, box = Canvas(1), Box(0, 0, 200, 60)
    Text(text, lines=3).put(page, box)
    assert page.sprites
    assert all(sprite.x + sprite.width / 2 <= box.right + 2 for sprite in page.sprites)
    assert all(0 < sprite.y < box.bottom for sprite in page.sprites)
