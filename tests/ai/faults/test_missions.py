"""What a map forbids is left undone, what the fog hides is found, and powers are well spent."""

import pytest

from hexfront.rules.events import Attacked, Built
from tests.ai.faults.support import every_variation, play
from tests.support import OFFICERS

FIELD = "\n".join(["............"] * 6)


@every_variation
@pytest.mark.slow
def test_it_goes_round_ground_that_loses_the_battle(level, number):
    text = f"""{FIELD}
        red {{infantry|rockets}} {{2,2|3,2|1,1}}
        red {{infantry|tank|halftrack|chopper}} {{2,1|3,3}}
        blue hq 9,2
        blue infantry 11,5 stance=hold
        region 5,1 name=mines area="5,2 5,3{{| 5,0| 6,2 6,3| 5,0 5,4}}"
        objective 0,0 name=careful text="Keep out" fails="red unit enters mines"
    """
    assert play(text, number, level, "idle", rounds=14).winners == (0,)


@every_variation
@pytest.mark.slow
def test_it_spares_an_enemy_that_must_live(level, number):
    text = f"""{FIELD}
        red {{tank|chopper|howitzer}} 2,2
        red infantry 3,3
        blue hq 9,3
        blue {{infantry|rockets}} {{5,2|4,2|6,3}} name=Envoy hp={{4|1|7}} stance=hold
        objective 0,0 name=spare text="Spare the envoy" fails="no Envoy"
    """
    game = play(text, number, level, "idle", rounds=10)
    assert game.winners == (0,) and not game.happened(Attacked)


@every_variation
@pytest.mark.slow
def test_it_sweeps_the_fog_for_the_last_enemy(level, number):
    text = """
        ..f....f....f.
        ....f.........
        .f.....f..f...
        ...f..........
        .......f....f.
        f...f.....f...
        ..f.....f....f
        red tank 0,1
        red {tank|halftrack} 0,3
        red infantry 1,4
        blue infantry {13,6|12,0|8,6|7,0} stance=hold
        set fog=true
    """
    assert play(text, number, level, "idle", rounds=20).winners == (0,)


POCKET = """
    mmm.........
    m.m.........
    m.m.........
    mmm.........
    ............
    red hq 4,4
    red factory 1,1
    red town 5,0
    red town 6,0
    blue hq 11,2
    blue {halftrack|tank} 10,2 stance=hold
    blue {flak|howitzer} 10,1 stance=hold
    set funds_red={14|20|40}
"""


@every_variation
def test_it_buys_nothing_that_cannot_leave_its_factory(level, number):
    game = play(POCKET, number, level, "idle", rounds=3)
    kinds = [game.match.state.kind(event.unit) for event in game.happened(Built)]
    assert kinds and all(kind.unit_class == "foot" for kind in kinds)


@every_variation
def test_one_shut_in_factory_does_not_bind_another(level, number):
    text = POCKET.replace("{14|20|40}", "60") + "red factory 4,2"
    game = play(text, number, level, "idle", rounds=2)
    bought = [event.unit for event in game.happened(Built)]
    vehicles = {unit.cell for unit in bought if game.match.state.kind(unit).unit_class != "foot"}
    assert vehicles and not vehicles & {game.cell(1, 1), game.cell(1, 2)}


def officer_with(**power):
    officer = {"title": "Test", "power": {"title": "Test", "charge": 10, **power}}
    return OFFICERS | {"officers": {"test": officer}}


@every_variation
def test_a_power_that_wins_is_used_with_no_enemy_near(level, number):
    text = f"""{FIELD}
        blue hq 8,2
        red {{infantry|rockets}} 8,2 capture_progress={{15|17|19}}
        blue infantry {{0,4|1,0}} stance=hold
        set officer_red=test charge_red=10 survive=blue:1
    """
    rules = officer_with(bonuses=[{"capture": 5}])
    assert play(text, number, level, "idle", **rules).winners == (0,)


@every_variation
@pytest.mark.slow
def test_a_heal_is_kept_until_it_saves_the_vip(level, number):
    text = """
        ~~~~~~~~~~~~~~
        ~~~~~~~~~~~~~~
        ~.~~~~~~~~~~~~
        ~~~~~~~~~~~~~~
        red infantry 1,2 vip hp=9 stance=hold
        blue gunboat 12,{2|1|3}
        set officer_red=test charge_red=10 survive=red:3
    """
    rules = officer_with(heal=3 + number % 3)
    assert play(text, number, level, "veteran", rounds=3, **rules).winners == (0,)
