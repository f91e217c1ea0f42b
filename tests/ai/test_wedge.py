"""The reference method gives its defined answers."""

import pytest

from hexfront.rules.events import Built
from hexfront.rules.legal import attackers_at
from tests.ai.support import decision_for, match_of, play_rounds, play_turn, rating_at, sample
from tests.support import position


def rate(name, column, row):
    state = sample(f"rating-{name}")
    return state, decision_for(state, "wedge", column, row)


@pytest.mark.parametrize(
    ("name", "lowest"),
    [
        ("one-target", -7),
        ("two-targets", -3.5),
        ("three-targets", -7 / 3),
        ("aircraft-is-no-target", -7),
    ],
)
def test_a_threat_is_shared_among_the_units_that_it_could_attack(name, lowest):
    _, decision = rate(name, 8, 3)
    assert decision.ratings.R.min() == pytest.approx(lowest)


def test_only_hexes_that_the_tank_can_attack_carry_risk():
    state, decision = rate("one-target", 8, 3)
    rows = decision.ratings.rows()
    assert {row.R for row in rows} == {0, -7}
    assert all(bool(row.R) == bool(attackers_at(state, decision.unit, row.cell)) for row in rows)


def test_flak_that_cannot_shield_its_infantry_goes_hunting():
    state, decision = rate("flak-goes-hunting", 8, 3)
    order = decision.commands[0]
    assert state.board.at(order.target) == (11, 3)
    assert rating_at(state, decision, *state.board.at(order.to)).terms == {
        "attack": pytest.approx(2 * 14 / 10 + 3)
    }


def test_the_wedge_peaks_at_the_waypoint_and_is_flat_behind():
    state, decision = rate("open-wedge", 6, 6)
    board = state.board
    assert board.at(decision.waypoint) in [(11, row) for row in range(3, 9)]
    for row in decision.ratings.rows():
        slope = 6 * max(0, 1 - board.distance(row.cell, decision.waypoint) / 6)
        assert (slope if row.cell in decision.wedge else 0) == pytest.approx(row.G)
        assert board.at(row.cell)[0] >= 6 or row.cell not in decision.wedge
    # A third of each of the five rings, both edges included, and the tip.
    assert 5 * 6 < len(decision.wedge) <= 1 + sum(2 * ring + 1 for ring in range(1, 6))


def test_a_suitable_goal_beats_a_nearer_one():
    _, decision = rate("suitability", 10, 2)
    assert decision.goal.kind == "chopper"


def test_a_goal_noted_on_the_way_replaces_the_straight_line_choice():
    state, decision = rate("goal-on-the-way", 1, 0)
    assert state.board.at(decision.goal.cell) == (1, 5)
    assert [state.board.at(goal.cell) for goal in decision.noted] == [(3, 0)]


def test_a_goal_in_another_region_is_skipped():
    state = position("""
        ...~..
        ...~..
        red tank 2,0
        blue howitzer 5,0
    """)
    decision = decision_for(state, "wedge", 2, 0)
    assert decision.goal is None
    assert not decision.ratings.G.any()


def test_in_range_already_only_its_own_hex_has_geography():
    state = position("""
        ......
        red howitzer 1,0
        blue tank 4,0
    """)
    decision = decision_for(state, "wedge", 1, 0)
    assert {row.cell: row.G for row in decision.ratings.rows() if row.G} == {decision.unit.cell: 6}


def test_the_waypoint_may_be_a_friends_hex():
    state = position("""
        ============
        red tank 0,0
        red infantry 5,0
        blue tank 11,0
    """)
    assert state.board.at(decision_for(state, "wedge", 0, 0).waypoint) == (5, 0)


def test_a_friend_in_the_way_keeps_a_threat_off():
    text = """
        ==========
        red flak 1,0
        blue tank 7,0
    """
    open_road, held = position(text), position(f"{text}    red tank 4,0")
    assert (
        pytest.approx(-4.9) == rating_at(open_road, decision_for(open_road, "wedge", 1, 0), 2, 0).R
    )
    assert rating_at(held, decision_for(held, "wedge", 1, 0), 2, 0).R == 0


def test_an_enemy_that_the_move_kills_adds_no_risk():
    state = position("""
        ......
        red tank 0,0
        blue tank 3,0 hp=2
    """)
    decision = decision_for(state, "wedge", 0, 0)
    assert rating_at(state, decision, 2, 0).R == 0
    assert pytest.approx(-7 * 2 / 10) == rating_at(state, decision, 1, 0).R


def test_terms_for_capture_cover_and_repair():
    state = position("""
        .f..........
        ............
        red infantry 1,1 hp=7
        red town 0,0
        neutral town 2,1
        blue hq 3,1
        blue howitzer 11,0
    """)
    decision = decision_for(state, "wedge", 1, 1)
    assert rating_at(state, decision, 1, 0).terms == {"cover": 0.5}
    assert rating_at(state, decision, 0, 0).terms == {"cover": 1, "repair": 2}
    assert rating_at(state, decision, 2, 1).terms == {"cover": 1, "capture": 6}
    assert rating_at(state, decision, 3, 1).terms == {"cover": 1, "capture": 12}


@pytest.mark.parametrize(("building", "bonus"), [("town", 1), ("hq", 10)])
def test_an_attack_on_a_capturer_is_worth_more(building, bonus):
    state = position(f"""
        .....
        red {building} 3,0
        red howitzer 0,0
        blue infantry 3,0 capture_progress=10
    """)
    attack = rating_at(state, decision_for(state, "wedge", 0, 0), 0, 0).terms["attack"]
    assert attack == pytest.approx(4 * 4 / 10 + bonus)


def test_units_act_in_map_order():
    state = sample("duel-1")
    moved = [d.unit.id for d in play_turn(match_of(state, "wedge", "idle")) if d.unit]
    assert moved == [unit.id for unit in state.army.of_side(0)]


@pytest.mark.parametrize("player", ["wedge", "greedy"])
def test_it_keeps_three_capturers_then_buys_the_dearest_armed_unit(player):
    state = position("""
        ..............................
        ..............................
        red factory 0,0
        red infantry 2,0
        red rockets 2,1
        blue jet 29,0
        set funds_red=30
    """)
    events = play_rounds(match_of(state, player, "idle"), 3)
    assert [e.unit.kind for e in events if isinstance(e, Built)] == ["infantry", "tank", "tank"]
