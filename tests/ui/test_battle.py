"""Whole battles in a real window, by the mouse alone and by the keyboard alone."""

from tests.support import unit_at

SKIRMISH = """
    .........
    .........
    ....f....
    .........
    .........
    red tank 1,2
    red infantry 6,0
    blue infantry 5,2 hp=4
    blue infantry 0,4
    blue hq 8,1
"""


def test_a_battle_is_won_by_clicks_alone(driver):
    driver.battle(SKIRMISH)
    driver.click(1, 2)
    driver.click(5, 2)
    assert "destroyed" in driver.text
    driver.click("Attack")
    assert unit_at(driver.state, 5, 2) is None

    driver.click(6, 0)
    driver.click(8, 1)
    driver.click("Capture")
    for _ in range(2):
        driver.click("End turn")
        if driver.screen.dialogs:
            driver.click("End turn")
        driver.click(8, 1)
        driver.click(8, 1)
        driver.click("Capture")

    assert "Victory" in driver.text
    assert "Red wins in round 3. The headquarters has fallen." in driver.text
    assert driver.sounds[-1] == "victory"
    driver.click("Main menu")
    assert "Skirmish" in driver.buttons


def test_a_battle_is_won_by_keys_alone(driver):
    driver.battle(SKIRMISH)
    driver.cursor_to(1, 2)
    driver.press("enter")
    driver.cursor_to(5, 2)
    driver.press("enter", "enter")
    assert unit_at(driver.state, 5, 2) is None

    driver.press("n")
    driver.cursor_to(8, 1)
    driver.press("enter", "enter", "e")
    for _ in range(2):
        driver.press("shift+n", "enter", "enter")
        if not driver.state.outcome:
            driver.press("e", "enter")

    assert "Victory" in driver.text


def test_a_battle_is_lost_to_the_ai(driver):
    driver.battle(
        """
        ......
        ......
        red infantry 0,0 hp=2
        blue tank 4,1
        """,
        players="human,wedge",
    )
    driver.press("e", "enter")
    assert "Defeat" in driver.text
    assert driver.sounds[-4:] == ["move_engine", "cannon", "explosion", "defeat"]
