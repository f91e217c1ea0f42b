"""Each option of a rule set changes the play: the same moves end differently with it."""

from collections import Counter

import pytest

from hexfront.players.seat import Seat
from hexfront.rules.commands import IllegalCommand
from hexfront.rules.economy import offer
from hexfront.rules.ruleset import RuleSet
from hexfront.session.match import Match
from hexfront.storage.saves.files import decode_save, encode_save
from tests.rules.battle import Battle

SCENE = """
    ..........
    ..........
    ..........
    red tank 2,0
    red infantry 1,1
    blue tank 2,1 hp=9
    red infantry 0,0 capture_progress=20
    blue hq 0,0
    red factory 5,0
    red factory 7,0
    red town 9,0 key
    red flak 9,0 hp=4
    set funds=30
"""
HURT = "...\nred tank 0,0 hp=3\nred tank 1,0 hp=4\nblue infantry 2,0\n"
SMOKY = "..\nred tank 0,0\nblue tank 1,0\ntrigger 1,0 when='round 1' then='smoke here 1'\n"
DUEL = ".......\nred tank 0,0\nblue tank 1,0 hp=1\n"
PINCER = ".\n.\n.\nred tank 0,0\nblue tank 0,1\nred tank 0,2"


def buy_a_tank(battle):
    return battle.build("tank", (5, 0))[5, 0].kind


def buy_two(battle):
    return battle.build("infantry", (5, 0)).build("infantry", (7, 0))[7, 0].kind


def hit_the_tank(battle):
    return battle.attack((2, 0), (2, 1))[2, 1].hp


def take_the_hq(battle):
    return battle.capture((0, 0)).result


def lose_sight(battle):
    return battle.end_turn().order((1, 0), (6, 0)).end_round().markers("red")


# option: (its value, the position, the play, its result as standard, and with the option)
CASES = {
    "army.excluded": (["tank"], SCENE, buy_a_tank, "tank", "NOT_OFFERED"),
    "army.cap": (5, SCENE, buy_two, "infantry", "ARMY_CAP"),
    "first_turn.may_move": (False, SCENE, lambda b: (8, 0) in b.reach((9, 0)), True, False),
    "first_turn.may_attack": (False, SCENE, hit_the_tank, 3, "FIRST_TURN"),
    "first_turn.may_capture": (False, SCENE, take_the_hq, "red by hq", "FIRST_TURN"),
    "first_turn.may_build": (False, SCENE, buy_a_tank, "tank", "FIRST_TURN"),
    "first_turn.compensation": (5, SCENE, lambda b: b.funds("blue") - b.funds("red"), 1, 6),
    "victory.hq": (False, SCENE, take_the_hq, "red by hq", None),
    "victory.rout": (False, DUEL, lambda b: b.attack((0, 0), (1, 0)).result, "red by rout", None),
    "victory.points": (
        False,
        SCENE + "set points_to_win=1",
        lambda b: b.end_round().result,
        "red by points",
        None,
    ),
    "victory.round_limit": (1, DUEL, lambda b: b.end_round().result, None, "red by round_limit"),
    "economy.income_percent": (50, SCENE, lambda b: b.end_turn().funds("blue"), 34, 32),
    "economy.drain_percent": (25, SCENE, lambda b: b.end_turn().funds("red"), 29, 21),
    "economy.repair": (5, SCENE, lambda b: b[9, 0].hp, 7, 9),
    "economy.builds_per_turn": (1, SCENE, buy_two, "infantry", "BUILD_LIMIT"),
    "economy.draw": (1, SCENE, buy_a_tank, "tank", "NOT_OFFERED"),
    "combat.zones_of_control": (
        False,
        "xx.xx\n.....\nred tank 0,1\nblue tank 2,0",
        lambda b: (4, 1) in b.reach((0, 1)),
        False,
        True,
    ),
    "combat.flank_percent": (100, SCENE, hit_the_tank, 3, 4),
    "combat.pincer_percent": (180, PINCER, lambda b: b.attack((0, 0), (0, 1))[0, 1].hp, 3, 1),
    "fog.enabled": (
        True,
        ".....\nred tank 0,0\nblue tank 4,0",
        lambda b: b.enemies_seen_by("red"),
        {(4, 0)},
        set(),
    ),
    "fog.marker_rounds": (0, DUEL + "set fog=true", lose_sight, {(2, 0)}, set()),
    "units.tank.cap": (1, SCENE, buy_a_tank, "tank", "KIND_CAP"),
    "units.tank.cost": (99, SCENE, buy_a_tank, "tank", "TOO_DEAR"),
    "units.tank.power.armour": (0, SCENE, hit_the_tank, 3, "CANNOT_HIT"),
    "units.tank.range": ([2, 2], SCENE, hit_the_tank, 3, "OUT_OF_RANGE"),
    "units.flak.move": (1, SCENE, lambda b: (8, 0) in b.reach((9, 0)), True, False),
    "units.infantry.captures": (
        False,
        DUEL + "red infantry 3,0\nblue hq 3,0",
        lambda b: b.capture((3, 0)).result,
        None,
        "CANNOT_CAPTURE",
    ),
    "army.merge": (
        True,
        HURT,
        lambda b: b.use((0, 0), (1, 0), name="merge")[1, 0].hp,
        "NO_SUCH_ABILITY",
        7,
    ),
    "combat.dig_in": (1, SMOKY, lambda b: b.end_turn(2).attack((0, 0), (1, 0))[1, 0].hp, 5, 6),
    "combat.smoke_cover": (3, SMOKY, lambda b: b.attack((0, 0), (1, 0))[1, 0].hp, 6, 8),
    "terrain.plain.cover": (2, SCENE, hit_the_tank, 3, 5),
    "terrain.plain.costs.wheel": (0, SCENE, lambda b: (8, 0) in b.reach((9, 0)), True, False),
    "buildings.hq.capture": (40, SCENE, take_the_hq, "red by hq", None),
    "buildings.hq.income": (9, SCENE, lambda b: b.end_turn().funds("blue"), 34, 39),
    "buildings.factory.builds": ("air", SCENE, buy_a_tank, "tank", "WRONG_SITE"),
}


