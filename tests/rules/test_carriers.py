import pytest

from tests.rules.battle import Battle, refused

STRAIT = """
    ..~~~...
    ..~~~...
    red barge 2,0
    blue jet 7,1
"""
LOADED = STRAIT + "red tank 2,0 aboard\nred infantry 2,0 aboard\n"


def test_a_tank_crosses_the_sea_by_barge_and_acts_the_turn_after_it_lands():
    battle = Battle(STRAIT + "red tank 0,0").order((0, 0), (2, 0))
    assert [passenger.kind for passenger in battle[2, 0].cargo] == ["tank"]
    battle.unload((2, 0), (5, 0), to=(4, 0))
    assert battle[4, 0].cargo == ()
    with refused("ALREADY_ACTED"):
        battle.order((5, 0), (6, 0))
    assert battle.end_round().order((5, 0), (6, 0))[6, 0].kind == "tank"


def test_a_barge_lands_both_passengers_or_just_one():
    both = Battle(LOADED).unload((2, 0), (5, 0), (5, 1), to=(4, 1))
    assert (both[5, 0].kind, both[5, 1].kind) == ("tank", "infantry")
    one = Battle(LOADED).unload((2, 0), (1, 0))
    assert [passenger.kind for passenger in one[2, 0].cargo] == ["infantry"]


@pytest.mark.parametrize(
    ("drops", "refusal"),
    [
        ([(3, 0)], "CANNOT_STAND"),
        ([(5, 0)], "NOT_ADJACENT"),
        ([(1, 0), (1, 0)], "OCCUPIED"),
        ([], "NOT_ABOARD"),
    ],
)
def test_each_passenger_needs_free_ground_beside_the_carrier(drops, refusal):
    with refused(refusal):
        Battle(LOADED).unload((2, 0), *drops)


def test_a_passenger_may_land_on_the_hex_that_its_carrier_left():
    battle = Battle("....\nred halftrack 0,0\nred infantry 0,0 aboard\nblue jet 3,0")
    assert battle.unload((0, 0), (0, 0), to=(1, 0))[0, 0].kind == "infantry"


@pytest.mark.parametrize(
    "pieces",
    [
        "red tank 0,0\nred lifter 1,0",
        "red infantry 0,0\nred lifter 1,0\nred infantry 1,0 aboard",
        "red infantry 0,0\ngreen lifter 1,0\nset teams=red+green",
        "red halftrack 0,0\nred infantry 0,0 aboard\nred barge 1,0",
    ],
    ids=["wrong class", "full", "an ally's", "a loaded carrier"],
)
def test_what_cannot_board(pieces):
    with refused("OCCUPIED"):
        Battle(f".b..\nblue jet 3,0\n{pieces}").order((0, 0), (1, 0))


def test_a_barge_is_no_stepping_stone():
    battle = Battle(".~..\nred tank 0,0\nred barge 1,0\nblue jet 3,0")
    assert set(battle.reach((0, 0))) == {(0, 0), (1, 0)}


def test_ground_that_is_too_dear_is_no_cheaper_with_a_carrier_on_it():
    text = ".m.\nred rockets 0,0\nred lifter 1,0\nblue jet 2,0"
    assert set(Battle(text, units={"rockets": {"move": 1}}).reach((0, 0))) == {(0, 0)}


def test_passengers_die_with_their_carrier():
    battle = Battle("..\nred flak 0,0\nblue lifter 1,0 hp=5\nblue infantry 1,0 aboard")
    assert battle.attack((0, 0), (1, 0)).result == "red by rout"
