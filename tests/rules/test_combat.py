import math
from fractions import Fraction
from itertools import product

import pytest

from hexfront.rules.events import Destroyed
from hexfront.rules.formulas import damage
from hexfront.rules.legal import attackers_at
from tests.rules.battle import Battle, refused


def test_damage_follows_the_formula_with_halves_rounded_up():
    for power, hp, cover, flank in product(range(1, 10), range(1, 11), (-1, 0, 2), (100, 120, 140)):
        exact = power * Fraction(flank, 100) * Fraction(hp + 2, 12)
        assert damage(power, hp, cover, flank) == max(1, math.floor(exact + Fraction(1, 2)) - cover)


def test_a_survivor_fires_back_at_its_new_hp():
    battle = Battle("..\nred tank 0,0\nblue tank 1,0").attack((0, 0), (1, 0))
    assert (battle[0, 0].hp, battle[1, 0].hp) == (7, 5)


def test_the_dead_do_not_fire_back():
    battle = Battle("..\nred tank 0,0\nblue tank 1,0 hp=5").attack((0, 0), (1, 0))
    assert (battle[0, 0].hp, battle[1, 0]) == (10, None)


def test_return_fire_can_kill():
    battle = Battle("..\nred infantry 0,0 hp=2\nblue tank 1,0").attack((0, 0), (1, 0))
    assert [event.unit.kind for event in battle.happened(Destroyed)] == ["infantry"]


@pytest.mark.parametrize(
    ("attacker", "target", "at"),
    [("chopper", "tank", 1), ("tank", "howitzer", 1), ("howitzer", "howitzer", 2)],
)
def test_no_return_fire_without_a_weapon_for_it_or_beyond_range_1(attacker, target, at):
    battle = Battle(f"...\nred {attacker} 0,0\nblue {target} {at},0").attack((0, 0), (at, 0))
    assert battle[0, 0].hp == 10 > battle[at, 0].hp


@pytest.mark.parametrize(
    ("ground", "target", "lost"),
    [
        ("..", "infantry", 5),
        (".f", "infantry", 4),
        (".h", "infantry", 4),
        (".m", "infantry", 3),
        (".r", "infantry", 6),
        ("..\nneutral town 1,0", "infantry", 3),
        ("..\nneutral town 1,0", "flak", 4),
        (".m", "lifter", 4),
    ],
)
def test_cover_is_taken_off_the_damage(ground, target, lost):
    battle = Battle(f"{ground}\nred chopper 0,0\nblue {target} 1,0").attack((0, 0), (1, 0))
    assert battle[1, 0].hp == 10 - lost


def test_the_attacker_has_the_cover_of_the_hex_that_it_attacks_from():
    battle = Battle(".f.\nred tank 0,0\nblue tank 2,0").attack((0, 0), (2, 0), origin=(1, 0))
    assert battle[1, 0].hp == 8


RING = ".....\n.....\n.....\nblue tank 2,1\nred tank 2,0\n"


@pytest.mark.parametrize(
    ("others", "lost"),
    [
        ("", 5),
        ("red infantry 1,1", 6),
        ("red infantry 2,2", 7),
        ("red infantry 1,1\nred infantry 2,2\nred infantry 3,0", 7),
        ("red howitzer 2,2", 5),
        ("red lifter 2,2", 5),
        ("green infantry 2,2", 5),
        ("green infantry 2,2\nset teams=red+green", 7),
    ],
)
def test_a_friend_that_could_also_attack_gives_a_flank_and_more_from_opposite(others, lost):
    assert Battle(RING + others).attack((2, 0), (2, 1))[2, 1].hp == 10 - lost


def test_a_unit_does_not_flank_with_itself():
    assert Battle(RING).attack((2, 0), (2, 1), origin=(1, 0))[2, 1].hp == 5


def test_aircraft_cannot_be_flanked():
    battle = Battle(".\n.\n.\nred chopper 0,0\nblue chopper 0,1\nred flak 0,2")
    assert battle.attack((0, 0), (0, 1))[0, 1].hp == 6


def test_return_fire_gets_no_flank():
    battle = Battle(".\n.\n.\nblue tank 0,0\nred tank 0,1\nblue tank 0,2")
    assert battle.attack((0, 1), (0, 2))[0, 1].hp == 7


def test_a_howitzer_moves_or_fires_and_only_at_range_2_or_3():
    battle = Battle(".....\nred howitzer 0,0\nblue tank 1,0\nblue tank 3,0\nblue tank 4,0")
    for target in ((1, 0), (4, 0)):
        with refused("OUT_OF_RANGE"):
            battle.attack((0, 0), target)
    assert battle.attack((0, 0), (3, 0))[3, 0].hp == 5
    with refused("MOVES_OR_FIRES"):
        Battle("....\nred howitzer 0,0\nblue tank 3,0").attack((0, 0), (3, 0), origin=(1, 0))


def test_a_unit_attacks_only_enemies_that_it_has_a_weapon_for():
    battle = Battle("...\nred infantry 0,0\nred tank 1,0\nblue chopper 2,0")
    with refused("CANNOT_HIT"):
        battle.attack((1, 0), (2, 0))
    with refused("NO_TARGET"):
        battle.attack((1, 0), (0, 0))


def test_the_danger_of_boarding_is_the_danger_to_the_carrier():
    battle = Battle("......\nred infantry 1,0\nred lifter 2,0\nblue tank 3,0\nblue flak 0,0")
    danger = attackers_at(battle.state, battle[1, 0], battle[2, 0].cell)
    assert [enemy.kind for enemy in danger] == ["flak"]
