import pytest

from hexfront.rules.commands import Order
from hexfront.rules.events import Ambushed, Attacked, Boarded, Moved, Paid
from hexfront.rules.execute import execute
from tests.rules.battle import Battle, refused


def foggy(text, **rule_changes):
    return Battle(text + "\nset fog=true", **rule_changes)


@pytest.mark.parametrize(
    ("ground", "kind", "sight"),
    [(".", "infantry", 2), ("h", "infantry", 3), ("m", "infantry", 4), ("m", "lifter", 2)],
)
def test_sight_grows_on_hills_and_mountains_for_land_units(ground, kind, sight):
    enemies = "".join(f"\nblue tank {column},0" for column in range(1, 7))
    seen = foggy(f"{ground}......\nred {kind} 0,0{enemies}").enemies_seen_by("red")
    assert seen == {(column, 0) for column in range(1, sight + 1)}


def test_a_forest_hides_land_units_from_all_but_neighbours():
    battle = foggy(".fff\nred halftrack 0,0\nblue tank 1,0\nblue tank 2,0\nblue chopper 3,0")
    assert battle.enemies_seen_by("red") == {(1, 0), (3, 0)}


def test_allies_share_sight_and_buildings_see_their_neighbours():
    battle = foggy(
        "............\nred tank 0,0\ngreen tank 4,0\nred town 11,0\n"
        "blue tank 6,0\nblue tank 9,0\nblue tank 10,0\nset teams=red+green"
    )
    assert battle.enemies_seen_by("red") == {(6, 0), (10, 0)}


def test_an_unseen_enemy_cannot_be_attacked():
    with refused("NO_TARGET"):
        foggy("....\nred howitzer 0,0\nblue tank 3,0").attack((0, 0), (3, 0))


def test_the_last_sighting_leaves_a_marker_that_fades():
    battle = foggy(".......\nred tank 0,0\nblue tank 1,0").end_turn().order((1, 0), (6, 0))
    assert (battle.enemies_seen_by("red"), battle.markers("red")) == (set(), {(2, 0)})
    assert battle.end_round(3).markers("red") == {(2, 0)}
    assert battle.end_round().markers("red") == set()


def test_a_marker_goes_when_its_unit_is_seen_again():
    battle = foggy(".......\nred tank 0,0\nblue tank 1,0").end_turn().order((1, 0), (6, 0))
    assert battle.end_turn().order((0, 0), (4, 0)).markers("red") == set()


def test_an_enemy_seen_to_die_leaves_no_marker():
    battle = foggy(".......\nred tank 0,0\nblue tank 1,0 hp=1\nblue tank 6,0")
    assert battle.attack((0, 0), (1, 0)).markers("red") == set()


def test_meeting_a_hidden_unit_ends_the_move_and_the_action():
    battle = foggy("..f.\nred infantry 0,0\nblue howitzer 2,0\nneutral town 3,0")
    battle.capture((0, 0), (3, 0))
    assert battle.happened(Ambushed)
    assert (battle[1, 0].acted, battle[1, 0].capture_progress) == (True, 0)
    assert battle.enemies_seen_by("red") == {(2, 0)}


def test_a_hidden_zone_of_control_stops_a_unit_too():
    battle = foggy("xxfxxx\n......\nred tank 0,1\nblue infantry 2,0").order((0, 1), (5, 1))
    assert battle[2, 1].kind == "tank"


def test_an_ambushed_unit_falls_back_to_a_free_hex():
    battle = foggy("....f.\nred jet 0,0\nred howitzer 2,0\nblue tank 4,0\nblue hq 3,0")
    assert battle.order((0, 0), (5, 0))[1, 0].kind == "jet"


def test_landing_on_a_hidden_unit_is_an_ambush():
    battle = foggy("....f\nred lifter 0,0\nred infantry 0,0 aboard\nblue tank 4,0")
    battle.unload((0, 0), (4, 0), to=(3, 0))
    assert battle.happened(Ambushed)
    assert len(battle[3, 0].cargo) == 1


def test_an_onlooker_sees_only_the_stretch_of_a_move_that_is_in_sight():
    battle = foggy("........\nred tank 6,0\nblue tank 0,0").order((6, 0), (1, 0))
    (seen,) = battle.witnessed_by("blue")
    assert isinstance(seen, Moved)
    assert [battle.state.board.at(cell) for cell in seen.path] == [(2, 0), (1, 0)]


def test_a_shot_from_hiding_names_no_attacker():
    battle = foggy("......\nred howitzer 0,0\nred halftrack 1,0\nblue howitzer 3,0")
    (shot,) = battle.attack((0, 0), (3, 0)).witnessed_by("blue")
    assert isinstance(shot, Attacked)
    assert (shot.attacker, shot.damage) == (None, 6)


def test_funds_passengers_and_reserves_are_secret():
    battle = foggy(
        "....\nred tank 0,0\nblue lifter 1,0\nblue infantry 1,0 aboard\n"
        "blue town 3,0\nblue tank 3,0 arrives=4\nset funds=9"
    ).end_turn()
    view = battle.view("red")
    assert (view.sides[1].funds, view.reserves, view.army.counts[1]) == (0, (), 1)
    assert not any(isinstance(event, Paid) for event in battle.witnessed_by("red"))


def test_a_unit_hidden_in_a_forest_is_not_seen_to_board_the_lifter_above_it():
    battle = foggy("ff...\nred infantry 0,0\nred lifter 1,0\nblue halftrack 4,0")
    assert battle.order((0, 0), (1, 0)).happened(Boarded)
    assert battle.witnessed_by("blue") == ()


def test_rout_is_never_judged_on_a_view():
    battle = foggy(".......\nred tank 0,0\nblue tank 1,0 hp=1\nblue tank 6,0")
    kill = Order(battle[0, 0].id, battle[0, 0].cell, "attack", battle[1, 0].cell)
    assert execute(battle.view("red"), kill)[0].outcome is None
