"""Positions with a right answer, and the command that puts them to a player."""

import json

import pytest

from hexfront.puzzles.answers import command_for, phrasings
from hexfront.rules.legal import legal_commands
from tests.support import hexfront, position

BOARD = """board = '''
.......
.......
.......
red tank 1,1
red factory 0,0
blue infantry 4,1 hp=2
set funds_red=4
'''
"""


def run(folder, *arguments, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text)
    return hexfront("test", folder, *arguments)


def test_each_legal_command_has_a_sentence_that_fits_no_other():
    state = position("""
        .....
        .....
        ~~~..
        red barge 1,2
        red infantry 1,2 aboard
        red infantry 1,2 aboard
        red rockets 3,0
        red factory 0,0
        neutral town 4,0
        blue tank 3,1
        set funds_red=6
    """)
    commands = list(legal_commands(state))
    assert len({phrasings(state, each)[-1] for each in commands}) == len(commands)
    assert all(command_for(state, phrasings(state, c)[-1]) == c for c in commands[::9])


@pytest.mark.parametrize("right", ['"1,1 attacks 4,1"', '["1, 1  Attacks 4,1."]', '"wins"'])
def test_the_exit_status_says_whether_the_player_was_right(tmp_path, right):
    assert run(tmp_path, "--ai", "greedy", kill=f"right = {right}\n{BOARD}").exit_code == 0
    failed = run(tmp_path, "--ai", "idle")
    assert failed.exit_code == 1 and "FAIL  kill.toml" in failed.stdout


def test_a_purchase_is_looked_for_in_the_whole_turn(tmp_path):
    text = 'right = "buys infantry"\n' + BOARD.replace("hp=2", "")
    assert run(tmp_path, "--ai", "wedge", buy=text).exit_code == 0
    assert "buys nothing" in run(tmp_path, "--ai", "idle").stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'right = "1,1 attacks 6,2"\n{BOARD}', "no legal command"),
        (f'right = ["1,1 stays", "wins"]\n{BOARD}', "orders of one ready unit"),
        (f"right = []\n{BOARD}", "orders of one ready unit"),
        ('right = "wins"', "give either position"),
        ('right = "wins"\nposition = "gone.tmx"', "gone.tmx"),
        (f'right = "wins"\nsolution = ["1,1 stays"]\n{BOARD}', "does not win"),
    ],
)
def test_a_file_with_a_mistake_fails_and_the_others_still_run(tmp_path, text, words):
    result = run(tmp_path, "--json", "--ai", "greedy", bad=text, good=f'right = "wins"\n{BOARD}')
    bad, good = json.loads(result.stdout)["tests"]
    assert result.exit_code == 1 and good["passed"]
    assert words in bad["error"] and "bad.toml" in bad["error"]


def test_an_empty_folder_is_no_pass(tmp_path):
    assert "holds no tests" in run(tmp_path).stderr
