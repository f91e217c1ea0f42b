"""A window at rest draws little, and looks for changes seldom."""

import pytest

from hexfront.ui.kit import pacing
from hexfront.ui.kit.pacing import ACTIVE_TICK, MINIMISED_TICK, RESTING_TICK, Pacing


@pytest.fixture
def frames_in_a_minute(monkeypatch):
    def count(paced, each_tick, cost):
        spent = [0.0]
        monkeypatch.setattr(pacing, "process_time", lambda: spent[0])
        for _ in range(600):
            paced.advance(0.1)
            each_tick()
            if paced.frame_due:
                with paced.frame():
                    spent[0] += cost
        return round(spent[0] / cost)

    return count


@pytest.mark.parametrize(("cost", "least", "most"), [(0.001, 600, 600), (0.03, 20, 33)])
def test_decoration_gets_a_small_share_of_a_core(frames_in_a_minute, cost, least, most):
    paced = Pacing()
    assert least <= frames_in_a_minute(paced, paced.stir, cost) <= most
    assert paced.tick == RESTING_TICK


def test_a_change_is_always_drawn_unless_the_window_is_minimised(frames_in_a_minute):
    paced = Pacing()
    assert frames_in_a_minute(paced, paced.change, 0.03) == 600
    paced.minimised = True
    assert (frames_in_a_minute(paced, paced.change, 0.03), paced.tick) == (0, ACTIVE_TICK)
    assert (frames_in_a_minute(paced, paced.stir, 0.03), paced.tick) == (0, MINIMISED_TICK)


def test_a_battle_by_the_water_comes_to_rest_and_a_key_wakes_it(driver):
    driver.battle("....\n.~~.\nred tank 0,0\nblue tank 3,0")
    driver.window.change_settings(animation="fast")
    driver.frame()
    driver.tick(100)
    assert driver.window._update_rate == RESTING_TICK
    driver.press("n")
    assert driver.window._update_rate == ACTIVE_TICK
