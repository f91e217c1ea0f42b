"""Whole games of every level. A change that means to alter a level's play pins it afresh.

python -m tests.ai.test_pinned_games
"""

import json

import pytest

from tests.support import DATA, hexfront

PINS = DATA / "pinned-games.json"
GAMES = [
    ("duel-1", "recruit,random"),
    ("duel-3", "veteran,camper"),
    ("duel-2", "commander,wedge"),
    ("duel-4", "spam,veteran-defensive"),
    ("gull-islands", "veteran,veteran-aggressive"),
    ("ash-ford", "commander,recruit"),
    ("three-crowns", "veteran,wedge,greedy"),
    ("3-long-meg", "veteran,recruit"),
    ("smugglers-coast", "marshal,veteran"),
    ("5-blackwood", "commander,veteran"),
]


def ending(name, players):
    sample = DATA / "maps" / f"{name}.tmx"
    arguments = ["--players", players, "--games", 1, "--rounds", 30, "--jobs", 1, "--json"]
    run = hexfront("arena", sample if sample.exists() else name, *arguments)
    (game,) = json.loads(run.stdout)["games"]
    return {key: game[key] for key in ("winner", "rounds", "state_hash")}


@pytest.mark.parametrize(("name", "players"), GAMES)
def test_a_seeded_game_ends_as_it_was_pinned(name, players):
    assert ending(name, players) == json.loads(PINS.read_text())[f"{name} {players}"]


if __name__ == "__main__":
    PINS.write_text(json.dumps({" ".join(game): ending(*game) for game in GAMES}, indent=1) + "\n")
