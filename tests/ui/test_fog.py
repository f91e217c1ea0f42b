"""Nothing leaks through fog."""

import pytest

from tests.support import unit_at

WOODS = """
    ..............
    ..............
    ....f.........
    ..............
    ..............
    red tank 1,2
    red infantry 0,0
    blue infantry 13,4
    blue hq 13,0
    set fog=true
"""
IN_THE_FOREST = "blue rockets 4,2 stance=hold"
FAR_AWAY = "blue infantry 12,0\nblue infantry 13,2"


def all_that_the_player_gets(driver, text, players, gestures):
    """The frame, words and sounds after each gesture and tick, until the screen is still."""
    driver.patient = True
    driver.sounds.clear()
    screen = driver.battle(text, players)
    driver.patient, record = False, []
    for gesture in gestures:
        gesture()
        ticks = 0
        while screen.busy:
            driver.tick()
            ticks += 1
            if ticks % 8 == 0:
                record.append(driver.frame().tobytes())
        record.append((ticks, driver.text, list(driver.sounds), driver.frame().tobytes()))
    return record


def test_hover_path_preview_and_danger_are_the_same_with_a_hidden_unit(driver):
    gestures = [
        lambda: driver.hover(4, 2),
        lambda: driver.click(4, 2),
        lambda: driver.click(1, 2),
        lambda: driver.hover(4, 2),
        lambda: driver.hover(5, 2),
        lambda: driver.press("x"),
    ]
    alone = all_that_the_player_gets(driver, WOODS, "human,idle", gestures)
    watched = all_that_the_player_gets(driver, WOODS + IN_THE_FOREST, "human,idle", gestures)
    assert alone == watched

    lifted = WOODS.replace("fog=true", "fog=false")
    seen = all_that_the_player_gets(driver, lifted + IN_THE_FOREST, "human,idle", gestures[:1])
    assert seen != all_that_the_player_gets(driver, lifted, "human,idle", gestures[:1])


@pytest.mark.parametrize("inspector", [[], ["i"]])
@pytest.mark.slow
def test_hidden_moves_take_no_time_and_leave_no_trace(driver, monkeypatch, inspector):
    # However slow the machine, a bot's hidden decisions then fall within one frame.
    monkeypatch.setattr("hexfront.ui.battle.screen.BOT_SECONDS_A_FRAME", 60)
    gestures = [lambda: driver.press(*inspector, "e", "enter"), lambda: driver.press("l")]
    few = all_that_the_player_gets(driver, WOODS, "human,wedge", gestures)
    many = all_that_the_player_gets(driver, WOODS + FAR_AWAY, "human,wedge", gestures)
    assert not all(unit_at(driver.state, *at) for at in ((12, 0), (13, 2), (13, 4))), "they moved"
    assert few == many


def test_an_ambush_stops_the_move_and_cannot_be_undone(driver):
    driver.battle(WOODS + IN_THE_FOREST)
    driver.click(0, 0)
    driver.click(0, 0)
    driver.click("Wait")
    assert "Undo" in driver.buttons
    driver.click(1, 2)
    driver.click(4, 2)
    assert "Tank ambushed" in driver.text
    assert "Undo" not in driver.buttons
    driver.hover(4, 2)
    assert "Rockets" in driver.text


def test_an_enemy_that_slips_from_sight_leaves_a_marker(driver):
    driver.battle(WOODS + "blue rockets 3,2 stance=hold")
    driver.press("n")
    driver.cursor_to(0, 4)
    driver.press("enter")
    driver.cursor_to(3, 2)
    assert "Last seen here" in driver.text


def test_a_hot_seat_hand_over_hides_the_board_from_both_players(driver):
    def hand_over(text):
        driver.battle(text, players="human,human")
        assert "Pass the seat to Red" in driver.text
        driver.press("enter", "e", "enter", "escape")
        assert "Pass the seat to Blue" in driver.text
        return driver.frame()

    assert hand_over(WOODS) == hand_over(WOODS + "red chopper 1,4\n" + FAR_AWAY)
    driver.click("Ready")
    driver.hover(1, 2)
    assert "Tank" not in driver.text
    driver.click(13, 4)
    assert driver.screen.selected.side == 1


def test_a_hasty_key_does_not_skip_the_hand_over(driver):
    screen = driver.battle(WOODS + "blue tank 2,2 arrives=2", "human,human")
    driver.press("enter", "e", "enter", "enter", "e", "enter", "enter")
    driver.patient = False
    driver.press("e", "enter")
    assert screen.animator.busy, "Red sees the tank arrive"
    driver.press("enter")
    assert screen.viewer == 0
    assert "Pass the seat to Blue" in driver.text


def test_hot_seat_without_fog_needs_no_hand_over(driver):
    driver.battle(WOODS.replace("fog=true", "fog=false"), players="human,human")
    driver.press("e", "enter", "n")
    assert driver.screen.selected.side == 1
