"""The quick verdicts on the trait `safe` are those of the full analysis of danger."""

from collections import Counter

import pytest

from hexfront.rules.legal import attackers_at
from hexfront.rules.scripting import safety
from hexfront.rules.scripting.safety import Safety
from tests.random_games import random_battle, random_play
from tests.rules.battle import Battle


def roomy_battle(seed, fog):
    return random_battle(seed, fog, size=(16, 12))


@pytest.mark.slow
def test_verdicts_that_are_kept_from_move_to_move_equal_fresh_ones():
    verdicts = Counter()
    for seed in range(8):
        for number, (_, _, state, _) in enumerate(random_play(seed, 60, False, roomy_battle)):
            kept = Safety.of(state)
            for unit in state.army:
                glance = kept.at_a_glance(unit)
                if number % 5 == 4:
                    verdicts[glance] += 1
                    assert kept.is_safe(unit) == (not attackers_at(state, unit, unit.cell))
    assert all(verdicts[each] for each in (True, False, None))


def test_an_order_far_from_the_front_judges_only_the_unit_that_moved(monkeypatch):
    front = "".join(f"red infantry 8,{row}\nblue tank 11,{row}\n" for row in range(6))
    watch = "trigger 0,0 when='2 red unit safe' then='set calm' repeat"
    battle = Battle(("." * 24 + "\n") * 6 + front + "red infantry 0,0\n" + watch)
    monkeypatch.setattr(safety, "route", None)
    monkeypatch.setattr(safety, "attackers_at", None)
    assert not battle.order((0, 0), (1, 0)).state.flags
