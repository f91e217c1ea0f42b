"""What the player is told of a script."""

import pytest

from hexfront.rules.fog.vision import view_of
from hexfront.text.objectives import cautions, ways_to_win
from tests.support import position

FIELD = "....\nred tank 0,0\nblue tank 3,0 name='Long Meg'\nblue town 2,0\nregion 2,0 name=mill\n"


def view(trigger):
    return view_of(position(f"{FIELD}trigger 0,0 then='win red' {trigger}"), 0)


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("no Long Meg", "Long Meg is gone"),
        ("red unit enters mill", "any red unit enters “mill”"),
        ("red town in mill and round 3", "any red town is in “mill” and round 3 has begun"),
        ("red mill", "Red holds the town at 2,0"),
        ("funds red 30", "Red has 30 in funds"),
        ("2 red tank", "the count of red tank is 2 or more"),
    ],
)
def test_a_winning_trigger_is_put_into_words_for_both_sides(when, words):
    assert ways_to_win(view(f"when='{when}'"), 0)[0] == f"see that {words}"
    assert cautions(view(f"when='{when}'"), 1) == [f"You lose if {words}."]


def test_but_not_a_secret_one():
    assert ways_to_win(view("when='round 3' secret"), 0) == ["rout the enemy"]
