"""Which map comes next, and which medals it can give."""

import pytest

from hexfront.campaign import course
from hexfront.storage.progress import MedalTable, Win, record_win
from tests.support import position


@pytest.mark.parametrize(
    ("won", "expected"), [((), 0), ((0,), 1), ((0, 2), 3), ((0, 3), 1), ((0, 1, 2, 3), 0)]
)
def test_the_suggestion_goes_on_from_the_furthest_win_and_then_fills_gaps(won, expected):
    entries = course.course()[:4]
    progress = MedalTable(best={entries[place].name: Win("gold", 1) for place in won})
    assert course.suggested(entries, progress) == entries[expected]


@pytest.mark.parametrize(
    ("settings", "deadlines"),
    [
        ("", {}),
        ("set par=10", {"gold": 10, "silver": 15, "bronze": None}),
        ("set par=10\nset round_limit=16", {"gold": 10, "silver": 15, "bronze": None}),
        ("set par=10\nset round_limit=15", {"gold": 10, "silver": None}),
        ("set par=11\nset survive=red:12", {"gold": 11, "silver": None}),
    ],
)
def test_there_is_no_bronze_in_a_battle_that_must_end_in_time_for_silver(settings, deadlines):
    state = position(f"....\nred tank 0,0\nblue tank 3,0\n{settings}")
    assert course.medal_deadlines(state.scenario) == deadlines


def test_the_tutorials_are_offered_once():
    assert [course.claim_tutorial_offer(), course.claim_tutorial_offer()] == [True, False]


def test_the_tutorials_are_not_offered_after_a_win():
    record_win("1-harvest-road", Win("gold", 8))
    assert not course.claim_tutorial_offer()
