"""The arena publishes hashes, so a field that a game does not use must not change them."""

import pytest
from msgspec import defstruct, field
from msgspec.structs import astuple, replace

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


PARTS = {
    "state": lambda state, grow: grow(state),
    "unit": with_units,
    "passenger": lambda state, grow: with_units(
        state, lambda unit: replace(unit, cargo=tuple(map(grow, unit.cargo)))
    ),
    "side": lambda state, grow: replace(state, sides=tuple(map(grow, state.sides))),
    "arrival": lambda state, grow: replace(state, reserves=tuple(map(grow, state.reserves))),
    "outcome": lambda state, grow: replace(state, outcome=grow(state.outcome)),
    "intel": with_intel,
    "sighting": lambda state, grow: with_intel(
        state,
        lambda old: replace(old, sightings=IntMap((i, grow(s)) for i, s in old.sightings.items())),
    ),
}


def of_a_later_release(**values):
    def grow(part):
        added = [("fuel", int, 9), ("marks", dict, field(default_factory=dict))]
        return defstruct("Later", added, bases=(type(part),), frozen=True)(*astuple(part), **values)

    return grow


def test_the_hash_is_that_of_the_first_release(state):
    assert state_hash(state) == "08ee6ae136db1662"


@pytest.mark.parametrize("part", PARTS)
def test_a_later_field_counts_only_once_it_is_used(state, part):
    def hashed(**values):
        return state_hash(PARTS[part](state, of_a_later_release(**values)))

    assert hashed() == state_hash(state)
    assert len({hashed(), hashed(fuel=0), hashed(fuel=1), hashed(marks={"a": 1})}) == 4
    assert hashed(marks={"a": 1, "b": 2}) == hashed(marks={"b": 2, "a": 1})