def result_of(play, battle):
    try:
        return play(battle)
    except IllegalCommand as error:
        return error.refusal.name


@pytest.mark.parametrize("option", CASES)
def test_the_option_changes_the_play(option):
    changes, text, play, standard, changed = CASES[option]
    for key in reversed(option.split(".")):
        changes = {key: changes}
    assert result_of(play, Battle(text)) == standard
    assert result_of(play, Battle(text, **changes)) == changed


def test_no_option_lacks_a_case():
    tables = dict(
        zip(RuleSet.__struct_fields__[::-1], RuleSet.__struct_defaults__[::-1], strict=False)
    )
    options = {
        f"{name}.{key}"
        for name, table in tables.items()
        for key in getattr(table, "__struct_fields__", ())
    }
    assert "fog.enabled" in options
    assert options <= set(CASES)


def test_first_turn_limits_bind_only_the_opening_turn():
    battle = Battle(SCENE, first_turn={"may_attack": False, "may_move": False})
    assert battle.end_turn().attack((2, 1), (2, 0))[2, 0].hp < 10
    assert battle.end_turn().attack((2, 0), (2, 1))[2, 1].hp < 6


def test_compensation_grows_with_each_place_behind_the_opener():
    battle = Battle(DUEL + "green tank 6,0", first_turn={"compensation": 4})
    assert [battle.funds(side) for side in ("red", "blue", "green")] == [0, 4, 8]


def draws(seed, rounds, **rule_changes):
    battle = Battle(SCENE, seed, economy={"draw": 3}, **rule_changes)
    return [tuple(offer(battle.end_round().state)) for _ in range(rounds)]


def test_the_draw_is_fresh_each_turn_seeded_buildable_and_always_has_a_capturer():
    offers = draws(1, 30)
    assert offers == draws(1, 30) != draws(2, 30)
    assert len(set(offers)) > 5
    for kinds in offers:
        assert len(kinds) == 3
        assert {"infantry", "rockets"} & set(kinds)
        assert not {"chopper", "jet", "barge"} & set(kinds)


def test_the_draw_follows_the_weights():
    weights = {"tank": {"draw_weight": 30}, "flak": {"draw_weight": 0}}
    counts = Counter(kind for kinds in draws(1, 100, units=weights) for kind in kinds)
    assert counts["tank"] > 90 > 50 > counts["howitzer"] > counts["flak"] == 0


AIRFIELD_FALLING = """
    ......
    ......
    red factory 0,0
    neutral airfield 2,0
    red infantry 2,0 capture_progress=10
    blue tank 5,1
"""


@pytest.mark.parametrize("seed", range(5))
def test_a_building_captured_in_mid_turn_joins_the_draw_only_from_the_next_turn(seed):
    battle = Battle(AIRFIELD_FALLING, seed, economy={"draw": 7})
    before = offer(battle.state)
    assert battle.capture((2, 0)).owner((2, 0)) == "red"
    assert offer(battle.state) == before and "chopper" not in before
    saved = encode_save(Match(battle.state, {0: Seat("human"), 1: Seat("human")}).record())
    assert offer(decode_save(saved.decode(), "a save").present) == before
    assert {"chopper", "lifter", "jet"} & set(offer(battle.end_round().state))
