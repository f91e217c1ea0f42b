import networkx as nx
import pytest

from hexfront.authoring.battlefield.access import Access
from hexfront.authoring.battlefield.advice import advise
from hexfront.rules.ground import IMPASSABLE
from tests.random_games import random_battle
from tests.support import position

ISLAND = """
    .....~~.
    .....~~~
    red infantry 0,0
    blue infantry 1,1
    neutral town 7,0
"""
CRATER = """
    .m.m....
    .mmm....
    ........
    blue infantry 7,2
"""


def advice(text, **rule_changes):
    return "\n".join(advise(position(text, **rule_changes), {}))


def test_a_town_on_an_island():
    assert "No side can reach the town at 7,0" in advice(ISLAND)


@pytest.mark.parametrize(
    "means",
    ["red barge 5,0", "red lifter 2,0 arrives=5", "neutral port 4,0", "blue airfield 2,0"],
)
def test_a_carrier_or_a_place_to_build_one_makes_it_reachable(means):
    assert advice(ISLAND + means) == ""


def test_a_port_does_not_help_if_barges_are_not_for_sale():
    assert "town at 7,0" in advice(ISLAND + "red port 4,0", army={"excluded": ["barge"]})


def test_a_port_that_nobody_can_take_does_not_help():
    assert "town at 7,0" in advice(ISLAND.replace("~~~", "~~.") + "neutral port 7,1")


def test_an_hq_must_be_reached_by_an_enemy():
    text = "..~..\nred hq 0,0\nred infantry 1,0\nblue hq 4,0\nblue infantry 3,0"
    assert advice(text).count("No enemy can reach the hq") == 2
    jump = {"infantry": {"abilities": {"jump": {"target": "hex", "range": [2, 3], "then": "drop"}}}}
    assert "Abilities are not counted." in advice(text, units=jump)
    assert "Abilities" not in advice(text)


def test_a_tank_ringed_by_mountains():
    assert "tank at 2,0 is walled in: it cannot move" in advice(CRATER + "red tank 2,0")


@pytest.mark.parametrize("unit", ["infantry 2,0", "chopper 2,0", "tank 2,0 stance=hold"])
def test_those_that_climb_fly_or_hold_are_not_walled_in(unit):
    assert advice(f"{CRATER}red {unit}") == ""


def test_a_tank_on_an_islet_is_walled_in_until_a_barge_can_call():
    text = "......~..\n......~~~\nblue tank 0,0\nred tank 8,0\n"
    assert "can reach only 2 hexes" in advice(text)
    assert advice(text + "red barge 6,0") == ""


def test_a_port_with_no_sea():
    assert "port at 1,0 has no sea" in advice(ISLAND + "red port 1,0")


def test_uneven_towns():
    field = "." * 14 + "\nred hq 0,0\nblue hq 13,0\nneutral town 2,0\n"
    assert "2.0 movement points from the red HQ and 9.0" in advice(field + "neutral town 4,0")
    assert advice(field + "neutral town 10,0") == ""
    assert advice(field + "neutral town 4,0\nset par=9") == ""


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("red exit 0,2", 'Set "vip"'),
        ("red exit 2,0\nred tank 0,2 vip", "No vip can reach"),
        ("red hq 0,2", "Blue has no HQ"),
        ("set points_to_win=3", "nothing scores"),
        ("red tank 0,2 arrives=9\nset round_limit=5", "after the game ends"),
        ("set players=human,human,human", "3 players for 2 sides"),
    ],
)
def test_loose_ends(lines, warning):
    assert warning in advice(CRATER + lines)


@pytest.mark.parametrize("seed", range(8))
def test_regions_are_the_components_of_the_plain_graph(seed):
    state = random_battle(seed)
    for name in ("flak", "barge"):
        costs = state.scenario.ground.costs[state.rules.units[name].movement]
        whole = nx.Graph({cell: state.board.neighbours(cell) for cell in state.board.cells})
        parts = nx.connected_components(whole.subgraph(c for c in whole if costs[c] != IMPASSABLE))
        assert sorted(Access(state).regions(name).cells.values()) == sorted(map(sorted, parts))
