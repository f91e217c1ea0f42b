"""Ranks, traits and powers."""

import pytest

from hexfront.rules import events as ev
from hexfront.rules.commands import UsePower
from hexfront.rules.danger import harm_at
from hexfront.rules.legal import legal_commands
from tests.rules.battle import Battle, refused
from tests.support import OFFICERS

DUEL = """
    ........
    red tank 1,0 {red}
    blue tank 2,0 {blue}
"""


def led(text, settings=""):
    return Battle(f"{text}\nset {settings}", **OFFICERS)


def duel(settings="", red="", blue=""):
    return led(DUEL.format(red=red, blue=blue), settings)


def test_damage_dealt_is_experience_and_enough_of_it_is_a_rank():
    battle = duel().attack((1, 0), (2, 0))
    assert (battle[2, 0].hp, battle[1, 0].hp) == (5, 7)
    assert (battle[1, 0].rank, battle[1, 0].experience) == (1, 1)
    assert (battle[2, 0].rank, battle[2, 0].experience) == (0, 3)
    assert battle.happened(ev.Promoted) == [ev.Promoted(battle[1, 0])]


def test_ranks_add_up_and_end_at_the_last():
    battle = duel(red="rank=3").attack((1, 0), (2, 0))
    assert (battle[2, 0].hp, battle[1, 0].hp) == (4, 8)
    assert (battle[1, 0].rank, battle[1, 0].experience) == (3, 0)
    assert battle.state.kind(battle[1, 0]).move == 6


def test_a_unit_that_dies_is_not_promoted():
    battle = duel(red="hp=1 experience=3").attack((1, 0), (2, 0))
    assert battle.happened(ev.Destroyed)
    assert not battle.happened(ev.Promoted)


def test_without_ranks_and_officers_a_fight_earns_nothing_and_no_power_is_offered():
    battle = Battle(DUEL.format(red="", blue="")).attack((1, 0), (2, 0))
    assert (battle[1, 0].experience, battle.state.sides[0].charge) == (0, 0)
    assert UsePower() not in legal_commands(battle.view("red"))
    with refused("NO_OFFICER"):
        battle.do(UsePower())


def test_a_trait_changes_only_its_own_sides_units_and_never_takes_a_weapon_away():
    battle = duel("officer_red=marcher")
    assert battle.state.kind(battle[1, 0]).power == {"foot": 3, "light": 5, "armour": 3, "ship": 1}
    assert battle.state.kind(battle[2, 0]) == battle.state.rules.units["tank"]
    assert "air" not in battle.state.kinds(0)["infantry"].power


def test_a_capture_bonus_takes_a_town_in_one_turn():
    battle = led("...\nred infantry 0,0\nneutral town 0,0\nblue tank 2,0", "officer_red=marcher")
    assert battle.capture((0, 0)).owner((0, 0)) == "red"


def test_a_discount_holds_for_purchases():
    battle = led("...\nred factory 0,0\nblue tank 2,0", "officer_red=mender funds_red=9")
    assert battle.build("tank", (0, 0)).funds("red") == 0


def test_a_flank_bonus_counts_only_on_a_flank():
    assert duel("officer_red=scout").attack((1, 0), (2, 0))[2, 0].hp == 5
    flanked = led(DUEL.format(red="", blue="") + "red tank 3,0", "officer_red=scout")
    assert flanked.attack((1, 0), (2, 0))[2, 0].hp == 2


def test_a_fight_charges_both_powers_up_to_their_price():
    battle = duel("officer_red=gunner officer_blue=scout charge_blue=5").attack((1, 0), (2, 0))
    assert [side.charge for side in battle.state.sides] == [8, 10, 0, 0]
    with refused("NOT_CHARGED"):
        battle.do(UsePower())
    assert UsePower() in legal_commands(battle.end_turn().view("blue"))


def test_a_power_lasts_until_the_sides_next_turn_and_gains_no_charge_meanwhile():
    battle = duel("officer_red=marcher charge_red=10").do(UsePower()).attack((1, 0), (2, 0))
    assert battle.end_turn().state.kind(battle[1, 0]).move == 7
    assert battle.end_turn().state.kind(battle[1, 0]).move == 5
    assert battle.state.sides[0].charge == 0


