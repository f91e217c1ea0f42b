"""Every level uses its officer's power, and allows for ranks and for the enemy's officer."""

import pytest

from hexfront.players.judge import make_judge, prospects_in
from hexfront.rules.commands import UsePower
from tests.ai.support import match_of
from tests.support import OFFICERS, position

PLAYERS = ["wedge", "recruit", "veteran", "commander", "marshal", "greedy"]
FIELD = "." * 24 + "\n"


def turn(player, text):
    match = match_of(position(FIELD + text, **OFFICERS), player, "idle")
    while match.state.to_move == 0 and not match.state.outcome:
        match.play(match.ask())
    return [getattr(c, "action", c) for step in match.steps for c in step.commands]


@pytest.mark.parametrize("player", PLAYERS)
def test_a_power_comes_before_the_orders_but_waits_for_a_fight(player):
    text = "red tank 0,0\nblue howitzer {},0\nset officer_red=marcher charge_red=10"
    assert turn(player, text.format(8))[0] == UsePower()
    assert UsePower() not in turn(player, text.format(20))


def test_a_power_that_ends_before_its_side_moves_again_adds_nothing_to_its_chance():
    text = FIELD + "red tank 0,0\nblue tank 23,0\nset officer_blue=marcher "
    plain, powered = (position(text + each, **OFFICERS) for each in ("", "powered=blue"))
    judge = make_judge()
    assert prospects_in(judge, powered) == prospects_in(judge, plain)


@pytest.mark.parametrize("player", PLAYERS)
def test_a_power_that_readies_units_comes_after_their_first_blows(player):
    text = "red tank 0,0\nblue howitzer 1,0\nset officer_red=scout charge_red=10"
    assert turn(player, text)[:3] == ["attack", UsePower(), "attack"]


@pytest.mark.parametrize(
    ("enemy", "settings", "threatens"),
    [
        ("", "fog=false", False),
        ("rank=3", "fog=false", True),
        ("", "officer_blue=marcher charge_blue=10", True),
        ("", "officer_blue=marcher charge_blue=9", False),
        ("", "officer_blue=marcher powered=blue", False),
    ],
)
def test_risk_counts_the_numbers_that_an_enemy_can_have_in_its_turn(enemy, settings, threatens):
    text = f"{FIELD}red tank 0,0 stance=hold\nblue tank 7,0 {enemy}\nset {settings}"
    ratings = match_of(position(text, **OFFICERS), "wedge", "idle").ask(explain=True).ratings
    assert bool(ratings.threats) == threatens
