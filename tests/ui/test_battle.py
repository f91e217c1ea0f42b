"""Whole battles in a real window, by the mouse alone and by the keyboard alone."""

from random import Random

import pytest

from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from tests.random_games import random_battle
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


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_hasty_clicks_and_keys_leave_the_board_showing_the_players_view(driver, seed):
    dice, state = Random(seed), random_battle(seed)
    names = ["human", "wedge", "human", "wedge"]
    seats = dict(zip(state.scenario.sides, map(Seat, names), strict=False))
    screen, driver.patient = driver.start(Game(Match(state, seats))), False
    keys = ["enter", "enter", "enter", "n", "n", "x", "b", "e", "z", "y", "s", "down", "right"]
    for _ in range(150):
        if screen.game.match.state.outcome:
            break
        driver.press(dice.choice(keys))
        pixel = screen.scene.pixel_of(dice.choice(state.board.cells))
        if dice.random() < 0.3 and not screen.dialogs:
            driver.click_pixel(pixel)
        driver.tick(dice.choice([0, 1, 12]))
        if not screen.animator.busy:
            assert screen.scene.view == screen.view
    assert len(screen.game.match.steps) > 5


def test_the_loudspeaker_plays_a_sound_unless_the_volume_is_off(driver, monkeypatch):
    from hexfront.ui.kit.sound import Speaker

    played = []
    monkeypatch.setattr(
        "arcade.Sound.play", lambda sound, volume, loop: played.append((sound, volume))
    )
    speaker = Speaker()
    speaker.play("cannon", 0)
    speaker.play("cannon", 0.5)
    assert [(sound.file_name.endswith("cannon.wav"), volume) for sound, volume in played] == [
        (True, 0.5)
    ]


def test_the_menu_offers_surrender_and_asks_first(driver):
    driver.battle(".....\nred tank 0,0\nblue tank 4,0")
    for answer in ("Fight on", "Surrender"):
        assert not driver.state.outcome
        driver.press("escape")
        driver.click("Surrender")
        driver.click(answer)
    assert "Defeat" in driver.text and "has surrendered" in driver.text
    driver.press("escape", "escape")
    assert "Resume" in driver.buttons and "Surrender" not in driver.buttons
