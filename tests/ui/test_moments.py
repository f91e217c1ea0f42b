"""Units that bob, and the moments of a kill, a power and a veteran's death."""

import pytest

from tests.support import OFFICERS

FIELD = "........\n........\nred tank 1,0 {red}\nblue tank 2,0 {blue}\nblue tank 7,1\nred tank 0,1"


def looks(driver, column, row):
    """How many ways the hex looks within a second or so."""
    x, y = map(round, driver.pixel(column, row))
    seen = set()
    for _ in range(3):
        seen.add(driver.frame().crop((x - 25, y - 25, x + 25, y + 25)).tobytes())
        driver.tick(7)
    return len(seen)


def attack(driver, red="", blue="", **settings):
    screen = driver.battle(FIELD.format(red=red, blue=blue), **OFFICERS)
    driver.window.change_settings(**settings)
    driver.click(1, 0)
    driver.click(2, 0)
    driver.patient = False
    driver.click(2, 0)
    return screen


def watch(driver):
    """The board's jolts and the banners, until all is still."""
    screen, jolts, banners = driver.screen, set(), []
    while screen.busy:
        jolts.add(screen.scene.jolt)
        banners += [screen.banner] * (screen.banner not in (None, *banners))
        driver.tick()
    assert screen.scene.jolt == (0, 0)
    return jolts - {(0, 0)}, banners


def test_only_units_that_await_orders_bob_and_no_sprite_is_rebuilt(driver):
    from hexfront.ui.kit.drawing.sprites import SpriteBatch

    driver.battle(FIELD.format(red="acted", blue=""))
    driver.frame()
    written = SpriteBatch.sprites_written
    assert [looks(driver, *at) > 1 for at in ((0, 1), (1, 0), (7, 1))] == [True, False, False]
    assert SpriteBatch.sprites_written == written
    driver.press("n", "s")
    assert looks(driver, 0, 1) == 1


@pytest.mark.parametrize("setting", [{"reduced_motion": True}, {"animation": "instant"}])
def test_the_settings_keep_units_still(driver, setting):
    driver.battle(FIELD.format(red="", blue=""))
    driver.window.change_settings(**setting)
    driver.tick()
    assert looks(driver, 0, 1) == 1


@pytest.mark.parametrize("calm", [False, True])
def test_a_kill_shakes_the_board_unless_motion_is_reduced(driver, calm):
    attack(driver, blue="hp=1", reduced_motion=calm)
    jolts, banners = watch(driver)
    assert bool(jolts) != calm and not banners


@pytest.mark.parametrize("speed", ["normal", "instant"])
@pytest.mark.slow
def test_a_veteran_is_mourned_after_it_falls_and_at_any_speed_is_named(driver, speed):
    screen = attack(driver, red="hp=1 name=Anvil", animation=speed)
    assert ("Anvil has fallen." in driver.text) == (speed == "instant") and not screen.banner
    _, banners = watch(driver)
    assert "Anvil has fallen." in driver.text
    assert len(banners) == driver.sounds.count("lament") == (speed == "normal")


def test_a_player_who_hurries_on_is_still_told_of_the_loss(driver):
    screen = attack(driver, red="hp=1 rank=1")
    driver.press("n")
    assert screen.selected and "Seasoned tank has fallen." in driver.text


def test_a_power_takes_the_stage_for_a_time_that_follows_the_speed(driver):
    ticks = {}
    for speed in ("normal", "fast", "instant"):
        text = FIELD.format(red="", blue="") + "\nset officer_red=mender charge_red=10"
        screen = driver.battle(text, **OFFICERS)
        driver.window.change_settings(animation=speed)
        screen.actions()["power"]()
        assert screen.banner.dimming
        ticks[speed] = driver.until(lambda screen=screen: not screen.banner)
    assert ticks["normal"] > 2 * ticks["fast"] > 2 * ticks["instant"] == 2
