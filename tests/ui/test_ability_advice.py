"""What the window says of abilities before they are used, with the armies of `theatre`."""

from math import dist
from unittest.mock import patch

import pytest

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
    driver.hover("Paratrooper")
    assert "this unit goes to that hex" in driver.text
    driver.hover("Flak")
    assert "this unit goes to that hex" not in driver.text


def test_a_forecast_says_what_a_status_does_and_what_a_new_unit_can(driver):
    units = "red mortar 1,1", "red sapper 0,0", "blue infantry 3,1", "set funds=9"
    battle(driver, "wardens", "menders", *units)
    driver.click(1, 1)
    driver.hover(3, 1)
    assert "Infantry: Pinned (−2 power, −2 move)" in driver.text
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
    assert "Deals 5 of 10, takes 0" in driver.text
    driver.at_most_nine_buttons()
    driver.click("Charge")
    assert driver.state.army.at(driver.state.board.cell((4, 1))).kind == "flak"


def test_a_card_explains_every_ability_that_it_has_room_for(driver):
    battle(driver, "wardens", "menders", "red sapper 2,1", "blue tank 14,1", "set funds=9")
    driver.resize(1280, 720)
    driver.click(2, 1)
    assert "becomes river" in driver.text and "is Pinned" in driver.text
    assert "1 of 1 left · Funds −3" in driver.text


def test_pointing_at_a_friend_to_heal_shows_the_forecast(driver):
    battle(driver, "menders", "wardens", "red medic 2,1", "red rockets 4,1 hp=3", "blue tank 14,1")
    driver.click(2, 1)
    driver.hover(4, 1)
    assert "3 → 7" in driver.text
    driver.click(4, 1)
    driver.click(4, 1)
    assert "Rockets regained 4 hp" in driver.text


def test_an_ability_in_place_of_an_attack_names_the_status_that_it_gives(driver):
    battle(driver, "wardens", "menders", "red tank 2,1", "blue tank 4,1")
    driver.click(2, 1)
    driver.click(4, 1)
    assert "Deals 4 of 10, takes 0 · Pinned" in driver.text
    driver.click("Volley")
    assert "Tank lost 4 hp" in driver.text


def test_the_forecast_of_smoke_says_what_smoke_does(driver):
    battle(driver, "kestrels", "menders", "red spotter 2,1", "blue tank 14,1")
    driver.click(2, 1)
    assert "Flanks" not in driver.text, "it is unarmed"
    driver.click("Smoke screen")
    assert "cover +1, and only neighbours can aim here" in driver.text


def test_the_shop_does_not_repeat_the_trait_of_the_army_in_every_row(driver):
    battle(driver, "kestrels", "menders", "red factory 0,0", "blue tank 14,1", "set funds=20")
    driver.click(0, 0)
    assert driver.text.count("Flanks +10%") == 1


def test_a_pounce_on_an_enemy_shows_the_threats_to_where_it_would_land(driver):
    screen = battle(driver, "kestrels", "menders", "red paratrooper 2,1", "blue tank 6,1")
    driver.click(2, 1)
    driver.click("Pounce")
    with patch("hexfront.ui.battle.danger_marks.threat_lines", return_value=[]) as lines:
        driver.hover(6, 1)
        assert "10 → 7" in driver.text
    driver.click(6, 1)
    assert lines.call_args.args[2] == screen.view.army.of_side(0)[0].cell


def test_the_arrow_of_a_jump_begins_at_the_unit(driver):
    from hexfront.ui.board import marks

    grid = battle(driver, "kestrels", "menders", "red tank 2,1", "blue tank 14,1").scene.grid
    cells = [grid.board.cell((column, 1)) for column in (2, 10)]
    with patch("hexfront.ui.board.marks.arrow") as arrow:
        marks.path_arrow(grid, cells, (0, 0, 0, 0))
    assert dist(arrow.call_args.args[0][0], grid.centre(cells[0])) < grid.width / 2


@pytest.mark.parametrize(("enemy", "warned"), [("tank 14,1", False), ("chopper 4,1", True)])
def test_a_pillbox_holds_up_the_end_of_the_turn_only_if_it_has_a_target(driver, enemy, warned):
    battle(driver, "wardens", "menders", "red pillbox 2,1", f"blue {enemy}")
    driver.press("e")
    assert ("can still act" in driver.text) == warned


def test_a_perk_promises_no_move_to_a_pillbox(driver):
    battle(driver, "wardens", "menders", "red pillbox 2,1 rank=1", "blue tank 14,1")
    driver.click(2, 1)
    assert "+1 sight" in driver.text and "+1 move" not in driver.text


def test_the_forecast_of_an_ability_on_an_enemy_takes_the_place_of_its_reach(driver):
    battle(driver, "kestrels", "menders", "red spotter 2,1", "blue tank 8,1")
    driver.click(2, 1)
    with patch("hexfront.ui.battle.order_marks.reach_of", return_value=[]) as reach:
        driver.hover(8, 1)
        assert "Tank: Marked" in driver.text
    assert not reach.called
