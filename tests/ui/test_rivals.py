"""Challenging a rival, and what aids and funds show on the screens."""

import pytest

from hexfront.authoring.library import find_map
from hexfront.local.game import Game
from hexfront.rules.commands import EndTurn
from hexfront.storage.progress import Win, read_progress
from hexfront.storage.skirmishes import Score, read_skirmishes, skirmishes_path

DUEL = """
    ......
    red tank 1,0
    blue infantry 3,0 hp=1
"""


def challenge(driver):
    driver.window.change_settings(animation="instant", warn_of_idle_units=False)
    driver.window.show_rivals()
    driver.click("Challenge Wren")
    driver.click("To battle")
    driver.at_most_nine_buttons()


def make_the_enemy_give_up(driver):
    driver.screen.client._session.surrender(1)
    driver.until(lambda: driver.screen.dialogs)
    driver.tick()


def test_a_win_over_a_rival_promotes_and_leads_to_the_next(driver):
    challenge(driver)
    make_the_enemy_give_up(driver)
    for words in ("You have beaten Wren", "Can we go home now?", "promoted: Corporal", "+120"):
        assert words in driver.text
    assert "promotion" in driver.sounds and not read_skirmishes().maps
    driver.click("Next: Sergeant Holt")
    assert "Challenge Holt" in driver.buttons and "Your rating: 920" in driver.text
    driver.click("Back")
    assert "Next: Sergeant Holt" in driver.text
    driver.click("Continue")
    assert "Challenge Holt" in driver.buttons


def test_a_duel_asks_before_its_first_aid_and_starts_with_none(driver):
    driver.window.change_settings(enemy_plan=True)
    challenge(driver)
    driver.press("v")
    driver.click("Play on without")
    assert not (driver.screen.game.match.aids or driver.window.settings.enemy_plan)
    driver.press("v")
    driver.click("Use help")
    driver.tick()
    driver.press("v")
    assert not driver.screen.dialogs
    make_the_enemy_give_up(driver)
    assert "Help used: the enemy's plan." in driver.text and "Your rating: 800" in driver.text


@pytest.mark.slow
def test_a_duel_that_is_restarted_after_the_rival_has_moved_counts_as_helped(driver):
    challenge(driver)
    driver.screen.give(EndTurn())
    driver.until(lambda: driver.screen.view.round == 2)
    assert not driver.start(Game.from_save(driver.screen.game.save("on"))).game.match.aids
    assert driver.start(driver.screen.game.restarted()).game.match.aids == {"replay"}


def test_a_damaged_file_is_named_and_left_alone(driver):
    skirmishes_path().parent.mkdir(parents=True, exist_ok=True)
    skirmishes_path().write_text("rating = -3")
    driver.window.show_rivals()
    assert "rating" in driver.text and "cannot be read" in driver.text
    driver.click("OK")
    driver.click("Challenge Wren")
    assert "cannot start" in driver.text and skirmishes_path().read_text() == "rating = -3"


@pytest.mark.parametrize(
    ("keys", "aid"),
    [("h", "hint"), ("v", "enemy_plan"), ("i", "inspector"), ("shift+e", "deputy"), ("z", None)],
)
@pytest.mark.slow
def test_a_skirmish_that_was_won_with_an_aid_is_counted_apart(driver, keys, aid):
    screen = driver.battle(f"{DUEL}\nblue tank 5,0")
    driver.press(keys)
    driver.tick()
    assert screen.game.match.aids == ({aid} if aid else set())
    make_the_enemy_give_up(driver)
    expected = Score(won_aided=1) if aid else Score(won=1, fastest=1)
    assert read_skirmishes().maps["Random maps"]["idle"] == expected


@pytest.mark.slow
def test_a_medal_with_help_says_so_and_a_restart_is_a_fresh_try(driver):
    screen = driver.start(Game.from_map(find_map("1-harvest-road")))
    screen.client.debug.note_aid("hint")
    while screen.dialogs:
        driver.press("escape")
    make_the_enemy_give_up(driver)
    assert "Gold medal, with help" in driver.text and "Help used: a hint." in driver.text
    assert read_progress().best == {"1-harvest-road": Win("gold", 1, aided=True)}
    assert not screen.game.restarted().match.aids


def test_setup_and_briefing_show_what_each_side_will_have_in_its_first_turn(driver):
    driver.window.change_settings(animation="instant")
    driver.window.show_skirmish()
    driver.choose("Blue player", "Idle")
    driver.click("Red player")
    driver.choose("Head start", "+20 funds")
    driver.press("escape")
    offered = driver.text.splitlines()
    driver.click("Start")
    briefed, match = driver.text.partition("Starting funds")[2].split(), driver.screen.game.match
    red = match.state.sides[0].funds
    blue = match.command(EndTurn()).state.sides[1].funds
    assert red != blue and briefed[:2] == [str(red), str(blue)] and {*briefed[:2]} <= {*offered}
    assert match.aids == {"head_start"}
