"""The words for objectives, outcomes, counts and refusals."""

import pickle

import pytest

from hexfront.rules.commands import IllegalCommand, Refusal
from hexfront.rules.state import Outcome
from hexfront.text.grammar import counted
from hexfront.text.objectives import objective, verdict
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
    assert objective(state, 0) == (
        "Bring the crowned unit to an exit or rout the enemy. "
        "Keep your crowned unit alive. Win by the end of round 8."
    )
    assert objective(state, 1) == (
        "Survive round 8, destroy the crowned enemy, capture the enemy HQ or rout the enemy. "
        "Keep the enemy from its exit."
    )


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
