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
        (BOARD, "right or wrong must list"),
        (f'wrong = "1,1 attacks 6,2"\n{BOARD}', "no legal command"),
        (f'right = "1,1 stays"\nwrong = "wins"\n{BOARD}', "orders of one ready unit"),
        (f'right = "1,1 attacks 4,1 from 3,1"\nwrong = "1,1 attacks 4,1"\n{BOARD}', "both right"),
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


@pytest.mark.parametrize(
    "wrong", ['"1,1 attacks 4,1"', '["1,1 stays", "1,1 ATTACKS 4,1"]', '"wins"']
)
def test_a_wrong_answer_fails_and_any_other_passes(tmp_path, wrong):
    failed = run(tmp_path, "--ai", "greedy", avoid=f"wrong = {wrong}\n{BOARD}")
    assert failed.exit_code == 1 and "wrong: " in failed.stdout and "right:" not in failed.stdout
    assert run(tmp_path, "--ai", "idle").exit_code == ("stays" in wrong)


def test_a_wrong_answer_narrows_a_right_one_and_is_looked_for_in_the_whole_turn(tmp_path):
    kill = f'right = "1,1 attacks 4,1"\n{BOARD}'
    (made,) = json.loads(run(tmp_path, "--json", "--ai", "greedy", kill=kill).stdout)["tests"]
    assert made["passed"]
    assert run(tmp_path, "--ai", "greedy", kill=f'wrong = "{made["answer"]}"\n{kill}').exit_code
    thrift = 'wrong = "buys infantry"\n' + BOARD.replace("hp=2", "")
    assert "seed 0: buys infantry at 0,0" in run(tmp_path, "--ai", "wedge", kill=thrift).stdout


def test_each_test_is_put_to_its_own_player_unless_another_is_named(tmp_path):
    (tmp_path / "profiles").mkdir()
    (profile := tmp_path / "profiles" / "mine.toml").write_text("")
    players = {"a": "Idle", "b": "wedge = profiles/mine.toml"}
    files = {n: f'player = "{p}"\nright = "wins"\n{BOARD}' for n, p in players.items()}

    def results(*arguments):
        found = json.loads(run(tmp_path, "--json", *arguments, **files).stdout)
        return found["player"], [(each["player"], each["passed"]) for each in found["tests"]]

    assert results() == (None, [("idle", False), ("wedge", True)])
    assert results("--ai", "greedy") == ("greedy", [("greedy", True)] * 2)
    profile.write_text("[attack]\nkill = -99.0")
    assert results()[1][1] == ("wedge", False)


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("{bot}", "never loads code; name that with --ai"),
        ("{bot}=mine.toml", "never loads code"),
        ("wedge={bot}", "bot.py"),
        ("human", "must be a bot"),
        ("vetran", "veteran"),
        ("wedge=gone.toml", "gone.toml"),
    ],
)
def test_a_test_never_loads_code_and_names_a_player_that_it_cannot_have(tmp_path, player, words):
    (bot := tmp_path / "bot.py").write_text("open(__file__ + '.ran', 'w').close()")
    text = f"player = '{player.format(bot=bot)}'\nright = 'wins'\n{BOARD}"
    (result,) = json.loads(run(tmp_path, "--json", theirs=text).stdout)["tests"]
    assert words in result["error"] and "theirs.toml" in result["error"]
    assert not list(tmp_path.glob("*.ran"))


def test_an_empty_folder_is_no_pass(tmp_path):
    assert "holds no tests" in run(tmp_path).stderr