def test_a_power_can_let_units_pass_zones_of_control():
    text = "......\n......\nred infantry 0,0\nblue infantry 2,1"
    battle = led(text, "officer_red=marcher charge_red=10")
    assert (3, 0) not in battle.reach((0, 0))
    assert (5, 0) in battle.do(UsePower()).reach((0, 0))


def test_a_strike_never_kills_and_tells_nothing_of_hidden_enemies():
    text = DUEL.format(red="", blue="hp=2") + "blue tank 7,0"
    battle = led(text, "officer_red=gunner charge_red=10 fog=true").do(UsePower())
    assert [battle[column, 0].hp for column in (1, 2, 7)] == [10, 1, 8]
    assert battle.witnessed_by("red") == (ev.PowerUsed(0), ev.Struck(battle[2, 0], 1))


def test_a_power_can_heal_and_pay():
    battle = duel("officer_red=mender charge_red=10", red="hp=9", blue="hp=5").do(UsePower())
    assert (battle[1, 0].hp, battle[2, 0].hp, battle.funds("red")) == (10, 5, 7)


def test_a_power_readies_the_kinds_that_it_names():
    text = DUEL.format(red="acted", blue="") + "red infantry 0,0 acted"
    battle = led(text, "officer_red=scout charge_red=10").do(UsePower())
    assert (battle[1, 0].acted, battle[0, 0].acted) == (False, True)


def test_sight_from_a_power_comes_and_goes_with_it():
    battle = led(".....\nred tank 0,0\nblue tank 4,0", "officer_red=scout charge_red=10 fog=true")
    assert battle.view("blue").sides[0].charge == 0
    assert battle.do(UsePower()).enemies_seen_by("red") == {(4, 0)}
    assert battle.view("blue").sides[0].powered
    assert battle.end_turn(2).enemies_seen_by("red") == set()


def shown_danger(battle, at):
    harm = harm_at(battle.view("red"), battle[at], [battle[at].cell]).get(battle[at].cell)
    return harm.hp if harm else 0


@pytest.mark.parametrize(
    ("officer", "red", "blue", "plain", "most"),
    [("gunner", "hp=7", "", 5, 7), ("gunner", "", "", 5, 7), ("mender", "", "hp=5", 3, 4)],
)
def test_the_danger_counts_the_hp_that_a_charged_power_takes_or_gives(
    officer, red, blue, plain, most
):
    assert shown_danger(duel(f"officer_blue={officer}", red, blue), (1, 0)) == plain
    battle = duel(f"officer_blue={officer} charge_blue=10", red, blue)
    had, shown = battle[1, 0].hp, shown_danger(battle, (1, 0))
    left = battle.end_turn().do(UsePower()).attack((2, 0), (1, 0))[1, 0]
    assert shown == had - (left.hp if left else 0) == most


def test_the_danger_counts_an_enemy_that_a_charged_power_lets_move_twice():
    text = f"{'.' * 12}\nred tank 0,0\nblue tank 11,0"
    assert shown_danger(led(text, "officer_blue=scout"), (0, 0)) == 0
    battle = led(text, "officer_blue=scout charge_blue=10")
    shown = shown_danger(battle, (0, 0))
    battle.end_turn().order((11, 0), (6, 0)).do(UsePower()).attack((6, 0), (0, 0), (1, 0))
    assert shown >= 10 - battle[0, 0].hp == 5


@pytest.mark.parametrize(("hp", "shown"), [(3, 3), (4, 0)])
def test_a_power_marks_a_hex_that_no_enemy_can_reach_only_if_it_would_destroy_the_unit(hp, shown):
    bomber = {"title": "Bomber", "power": {"title": "Raid", "charge": 1, "then": "damage 3"}}
    text = f"{'.' * 12}\nred tank 0,0 hp={hp}\nblue tank 11,0\nset officer_blue=b charge_blue=1"
    assert shown_danger(Battle(text, officers={"b": bomber}), (0, 0)) == shown
