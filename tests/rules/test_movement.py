import pytest

from tests.rules.battle import Battle, refused

COSTS = {
    # foot, wheel, track, air
    "=": (1, 1, 1, 1),
    "#": (1, 1, 1, 1),
    ".": (1, 2, 1, 1),
    "f": (1, 3, 2, 1),
    "h": (2, 3, 2, 1),
    "m": (2, None, None, 1),
    "r": (2, None, 3, 1),
    "b": (1, 2, 1, 1),
    "~": (None, None, None, 1),
}


@pytest.mark.parametrize("sign", COSTS)
def test_each_terrain_has_its_cost_for_each_way_of_moving(sign):
    for kind, cost in zip(("infantry", "flak", "tank", "chopper"), COSTS[sign], strict=True):
        assert Battle(f".{sign}\nred {kind} 0,0").reach((0, 0)).get((1, 0)) == cost


def test_a_building_takes_the_place_of_the_ground_under_it():
    assert Battle(".m\nred flak 0,0\nneutral town 1,0").reach((0, 0))[1, 0] == 1


def test_ships_pass_under_bridges_and_enter_ports_and_only_barges_land_on_beaches():
    coast = "b~#~..\nneutral port 4,0\nred {} 1,0"
    assert set(Battle(coast.format("gunboat")).reach((1, 0))) == {(1, 0), (2, 0), (3, 0), (4, 0)}
    assert (0, 0) in Battle(coast.format("barge")).reach((1, 0))


def test_a_unit_goes_no_further_than_its_move():
    battle = Battle("......\nred infantry 0,0\nblue jet 5,0")
    with refused("OUT_OF_REACH"):
        battle.order((0, 0), (4, 0))
    assert battle.order((0, 0), (3, 0))[3, 0].kind == "infantry"


def test_friends_pass_through_each_other_but_never_share_a_hex():
    battle = Battle("....\nred tank 0,0\nred tank 1,0\nblue jet 3,0")
    with refused("OCCUPIED"):
        battle.order((0, 0), (1, 0))
    assert set(battle.reach((0, 0))) == {(0, 0), (2, 0)}


def test_enemies_block_even_aircraft():
    assert set(Battle("...\nred chopper 0,0\nblue tank 1,0").reach((0, 0))) == {(0, 0)}


def test_aircraft_cross_an_hq_but_never_stop_on_it():
    battle = Battle("...\nred chopper 0,0\nblue hq 1,0")
    assert set(battle.reach((0, 0))) == {(0, 0), (2, 0)}
    with refused("CANNOT_STAND"):
        battle.order((0, 0), (1, 0))


PASS = """
    xx.xxx
    xx.xxx
    ......
    red {} 0,2
    blue {} 2,1
"""


@pytest.mark.parametrize(
    ("mover", "holder", "stopped"),
    [
        ("tank", "infantry", True),
        ("tank", "howitzer", False),
        ("tank", "chopper", False),
        ("chopper", "flak", False),
    ],
)
def test_only_a_land_unit_that_could_hit_it_at_range_1_stops_a_land_unit(mover, holder, stopped):
    reached = Battle(PASS.format(mover, holder)).reach((0, 2))
    assert (2, 2) in reached
    assert ((3, 2) not in reached) == stopped


def test_a_unit_may_leave_a_zone_in_its_next_turn():
    battle = Battle(PASS.format("tank", "infantry")).order((0, 2), (2, 2)).end_round()
    assert (5, 2) in battle.reach((2, 2))


def test_a_unit_acts_once_a_turn_and_only_for_its_own_side():
    battle = Battle(".....\nred tank 0,0\nblue tank 4,0").order((0, 0), (1, 0))
    with refused("ALREADY_ACTED"):
        battle.order((1, 0), (0, 0))
    with refused("NO_SUCH_UNIT"):
        battle.order((4, 0), (3, 0))
    assert battle.end_round().order((1, 0), (0, 0))[0, 0]


def test_a_unit_that_holds_never_moves_but_still_fights():
    battle = Battle("...\nred tank 1,0 stance=hold\nblue tank 2,0")
    assert set(battle.reach((1, 0))) == {(1, 0)}
    assert battle.attack((1, 0), (2, 0))[2, 0].hp == 5


def test_a_guard_is_roused_when_it_is_hit():
    battle = Battle("..\nred tank 0,0\nblue tank 1,0 stance=guard").attack((0, 0), (1, 0))
    assert battle[1, 0].stance == "free"
