"""Each tutorial is played with the mouse, as its words tell the player to."""

import pytest

from hexfront.authoring.library import find_map
from hexfront.local.game import Game
from hexfront.storage.progress import read_progress


def begin(driver, name):
    driver.start(Game.from_map(find_map(name)))
    driver.click("To battle")


def coach(driver):
    from hexfront.ui.campaign.coach import Coach

    return next(addon for addon in driver.screen.addons if isinstance(addon, Coach))


def follow_pointer(driver, clicks):
    for _ in range(clicks):
        driver.click(*driver.state.board.at(coach(driver).pointed_at))


def on_step(driver, number):
    return f"Step {number} of" in driver.text


def attack(driver, unit, target):
    for at in (unit, target, target):
        driver.click(*at)


def where(driver, kind, side=0):
    unit = next(unit for unit in driver.state.army.of_side(side) if unit.kind == kind)
    return driver.state.board.at(unit.cell)


def assert_finished(driver, name):
    assert "Victory" in driver.text
    assert "Lesson learnt" in driver.text
    assert name in read_progress().best


def test_move_and_fight(driver):
    begin(driver, "1-move-and-fight")
    follow_pointer(driver, 2 + 2 + 3)
    assert on_step(driver, 4)
    driver.click("End turn")
    follow_pointer(driver, 3 + 2)
    driver.click("Attack infantry")
    assert on_step(driver, 7)
    attack(driver, where(driver, "tank"), where(driver, "infantry", 1))
    assert_finished(driver, "1-move-and-fight")
    driver.click("Next tutorial")
    assert driver.screen.game.title == "Capture and Build"


@pytest.mark.slow
def test_capture_and_build(driver):
    begin(driver, "2-capture-and-build")
    follow_pointer(driver, 2)
    driver.click("Capture")
    follow_pointer(driver, 2)
    driver.click("Wait")
    driver.press("e")
    follow_pointer(driver, 2)
    driver.click("Capture")
    follow_pointer(driver, 1)
    driver.click("Tank")
    follow_pointer(driver, 1)
    driver.press("e")
    follow_pointer(driver, 3)
    assert on_step(driver, 8)
    at = (6, 3)
    for _ in range(3):
        driver.click(*at)
        driver.click(*(at := (8, 4)))
        driver.click("Capture")
        if not driver.state.outcome:
            driver.press("e")
            driver.click("End turn")
    assert_finished(driver, "2-capture-and-build")


@pytest.mark.slow
def test_air_and_danger(driver):
    begin(driver, "3-air-and-danger")
    follow_pointer(driver, 3)
    attack(driver, where(driver, "chopper"), where(driver, "tank", 1))
    assert on_step(driver, 2), "the tank is bait: every hex beside it is in reach of the flak"
    follow_pointer(driver, 2 + 2)
    driver.click("End turn")
    follow_pointer(driver, 3)
    assert on_step(driver, 6)
    attack(driver, where(driver, "chopper"), where(driver, "tank", 1))
    assert_finished(driver, "3-air-and-danger")
    assert "Next tutorial" in driver.buttons


@pytest.mark.parametrize(
    "slip",
    [[(2, 2), (2, 3)], [(1, 3), (4, 2)], ["End turn"]],
    ids=["wrong hex", "wrong unit", "early end of turn"],
)
def test_a_slip_changes_nothing_and_is_explained(driver, slip):
    begin(driver, "1-move-and-fight")
    for target in slip:
        driver.click(*[target] if isinstance(target, str) else target)
    assert not driver.screen.game.match.steps
    assert "Not that yet" in driver.text
    follow_pointer(driver, 2)
    assert on_step(driver, 2)
    assert "Not that yet" not in driver.text


def test_undo_rewinds_a_step_and_going_back_crosses_turns(driver):
    begin(driver, "1-move-and-fight")
    follow_pointer(driver, 2)
    driver.press("z")
    assert on_step(driver, 1)
    follow_pointer(driver, 2 + 2 + 3)
    driver.press("e")
    assert on_step(driver, 5)
    driver.click("Go back")
    assert on_step(driver, 4)
    assert driver.state.round == 1


def test_a_battle_without_steps_has_no_coach(driver):
    driver.battle("....\nred tank 0,0\nblue tank 3,0")
    assert "Go back" not in driver.text
    assert driver.screen.board_area.left == 0


@pytest.mark.slow
def test_abilities(driver):
    begin(driver, "4-abilities")
    follow_pointer(driver, 3 + 3 + 1)
    driver.click("Jump")
    follow_pointer(driver, 1 + 3)
    assert on_step(driver, 5)
    driver.click("Perk: Marksman")
    for _ in range(2):
        driver.click(*where(driver, "rockets", 1))
    assert_finished(driver, "4-abilities")
    driver.click("Next mission")
    assert driver.screen.game.title == "Harvest Road"
