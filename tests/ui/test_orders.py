"""A human's turn in a real window."""

import pytest

from hexfront.rules.state import state_hash
from tests.support import unit_at

FIELD = """
    ..........
    ..........
    ..........
    ..........
    red tank 1,1
    red infantry 0,3
    red factory 0,0
    blue tank 5,1
    blue hq 9,3
    set funds=9
"""

LANDING = """
    .b~~~b..
    .b~~~b..
    .b~~~b..
    red infantry 0,1
    red tank 0,0
    red barge 1,1
    blue hq 7,0
    blue infantry 7,0 stance=hold
"""


def test_the_forecast_is_the_outcome(driver):
    driver.battle(FIELD)
    driver.click(1, 1)
    driver.hover(5, 1)
    assert "10 → 5" in driver.text and "10 → 7" in driver.text
    driver.click(5, 1)
    driver.click(5, 1)
    assert sorted(unit.hp for unit in driver.state.army if unit.kind == "tank") == [5, 7]
    assert "Tank hit tank: −5" in driver.text


def test_building_by_clicks_and_by_keys(driver):
    driver.battle(FIELD)
    driver.click(0, 0)
    assert "Flak" in driver.buttons
    assert "Tank" in driver.text and "Tank" not in driver.buttons, "too dear"
    driver.click("Flak")
    driver.click(1, 0)
    assert unit_at(driver.state, 1, 0).kind == "flak"

    driver.press("z", "b", "down", "enter", "enter")
    assert unit_at(driver.state, 1, 0) is None
    assert unit_at(driver.state, 0, 0).kind == "halftrack"
    assert driver.state.sides[0].funds == 3


def test_a_barge_lands_two_passengers_by_clicks(driver):
    driver.battle(LANDING)
    for start in ((0, 1), (0, 0)):
        driver.click(*start)
        driver.click(1, 1)
        driver.click("Board barge")
    driver.hover(1, 1)
    assert "Aboard: infantry (10 hp) · Aboard: tank (10 hp)" in driver.text
    driver.click(1, 1)
    driver.click(5, 1)
    driver.click("Unload tank")
    driver.click(6, 2)
    driver.click("Unload infantry")
    driver.click(5, 0)
    kinds = [unit_at(driver.state, *at).kind for at in ((5, 1), (6, 2), (5, 0))]
    assert kinds == ["barge", "tank", "infantry"]


def test_a_barge_lands_one_passenger_and_keeps_the_other_by_keys(driver):
    driver.battle(LANDING)
    for _ in range(2):
        driver.press("n")
        driver.cursor_to(1, 1)
        driver.press("enter", "enter")
    driver.press("n")
    driver.cursor_to(5, 1)
    driver.press("enter", "enter")
    driver.cursor_to(6, 2)
    driver.press("enter")
    driver.focus("Done")
    driver.press("enter")
    assert unit_at(driver.state, 6, 2).kind == "infantry"
    assert [unit.kind for unit in unit_at(driver.state, 5, 1).cargo] == ["tank"]


@pytest.mark.parametrize("by_mouse", [True, False])
def test_undo_and_redo(driver, by_mouse):
    driver.battle(FIELD)
    driver.window.change_settings(reduced_motion=True)
    driver.tick()
    assert "Undo" not in driver.buttons
    driver.hover(9, 0)
    before, picture = state_hash(driver.state), driver.frame()
    driver.press("n", "x", "enter")
    after = state_hash(driver.state)

    driver.click("Undo") if by_mouse else driver.press("ctrl+z")
    driver.hover(9, 0)
    assert state_hash(driver.state) == before != after
    board = (0, 60, 1280, 660)
    assert driver.frame().crop(board) == picture.crop(board)

    driver.click("Redo") if by_mouse else driver.press("y")
    assert state_hash(driver.state) == after


def test_ending_a_turn_warns_of_idle_units_and_shows_one(driver):
    driver.battle(FIELD)
    driver.click("End turn")
    assert "2 units can still act. You can still build at 1 site." in driver.text
    driver.click("Show me")
    assert driver.screen.selected.kind == "tank"
    assert driver.state.round == 1

    driver.window.change_settings(warn_of_idle_units=False)
    driver.click("End turn")
    assert driver.state.round == 2


