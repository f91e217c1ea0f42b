"""No unit stands in the way of its own side or an ally, and allies do not double their work."""

import pytest

from hexfront.rules.events import Attacked, Built, Captured, Destroyed
from tests.ai.faults.support import every_variation, play


@every_variation
@pytest.mark.slow
def test_a_gun_with_much_to_shoot_at_leaves_the_hq_to_its_capturer(level, number):
    text = """
        .....~~~
        .....~~~
        .....~~~
        .....~~~
        blue hq 4,1
        red {howitzer|tank} 4,1
        red {infantry|rockets} {3,1|2,1|3,2}
        blue barge 5,0 stance=hold
        blue barge 5,1 stance=hold
        blue barge 6,1 stance=hold
        blue barge 6,2 stance=hold
        blue barge 7,1 stance=hold
    """
    assert play(text, number, level, "idle", rounds=3).match.state.outcome.reason == "hq"


@every_variation
def test_an_idle_unit_leaves_the_exit_to_its_vip(level, number):
    text = """
        .......b~~~
        .......b~~~
        .......b~~~
        red {infantry|tank} {1,1|2,0|4,2} vip
        red exit 7,1
        red {tank|howitzer|rockets} 7,1
        blue gunboat 10,1 stance=hold
        blue lifter 10,2 stance=hold
    """
    game = play(text, number, level, "idle", rounds=3)
    assert (game.winners, game.match.state.outcome.reason) == ((0,), "exit")


@every_variation
def test_a_unit_leaves_the_exit_to_its_allys_vip(level, number):
    text = """
        .......b~~~
        .......b~~~
        red {tank|howitzer} 7,1
        blue gunboat 10,1 stance=hold
        green infantry {4,1|5,0} vip
        green exit 7,1
        set teams=red+green
    """
    assert play(text, number, level, "idle", "veteran").winners == (0, 2)


@every_variation
@pytest.mark.slow
def test_an_ally_does_not_wall_in_a_factory(level, number):
    text = """
        ~~.....~~~
        .......~~~
        ~~.....~~~
        red factory 0,1
        red hq 6,0
        red infantry 6,0
        green {tank|flak|howitzer} 0,1
        green {tank|infantry} 1,1
        blue barge 9,1 stance=hold
        set teams=red+green funds_red=30
    """
    assert play(text, number, "veteran", "idle", level, rounds=2).happened(Built)


@every_variation
def test_the_unit_on_a_friends_firing_hex_leaves_first(level, number):
    text = """
        .=====
        blue {chopper|lifter} 0,0 hp={6|3}
        red {tank|infantry|halftrack} 1,0
        red flak {3,0|2,0|4,0}
        red town 5,0
    """
    assert play(text, number, level, "idle").winners == (0,)


@every_variation
def test_a_weak_blow_gives_up_its_hex_to_a_kill(level, number):
    text = """
        ======
        blue {howitzer|flak} 0,0 hp={7|6}
        red {infantry|halftrack} 1,0
        red tank {3,0|5,0}
    """
    assert play(text, number, level, "idle").winners == (0,)


@every_variation
def test_a_unit_leaves_an_allys_firing_hex(level, number):
    text = """
        .=====
        blue {chopper|lifter} 0,0 hp=6
        red {tank|infantry|halftrack} 1,0
        green flak {3,0|5,0}
        set teams=red+green
    """
    assert play(text, number, level, "idle", "veteran").winners == (0, 2)


@every_variation
def test_the_unit_on_a_building_leaves_before_the_capturer_moves(level, number):
    text = """
        ......~~~
        ......~~~
        neutral {town|factory} 3,0
        red {tank|howitzer|flak} 3,0
        red infantry {0,0|1,1}
        blue barge 8,0
    """
    assert play(text, number, level, "idle").unit_at(3, 0).capture_progress


@every_variation
def test_a_unit_leaves_to_its_ally_the_kill_that_the_ally_can_make(level, number):
    text = """
        ============
        red tank 6,0
        blue tank 0,0
        green {flak|howitzer} {4,0|3,0} hp=4
        green {infantry|rockets} {9,0|10,0} hp=2
        set teams=red+blue
    """
    game = play(text, number, level, "veteran", "idle")
    assert len(game.happened(Destroyed)) == 2
    assert len([each for each in game.happened(Attacked) if not each.return_fire]) == 2


@every_variation
@pytest.mark.slow
def test_allies_make_for_different_buildings(level, number):
    text = """
        ................~~
        ................~~
        neutral town 0,0
        neutral town 14,0
        red infantry {6,0|6,1}
        green infantry {4,0|4,1}
        blue barge 17,0
        set teams=red+green
    """
    game = play(text, number, level, "idle", level, rounds=4)
    assert {(each.cell, each.side) for each in game.happened(Captured)} == {
        (game.cell(0, 0), 2),
        (game.cell(14, 0), 0),
    }
