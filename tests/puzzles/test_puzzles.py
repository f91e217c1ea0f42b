"""Mining puzzles from games, and the thirty that are bundled."""

from types import SimpleNamespace

from hexfront.puzzles.files import read_situation, situation_files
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
from tests.ai.support import match_of, play_rounds
from tests.support import hexfront, position

TWO_BLOWS = """
    .............
    .............
    .............
    red tank 3,0
    red tank 3,2
    red infantry 0,1
    red infantry 0,0
    blue rockets 7,1 vip
"""


def mined(folder, text, red):
    match = match_of(position(text), red, "idle")
    play_rounds(match, 2)
    write_save(folder / "game.hexsave", match.record())
    assert hexfront("puzzles", folder, "--out", folder / "out").exit_code == 0
    return [read_situation(path) for path in situation_files(folder / "out")]


def test_a_win_that_was_missed_becomes_a_puzzle_with_one_decoy(tmp_path):
    (puzzle,) = mined(tmp_path, TWO_BLOWS, "idle")
    assert [command.action for command in puzzle.solution] == ["attack", "attack"]
    assert len(ready_units(puzzle.state)) == 3
    assert "crowned" in puzzle.about


def test_a_single_blow_is_no_puzzle_and_nor_is_a_win_in_fog(tmp_path):
    assert mined(tmp_path, TWO_BLOWS.replace("vip", "vip hp=1"), "veteran") == []
    assert mined(tmp_path, TWO_BLOWS + "set fog=true", "veteran") == []


def test_mining_again_replaces_nothing(tmp_path):
    mined(tmp_path, TWO_BLOWS, "idle")
    assert len(mined(tmp_path, TWO_BLOWS, "idle")) == 2


def test_a_new_puzzle_does_not_get_the_medal_of_one_that_was_deleted():
    puzzle = SimpleNamespace(state=position(TWO_BLOWS), aim="Win.", solution=())
    (first,) = store_puzzles(own_puzzles_folder(), [puzzle])
    record_solving(first, "gold")
    for file in own_puzzles_folder().iterdir():
        file.unlink()
    (second,) = store_puzzles(own_puzzles_folder(), [puzzle])
    assert medal_of(second, read_progress()) is None


def test_the_thirty_bundled_solutions_win_and_grow_longer():
    """Reading a puzzle plays its solution through the rules."""
    steps = [len(read_puzzle(path).solution) for path in situation_files(BUNDLED_PUZZLES)]
    assert len(steps) == 30
    assert sum(steps[:10]) < sum(steps[10:20]) < sum(steps[20:])
