"""Choosing the armies of `theatre` for a skirmish."""

import pytest

from hexfront.authoring.library import find_map
from hexfront.ui.menus.setup import SkirmishSetup


def armies_of(setup):
    scenario = setup.reading.state.scenario
    return [scenario.armies[side] for side in scenario.sides]


@pytest.mark.slow
def test_choosing_an_army_by_its_card_changes_the_rules_and_gives_the_enemy_another(driver):
    driver.window.show_skirmish()
    driver.choose("Blue player", "Idle")
    driver.choose("Red officer", "Ada Okoro")
    driver.click("Red army")
    assert "changes the rules to Theatre" in driver.text and "Lay mine." in driver.text
    driver.click("The Wardens")
    driver.click("Start")
    scenario = driver.state.scenario
    assert (scenario.rules.name, scenario.officers[0]) == ("theatre", "okoro")
    assert scenario.armies[0] == "wardens" and scenario.armies[1] not in ("", "wardens")
    assert "sapper" in scenario.for_sale[0] and "sapper" not in scenario.for_sale[1]


def test_the_rules_give_four_sides_four_armies_and_take_them_away_again():
    setup = SkirmishSetup(find_map("four-winds"))
    setup.set_army(0, "")
    assert setup.rules is None
    setup.set_rules("theatre")
    assert sorted(armies_of(setup)) == sorted(setup.reading.state.rules.armies)
    setup.set_army(1, "")
    assert armies_of(setup)[1] == ""
    setup.set_rules("basic")
    assert armies_of(setup) == [""] * 4 and setup.rules_with_armies is None


def test_a_map_keeps_its_own_armies_until_one_is_chosen_and_plays_under_other_rules():
    setup = SkirmishSetup(find_map("hedgehog-gap"))
    setup.set_army(0, "menders")
    assert armies_of(setup) == ["menders", "wardens"]
    setup.choose_map(find_map("twin-isles"))
    assert armies_of(setup) == ["wardens", "menders"]
    setup.set_rules("standard")
    assert not setup.problem and armies_of(setup) == ["", ""]
