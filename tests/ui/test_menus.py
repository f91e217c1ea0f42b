"""Skirmish set-up and settings, in a real window."""

import shutil
from threading import Event

import pytest

from hexfront.authoring.library import own_maps_folder
from hexfront.authoring.maps import load_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.local.game import Game
from hexfront.storage.settings import Settings, read_settings, settings_path
from tests.support import DATA, hexfront

FOUR_CORNERS = """
    .......
    .......
    .......
    red tank 0,0
    blue tank 6,0
    green tank 0,2
    yellow tank 6,2
"""


@pytest.fixture
def own_maps(monkeypatch, tmp_path):
    """The player's maps are the only ones, so that the bundled ones may change."""
    monkeypatch.setattr("hexfront.authoring.library.MAPS", tmp_path)
    write_as_map(own_maps_folder() / "corners.tmx", FOUR_CORNERS)
    shutil.copy(DATA / "maps" / "bad-cut-off.tmx", own_maps_folder() / "torn.tmx")


def open_set_up(driver):
    driver.window.show_title()
    driver.click("Skirmish")


def test_set_up_by_clicks(driver, own_maps):
    open_set_up(driver)
    driver.click("Corners")
    driver.choose("Blue player", "Wedge")
    driver.choose("Green player", "Human")
    driver.choose("Green team", "Team 1")
    driver.choose("Fog", "On")
    driver.choose("Rules", "Attrition")
    driver.click("Start")
    match, scenario = driver.screen.game.match, driver.state.scenario
    assert [seat.name for seat in match.seats.values()] == ["human", "wedge", "human", "veteran"]
    assert scenario.allied(0, 2) and not scenario.allied(1, 3)
    assert (scenario.fog, scenario.rules.name) == (True, "attrition")


def test_set_up_by_keys(driver, own_maps):
    open_set_up(driver)
    driver.focus("Red player")
    driver.press("down", "enter", "up", "enter")
    driver.focus("Fog")
    driver.press("right", "down", "down", "right", "right", "down", "enter")
    assert driver.screen.game.match.seats[1].name == "recruit"
    assert (driver.state.scenario.fog, driver.state.rules.name) == (True, "attrition")


def test_players_and_fog_stay_as_chosen_when_another_map_is_picked(driver, own_maps):
    open_set_up(driver)
    driver.choose("Blue player", "Human")
    driver.choose("Green team", "Team 1")
    driver.choose("Fog", "On")
    driver.click("Random map")
    driver.await_fair_funds()
    driver.click("Start")
    assert [seat.name for seat in driver.screen.game.match.seats.values()] == ["human", "human"]
    assert driver.state.scenario.fog


def test_one_team_cannot_start(driver, own_maps):
    open_set_up(driver)
    for side in ("Blue", "Green", "Yellow"):
        driver.choose(f"{side} team", "Team 1")
    assert "at least two teams" in driver.text
    assert "Start" not in driver.buttons


def test_a_broken_map_shows_its_errors_in_place_of_the_preview(driver, own_maps):
    open_set_up(driver)
    driver.click("Torn")
    assert "This map cannot be played" in driver.text and "line" in driver.text
    assert "Start" not in driver.buttons


def test_a_random_map_is_the_one_previewed_and_its_save_stands_alone(driver, own_maps):
    open_set_up(driver)
    driver.click("Random map")
    driver.click("Shape the map")
    driver.choose("Size", "Small")
    driver.click("Done")
    first = driver.screen.setup.reading.state.board
    driver.click("Seed")
    previewed = driver.screen.setup.reading.state.board
    driver.await_fair_funds()
    driver.click("Start")
    assert first != previewed == driver.state.board
    assert (previewed.width, previewed.height) == (16, 12)
    assert Game.from_save(driver.screen.game.save("random")).match.state == driver.state


def test_a_random_map_gets_the_funds_that_the_command_gives(driver, tmp_path, monkeypatch):
    from hexfront.ui.menus import balancing

    gate, load = Event(), balancing.load_map
    monkeypatch.setattr(balancing, "load_map", lambda *a, **k: gate.wait() and load(*a, **k))
    open_set_up(driver)
    setup = driver.screen.setup
    setup.size, setup.seed = "Small", 1
    driver.click("Random map")
    driver.click("Start")
    assert "Making it fair… 0%" in driver.text
    gate.set()
    driver.await_fair_funds()
    hexfront("new", tmp_path / "a.tmx", "--random", "--size", "16x12", "--seed", 1)
    made = load_map(tmp_path / "a.tmx")
    assert driver.state.sides == made.state.sides and len(set(made.contents.funds)) > 1


def test_settings_take_effect_and_persist(driver):
    driver.battle(FOUR_CORNERS, "human,idle,idle,idle")
    button = driver.spot("End turn").box
    driver.click("Menu")
    driver.click("Settings")
    driver.choose("Interface scale", "125%")
    driver.choose("Volume", "0%")
    driver.sounds.clear()
    driver.press("down", "down", "down", "right", "escape", "n")
    assert driver.sounds == []
    assert driver.spot("End turn").box.height == pytest.approx(button.height * 1.25, abs=2)
    assert read_settings() == Settings(volume=0, interface_scale=125, animation="fast")


def test_settings_with_a_bom_and_windows_line_ends_just_work():
    settings_path().write_bytes(b"\xef\xbb\xbfvolume = 20\r\nanimation = 'fast'\r\n")
    assert read_settings() == Settings(volume=20, animation="fast")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("volum = 20", "volume"),
        ("volume = 900", "100"),
        ("volume = ", "line 1"),
        ("version = 2", "a newer Hexfront"),
    ],
)
def test_damaged_settings_get_a_message_and_are_not_overwritten(driver, text, told):
    settings_path().write_text(text + "\n")
    driver.window.load_settings()
    driver.battle(FOUR_CORNERS, "human,idle,idle,idle")
    driver.window.report_settings_problem()
    message = driver.screen.dialogs[-1].text
    assert "settings.toml" in message and told in message

    driver.press("enter", "a")
    assert driver.window.settings.animation == "fast"
    assert settings_path().read_text() == text + "\n"


@pytest.mark.parametrize(
    ("size", "scale"), [((800, 500), 100), ((1280, 720), 150), ((1920, 1080), 150)]
)
def test_every_control_stays_inside_the_window_and_apart(driver, size, scale):
    driver.battle(FOUR_CORNERS + "red factory 1,1\nset funds=50", "human,idle,idle,idle")
    driver.resize(*size)
    driver.window.change_settings(interface_scale=scale)
    for key, last in (
        ("n", "End turn"),
        ("b", "Cancel"),
        ("u", "Close"),
        ("f1", "Close"),
        ("f10", "Quit"),
    ):
        driver.press(key)
        boxes = [spot.box for spot in driver.screen.surface.spots]
        assert last in driver.buttons
        assert all(box.overlap(driver.window.box) == box for box in boxes)
        assert not any(a is not b and a.holds(b.centre) for a in boxes for b in boxes)
        driver.press("escape")
