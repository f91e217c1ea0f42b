import pytest

from hexfront.rules.events import Told
from tests.rules.battle import Battle, refused

FIELD = "........\n........\n"
ARMIES = FIELD + "red tank 0,1\nblue tank 7,1\n"
AT_THE_GATES = ARMIES + "blue hq 3,0\nred infantry 3,0 capture_progress=20\n"


def test_an_hq_takes_three_turns_to_capture_and_that_ends_the_game():
    battle = Battle(ARMIES + "blue hq 3,0\nred infantry 3,0")
    assert battle.capture((3, 0)).end_round().capture((3, 0)).result is None
    assert battle.end_round().capture((3, 0)).result == "red by hq"
    with refused("GAME_OVER"):
        battle.end_turn()


def test_a_side_with_two_hqs_is_out_only_when_both_fall():
    assert Battle(AT_THE_GATES + "blue hq 5,0").capture((3, 0)).result is None


def test_among_three_sides_the_loser_leaves_the_board_and_its_turn_is_skipped():
    battle = Battle(AT_THE_GATES + "blue town 5,0\ngreen tank 6,0").capture((3, 0))
    assert (battle.result, battle[7, 1], battle.owner((5, 0))) == (None, None, None)
    assert battle.end_turn().state.to_move == 2


def test_a_team_wins_together():
    battle = Battle(AT_THE_GATES + "green tank 6,0\nset teams=red+green").capture((3, 0))
    assert battle.result == "red+green by hq"


@pytest.mark.parametrize(
    ("blue_has", "result"),
    [
        ("", "red by rout"),
        ("blue town 5,0\nblue hq 6,0", "red by rout"),
        ("blue factory 5,0", None),
        ("blue tank 5,0 arrives=3", None),
    ],
)
def test_a_side_is_routed_with_no_unit_and_no_way_to_get_one(blue_has, result):
    battle = Battle(f"{FIELD}red tank 0,0\nblue tank 1,0 hp=1\n{blue_has}")
    assert battle.attack((0, 0), (1, 0)).result == result


def test_a_side_that_loses_its_last_unit_in_its_own_turn_hands_the_turn_on():
    battle = Battle(FIELD + "red infantry 0,0 hp=1\nblue tank 1,0\ngreen tank 7,0")
    assert battle.attack((0, 0), (1, 0)).state.to_move == 1


def test_whoever_holds_most_keys_scores_each_round_until_the_points_win():
    keys = "red town 2,0 key\nred town 3,0 key\nblue town 4,0 key\nblue town 5,0\nblue town 6,0\n"
    battle = Battle(ARMIES + keys + "set points_to_win=2").end_round()
    assert [side.points for side in battle.state.sides[:2]] == [1, 0]
    assert battle.end_turn().result is None
    assert battle.end_turn().result == "red by points"


def test_nobody_scores_on_a_tie():
    battle = Battle(ARMIES + "red town 2,0 key\nblue town 4,0 key\nset points_to_win=1")
    assert battle.end_round(3).result is None


@pytest.mark.parametrize(
    ("more", "winner"),
    [
        ("blue town 2,0 key\nred town 3,0\nred town 4,0", "blue"),
        ("blue town 2,0\nred tank 3,0", "blue"),
        ("red infantry 3,0 hp=1", "red"),
        ("", "nobody"),
    ],
)
def test_at_the_round_limit_the_order_is_points_buildings_army_value(more, winner):
    battle = Battle(f"{ARMIES}{more}\nset round_limit=2")
    assert battle.end_turn(3).result is None
    assert battle.end_turn().result == f"{winner} by round_limit"


def test_surviving_to_the_end_of_the_named_round_wins():
    battle = Battle(ARMIES + "set survive=blue:2")
    assert battle.end_turn(3).result is None
    assert battle.end_turn().result == "blue by survive"


@pytest.mark.parametrize(
    "victim",
    ["blue infantry 1,0 hp=1 vip", "blue halftrack 1,0 hp=1\nblue infantry 1,0 aboard vip"],
)
def test_losing_a_vip_loses_the_game(victim):
    assert Battle(f"{ARMIES}red tank 0,0\n{victim}").attack((0, 0), (1, 0)).result == "red by vip"


@pytest.mark.parametrize(
    ("pieces", "result"),
    [
        ("red infantry 0,0 vip\nred exit 2,0", "red by exit"),
        ("red halftrack 0,0\nred infantry 0,0 aboard vip\nred exit 2,0", "red by exit"),
        ("red infantry 0,0 vip\nred halftrack 2,0\nred exit 2,0", "red by exit"),
        ("red infantry 0,0\nred infantry 5,0 vip\nred exit 2,0", None),
        ("red infantry 0,0 vip\nblue infantry 6,0 vip\nblue exit 2,0", None),
    ],
)
def test_a_vip_wins_by_reaching_an_exit_of_its_side(pieces, result):
    assert Battle(ARMIES + pieces).order((0, 0), (2, 0)).result == result


def test_a_vip_may_be_landed_on_the_exit():
    battle = Battle(ARMIES + "red lifter 1,0\nred infantry 1,0 aboard vip\nred exit 2,0")
    assert battle.unload((1, 0), (2, 0)).result == "red by exit"


def test_a_reserve_arrives_ready_as_its_turn_of_that_round_begins():
    battle = Battle(ARMIES + "blue flak 4,0 arrives=2")
    assert battle.end_turn(2)[4, 0] is None
    assert battle.end_turn().order((4, 0), (5, 0))[5, 0].kind == "flak"


def test_a_reserve_whose_hex_is_taken_arrives_beside_it():
    battle = Battle(ARMIES + "blue flak 4,0 arrives=2").order((0, 1), (4, 0)).end_turn(3)
    (flak,) = (unit for unit in battle.state.army if unit.kind == "flak")
    assert battle.state.board.distance(flak.cell, battle[4, 0].cell) == 1


def test_a_message_on_a_hex_is_told_once_to_the_side_that_passes_over_it():
    battle = Battle(".....\nred tank 0,0\nblue jet 4,0\nmessage 1,0 text=Mines")
    assert [told.text for told in battle.order((0, 0), (2, 0)).happened(Told)] == ["Mines"]
    assert not any(isinstance(event, Told) for event in battle.witnessed_by("blue"))
    assert battle.end_round().order((2, 0), (0, 0)).happened(Told) == []


def test_a_message_with_a_round_is_told_once_as_that_round_begins():
    battle = Battle(ARMIES + "message 1,0 text=Dawn round=2")
    assert [len(battle.end_turn().happened(Told)) for _ in range(4)] == [0, 1, 0, 0]


def test_it_is_not_told_again_when_the_opening_side_falls_in_that_round():
    text = FIELD + "red infantry 0,0 hp=1\nblue tank 1,0\ngreen tank 7,0\n"
    battle = Battle(text + "message 3,0 text=Dawn round=2").end_round()
    assert battle.attack((0, 0), (1, 0)).happened(Told) == []
