"""Abilities, perks, armies and weather in the window."""

from random import Random

import pytest

from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.rules.commands import Order, Refusal
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.legal import legal_commands, ready_units
from hexfront.session.match import Match
from hexfront.session.tally import tally_of
from hexfront.ui.battle.selection import Selection
from tests.random_abilities import gifted_battle
from tests.random_games import random_command
from tests.support import position, unit_at


def gift(**abilities):
    return {"abilities": abilities}


RULES = {
    "units": {
        "infantry": gift(mend={"target": "friend", "then": "heal 3"}),
        "rockets": gift(
            jump={"target": "hex", "range": [3, 5], "stationary": True, "uses": 1, "then": "drop"},
            mine={"target": "hex", "then": "mine 4"},
        ),
        "tank": gift(shove={"when": "attack", "target": "enemy", "then": "push 1"}),
        "flak": gift(screen={"area": 1, "cost": 3, "then": "smoke 2"}),
        "lifter": gift(mark={"target": "enemy", "range": [1, 2], "then": "status marked 1"}),
        "howitzer": {"ammunition": 2},
    },
    "statuses": {"marked": {"defence": -2}},
    "army": {"merge": True},
    "ranks": [
        {"title": "Old", "experience": 9, "perks": {"quick": {"move": 2}, "keen": {"power": 1}}}
    ],
    "armies": {"north": {"title": "North", "description": "Cold.", "units": ["flak"]}},
    "weather": {"night": {"bonuses": [{"sight": -1}]}},
    "schedule": ["clear", "night"],
}
FIELD = "..........\n" * 3


def selection_of(text):
    state = position(text, **RULES)
    return Selection(view_of(state, 0)), state.board.cell


@pytest.mark.parametrize("seed", range(6))
def test_every_use_can_be_picked_and_its_forecast_is_what_happens(seed):
    dice, state = Random(seed), gifted_battle(seed, fog=False)
    view = view_of(state, state.to_move)
    uses = {c for c in legal_commands(view) if isinstance(c, Order) and c.action == "use"}
    assert uses
    for unit in ready_units(view)[:3]:
        selection, offered = Selection(view), set()
        selection.select(unit)
        options = selection.options
        for name in options.usable:
            selection.aim_ability(name)
            offered |= {order for ways in selection.aiming.ways.values() for order in ways}
            order = selection.pick(dice.choice(list(selection.aiming.ways)))
            assert options.outcome(order).after.army == execute(state, order)[0].army
        assert offered == {c for c in uses if c.unit == unit.id and c.ability in options.abilities}
        for ways in options.strikes.values():
            left = execute(state, ways[0].order)[0].army.get(ways[0].target.id)
            lost = ways[0].target.hp - (left.hp if left else 0)
            assert ways[0].forecast.damage == max(0, lost)


def test_an_ability_is_used_from_the_safest_hex_and_a_wrong_aim_says_why():
    selection, cell = selection_of(
        FIELD + "red infantry 3,0\nred tank 4,1 hp=5\nred tank 2,1\nblue infantry 9,1"
    )
    selection.pick(cell((3, 0)))
    assert selection.aim_ability("mend") == cell((4, 1))
    assert selection.pick(cell((2, 1))) is Refusal.USELESS
    assert selection.pick(cell((9, 1))) is Refusal.OUT_OF_RANGE
    assert selection.pick(cell((4, 1))).to not in selection.options.danger
    assert selection.back() and selection.unit and not selection.aiming


def test_nothing_new_shows_under_rules_without_abilities(driver):
    driver.battle(FIELD + "red infantry 0,0\nred infantry 1,0 hp=4\nblue tank 9,0")
    driver.click(0, 0)
    assert not {"Weather", "Armies", "Merge"} & set(driver.buttons)
    driver.press("f1")
    assert "ability" not in driver.text and "weather" not in driver.text


def test_a_friend_is_mended_by_two_clicks_with_its_forecast_and_undo_takes_it_back(driver):
    driver.battle(FIELD + "red infantry 0,1\nred tank 3,1 hp=5\nblue infantry 9,1", **RULES)
    driver.click(0, 1)
    assert "A friend at range 1 regains 3 hp." in driver.text
    driver.click(3, 1)
    assert "5 → 8" in driver.text and unit_at(driver.state, 3, 1).hp == 5
    driver.click(3, 1)
    assert unit_at(driver.state, 3, 1).hp == 8 and "Infantry used Mend" in driver.text
    driver.click("Undo")
    assert unit_at(driver.state, 3, 1).hp == 5 and not unit_at(driver.state, 0, 1).acted


def test_the_forecast_of_an_attack_counts_its_passive_abilities(driver):
    driver.battle("...m\nred tank 1,0\nblue infantry 2,0\nblue infantry 0,0", **RULES)
    driver.click(1, 0)
    driver.click(2, 0)
    assert "10 → 4" in driver.text and "Deals 6" in driver.text and "Tank used Shove" in driver.text
    driver.click("Attack")
    assert unit_at(driver.state, 2, 0).hp == 4, "5 by the shot, and 1 against the edge"


def test_a_kill_by_an_ability_counts_in_the_result():
    state = position("...\nred tank 1,0\nblue infantry 2,0 hp=6", **RULES)
    match = Match(state, dict.fromkeys((0, 1), Seat("human")))
    match.command(Order(0, state.board.cell((1, 0)), "attack", state.board.cell((2, 0))))
    tally = tally_of(match.record())
    assert (tally.kills[0], tally.losses[1], tally.best(0).damage) == (1, 1, 6)


