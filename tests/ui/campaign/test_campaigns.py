"""A campaign in the window, from its card under Missions to its end."""

import pytest

from hexfront.storage.journeys import journey_path
from tests.river import write_river
from tests.support import unit_at


@pytest.fixture
def file(driver, home):
    path = write_river(home / "maps" / "river")
    driver.window.show_missions()
    driver.click("Over the River")
    return path


def win(driver):
    if "To battle" in driver.buttons:
        driver.click("To battle")
    for place in ((0, 0), (1, 0), (1, 0)):
        driver.click(*place)
    driver.until(lambda: "Continue the campaign" in driver.buttons)
    assert "Gold medal" in driver.text and "hit Sentry" in driver.text
    driver.click("Continue the campaign")


def win_the_ford(driver):
    driver.click("Start")
    assert "The rain has stopped at last." in driver.text
    driver.click("Skip")
    win(driver)


@pytest.mark.slow
def test_from_the_first_battle_to_the_last(driver, file):
    win_the_ford(driver)
    assert "New among your veterans: Holt" in driver.text
    driver.click("Free the village first")
    for click in ("Start", "Holt", "Leave behind", "Begin the battle"):
        driver.click(click)
    assert unit_at(driver.state, 0, 0).name == ""
    win(driver)
    assert "Old Nan joins you." in driver.text
    for click in ("Go on", "Start", "Begin the battle"):
        driver.click(click)
    assert unit_at(driver.state, 0, 0).name == "Holt"
    win(driver)
    assert "The river is ours." in driver.text
    for click in ("Next", "Go on"):
        driver.click(click)
    assert "The campaign is won." in driver.text
    driver.click("Back")
    assert "Finished" in driver.text


def test_a_victory_is_kept_before_the_choice_and_through_a_damaged_file(driver, file):
    win_the_ford(driver)
    journey_path(file).write_text("{")
    driver.window.show_campaign(file)
    driver.click("Go on from the spare copy")
    assert "Which way now?" in driver.text


def test_the_title_goes_on_with_whatever_was_played_last(driver, file):
    win_the_ford(driver)
    driver.click("Free the village first")
    driver.window.show_title()
    assert driver.buttons[:2] == ["Continue", "Campaign"]
    assert "Over the River, battle 2" in driver.text
    for way in ("Continue", "Campaign"):
        driver.click(way)
        assert driver.screen.campaign.path == file
        driver.click("Back")
    driver.battle("....\nred tank 0,0\nblue tank 3,0\nset title=Duel")
    driver.press("e", "enter")
    driver.window.show_title()
    assert "Duel, round 2" in driver.text


def test_a_new_player_is_led_to_the_dry_river(driver):
    driver.window.show_title()
    assert "Continue" not in driver.buttons
    driver.press("enter")
    assert driver.screen.campaign.title == "The Dry River"
