import pytest

from hexfront.authoring.library import find_map
from hexfront.campaign.course import medal_for
from hexfront.local.game import Game
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn
from hexfront.storage.progress import Win, progress_path, read_progress, record_win

FIRST = "1-harvest-road"
DAMAGED = "[best\n"


def finish(driver, game, ghost="commander"):
    """A bot chooses the human's commands, and the window sees the last step."""
    match, player = game.match, make_player(Seat(ghost))
    while not match.state.outcome:
        match.play(player.decide(match.view(match.now)) if match.human_to_move else match.ask())
    last = match.steps[-1]
    match.rewind(len(match.steps) - 1)
    driver.start(game)
    if not match.state.outcome:
        for command in last.commands:
            driver.screen.give(command)
        driver.settle()
    driver.until(lambda: "Play again" in driver.buttons)


@pytest.mark.parametrize(
    ("rounds", "medal"), [(1, "gold"), (9, "gold"), (10, "silver"), (14, "silver"), (15, "bronze")]
)
def test_medals_follow_the_par(rounds, medal):
    assert medal_for(rounds, par=9) == medal


@pytest.mark.slow
def test_a_win_is_remembered_and_leads_to_the_next_mission(driver):
    finish(driver, Game.from_map(find_map(FIRST)))
    rounds = driver.state.round
    medal = medal_for(rounds, driver.state.scenario.story.par)
    assert f"{medal.title()} medal" in driver.text
    assert read_progress().best == {FIRST: Win(medal, rounds)}
    driver.press("enter")
    assert driver.screen.game.title == "The Last Bridge"


@pytest.mark.slow
def test_a_defeat_earns_nothing(driver):
    finish(driver, Game.from_map(find_map(FIRST)), ghost="idle")
    assert "Defeat" in driver.text
    assert "Next mission" not in driver.buttons
    assert not read_progress().best
    driver.click("Mission list")
    assert "0 of 8" in driver.text


@pytest.mark.parametrize(
    "terms", [{"seats": {1: Seat("idle")}}, {"overrides": {"funds_red": "99"}}, {"rules": "basic"}]
)
@pytest.mark.slow
def test_a_win_on_other_terms_earns_nothing(driver, terms):
    finish(driver, Game.from_map(find_map(FIRST), **terms))
    assert "Victory" in driver.text
    assert "Medals are for" in driver.text
    assert not read_progress().best


def test_a_mission_resumed_from_a_save_earns_its_medal(driver):
    game = Game.from_map(find_map(FIRST), seed=3)
    game.match.map_file = rf"C:\Old install\missions\{FIRST}.tmx"
    finish(driver, Game.from_save(game.save("evening")))
    assert FIRST in read_progress().best


def test_a_map_of_ones_own_shows_its_medal(driver):
    driver.battle("....\nred tank 0,0\nblue infantry 3,0\nset par=1 survive=red:2")
    for _ in range(2):
        driver.screen.give(EndTurn())
        driver.settle()
    assert "Silver medal" in driver.text
    assert not progress_path().exists()


def test_a_damaged_file_is_reported_with_the_result_and_kept(driver):
    progress_path().write_text(DAMAGED)
    finish(driver, Game.from_map(find_map(FIRST)))
    assert "The file is left as it is" in driver.text
    assert "Next mission" in driver.buttons
    assert progress_path().read_text() == DAMAGED


def test_the_list_shows_medals_and_opens_on_the_next_mission(driver):
    record_win(FIRST, Win("silver", 11))
    driver.window.show_title()
    driver.click("Missions")
    assert driver.screen.chosen.name == "2-the-last-bridge"
    assert "1 of 8" in driver.text
    driver.click("Harvest Road")
    assert "Your best: silver, 11 rounds" in driver.text
    driver.click("The Great Castle")
    driver.click("Start")
    assert driver.screen.game.title == "The Great Castle"


def test_the_whole_list_fits_the_smallest_window(driver):
    driver.resize(800, 500)
    driver.window.show_missions()
    assert {"Move and Fight", "The Great Castle", "Back", "Start"} <= set(driver.buttons)


@pytest.mark.parametrize("screen", ["show_welcome", "show_missions"])
def test_a_damaged_file_is_reported_in_the_menus_and_kept(driver, screen):
    progress_path().write_text(DAMAGED)
    getattr(driver.window, screen)()
    assert "The medals cannot be read" in driver.text
    driver.click("OK")
    assert len(driver.buttons) > 3
    assert progress_path().read_text() == DAMAGED


def test_only_the_first_start_offers_the_tutorials(driver):
    driver.window.show_welcome()
    driver.click("Start the tutorial")
    assert driver.screen.game.title == "Move and Fight"
    driver.window.show_welcome()
    assert "Start the tutorial" not in driver.buttons
    assert "Missions" in driver.buttons


def test_a_player_whose_vip_died_has_lost_though_an_ally_wins(driver):
    scene = """
        ........
        red infantry 0,0 vip hp=1
        blue tank 1,0 hp=2
        green tank 4,0
        green tank 5,0
        set teams=red+green par=5
    """
    driver.battle(scene, players="human,veteran,veteran")
    driver.press("e", "enter")
    driver.until(lambda: "Play again" in driver.buttons)
    assert driver.state.sides[0].out
    assert driver.state.outcome.winners == (0, 2)
    assert "Defeat" in driver.text and "medal" not in driver.text
    assert "Green wins" in driver.text and "Red was out before the end." in driver.text
    driver.click("See the board")
    assert "Green wins" in driver.text and "Red and Green" not in driver.text
