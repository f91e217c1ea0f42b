"""A win that the turn offers is taken, and a loss that can be stopped is stopped."""

import pytest

from hexfront.rules.events import Built, Captured
from tests.ai.faults.support import VARIATIONS, every_variation, play

FIELD = "\n".join(["............."] * 7)
TWO_BLOWS = f"""{FIELD}
    red tank 3,2
    red {{tank|chopper|halftrack}} {{3,4|4,4|4,3}}
    blue {{infantry|rockets}} {{7,3|6,3|6,2}} vip
    blue howitzer 2,0 hp={{7|3}}
    blue {{howitzer|flak}} 2,6 hp={{7|4}}
"""


@every_variation
def test_two_units_pass_up_easy_kills_to_kill_the_vip(level, number):
    assert play(TWO_BLOWS, number, level, "veteran").winners == (0,)


@pytest.mark.parametrize("number", range(VARIATIONS))
def test_even_the_recruit_takes_a_win(number):
    assert play(TWO_BLOWS, number, "recruit", "veteran").winners == (0,)


@every_variation
def test_one_unit_opens_the_way_for_the_one_that_wins(level, number):
    """The gun must clear the pass, though it has a dearer target, before the vip moves."""
    text = """
        ....xxxx
        ========
        ....xxxx
        ....xxxx
        red {tank|halftrack} {1,1|2,1|2,2} vip
        red exit 6,1
        red howitzer {1,0|2,0|1,2}
        red rockets 0,3
        blue infantry 4,1 hp={3|5} stance=hold
        blue {tank|flak} 3,3 hp=4 stance=hold
        blue lifter 7,1 stance=hold
    """
    game = play(text, number, level, "idle")
    assert (game.winners, game.match.state.outcome.reason) == ((0,), "exit")


@every_variation
@pytest.mark.slow
def test_the_last_enemies_are_all_finished_at_once(level, number):
    """Either could kill the flak, but only the tank can reach the gun."""
    text = f"""{FIELD}
        red tank 4,3
        red rockets {{3,2|2,3|3,4}}
        blue flak 3,3 hp={{4|5}}
        blue {{howitzer|halftrack}} {{9,3|8,1|8,5}} hp={{2|5}}
    """
    assert play(text, number, level, "veteran").winners == (0,)


@every_variation
def test_the_capturer_who_would_score_the_last_point_is_hit(level, number):
    text = f"""{FIELD}
        neutral town 7,1 key
        blue {{infantry|rockets}} 7,1 hp=6 capture_progress={{10|9}}
        blue howitzer {{6,5|5,5}} hp={{7|5}}
        red tank {{3,3|4,3|4,2}}
        set points_to_win=3 points_blue=2 round=4
    """
    assert not play(text, number, level, "veteran").match.state.outcome


@every_variation
@pytest.mark.slow
def test_a_raider_on_the_hq_comes_before_a_better_target(level, number):
    text = f"""{FIELD}
        red hq 1,3
        blue infantry 1,3
        blue howitzer {{11,3|10,2|11,5}}
        red tank {{6,3|5,2|6,4}}
    """
    assert 1 not in play(text, number, level, "greedy", rounds=6).winners


@every_variation
@pytest.mark.slow
def test_an_army_far_from_home_turns_back_before_a_raider_reaches_the_hq(level, number):
    field = "\n".join(["." * 22] * 5)
    text = f"""{field}
        red hq 0,0
        blue hq 21,4
        red tank 14,4
        red infantry 13,3
        red howitzer 13,4
        blue infantry {{7,0|8,0|6,0}}
        blue howitzer 21,2
        blue infantry 20,4
    """
    assert 1 not in play(text, number, level, "commander", rounds=6).winners


@every_variation
@pytest.mark.slow
def test_a_unit_stands_on_the_enemys_exit(level, number):
    text = f"""{FIELD}
        blue exit 3,3
        blue tank {{8,3|7,2|8,4}} vip
        red tank {{1,5|0,3|1,1}}
        set survive=red:2
    """
    assert play(text, number, level, "veteran", rounds=2).winners == (0,)


@every_variation
@pytest.mark.slow
def test_a_capturer_rides_to_win_the_race_for_a_key_building(level, number):
    """On foot it would come a round after blue's."""
    text = """
        ..................
        ==================
        ..................
        neutral town 10,1 key
        red infantry {0,1|0,0|1,2}
        red {halftrack|lifter} {2,1|1,1}
        blue infantry 17,1
        blue infantry 17,0 arrives=9
        set points_to_win=3
    """
    captures = play(text, number, level, "wedge", rounds=5).happened(Captured)
    assert [each.side for each in captures][:1] == [0]


@every_variation
@pytest.mark.slow
def test_a_great_army_buys_the_capturer_that_it_needs_to_win_on_points(level, number):
    text = f"""{FIELD}
        red factory 1,3
        red tank 3,2
        red tank 3,4
        red {{howitzer|flak}} 4,3
        blue town {{5,3|4,1|4,5}} key
        blue factory 12,0
        set points_to_win=8 points_blue=2 funds_red={{12|16|24}}
    """
    game = play(text, number, level, "idle", rounds=6)
    assert game.happened(Built) and 1 not in game.winners


@every_variation
def test_it_walks_out_of_reach_to_a_win_that_asks_for_safety(level, number):
    text = """
        ..............
        ..............
        ..............
        red {tank|flak} 6,1 name=Holt
        blue infantry {8,1|8,0} hp=3
        region 0,1 name=camp area="1,1 2,1 3,1 4,1 5,1"
        blue infantry 13,1 stance=hold
        objective 0,0 text="Get Holt to safety" when="Holt in camp safe"
    """
    assert play(text, number, level, "idle").winners == (0,)
