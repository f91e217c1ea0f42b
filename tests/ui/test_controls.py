"""Keys of one's own, and a controller."""

import os
import subprocess
import sys
from ctypes.util import find_library
from unittest.mock import Mock

import pytest

from hexfront.storage.progress import read_progress
from hexfront.storage.settings import read_settings, settings_path
from tests.ui.campaign.test_tutorials import begin, coach, where
from tests.ui.test_orders import FIELD


def open_keys(driver):
    driver.window.show_title()
    driver.click("Settings")
    driver.click("Keys")


def rebind(driver, **keys):
    for action, key in keys.items():
        name = action.replace("_", " ").capitalize()
        while name not in driver.buttons:
            driver.press("pagedown")
        driver.click(name)
        (driver.pad if key.startswith("pad_") else driver.press)(key.removeprefix("pad_"))


def play_the_first_tutorial(driver, move, pick, end_turn, choose):
    def pick_at(place):
        while (here := driver.state.board.at(driver.screen.cursor)) != place:
            across, down = place[0] - here[0], place[1] - here[1]
            move("right" if across > 0 else "left" if across else "down" if down > 0 else "up")
        pick()

    def follow(picks):
        for _ in range(picks):
            if driver.screen.selection.aim:
                pick()
            else:
                pick_at(driver.state.board.at(coach(driver).pointed_at))

    follow(7)
    end_turn()
    follow(5)
    choose("Attack infantry")
    pick_at(where(driver, "tank"))
    pick_at(where(driver, "infantry", 1))
    pick()
    assert "Lesson learnt" in driver.text and "1-move-and-fight" in read_progress().best


@pytest.mark.slow
def test_a_tutorial_names_rebound_keys_and_is_played_with_them(driver):
    open_keys(driver)
    ways = {"left": "f5", "up": "f6", "down": "f7", "right": "j"}
    rebind(driver, pick="q", end_turn="t", **{f"cursor_{way}": key for way, key in ways.items()})
    assert read_settings().keys["end_turn"] == ("t", "pad_start")
    begin(driver, "1-move-and-fight")

    def end_turn():
        assert "or press T" in driver.text
        driver.press("e")
        assert driver.state.round == 1
        driver.press("t")

    def pick():
        driver.press("enter" if driver.screen.selection.aim else "q")

    play_the_first_tutorial(driver, lambda w: driver.press(ways[w]), pick, end_turn, driver.click)


@pytest.mark.slow
def test_a_controller_alone_plays_from_the_title_to_the_result(driver):
    def choose(name):
        for way in ["down"] * 12 + ["right"] * 3:
            if driver.screen.surface.focus.label != name:
                driver.pad(way)
        assert driver.screen.surface.focus.label == name
        driver.pad("a")

    def end_turn():
        assert "or press (Start)" in driver.text
        driver.pad("start")

    driver.window.show_title()
    for name in ("Missions", "Start", "To battle"):
        choose(name)
    play_the_first_tutorial(driver, driver.pad, lambda: driver.pad("a"), end_turn, choose)
    choose("Next tutorial")
    assert driver.screen.game.title == "Capture and Build"


def test_what_has_no_button_is_in_the_list(driver):
    driver.battle(FIELD)
    driver.pad("back")
    assert {"Hint", "Danger", "Save", "Units", "End turn"} <= set(driver.buttons)
    driver.focus("Danger")
    driver.pad("a")
    assert not driver.window.settings.danger_overlay and not driver.screen.dialogs


def test_a_conflict_is_shown_and_the_defaults_come_back(driver):
    open_keys(driver)
    assert "Also" not in driver.text
    rebind(driver, undo="e", danger="pad_y")
    assert "Also End turn" in driver.text and "In conflict: Undo, Danger." in driver.text
    driver.click("Defaults")
    assert "conflict" not in driver.text and not read_settings().keys


def test_typed_keys_are_tidied_and_an_unknown_action_is_named(driver):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('[keys]\nend_turn = ["Ctrl + T"]\nfly = ["f"]')
    driver.window.load_settings()
    open_keys(driver)
    assert "Ctrl+T" in driver.text and "There is no action fly." in driver.text


def test_unplugging_lets_go_of_a_held_stick(driver):
    from pyglet.math import Vec2

    screen, pads, controller = driver.battle(FIELD), driver.window.gamepads, Mock()
    driver.hover(0, 2)
    pads.on_stick_motion(controller, "leftstick", Vec2(0.9, 0.1))
    pads.on_stick_motion(controller, "leftstick", Vec2(0.5, 0.1))
    pads.on_stick_motion(controller, "leftstick", Vec2(0.9, 0.1))
    controller.close.side_effect = OSError
    pads.on_disconnect(controller)
    driver.tick(60)
    assert driver.state.board.at(screen.cursor) == (1, 2)


def test_a_controller_types_a_name(driver):
    driver.window.show_skirmish()
    driver.click("Red player")
    driver.click("Give a name")
    driver.pad("y", "rightshoulder", "y", "y", "x", "a")
    assert driver.screen.setup.names == {0: "ba"}


@pytest.mark.skipif(not find_library("EGL"), reason="drawing with no display needs EGL")
@pytest.mark.slow
def test_the_window_draws_with_no_display_where_there_are_no_controllers():
    code = "from hexfront.ui.app import App; App(visible=False).on_draw()"
    no_display = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    subprocess.run(
        [sys.executable, "-c", code], env=no_display | {"ARCADE_HEADLESS": "1"}, check=True
    )
