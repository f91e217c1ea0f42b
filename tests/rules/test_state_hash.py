"""The fingerprint of a state covers every part that play can change."""

import pytest
from msgspec.structs import replace

from hexfront.rules.army import Army
from hexfront.rules.execute import forfeit
from hexfront.rules.intmap import IntMap
from hexfront.rules.state import state_hash
from tests.rules.battle import Battle

SCENE = """
    ............
    red tank 3,0
    red halftrack 0,0
    red infantry 0,0 aboard
    blue flak 5,0
    blue tank 11,0 arrives=4
    set fog=true
"""


@pytest.fixture(scope="module")
def state():
    """One that has every part: a passenger, a reserve, a last-seen marker and an outcome."""
    return forfeit(Battle(SCENE).end_turn().order((5, 0), (9, 0)).state)[0]


def with_units(state, change):
    return replace(state, army=Army.of(map(change, state.army)))


def with_intel(state, change):
    return replace(state, intel=tuple(each and change(each) for each in state.intel))


def hurt(unit):
    return replace(unit, hp=unit.hp - 1)


def older(intel):
    markers = ((number, replace(each, round=0)) for number, each in intel.sightings.items())
    return replace(intel, sightings=IntMap(markers))


def test_a_change_to_any_part_gives_another_hash(state):
    changed = [
        with_units(state, hurt),
        with_units(state, lambda unit: replace(unit, cargo=tuple(map(hurt, unit.cargo)))),
        with_intel(state, older),
        state.with_side(0, charge=1),
        replace(state, reserves=tuple(replace(each, round=9) for each in state.reserves)),
        replace(state, outcome=replace(state.outcome, reason="hq")),
        replace(state, flags={"seen": 1}),
        replace(state, revealed={0: frozenset([1])}),
    ]
    assert len({state_hash(each) for each in (state, *changed)}) == 1 + len(changed)


def test_the_order_in_which_things_came_about_does_not_count(state):
    one = replace(state, flags={"a": 1, "b": 2})
    other = replace(state, flags={"b": 2, "a": 1}, army=Army.of(reversed(list(state.army))))
    assert state_hash(one) == state_hash(other)
