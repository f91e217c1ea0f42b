"""Faults that players report in other wargames, and the rest of the whole game."""

from collections import defaultdict

import pytest

from hexfront.rules import events as ev
from tests.ai.support import all_reasons, kinds_of, match_of, play_rounds, play_turn
from tests.support import position, unit_at

pytestmark = pytest.mark.parametrize("level", ["veteran", "commander", "marshal"])


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_a_dying_tank_does_not_hold_up_four(level):
    state = position("""
        ..............
        ..............
        ..............
        ..............
        ..............
        red tank 2,1
        red tank 2,2
        red tank 2,3
        red tank 1,2
        blue tank 6,2 hp=1
        blue hq 12,2
        blue infantry 13,2 stance=hold
    """)
    match = match_of(state, level, "idle")
    play_turn(match)
    assert kinds_of(match.state, 1) == ["infantry"]
    for was, now in zip(state.army.of_side(0), match.state.army.of_side(0), strict=True):
        assert state.board.at(now.cell)[0] > state.board.at(was.cell)[0]


def test_infantry_leaves_a_fresh_tank_alone_and_says_why(level):
    state = position("""
        ........
        ........
        ........
        red infantry 2,1
        blue tank 4,1
    """)
    move = play_turn(match_of(state, level, "idle"))[0]
    assert move.commands[0].action == "wait"
    statuses = {reason.status for reason in all_reasons(move.reasons)}
    assert "vetoed" in statuses or level == "marshal"  # which scores every attack


@pytest.mark.parametrize("progress", [20, 27])
def test_the_capture_of_the_hq_is_stopped_before_a_richer_target(level, progress):
    state = position(f"""
        .........
        .........
        .........
        .........
        .........
        red hq 2,2
        blue infantry 2,2 capture_progress={progress}
        red flak 4,2
        red flak 4,3
        blue chopper 6,2
        set round=5
    """)
    match = match_of(state, level, "greedy")
    play_rounds(match, 1)
    assert match.state.owners.get(state.board.cell((2, 2))) == 0


def test_a_vip_declines_a_kill_that_it_would_not_survive(level):
    text = """
        ..............
        ..............
        ..............
        red tank 3,1 hp=6 {}
        blue howitzer 8,1 hp=3
        blue tank 12,0
        blue tank 12,2
    """
    match = match_of(position(text.format("vip")), level, "greedy")
    assert play_turn(match)[0].commands[0].action == "wait"
    play_turn(match)
    assert not match.state.outcome


def test_a_vip_does_not_trust_a_screen_that_one_shot_would_remove(level):
    state = position("""
        ==============
        red howitzer 4,0 vip
        red infantry 7,0 hp=1 stance=hold
        blue tank 9,0
        blue tank 10,0
        blue tank 11,0
    """)
    match = match_of(state, level, "greedy")
    play_turn(match)
    assert state.board.at(match.state.army.of_side(0)[0].cell)[0] <= 4


def test_a_weak_unit_gives_up_the_bridge(level):
    state = position("""
        .....~.......
        .....~.......
        =====#=======
        .....~.......
        .....~.......
        red infantry 5,2 hp=2
        red tank 4,2
        red tank 3,2
        blue tank 6,2 stance=hold
        blue tank 6,3 stance=hold
    """)
    match, weak = match_of(state, level, "idle"), unit_at(state, 5, 2)
    play_rounds(match, 2)
    assert match.state.army.get(weak.id).cell != weak.cell


def test_a_crowded_factory_still_builds_every_turn(level):
    state = position("""
        .....rr...
        .....rr...
        .....rr...
        .....rr...
        red factory 3,1
        red howitzer 3,1
        red howitzer 4,1
        red howitzer 4,2
        red howitzer 3,0
        red howitzer 3,2
        red howitzer 2,1
        red howitzer 2,2
        blue factory 9,3
        blue tank 7,1 stance=hold
        blue tank 7,0 stance=hold
        blue tank 7,2 stance=hold
        set funds_red=200
    """)
    match = match_of(state, level, "idle")
    for _ in range(3):
        play_rounds(match, 1)
    built = [c for step in match.steps for c in step.commands if getattr(c, "site", None)]
    assert sum(build.site == state.board.cell((3, 1)) for build in built) == 3


