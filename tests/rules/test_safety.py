"""The quick verdicts on the trait `safe` are those of the full analysis of danger."""

from collections import Counter

import pytest

from hexfront.rules.legal import attackers_at
from hexfront.rules.scripting import safety
from hexfront.rules.scripting.safety import Safety
from tests.random_abilities import gifted_battle
from tests.random_games import random_battle, random_play
from tests.rules.battle import Battle


def roomy_battle(seed, fog):
    return random_battle(seed, fog, size=(16, 12))


@pytest.mark.slow
@pytest.mark.parametrize(("battle", "seeds"), [(roomy_battle, 8), (gifted_battle, 4)])
def test_verdicts_that_are_kept_from_move_to_move_equal_fresh_ones(battle, seeds):
    verdicts = Counter()
    for seed in range(seeds):
        for number, (_, _, state, _) in enumerate(random_play(seed, 60, False, battle)):
            kept = Safety.of(state)
            for unit in state.army:
                glance = kept.at_a_glance(unit)
                if number % 5 == 4:
                    verdicts[glance] += 1
                    assert kept.is_safe(unit) == (not attackers_at(state, unit, unit.cell))
    assert all(verdicts[each] for each in (True, False, None))


RAIN = {"weather": {"rain": {"bonuses": [{"move": -1}]}}, "schedule": ["clear", "clear", "rain"]}
SMOKE = {"units": {"infantry": {"abilities": {"it": {"then": "smoke 1"}}}}}


@pytest.mark.parametrize("rules", [{}, RAIN, SMOKE])
def test_an_order_far_from_the_front_judges_only_the_unit_that_moved(monkeypatch, rules):
    front = "".join(f"red infantry 8,{row}\nblue tank 11,{row}\n" for row in range(6))
    watch = "trigger 0,0 when='2 red unit safe' then='set calm' repeat"
    battle = Battle(("." * 24 + "\n") * 6 + front + "red infantry 0,0\n" + watch, **rules)
    monkeypatch.setattr(safety, "route", None)
    monkeypatch.setattr(safety, "attackers_at", None)
    assert not battle.order((0, 0), (1, 0)).state.flags


def test_smoke_and_the_weather_to_come_can_make_a_unit_safe():
    watch = "trigger 0,0 when='red unit safe' then='set calm'"
    battle = Battle(f"......\nred infantry 0,0\nblue howitzer 2,0\n{watch}", **SMOKE)
    assert not battle.state.flags and battle.use((0, 0)).state.flags
    battle = Battle(f".......\nred infantry 0,0\nblue tank 6,0\n{watch}", **RAIN)
    assert not battle.end_turn(2).state.flags and battle.end_turn().state.flags
