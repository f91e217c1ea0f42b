"""Orders that say which way to go."""

import pytest

from hexfront.rules.commands import IllegalCommand, Order, Refusal
from hexfront.rules.events import Ambushed
from hexfront.rules.execute import execute
from hexfront.rules.legal import ready_units
from hexfront.rules.movement import can_follow, reach, route
from tests.random_games import random_play
from tests.support import position, unit_at

FIELD = """
    ........
    .m......
    ........
    ........
    ........
    red tank 0,2
"""


def order(state, *places):
    *via, to = map(state.board.cell, places)
    return Order(unit_at(state, 0, 2).id, to, via=tuple(via))


@pytest.mark.parametrize(
    "places",
    [
        [(1, 1), (2, 2)],
        [(2, 2), (3, 2)],
        [(1, 2), (0, 2)],
        [(0, 3), (0, 4), (1, 3), (2, 3), (2, 2), (2, 1)],
        [(1, 2), (2, 3), (3, 3), (3, 2)],
    ],
    ids=["mountain", "jump", "loop", "too far", "through a zone"],
)
def test_a_way_that_cannot_be_walked_is_refused(places):
    state = position(f"{FIELD}\nblue tank 4,4")
    with pytest.raises(IllegalCommand) as refused:
        execute(state, order(state, *places))
    assert refused.value.refusal is Refusal.OUT_OF_REACH


def test_a_way_off_the_board_is_refused():
    state = position(f"{FIELD}\nblue tank 7,4")
    with pytest.raises(IllegalCommand):
        execute(state, Order(unit_at(state, 0, 2).id, state.board.cell((1, 2)), via=(10**9,)))


def test_the_way_decides_whether_an_ambush_is_met():
    state = position(f"{FIELD}\nblue tank 3,4\nset fog=true")
    ways = [(1, 2), (2, 2), (3, 2), (4, 2)], [(1, 2), (2, 3), (3, 3), (4, 3), (4, 2)]
    met = [any(isinstance(e, Ambushed) for e in execute(state, order(state, *w))[1]) for w in ways]
    assert met == [False, True]


@pytest.mark.parametrize("seed", range(6))
def test_every_cheapest_way_can_be_followed(seed):
    for state, *_ in list(random_play(seed, 40, fog=False))[::8]:
        for unit in ready_units(state):
            assert all(can_follow(state, unit, route(state, unit, to)) for to in reach(state, unit))