ISLANDS = """
    ...b~~~~~~b....
    ...b~~~~~~b....
    ...b~~~~~~b....
    ...b~~~~~~b....
    red infantry 0,1
    neutral town 13,2
    blue chopper 14,0 stance=hold
"""
WORTH_THE_TRIP = ISLANDS.replace("town 13,2", "town 13,2 key") + "    set points_to_win=12\n"


@pytest.mark.parametrize("carrier", ["barge 7,3", "lifter 6,0"])
def test_the_far_town_is_taken_and_nobody_reboards(level, carrier):
    state = position(f"{WORTH_THE_TRIP}    red {carrier}")
    match = match_of(state, level, "idle")
    events = play_rounds(match, 10)
    assert match.state.owners.get(state.board.cell((13, 2))) == 0
    # Afterwards it may be flown out of the chopper's reach.
    taken = events.index(of_type(events, ev.Captured)[0])
    assert len(of_type(events[:taken], ev.Boarded)) == len(of_type(events, ev.Unloaded)) == 1


def test_a_barge_is_bought_for_stranded_units(level):
    state = position(f"{WORTH_THE_TRIP}    red port 3,1\n    set funds_red=6")
    match = match_of(state, level, "idle")
    play_rounds(match, 10)
    assert match.state.owners.get(state.board.cell((13, 2))) == 0


WORKS = """
    ........................
    ........................
    ........................
    red hq 0,0
    red factory 1,1
    red town 0,2
    red town 2,0
    red infantry 2,1
    red infantry 2,2
    blue hq 23,0
    blue {0} 22,0 stance=hold
    blue {0} 22,1 stance=hold
    blue {0} 22,2 stance=hold
    set funds_red={1}
"""


def test_choppers_are_countered_within_two_turns(level):
    match = match_of(position(WORKS.format("chopper", 0)), level, "idle")
    play_rounds(match, 2)
    assert "flak" in kinds_of(match.state, 0)


def test_flak_is_not_hoarded_with_no_air_threat(level):
    match = match_of(position(WORKS.format("tank", 80)), level, "idle")
    bought = [event.unit.kind for event in of_type(play_rounds(match, 6), ev.Built)]
    assert len(bought) >= 5
    assert bought.count("flak") <= 1


def test_a_new_kind_that_is_a_bargain_is_bought(level):
    titan = {"cost": 12, "class": "armour", "move": 5, "movement": "track", "sight": 2}
    titan |= {"power": {"foot": 9, "light": 9, "armour": 9}, "sprite": "tank"}
    match = match_of(position(WORKS.format("tank", 30), units={"titan": titan}), level, "idle")
    play_rounds(match, 2)
    assert "titan" in kinds_of(match.state, 0)


def test_units_hidden_by_fog_change_no_order(level):
    text = """
        ................
        .......f........
        ................
        ................
        red infantry 1,1
        red tank 1,2
        red factory 0,0
        blue hq 15,1
        blue infantry 15,3
        set fog=true funds_red=20
    """
    turns = [
        [decision.commands for decision in play_turn(match_of(position(each), level, "idle"))]
        for each in (text, f"{text}    blue howitzer 11,1\n        blue chopper 13,0")
    ]
    assert turns[0] == turns[1]


def test_a_won_game_is_finished_without_pacing(level):
    state = position("""
        ..............
        ..............
        ..............
        ..............
        red infantry 1,1
        red tank 2,2
        red tank 2,1
        red flak 3,0
        blue hq 12,1
        blue factory 13,3
    """)
    match = match_of(state, level, "idle")
    events = play_rounds(match, 7)
    assert match.state.outcome.winners == (0,)
    stops = defaultdict(list)
    for move in of_type(events, ev.Moved):
        stops[move.unit.id].append(move.unit.cell)
    paces = any(len(cells) > len(set(cells)) for cells in stops.values())
    assert not paces or level == "marshal"  # whose units with nothing to do still shift about


def test_a_hidden_enemy_is_hunted_down(level):
    state = position("""
        ................
        ................
        ................
        ................
        ................
        ................
        red tank 0,0
        red flak 1,1
        blue infantry 14,5
        set fog=true
    """)
    match = match_of(state, level, "idle")
    play_rounds(match, 30)
    assert match.state.outcome.winners == (0,)