def test_the_next_unit_key_goes_round_the_ready_units(driver):
    screen = driver.battle(FIELD)
    kinds = []
    for _ in range(3):
        driver.press("n")
        kinds.append(screen.selected.kind)
    assert kinds == ["tank", "infantry", "tank"]
    driver.right_click(8, 0)
    assert screen.selected is None


def test_pointing_and_overlays_change_the_picture_but_never_the_game(driver):
    screen = driver.battle(FIELD)
    before, pictures = state_hash(driver.state), []
    for gesture in (
        lambda: driver.hover(5, 1),
        lambda: driver.click(1, 1),
        lambda: driver.press("d"),
        lambda: driver.hover(3, 2),
        lambda: driver.click(5, 1),
    ):
        gesture()
        pictures.append(driver.frame().crop((0, 60, 1000, 660)).tobytes())
    assert len(set(pictures)) == len(pictures)
    assert (state_hash(driver.state), screen.game.match.steps) == (before, [])


def test_an_order_given_during_an_animation_is_not_lost(driver):
    screen = driver.battle(FIELD)
    driver.patient = False
    driver.click(0, 3)
    driver.click(2, 3)
    assert screen.animator.busy
    driver.click(1, 1)
    assert screen.selected.kind == "tank"


def test_the_log_tells_the_enemy_turn_and_shows_where(driver):
    screen = driver.battle(FIELD, players="human,wedge")
    driver.press("e", "enter", "l")
    line = next(name for name in driver.buttons if name.startswith("Tank moved to"))
    driver.click(line)
    assert line.endswith(driver.state.board.name(screen.cursor))


def test_speed_and_skip_shorten_the_enemy_turn_and_change_nothing_else(driver):
    def enemy_turn(*keys):
        driver.patient = True
        driver.battle(FIELD, players="human,wedge")
        driver.patient = False
        driver.press("e", "enter", *keys)
        return driver.until(lambda: driver.screen.selection), state_hash(driver.state)

    (normal, game), (skipped, same), (fast, again) = enemy_turn(), enemy_turn("s"), enemy_turn("a")
    assert skipped < fast < normal
    assert game == same == again


def test_a_briefing_and_messages_are_shown_as_they_fall_due(driver):
    driver.battle(
        FIELD
        + """
        message 2,3 text="A cache of fuel."
        message 9,3 text="They are coming." round=2
        set title=Ridge briefing="Take the {ridge} <b>now</b>."
        """
    )
    assert "Take the {ridge} <b>now</b>." in driver.text
    driver.click("To battle")
    driver.click(0, 3)
    driver.click(2, 3)
    assert driver.screen.dialogs[-1].text == "A cache of fuel."
    driver.press("enter", "e", "enter")
    assert driver.screen.dialogs[-1].text == "They are coming."


def test_the_unit_guide_follows_the_rule_set(driver):
    walker = {"cost": 33, "class": "armour", "move": 7, "movement": "foot", "sight": 2}
    driver.battle(FIELD, units={"walker": walker | {"power": {"foot": 8}, "sprite": "tank"}})
    driver.from_menu("Units")
    driver.click("Walker")
    assert "33" in driver.text.split("\n")
    assert "Armour class · Move 7 (foot) · Range 1 · Sight 2" in driver.text
    assert "Deals\n8\n8\n–" in driver.text


def test_help_lists_every_key_and_no_two_actions_share_one(driver):
    screen = driver.battle(FIELD)
    driver.press("f1")
    assert all(binding.help in driver.text for binding in screen.bindings() if binding.keys)

    from hexfront.ui.kit import keys

    for table in (keys.BATTLE, keys.REPLAY):
        bound = [key for each in (*table, *keys.BOARD, *keys.GENERAL) for key in each.keys]
        assert len(bound) == len(set(bound))


def test_a_refusal_is_gone_once_another_unit_is_chosen(driver):
    driver.battle("......\n......\nred tank 0,0 acted\nred flak 0,1\nblue tank 5,1")
    driver.click(0, 0)
    assert "has acted" in driver.text
    driver.click(0, 1)
    assert "has acted" not in driver.text
