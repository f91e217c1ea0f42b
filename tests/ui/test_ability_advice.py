"""What the window says of abilities before they are used, with the armies of `theatre`."""

from hexfront.authoring.text_positions import read_position
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules


def battle(driver, red, blue, *lines):
    text = "\n".join(["..............."] * 3 + [*lines, f"set army_red={red} army_blue={blue}"])
    state = read_position(text, load_rules("theatre"))
    return driver.start(Game(Match(state, {0: Seat("human"), 1: Seat("idle")})))


def test_danger_that_needs_an_overrun_is_told_from_that_of_plain_attacks(driver):
    units = "red infantry 2,1", "red infantry 8,1 hp=1", "blue tank 12,1"
    screen = battle(driver, "menders", "lancers", *units)
    driver.click(2, 1)
    danger = screen.selection.options.danger[driver.state.board.cell((3, 1))]
    assert danger.hp and danger.plain.hp == 0
    driver.hover(3, 1)
    assert f"alone could take 0 hp here, and with abilities at most {danger.hp}." in driver.text


def test_the_shop_explains_the_kind_that_is_pointed_at(driver):
    battle(driver, "kestrels", "menders", "red factory 0,0", "blue tank 14,1", "set funds=9")
    driver.click(0, 0)
    assert "this unit goes to that hex" in driver.text  # the paratrooper is the first on sale
    driver.hover("Flak")
    assert "this unit goes to that hex" not in driver.text


def test_a_forecast_says_what_a_status_does_and_what_a_new_unit_can(driver):
    units = "red mortar 1,1", "red sapper 0,0", "blue infantry 3,1", "set funds=9"
    battle(driver, "wardens", "menders", *units)
    driver.click(1, 1)
    driver.hover(3, 1)
    assert "Infantry: Pinned (−1 power, −2 move)" in driver.text
    driver.click(0, 0)
    driver.click("Build pillbox")
    driver.hover(1, 0)
    assert "(Move 0 · Range 1–2)" in driver.text


def test_a_flail_that_would_hit_nothing_says_so_and_its_rest_names_a_round(driver):
    battle(driver, "lancers", "menders", "red bridger 1,1", "blue infantry 5,1")
    driver.click(1, 1)
    driver.click("Flail")
    driver.hover(2, 1)
    assert "Nothing that you can see would change." in driver.text
    driver.hover(4, 1)
    assert "10 → 8" in driver.text and "Nothing that" not in driver.text
    driver.click(4, 1)
    assert "Ready in round 3" in driver.text


def test_a_friend_that_can_be_mended_shows_what_it_would_gain(driver):
    units = "red medic 1,1", "red infantry 3,1 hp=8", "blue tank 14,1"
    screen = battle(driver, "menders", "lancers", *units)
    driver.click(1, 1)
    assert screen.selection.options.ability_hp == {driver.state.board.cell((3, 1)): 2}


def test_an_attack_offers_the_ability_that_could_take_its_place(driver):
    battle(driver, "lancers", "menders", "red flak 1,1", "blue tank 4,1", "set round=2")
    driver.click(1, 1)
    driver.click(4, 1)
    assert "Deals 4 of 10, takes 0" in driver.text
    driver.at_most_nine_buttons()
    driver.click("Charge")
    assert driver.state.army.at(driver.state.board.cell((4, 1))).kind == "flak"
