"""The army screen, before the second battle of a campaign whose army is the player's own."""

import pytest

from hexfront.campaign.reading import read_campaign
from tests.campaign.test_journey import now, play
from tests.campaign.test_muster import OWN
from tests.river import write_river
from tests.support import unit_at


@pytest.fixture
def campaign(driver, home):
    file = write_river(home / "maps" / "river", OWN, village="red infantry 3,1 group=veterans")
    play(campaign := read_campaign(file))
    driver.window.show_campaign(file)
    driver.click("Start")
    return campaign


def test_a_unit_is_bought_kept_and_dragged_to_its_hex(driver, campaign):
    assert "1 of 2 deployed" in driver.text and "An empty place" in driver.text
    driver.click("Buy a unit")
    assert "Tank" not in driver.buttons
    driver.click("Infantry")
    recruit = now(campaign).veterans[1]
    assert now(campaign).funds == 4 and "Recruited" in driver.text
    driver.drag(driver.pixel(3, 1), driver.pixel(4, 1))
    driver.click("Begin the battle")
    assert unit_at(driver.state, 4, 1).name == recruit.name


@pytest.mark.slow
def test_a_dismissal_is_undone_on_the_disk_too(driver, campaign):
    for click in ("Holt", "Dismiss, and gain 6"):
        driver.click(click)
    assert (now(campaign).veterans, now(campaign).funds) == ((), 14)
    driver.press("z")
    assert [each.name for each in now(campaign).veterans] == ["Holt"]


@pytest.mark.slow
def test_a_click_looks_at_another_unit_and_a_drag_changes_places_with_it(driver, campaign):
    for click in ("Buy a unit", "Infantry"):
        driver.click(click)
    driver.click(0, 0)
    assert "Dismiss, and gain 6" in driver.buttons
    driver.drag(driver.pixel(0, 0), driver.pixel(3, 1))
    driver.click("Begin the battle")
    assert [unit_at(driver.state, *at).kind for at in ((0, 0), (3, 1))] == ["infantry", "tank"]


def test_the_keys_alone_deploy_a_unit(driver, campaign):
    for control in ("Holt", "3,0", "Begin the battle"):
        driver.focus(control)
        driver.press("enter")
    assert unit_at(driver.state, 3, 0).name == "Holt"
