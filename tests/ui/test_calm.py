"""A battle's screen shows what the moment needs: few buttons, a log, names and one aim."""

import pytest

from hexfront.authoring.library import find_map
from hexfront.authoring.text_positions import read_position
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.puzzles.puzzles import BUNDLED_PUZZLES
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules
from hexfront.storage.settings import SMALLEST_WINDOW
from tests.support import OFFICERS

DUEL = "........\n........\nred tank 1,0\nred tank 0,1\nblue tank 7,0"
CROWDED = """
    ..........
    ..........
    ..........
    ..........
    red sapper 1,1 hp=5
    red sapper 1,2 hp=4 rank=2
    red tank 3,3
    red factory 0,0
    neutral town 5,0 key
    blue ram 4,3
    blue infantry 9,0
    set army_red=wardens army_blue=lancers officer_red=okoro officer_blue=haldor
    set funds=9 charge_red=60 points_to_win=5 fog=true
"""


def crowded(driver, players=("human", "idle")):
    """It has all that can ask for a button."""
    state = read_position(CROWDED, load_rules("theatre"))
    return driver.start(Game(Match(state, dict(enumerate(map(Seat, players))))))


def dismiss(driver):
    while driver.screen.dialogs:
        driver.press("enter")


def test_nine_buttons_are_enough_for_each_moment_of_the_fullest_battle(driver):
    screen = crowded(driver)
    assert {"Use Over the Top", "Next unit", "Undo", "End turn"} <= driver.at_most_nine_buttons()
    driver.click(1, 1)
    assert {"Lay mine", "Build pillbox", "Merge", "End turn"} <= driver.at_most_nine_buttons()
    driver.click("Lay mine")
    driver.at_most_nine_buttons()
    driver.press("escape", "escape")
    driver.click(1, 2)
    assert {"Perk: Marksman", "Perk: Pathfinder", "More"} <= driver.at_most_nine_buttons()
    driver.click("More")
    assert "Lay mine" in driver.buttons
    driver.press("escape", "escape")
    driver.click(3, 3)
    driver.click(4, 3)
    assert "Attack" in driver.at_most_nine_buttons()
    driver.press("escape", "escape", "m")
    assert "Done" in driver.at_most_nine_buttons()
    driver.press("escape")
    driver.patient = False
    driver.press("e", "enter")
    assert {"Skip", "Inspect"} <= driver.at_most_nine_buttons()
    driver.window.replay(screen.game)
    assert {"Play", "Review"} <= driver.at_most_nine_buttons()


@pytest.mark.parametrize("name", ["4-abilities", "4-cold-harbour", "four-winds"])
@pytest.mark.slow
def test_nine_buttons_are_enough_for_a_tutorial_a_mission_and_a_skirmish(driver, name):
    driver.start(Game.from_map(find_map(name)))
    dismiss(driver)
    assert {"Menu", "Next unit", "End turn"} <= driver.at_most_nine_buttons()
    driver.press("n")
    driver.at_most_nine_buttons()


@pytest.mark.slow
def test_nine_buttons_are_enough_for_a_puzzle_a_shared_seat_and_an_onlooker(driver):
    driver.window.show_title()
    driver.click("Puzzles")
    spot = next(s for s in driver.screen.surface.spots if s.id == str(BUNDLED_PUZZLES / "031.toml"))
    driver.click_pixel(spot.box.centre)
    assert {"Show a step", "Undo"} <= driver.at_most_nine_buttons()
    crowded(driver, ("human", "human"))
    driver.click("Ready")
    driver.at_most_nine_buttons()
    driver.patient = False
    crowded(driver, ("idle", "idle"))
    assert "Inspect" in driver.at_most_nine_buttons()


@pytest.mark.slow
def test_the_menu_has_all_that_a_key_can_do_for_the_mouse_and_the_controller(driver):
    screen = crowded(driver)
    driver.click(3, 3)
    driver.click(3, 2)
    driver.click("Wait")
    driver.press("z", "n")
    on_the_board = {"back", "menu", "end_turn", "next_target", "next_ability"}
    elsewhere = {"full_screen", "coordinates"}  # in Settings, and in the inspector
    labelled = {each.action for each in screen.bindings() if each.label}
    offered = labelled & screen.actions().keys() - on_the_board - elsewhere
    driver.click("Menu")
    assert offered | {"power"} <= {spot.id for spot in screen.surface.spots}
    driver.press("escape", "escape")
    driver.pad("b", "right")
    while screen.surface.focus.label != "Danger":
        driver.pad("down")
    driver.pad("a")
    assert not driver.window.settings.danger_overlay and not screen.dialogs


def test_undo_stays_under_the_pointer_until_all_is_undone(driver):
    screen = driver.battle(DUEL)
    for at in ((1, 0), (2, 0), (0, 1), (1, 1)):
        driver.click(*at)
    pixel = driver.pixel("Undo")
    for _ in range(3):
        driver.click_pixel(pixel)
    assert not screen.game.match.steps and "Redo" in driver.buttons


@pytest.mark.slow
def test_the_log_keeps_five_lines_beside_the_longest_card_in_the_smallest_window(driver):
    screen = crowded(driver)
    driver.window.change_settings(warn_of_idle_units=False, animation="instant")
    driver.press("e", "e", "e", "plus")
    driver.resize(*SMALLEST_WINDOW)
    screen.move_cursor(driver.state.board.cell((1, 2)))
    sidebar = screen.surface.lines[1]
    log = [text for text, _ in sidebar if text.startswith(("Round", "Weather"))]
    assert len(log) >= 5 and log[:2] == ["Weather: Rain", "Round 4 · Your turn"]
    assert {"Sapper", "Minimap"} <= {*driver.text.split("\n"), *driver.buttons}
    assert all(box.bottom <= screen.board_area.bottom for _, box in sidebar)


@pytest.mark.parametrize(
    ("players", "settings", "names"),
    [
        ("human,veteran", "fog=false", ["You", "Colonel Voss"]),
        ("human,veteran", "officer_red=mender officer_blue=gunner", ["Mender", "Gunner"]),
        ("human,kessler", "fog=false", ["You", "Juno Kessler"]),
        ("human,human", "fog=false", ["Red", "Blue"]),
        ("idle,wedge", "fog=false", ["Idle", "Wedge"]),
    ],
)
def test_sides_go_by_their_commanders(driver, players, settings, names):
    driver.patient = False
    driver.battle(f"{DUEL}\nset {settings}", players, **OFFICERS)
    shown = driver.text.split("\n")
    assert set(names) <= set(shown) and not {"Human", "Veteran"} & set(shown)


def test_the_top_bar_has_one_aim_and_a_click_shows_the_others(driver):
    driver.battle(f"{DUEL}\nblue hq 7,1")
    assert "Capture the enemy HQ\n1 other way to win." in driver.text
    assert "rout" not in driver.text.lower()
    driver.click("Briefing")
    assert "Rout the enemy" in driver.text
