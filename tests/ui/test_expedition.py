"""An expedition by mouse, from the title screen to its summary."""

import time

import pytest
from msgspec.structs import replace

from hexfront.expedition import logbook, vetting
from hexfront.expedition.runs import abandoned
from hexfront.expedition.tables import ENEMY, tables
from hexfront.rules.commands import EndTurn
from hexfront.session.record import MatchStep
from hexfront.storage.expeditions import Gains, Troop, logbook_file
from hexfront.storage.journeys import Veteran
from tests.expedition.support import OUTSET, win_the_run


@pytest.fixture(autouse=True)
def _every_battle_is_fair(monkeypatch):
    monkeypatch.setattr(vetting, "verdict", lambda *_: time.sleep(0.001) or "fair")


def to_battle(driver):
    for button in ("Take this route", "Begin the battle", "To battle"):
        driver.click(button)
    driver.at_most_nine_buttons()


def offered(driver, **changes):
    """Show a day whose only route has these changes."""
    run = logbook.begin(OUTSET).run
    route = replace(run.routes[0], **changes)
    logbook.keep(run, replace(run, routes=(route,)))
    driver.window.show_expedition()
    driver.settle()
    return route


def reopened(driver):
    """As after a kill: nothing is told that it is left."""
    driver.window.showing = None
    driver.window.show_title()


def test_the_choices_reach_the_battle_and_a_purchase_and_a_route_are_kept(driver):
    driver.window.show_title()
    for button in ("Expedition", "The Lancers", "Ren Sayo", "Type one"):
        driver.click(button)
    driver.type("soon")
    driver.press("enter")
    assert "A seed is a whole number" in driver.text
    driver.type(" 42")
    driver.press("enter")
    assert {"Hard going", "Outriders"}.isdisjoint(driver.buttons)
    driver.click("Set out")
    run = logbook.read_logbook().run
    assert run.outset.seed == 42 and all(each.vetted for each in run.routes)
    for button in (run.routes[1].place, "Take this route", "Buy a unit", "Rockets"):
        driver.click(button)
    driver.click("Back")
    assert "Rockets" in driver.text and "Your army is worth 44" in driver.text
    reopened(driver)
    assert "Expedition, day 1" in driver.text
    driver.click("Continue")
    assert "Rockets" in driver.text
    driver.click(run.routes[1].place)
    to_battle(driver)
    scenario = driver.state.scenario
    assert (scenario.armies[0], scenario.officers[0]) == ("lancers", "sayo")
    driver.screen.give(EndTurn())
    driver.window.show_expedition()
    assert run.routes[0].place not in driver.buttons
    driver.click("Resume")
    assert driver.screen.game.title == run.routes[1].place and driver.screen.game.match.steps


@pytest.mark.slow
def test_the_last_round_offers_a_retreat_and_there_is_no_restart(driver):
    route = offered(driver, objective="guns", bonus="swift", opponent="idle")
    to_battle(driver)
    scene = driver.screen.scene
    shown = [each for each in driver.state.reserves if scene.arrival_at(each.unit.cell)]
    assert {each.round for each in shown} == {2} and len(shown) < len(driver.state.reserves)
    driver.screen.cursor = shown[0].unit.cell
    driver.screen.changed()
    driver.settle()
    assert "Arrives in round 2" in driver.text
    driver.click("Menu")
    assert "Retreat" in driver.buttons and {"Restart", "Surrender"}.isdisjoint(driver.buttons)
    driver.press("escape")
    match = driver.screen.game.match
    for _ in range(16):
        match.take(MatchStep((EndTurn(),)))
    driver.start(driver.screen.game)
    driver.screen.give(EndTurn())
    assert "The last chance to retreat" in driver.text
    driver.click("Retreat")
    assert "It costs a day and 4 funds" in driver.text
    driver.click("Retreat")
    assert f"Retreat from {route.place}" in driver.text
    driver.click("Go on")
    assert "Day 2 of 8" in driver.text and "1 day to spare" in driver.text


