"""The words for objectives, outcomes, counts and refusals."""

import pickle

import pytest

from hexfront.authoring.library import find_map
from hexfront.authoring.maps import load_map
from hexfront.rules.commands import IllegalCommand, Refusal
from hexfront.rules.execute import surrender
from hexfront.rules.fog.vision import view_of
from hexfront.rules.state import Outcome
from hexfront.text.grammar import counted
from hexfront.text.objectives import aside, objective, small_print, verdict, ways_to_win
from hexfront.text.refusals import refusal_text
from tests.support import position


def test_each_side_is_told_its_own_objective():
    state = position("""
        .....
        red infantry 0,0 vip
        red exit 2,0
        red hq 1,0
        blue tank 4,0
        set survive=blue:8
    """)
    assert objective(state, 0) == "Bring the crowned infantry to an exit"
    assert aside(state, 0) == "Keep your crowned infantry alive. 1 other way to win."
    assert objective(state, 1) == "Survive round 8"
    assert aside(state, 1) == "Keep the enemy from its exit. 3 other ways to win."
    others = ["destroy the crowned infantry", "capture the enemy HQ", "rout the enemy"]
    assert ways_to_win(state, 1)[1:] == others


def test_a_vip_that_fog_hides_is_named_all_the_same():
    view = view_of(load_map(find_map("5-blackwood")).state, 0)
    assert not any(unit.vip for unit in view.army)
    assert objective(view, 0) == "Destroy the crowned flak"
    assert aside(view, 0) == "Win by the end of round 14. 1 other way to win."


def test_a_vip_that_has_yet_to_arrive_is_named():
    state = position(".....\nred tank 0,0\nblue tank 4,0\nblue flak 3,0 vip arrives=4")
    assert "destroy the crowned flak" in ways_to_win(view_of(state, 0), 0)
    assert "Keep your crowned flak alive." in aside(view_of(state, 1), 1)


def test_what_puts_out_only_one_of_two_enemies_wins_once_the_other_is_out():
    state = position("""
        ......
        red tank 0,0
        red hq 1,0
        blue tank 2,0 vip
        blue hq 3,0
        green tank 5,0
        set round_limit=9
    """)
    assert ways_to_win(state, 0) == ["rout every enemy", "be ahead after round 9"]
    assert small_print(state, 0) == [
        "Hold your HQ.",
        "You are out if your army is routed.",
        "Blue is out if it loses its crowned tank.",
        "Blue is out if it has no HQ left.",
        "The battle ends after round 9.",
    ]
    state, _ = surrender(state, 2)
    assert ways_to_win(state, 0)[:2] == ["destroy the crowned tank", "capture the enemy HQ"]
    assert objective(state, 2) == "Green is out of the battle."


def test_a_way_that_the_rules_turn_off_is_not_offered():
    scene = "....\nred tank 0,0\nblue tank 2,0\nblue hq 3,0\nset round_limit=9"
    state = position(scene, victory={"hq": False, "rout": False})
    assert (objective(state, 0), aside(state, 0)) == ("Be ahead after round 9", "")


@pytest.mark.parametrize(
    ("winners", "words"), [((), "A draw"), ((1,), "Blue wins"), ((0, 2), "Red and Green win")]
)
def test_the_verdict_agrees_with_the_number_of_winners(winners, words):
    assert verdict(Outcome(winners, "rout")) == words


def test_only_one_is_singular():
    assert [counted(number, "round") for number in (0, 1, 2)] == ["0 rounds", "1 round", "2 rounds"]


def test_every_refusal_has_words_of_its_own():
    assert len({refusal_text(refusal) for refusal in Refusal}) == len(Refusal)


def test_an_illegal_command_reads_as_its_name_and_its_reason_even_from_another_process():
    sent = pickle.dumps(IllegalCommand(Refusal.TOO_DEAR))
    assert str(pickle.loads(sent)) == "TOO_DEAR: you cannot afford that"
