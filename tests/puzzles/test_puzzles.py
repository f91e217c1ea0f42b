"""Mining puzzles from games, and the thirty that are bundled."""

import re
from types import SimpleNamespace

import pytest

from hexfront.puzzles.files import read_situation, situation_files
from hexfront.puzzles.obvious import yields_to_the_obvious
from hexfront.puzzles.puzzles import (
    BUNDLED_PUZZLES,
    medal_of,
    own_puzzles_folder,
    read_puzzle,
    record_solving,
    store_puzzles,
)
from hexfront.rules.legal import ready_units
from hexfront.storage.progress import read_progress
from hexfront.storage.saves.files import write_save
from hexfront.text.puzzles import task
from tests.ai.support import match_of, play_rounds
from tests.support import hexfront, position

FIELD = "....................\n" * 11
FLANK = f"""{FIELD}
    red tank 9,5
    red infantry 10,4
    red infantry 6,5
    red infantry 0,0
    blue infantry 19,0
    blue infantry 16,9
    blue tank 12,5 vip hp=8
"""
"""The tank's blow is the harder, but it kills only if it comes second, from the far side."""


def mined(folder, text, red):
    match = match_of(position(text), red, "idle")
    play_rounds(match, 1)
    write_save(folder / "game.hexsave", match.record())
    assert hexfront("puzzles", folder, "--out", folder / "out").exit_code == 0
    return [read_situation(path) for path in situation_files(folder / "out")]


def test_a_missed_win_becomes_a_puzzle_that_is_cut_to_what_matters_and_one_decoy(tmp_path):
    (puzzle,) = mined(tmp_path, FLANK, "idle")
    state, steps = puzzle.state, puzzle.solution
    assert [state.army.get(order.unit).kind for order in steps] == ["infantry", "tank"]
    assert len(ready_units(state)) == 3 and len(list(state.army)) == 4
    assert len(state.board.cells) < 80
    assert re.fullmatch(r"Destroy the crowned tank at \d,\d in this turn.", task(state, steps))


@pytest.mark.parametrize("change", ["hp=1", "hp=6", "hp=8\nset fog=true"])
def test_one_blow_or_the_obvious_ones_make_no_puzzle_and_nor_does_fog(tmp_path, change):
    assert mined(tmp_path, FLANK.replace("hp=8", change), "idle") == []


def test_mining_again_replaces_nothing(tmp_path):
    mined(tmp_path, FLANK, "idle")
    assert len(mined(tmp_path, FLANK, "idle")) == 2


def test_a_new_puzzle_does_not_get_the_medal_of_one_that_was_deleted():
    puzzle = SimpleNamespace(state=position(FLANK), solution=())
    (first,) = store_puzzles(own_puzzles_folder(), [puzzle])
    record_solving(first, "gold")
    for file in own_puzzles_folder().iterdir():
        file.unlink()
    (second,) = store_puzzles(own_puzzles_folder(), [puzzle])
    assert medal_of(second, read_progress()) is None


def test_the_thirty_bundled_solutions_win_and_grow_longer():
    """Reading a puzzle plays its solution through the rules."""
    puzzles = [read_puzzle(path) for path in situation_files(BUNDLED_PUZZLES)]
    steps = [len(each.solution) for each in puzzles]
    assert len(steps) == 30
    assert not any(yields_to_the_obvious(each.state) for each in puzzles)
    assert all(re.search(r"\d,\d", task(each.state, each.solution)) for each in puzzles)
    assert sum(steps[:10]) < sum(steps[10:20]) < sum(steps[20:])
