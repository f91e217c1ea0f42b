"""Marches, groups, sleep, the deputy and traced routes, in a real window."""

from hexfront.local.game import Game
from hexfront.rules.commands import Order
from hexfront.rules.state import state_hash
from tests.support import unit_at

ROAD = """
    ........................
    ........................
    ........................
    ........................
    red infantry 0,1
    red infantry 0,2
    red tank 1,3
    blue hq 23,0
    blue infantry 23,1 stance=hold
"""


def places(driver, side=0):
    return [driver.state.board.at(unit.cell) for unit in driver.state.army.of_side(side)]


def end_turn(driver):
    driver.window.change_settings(warn_of_idle_units=False)
    driver.press("e")
    driver.settle()


def test_a_march_goes_on_each_turn_until_it_arrives(driver):
    driver.battle(ROAD)
    driver.click(0, 1)
    driver.press("m")
    driver.click(8, 1)
    columns = [places(driver)[0][0]]
    for _ in range(3):
        end_turn(driver)
        columns.append(places(driver)[0][0])
    assert columns == [3, 6, 8, 8]
    assert "3 units ready" in driver.text


def test_a_march_stops_when_an_enemy_comes_near(driver):
    driver.battle(ROAD)
    driver.click(1, 3)
    driver.press("m")
    driver.click(22, 1)
    for _ in range(3):
        end_turn(driver)
    assert places(driver)[2][0] == 16
    assert "an enemy is near" in driver.text and not unit_at(driver.state, *places(driver)[2]).acted


def test_a_dragged_group_marches_and_is_undone_as_one(driver):
    driver.battle(ROAD)
    before = state_hash(driver.state)
    driver.from_menu("Army")
    driver.drag(driver.pixel(2, 0), driver.pixel(0, 2))
    assert "2 units chosen" in driver.text
    driver.click(9, 1)
    assert [column for column, _ in places(driver)] == [3, 3, 1]
    driver.press("z")
    assert state_hash(driver.state) == before, "and they do not set off again in this turn"


def test_a_group_gathers_round_its_goal_and_is_then_free(driver):
    driver.battle(ROAD)
    driver.press("m", "ctrl+a")
    driver.click(5, 2)
    for _ in range(3):
        end_turn(driver)
    board = driver.state.board
    far = [board.distance(unit.cell, board.cell((5, 2))) for unit in driver.state.army.of_side(0)]
    assert sorted(far) == [0, 1, 1] and "3 units ready" in driver.text


def test_a_goal_with_no_way_to_it_is_refused(driver):
    driver.battle("..~~..\n..~~..\nred tank 0,0\nblue hq 5,1\nblue infantry 5,1")
    driver.press("n", "m")
    driver.click(5, 0)
    assert "1 unit cannot get there" in driver.text and places(driver) == [(0, 0)]


def test_a_sleeper_is_passed_over_until_an_enemy_comes(driver):
    driver.battle(ROAD.replace("infantry 23,1 stance=hold", "tank 16,1"), "human,greedy")
    driver.press("m", "ctrl+a", "s")
    assert "Every unit has acted" in driver.text and "Next unit" not in driver.buttons
    driver.press("e")
    assert driver.state.round == 2 and "Next unit" not in driver.buttons
    driver.press("e")
    assert "an enemy is near" in driver.text and "Next unit" in driver.buttons


def test_standing_orders_are_saved(driver):
    screen = driver.battle(ROAD)
    driver.press("n", "m")
    driver.click(12, 1)
    driver.press("n", "s")
    driver.start(Game.from_save(screen.game.save("marching")))
    assert "1 unit ready" in driver.text
    end_turn(driver)
    assert places(driver)[0][0] == 6


def test_the_officer_moves_the_rest_but_buys_nothing_and_can_be_undone(driver):
    driver.battle(f"{ROAD}\nred factory 0,0\nset funds=50")
    driver.press("n", "s")
    before = driver.state
    driver.press("shift+e")
    assert [unit.acted for unit in driver.state.army.of_side(0)] == [False, True, True]
    assert (driver.state.round, driver.state.sides) == (1, before.sides)
    driver.press("z")
    assert state_hash(driver.state) == state_hash(before)


def test_a_move_follows_the_pointer(driver):
    screen = driver.battle(ROAD)
    driver.click(1, 3)
    detour = [(1, 2), (1, 1), (2, 1), (3, 1)]
    for place in detour:
        driver.hover(*place)
    driver.hover(3, 2)
    driver.click(3, 2)
    saved = Game.from_save(screen.game.save("detour"))
    (order,) = saved.match.steps[-1].commands
    assert isinstance(order, Order) and list(map(driver.state.board.at, order.via)) == detour