@pytest.mark.slow
def test_beating_the_rival_shows_the_summary_once_and_opens_a_tier(driver):
    win_the_run(battles=5)
    driver.window.show_expedition()
    driver.click("Go on")
    to_battle(driver)
    game = driver.screen.game
    game.match.take(MatchStep((), surrender=ENEMY))
    driver.start(game)
    assert "Play again" not in driver.buttons
    driver.click("Go on")
    score = logbook.read_logbook().entries[0].score
    assert f"\n{score}\n" in driver.text and "A new tier: Hard going" in driver.text
    driver.click("Close")
    driver.window.show_expedition()
    assert {"Hard going", "Siege train", "Set out"} <= set(driver.buttons)


def test_a_damaged_file_goes_on_from_its_spare(driver):
    logbook.begin(OUTSET)
    logbook_file().path.write_text("{")
    driver.window.show_title()
    driver.click("Expedition")
    driver.click("Go on from the spare copy")
    assert "Day 1 of 8" in driver.text


def test_the_army_is_deployed_in_sight_of_every_wave(driver):
    offered(driver, objective="intercept", bonus="swift")
    driver.click("Take this route")
    scene = driver.screen.scene
    assert {each.round for each in scene.view.reserves} == {2, 3, 4}
    assert all(scene.arrival_at(each.unit.cell) for each in scene.view.reserves)


def test_a_crowded_card_does_not_give_the_rank_of_one_unit_to_its_whole_kind(driver):
    force = (Troop("tank", 2), *[Troop("tank")] * 2, *[Troop("infantry")] * 32)
    offered(driver, objective="break", force=force, vetted=True)
    assert "×2\n" in driver.text and "×3\n" not in driver.text


def test_the_army_is_not_said_to_lack_what_its_shop_sells(driver):
    driver.window.show_expedition()
    driver.click("The Lancers")
    assert "Overrun" in driver.text and "Cannot buy" not in driver.text


def test_a_route_names_the_abilities_of_its_enemy_and_a_click_explains_them(driver):
    offered(driver, army="kestrels")
    assert "The Kestrels · Pounce" in driver.text
    driver.click("Armies")
    assert "each enemy loses 3 hp" in driver.text and "Cannot buy" not in driver.text


def test_a_variant_says_how_many_wins_open_it(driver):
    driver.window.show_expedition()
    assert "Needs 1 win with" in driver.text and "Needs 2 wins with" in driver.text


def test_a_route_says_how_many_must_keep_the_rendezvous_and_that_a_doctrine_lasts(driver):
    offered(driver, objective="rendezvous", gains=Gains(doctrine="plate"))
    assert "three units" in driver.text and "From now on: Sloped plate" in driver.text


def test_the_briefing_gives_the_objective_as_a_way_to_win_and_then_the_bonus(driver):
    offered(driver, objective="storm", bonus="swift")
    driver.click("Take this route")
    driver.click("Begin the battle")
    card = driver.text.partition("To win, do any one of these\n")[2]
    assert card.startswith("Capture the depot\nRout the enemy\nObjectives\nBonus: Win before")


def test_the_summary_lists_all_of_the_largest_army(driver):
    run = logbook.begin(OUTSET).run
    army = tuple(Veteran(f"Number {n}", "tank") for n in range(9))
    logbook.keep(run, abandoned(replace(run, stage=replace(run.stage, veterans=army))))
    driver.window.show_expedition()
    assert "The expedition is over" in driver.text
    assert all(each.name in driver.text for each in army)


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_the_longest_doctrines_have_room_on_their_cards(driver, language):
    from hexfront.ui.expedition.cards import doctrine_text

    driver.window.change_settings(language=language)
    longest = sorted(tables().doctrines, key=lambda name: len(doctrine_text(name)))[-3:]
    run = logbook.begin(OUTSET).run
    routes = (
        replace(route, gains=Gains(16, doctrine=name))
        for route, name in zip(run.routes, longest, strict=True)
    )
    logbook.keep(run, replace(run, routes=tuple(routes)))
    driver.window.show_expedition()
    assert all(doctrine_text(name) in driver.text for name in longest)
    assert not driver.screen.surface.cut_short