def test_the_keyboard_aims_each_ability_and_a_landing_shows_its_danger(driver):
    screen = driver.battle(FIELD + "red rockets 0,1\nblue infantry 8,1", **RULES)
    driver.press("n", "q", "q", "q")
    aiming, cell = screen.selection.aiming, driver.state.board.cell
    assert aiming.name == "jump"
    assert cell((5, 1)) in aiming.landing_danger and cell((3, 1)) not in aiming.landing_danger
    first = screen.cursor
    driver.press("x")
    assert screen.cursor in aiming.ways.keys() - {first}
    driver.cursor_to(4, 1)
    driver.press("enter", "e")
    driver.click(4, 1)
    assert "0 of 1 left" in driver.text and "Jump" not in driver.buttons
    assert "Mine" in driver.buttons


def test_a_controller_takes_a_perk_and_then_uses_an_ability_from_the_menu(driver):
    driver.battle(FIELD + "red flak 1,1 rank=1\nblue infantry 9,1\nset funds=5", **RULES)
    driver.pad("x", "a")
    assert driver.screen.surface.focus.label == "Perk: Quick"
    driver.pad("down", "a")
    assert driver.screen.selected.perks == ("keen",), "it stays selected, and ready"
    driver.pad("a", "a")
    assert "Funds −3" in driver.text
    driver.pad("a")
    assert len(driver.state.smoke) == 7 and "Smoke for 2 rounds" in driver.text


def test_merging_is_offered_only_where_it_can_be_done_and_is_no_loss(driver):
    text = "red howitzer 1,1 hp=4\nred howitzer 2,1 hp=5\nred tank 4,1 hp=5\nblue infantry 9,1"
    driver.battle(FIELD + text, **RULES)
    driver.click(4, 1)
    assert "Merge" not in driver.buttons
    driver.click(1, 1)
    assert "Ammunition 2/2" in driver.text
    driver.click("Merge")
    assert "5 → 9" in driver.text and "destroyed" not in driver.text
    driver.click(2, 1)
    assert [unit.hp for unit in driver.state.army.of_side(0)] == [9, 5]


def test_a_status_is_told_on_the_card_with_what_it_does(driver):
    driver.battle(FIELD + "red lifter 0,1\nblue tank 6,1", **RULES)
    for at in ((0, 1), (6, 1), (6, 1)):
        driver.click(*at)
    assert "Marked (−2 defence) for 1 round" in driver.text


def test_two_people_at_one_screen_hand_over_the_seat_and_see_only_their_own_mines(driver):
    screen = driver.battle(FIELD + "red rockets 0,1\nblue halftrack 6,1", "human,human", **RULES)
    driver.click("Ready")
    driver.click(0, 1)
    driver.click("Mine")
    driver.click(3, 1)
    assert "A hidden mine of Red: 4 hp." in driver.text
    driver.press("e")
    driver.click("Ready")
    driver.hover(3, 1)
    assert not screen.scene.view.mines and "hidden mine" not in driver.text
    assert "may have laid a mine here" in driver.text, "it saw the rockets at work beside this hex"
    driver.click(6, 1)
    driver.click(3, 1)
    driver.click("Wait")
    assert unit_at(driver.state, 3, 1).hp == 6 and "A mine goes off at 3,1" in driver.text
    assert not screen.client.suspicions


def test_the_weather_is_read_in_advance_and_night_darkens_the_board_and_shortens_sight(driver):
    screen = driver.battle(FIELD + "red tank 0,1\nblue infantry 9,1\nset fog=true", **RULES)
    driver.window.change_settings(warn_of_idle_units=False, animation="instant")
    driver.click("Weather")
    assert "Round 2\nNight" in driver.text and "All units: −1 sight." in driver.text
    driver.press("escape")
    near, far = tuple(map(round, driver.pixel(1, 1))), driver.state.board.cell((2, 1))
    by_day = sum(driver.frame().getpixel(near))
    assert not screen.scene.fogged(far)
    driver.press("e")
    assert screen.scene.fogged(far) and sum(driver.frame().getpixel(near)) < 0.85 * by_day


def test_an_army_has_its_card_in_battle_and_in_the_guide(driver):
    driver.battle(FIELD + "red tank 0,1\nblue infantry 9,1\nset army_blue=north", **RULES)
    driver.press("t")
    assert "Cold." in driver.text and "Screen. Radius 1: smoke for 2 rounds." in driver.text
    driver.press("escape", "u")
    driver.click("Tank")
    assert "is pushed back 1 hex" in driver.text
    driver.click("North")
    assert "Cold." in driver.text
    driver.press("pagedown")
    driver.click("Perks")
    assert "Quick. +2 move." in driver.text


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.slow
def test_a_replay_of_random_abilities_animates_to_each_true_position(driver, fog):
    state, dice = gifted_battle(3 + fog, fog), Random(fog)
    match = Match(state, dict.fromkeys(state.scenario.sides, Seat("human")))
    while len(match.steps) < 60 and not match.state.outcome:
        match.command(random_command(match.state, dice))
    screen = driver.window.replay(Game(match))
    screen.go_to(0)
    screen.look_as(state.scenario.sides[0] if fog else None)
    for _ in match.steps:
        driver.press("period")
        assert screen.scene.view == screen.view
        for unit in screen.view.army.of_side(screen.view.to_move)[:1]:
            screen.move_cursor(unit.cell)
            assert f"{unit.hp} hp" in driver.text
    assert screen.replay.step == len(match.steps)


@pytest.mark.parametrize("rules", [RULES, {}])
def test_the_inspector_hides_the_reasons_of_an_enemy_that_can_lay_mines(driver, rules):
    driver.battle(FIELD + "red tank 0,1\nblue rockets 9,1", "human,veteran", **rules)
    driver.press("i")
    driver.click(9, 1)
    assert ("they would give its mines away" in driver.text) == bool(rules)
