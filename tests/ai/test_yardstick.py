"""`wedge` and `greedy` are what the levels are measured by, so their play must not drift."""

import os
import subprocess
import sys

import pytest

from hexfront.rules.state import state_hash
from tests.ai.support import match_of, play_rounds, sample
from tests.support import DATA

PINNED = {
    ("duel-1", 0, "wedge", "greedy"): "29984ce0e069ef2f",
    ("duel-1", 1, "greedy", "wedge"): "053044e1d2b7e36c",
    ("duel-2", 2, "wedge", "wedge"): "e3e4e8670019ffa4",
    ("duel-2", 3, "greedy", "greedy"): "9fcdfec819592c36",
    ("duel-3", 4, "wedge", "greedy"): "a7f792f1e8c49762",
    ("duel-4", 5, "greedy", "wedge"): "c742827e1011bde4",
}


def final_hash(name, seed, *players):
    match = match_of(sample(name, seed), *players)
    play_rounds(match, 60)
    return state_hash(match.state)


@pytest.mark.parametrize("game", PINNED, ids=str)
def test_seeded_games_end_as_they_always_have(game):
    assert final_hash(*game) == PINNED[game]


def test_another_process_plays_the_same_game():
    game = ("duel-1", 3, "commander", "marshal")
    code = f"from tests.ai.test_yardstick import final_hash; print(final_hash(*{game}))"
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    command = [sys.executable, "-c", code]
    output = subprocess.check_output(command, cwd=DATA.parents[1], env=environment, text=True)
    assert output.strip() == final_hash(*game)


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        ("marshal", "veteran"),
        ("wedge", "greedy"),
        ("veteran", "camper"),
        ("veteran", "recruit"),
        ("recruit", "random"),
    ],
)
def test_the_stronger_player_wins_most_games_from_either_side(stronger, weaker):
    wins = 0
    for name in ("duel-1", "duel-2"):
        for side, players in enumerate([(stronger, weaker), (weaker, stronger)]):
            match = match_of(sample(name), *players)
            play_rounds(match, 60)
            wins += bool(match.state.outcome) and match.state.outcome.winners == (side,)
    assert wins >= 3
