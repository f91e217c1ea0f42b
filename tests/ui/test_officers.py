"""Ranks and officers, in the window."""

from tests.support import OFFICERS

DUEL = """
    ........
    ........
    red tank 1,0 {red}
    blue tank 2,0
    set {settings}
"""


def duel(driver, settings, red="", players="human,idle"):
    return driver.battle(DUEL.format(red=red, settings=settings), players, **OFFICERS)


def test_a_battle_without_officers_offers_nothing_of_them(driver):
    screen = driver.battle(DUEL.format(red="", settings="fog=false"))
    driver.press("k")
    assert not screen.dialogs
    assert "Officers" not in driver.buttons
    assert "rank" not in driver.text
    driver.press("f1")
    assert "Officers" not in driver.text


def test_a_power_is_offered_once_charged_and_can_be_undone(driver):
    duel(driver, "officer_red=mender charge_red=5")
    assert "Use Supplies" not in driver.buttons
    driver.press("n", "x")
    assert "becomes Seasoned" in driver.text
    driver.press("enter")
    driver.click("Use Supplies")
    assert (driver.state.sides[0].powered, driver.state.sides[0].funds) == (True, 7)
    driver.press("z")
    assert not driver.state.sides[0].powered
    driver.press("k")
    assert "10 of 10" in driver.text
    driver.press("enter")
    assert driver.state.sides[0].powered


def test_ending_the_turn_reminds_of_a_charged_power(driver):
    duel(driver, "officer_red=scout charge_red=10", red="acted")
    driver.press("e")
    driver.click("Show me")
    driver.click("Use Again")
    assert "1 unit ready" in driver.text


def test_fog_hides_an_enemys_charge_but_not_its_power(driver):
    duel(driver, "officer_blue=gunner charge_blue=10 fog=true", "acted", "human,wedge")
    driver.click("Officers")
    assert "Unknown" in driver.text
    driver.press("escape", "e", "l")
    assert "Gunner uses Barrage" in driver.text


def test_the_shop_has_the_officers_prices(driver):
    text = "....\nred factory 0,0\nblue tank 3,0\nset officer_red=mender funds_red=9"
    driver.battle(text, **OFFICERS)
    driver.press("b")
    driver.click("Tank")
    driver.press("enter")
    assert driver.state.sides[0].funds == 0


def test_choosing_an_officer_for_a_skirmish_brings_the_rules_that_have_them(driver):
    driver.window.show_skirmish()
    driver.settle()
    driver.click("Blue officer")
    driver.click("Ren Sayo")
    assert driver.spot("Rules").shown == "Frontline"
    driver.click("Start")
    assert driver.state.scenario.officers[:2] == ("", "sayo")


def test_an_officer_who_speaks_has_a_face(driver):
    script = "trigger 0,0 when='round 1' then='say Gunner: Fire.; say Holt (scout): Where?'"
    screen = driver.battle(DUEL.format(red="", settings="fog=false") + script, **OFFICERS)
    effects = driver.state.scenario.script.effects
    assert [effect.portrait.officer for effect in effects] == ["gunner", "scout"]
    assert screen.dialogs
    assert "Fire." in driver.text
