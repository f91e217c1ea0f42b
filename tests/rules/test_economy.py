import pytest

from tests.rules.battle import Battle, refused

FIELD = ".......\n.......\nblue tank 6,1\n"


def test_a_town_falls_to_two_turns_of_a_fresh_capturer():
    battle = Battle(FIELD + "red infantry 0,0\nneutral town 1,0").capture((0, 0), (1, 0))
    assert (battle.owner((1, 0)), battle[1, 0].capture_progress) == (None, 10)
    battle.end_round().capture((1, 0))
    assert (battle.owner((1, 0)), battle[1, 0].capture_progress) == ("red", 0)


def test_a_wounded_capturer_adds_only_its_hp():
    battle = Battle(FIELD + "red infantry 0,0 hp=7\nblue town 0,0")
    assert battle.capture((0, 0)).end_round().capture((0, 0)).owner((0, 0)) == "blue"
    assert battle.end_round().capture((0, 0)).owner((0, 0)) == "red"


def test_waiting_keeps_the_progress_and_leaving_resets_it():
    battle = Battle(FIELD + "red infantry 0,0\nneutral town 0,0\nneutral town 1,0").capture((0, 0))
    assert battle.end_round().order((0, 0))[0, 0].capture_progress == 10
    assert battle.end_round().capture((0, 0), (1, 0)).owner((1, 0)) is None


def test_only_a_capturer_captures_and_never_from_a_friend():
    with refused("CANNOT_CAPTURE"):
        Battle(FIELD + "red tank 0,0\nneutral town 0,0").capture((0, 0))
    for building in ("", "red town 0,0", "green town 0,0\nset teams=red+green"):
        with refused("NOTHING_TO_CAPTURE"):
            Battle(f"{FIELD}red infantry 0,0\n{building}").capture((0, 0))


def test_income_comes_as_each_turn_begins_the_first_included():
    battle = Battle(FIELD + "red hq 0,0\nred town 1,0\nred factory 2,0\nblue town 5,0")
    assert (battle.funds("red"), battle.funds("blue")) == (6, 0)
    battle.end_round()
    assert (battle.funds("red"), battle.funds("blue")) == (12, 2)


@pytest.mark.parametrize(
    ("hp", "funds", "hp_after", "funds_after"),
    [(2, 10, 5, 6), (9, 10, 10, 8), (2, 3, 4, 0), (2, 1, 2, 1)],
)
def test_repair_is_up_to_3_hp_as_funds_allow_with_the_price_rounded_up(
    hp, funds, hp_after, funds_after
):
    battle = Battle(FIELD + f"red factory 0,0\nred tank 0,0 hp={hp}\nset funds_red={funds}")
    assert (battle[0, 0].hp, battle.funds("red")) == (hp_after, funds_after)


@pytest.mark.parametrize(
    ("kind", "building", "repaired"),
    [
        ("tank", "red town", True),
        ("tank", "red hq", True),
        ("tank", "red airfield", False),
        ("tank", "red port", False),
        ("tank", "neutral town", False),
        ("chopper", "red airfield", True),
        ("chopper", "red town", False),
        ("gunboat", "red port", True),
    ],
)
def test_repair_needs_a_fitting_building_of_ones_own(kind, building, repaired):
    battle = Battle(FIELD + f"{building} 0,0\nred {kind} 0,0 hp=4\nset funds=20")
    assert battle[0, 0].hp == (7 if repaired else 4)


def test_an_enemy_next_door_stops_repair():
    battle = Battle(FIELD + "red town 0,0\nred tank 0,0 hp=4\nblue lifter 1,0\nset funds=20")
    assert battle[0, 0].hp == 4


WORKS = FIELD + "red factory 0,0\nred airfield 2,0\nred port 4,0\nset funds=40\n"


def test_a_new_unit_is_paid_for_and_acts_next_turn():
    battle = Battle(WORKS).build("tank", (0, 0))
    assert battle.funds("red") == 28
    with refused("ALREADY_ACTED"):
        battle.order((0, 0), (1, 0))
    assert battle.end_round().order((0, 0), (1, 0))[1, 0].kind == "tank"


def test_each_building_builds_its_own_sort_once_a_turn():
    battle = Battle(WORKS)
    for kind, site in (("chopper", (0, 0)), ("barge", (2, 0)), ("tank", (4, 0))):
        with refused("WRONG_SITE"):
            battle.build(kind, site)
    battle.build("infantry", (0, 0)).build("lifter", (2, 0)).build("barge", (4, 0))
    with refused("SITE_USED"):
        battle.build("infantry", (0, 0), at=(1, 0))
    assert battle.end_round().build("infantry", (0, 0), at=(1, 0))[1, 0]


def test_a_new_unit_needs_a_free_fitting_hex_on_or_beside_the_site():
    battle = Battle(WORKS + "red tank 0,0")
    with refused("OCCUPIED"):
        battle.build("infantry", (0, 0))
    with refused("NOT_ADJACENT"):
        battle.build("infantry", (0, 0), at=(3, 0))
    with refused("CANNOT_STAND"):
        battle.build("gunboat", (4, 0), at=(5, 0))


def test_building_needs_an_unblocked_site_of_ones_own_and_the_money():
    with refused("SITE_BLOCKED"):
        Battle(WORKS + "blue infantry 0,0").build("tank", (0, 0), at=(1, 0))
    with refused("NOT_YOUR_SITE"):
        Battle(WORKS + "blue factory 6,0").build("tank", (6, 0))
    with refused("NOT_YOUR_SITE"):
        Battle(WORKS + "red town 6,0").build("tank", (6, 0))
    with refused("TOO_DEAR"):
        Battle(FIELD + "red factory 0,0\nset funds=11").build("tank", (0, 0))


def test_a_side_with_50_units_cannot_buy():
    army = "".join(f"red infantry {column},0\n" for column in range(2, 51))
    battle = Battle(f"{'.' * 53}\nred factory 0,0\nblue tank 52,0\nset funds=40\n{army}")
    battle.build("infantry", (0, 0)).end_round()
    with refused("ARMY_CAP"):
        battle.build("infantry", (0, 0), at=(1, 0))