def test_in_fog_a_tank_does_not_run_far_ahead_of_its_infantry(level):
    def lead(fog):
        state = position(f"""
            ..............................
            ..............................
            red tank 1,0
            red infantry 1,1
            blue hq 29,0
            blue tank 29,1
            set fog={fog}
        """)
        match = match_of(state, level, "idle")
        play_rounds(match, 3)
        tank, infantry = (state.board.at(unit.cell)[0] for unit in match.state.army.of_side(0))
        return tank - infantry

    assert lead(False) > 1
    assert lead(True) <= 1 or level == "marshal"  # which goes by its guess of the enemy


def test_a_wounded_unit_goes_for_repair(level):
    state = position("""
        ....................
        ....................
        red town 1,1
        red tank 5,1 hp=2
        blue tank 19,0 stance=hold
        set funds_red=20
    """)
    assert of_type(play_rounds(match_of(state, level, "idle"), 2), ev.Repaired)


def test_two_capturers_take_two_towns(level):
    state = position("""
        ............
        ............
        ............
        ............
        ............
        red infantry 0,2
        red infantry 1,2
        neutral town 6,1
        neutral town 7,4
        blue jet 11,0 stance=hold
    """)
    match = match_of(state, level, "idle")
    play_rounds(match, 4)
    assert len(match.state.buildings_of(0)) == 2


def test_a_key_building_comes_before_a_nearer_town(level):
    state = position("""
        ..............
        ..............
        red infantry 6,0
        neutral town 2,0
        neutral town 11,0 key
        blue jet 0,1 stance=hold
        set points_to_win=3
    """)
    goal = play_turn(match_of(state, level, "idle"))[0].goal
    assert state.board.at(goal.cell) == (11, 0)


def test_a_key_building_is_not_left_open_to_a_landing(level):
    state = position("""
        ......~~~.....
        ......~~~.....
        red town 4,0 key
        red infantry 4,0
        neutral town 0,1
        blue lifter 10,0
        blue infantry 10,0 aboard
        set points_to_win=5
    """)
    order = play_turn(match_of(state, level, "idle"))[0].commands[0]
    assert state.board.at(order.to) == (4, 0)


def test_a_vip_makes_for_its_exit(level):
    state = position("""
        ................
        ................
        ................
        red halftrack 6,1 vip
        red exit 15,1
        blue infantry 1,1
        blue chopper 0,0 stance=hold
    """)
    match = match_of(state, level, "idle")
    play_rounds(match, 3)
    assert match.state.outcome.reason == "exit"


def test_a_vip_takes_a_barge_to_its_exit(level):
    text = ISLANDS.replace("infantry 0,1", "infantry 0,1 vip").replace("neutral town", "red exit")
    match = match_of(position(f"{text}    red barge 7,3"), level, "idle")
    play_rounds(match, 10)
    assert match.state.outcome.reason == "exit"


def test_a_guard_stays_until_it_can_attack(level):
    text = """
        ............
        ............
        red tank 1,0 stance=guard
        blue howitzer {},0
    """
    orders = [
        play_turn(match_of(position(text.format(column)), level, "idle"))[0].commands[0]
        for column in (11, 6)
    ]
    assert orders[0].to == unit_at(position(text.format(11)), 1, 0).cell
    assert orders[1].action == "attack"


def test_allies_are_left_alone_and_win_together(level):
    state = position("""
        ............
        ............
        ............
        red tank 1,1
        green town 2,2
        red infantry 2,1
        green tank 3,0
        blue flak 10,1
        set teams=red+green
    """)
    match = match_of(state, level, "idle", level)
    events = play_rounds(match, 6)
    assert match.state.outcome.winners == (0, 2)
    assert not of_type(events, ev.Captured)


def test_artillery_fires_first_in_a_gang(level):
    state = position("""
        .........
        .........
        .........
        red tank 2,1
        red howitzer 3,2
        blue flak 6,1
        blue infantry 8,0 stance=hold
    """)
    match = match_of(state, level, "idle")
    assert play_turn(match)[0].unit.kind == "howitzer"
    assert kinds_of(match.state, 1) == ["infantry"]
