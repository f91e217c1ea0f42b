"""`wedge` and `greedy` are what the levels are measured by, so their play must not drift."""

import os
import subprocess
import sys
import zlib

import pytest

from tests.ai.support import match_of, play_rounds, sample
from tests.support import DATA, units_of

PINNED = {
    ("duel-1", 0, "wedge", "greedy"): "round 9, 131 steps, units a2671186",
    ("duel-1", 1, "greedy", "wedge"): "round 8, 121 steps, units 276ad07f",
    ("duel-2", 2, "wedge", "wedge"): "round 16, 201 steps, units bea81620",
    ("duel-2", 3, "greedy", "greedy"): "round 8, 102 steps, units 1936039f",
    ("duel-3", 4, "wedge", "greedy"): "round 14, 323 steps, units 81de2c86",
    ("duel-4", 5, "greedy", "wedge"): "round 25, 581 steps, units 2c788e69",
}


def ending(name, seed, *players):
    match = match_of(sample(name, seed), *players)
    play_rounds(match, 60)
    units = zlib.crc32(units_of(match.state).encode())
    return f"round {match.state.round}, {len(match.steps)} steps, units {units:08x}"


@pytest.mark.parametrize("game", PINNED, ids=str)
def test_seeded_games_end_as_they_always_have(game):
    assert ending(*game) == PINNED[game]


@pytest.mark.slow
def test_another_process_plays_the_same_game():
    game = ("duel-1", 3, "commander", "marshal")
    code = f"from tests.ai.test_yardstick import ending; print(ending(*{game}))"
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    command = [sys.executable, "-c", code]
    output = subprocess.check_output(command, cwd=DATA.parents[1], env=environment, text=True)
    assert output.strip() == ending(*game)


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
@pytest.mark.slow
def test_the_stronger_player_wins_most_games_from_either_side(stronger, weaker):
    wins = 0
    for name in ("duel-1", "duel-2"):
        for side, players in enumerate([(stronger, weaker), (weaker, stronger)]):
            match = match_of(sample(name), *players)
            play_rounds(match, 60)
            wins += bool(match.state.outcome) and match.state.outcome.winners == (side,)
    assert wins >= 3
