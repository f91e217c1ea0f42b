"""The review and the puzzles, as a player comes to them."""

import time

from hexfront.local.game import Game
from hexfront.puzzles.puzzles import BUNDLED_PUZZLES, read_puzzle
from hexfront.storage.progress import Win, read_progress, record_win
from hexfront.storage.saves.files import list_saves
from tests.review.test_review import GUN_AND_TANKS, blunder


def wait_for(driver, name):
    driver.until(lambda: name in driver.buttons or time.sleep(0.01))


def test_the_result_leads_to_the_losing_turn_and_to_another_try(driver):
    match = blunder(GUN_AND_TANKS.replace("12,", "11,"), rounds=30)
    driver.start(Game(match))
    wait_for(driver, "Graph")
    driver.click("Review")
    wait_for(driver, "Retry from here")
    assert "Red moved the howitzer at 1,2 to 5,2, where the tank at 11," in driver.text
    better = driver.screen.scene.over.sprites
    driver.click("As played")
    assert driver.buttons and driver.screen.scene.over.sprites != better
    driver.click("Retry from here")
    assert driver.screen.selection and (driver.state.round, driver.state.to_move) == (1, 0)


def test_a_click_on_the_graph_goes_to_that_turn(driver):
    driver.start(Game(blunder(GUN_AND_TANKS, rounds=30)))
    wait_for(driver, "Graph")
    driver.click("Graph")
    replay = driver.screen.replay
    assert replay.step in replay.turn_starts and 0 < replay.step < replay.last_step


def test_the_review_of_a_fogged_game_that_goes_on_asks_first(driver):
    game = Game(blunder(GUN_AND_TANKS + "set fog=true", rounds=1)).reseated({0: "human"})
    driver.window.replay(game)
    driver.click("Review")
    assert "Review it now?" in driver.text


def test_a_puzzle_refuses_a_losing_end_and_keeps_its_medal(driver):
    driver.window.show_title()
    driver.click("Puzzles")
    driver.click("Puzzle 1")
    assert "Destroy the crowned howitzer at 4,3 in this turn." in driver.text
    driver.click("End turn")
    assert "Ending the turn now would not win." in driver.text
    driver.click("Go on")
    driver.click("Show a step")
    for command in read_puzzle(BUNDLED_PUZZLES / "031.toml").solution:
        driver.screen.give(command)
        driver.settle()
    assert "Silver medal" in driver.text
    assert read_progress().best["puzzles/031"].medal == "silver"
    driver.click("Next puzzle")
    assert "Puzzle 2" in driver.text and not list_saves()


def test_medals_for_the_puzzles_of_an_earlier_release_stay_and_solve_no_new_one(driver):
    for number in ("001", "002"):
        record_win(f"puzzles/{number}", Win("gold", 1))
    driver.window.show_title()
    driver.click("Puzzles")
    assert all(each in driver.text for each in ("From earlier puzzles:", "× 2", "0 of 30 solved"))
