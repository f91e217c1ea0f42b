"""Commands on machines unlike ours: other shells, odd paths, and a home that cannot be read."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from hexfront.cli.options import split_players
from hexfront.files.shell import command_line
from tests.support import DATA, hexfront

DUEL = DATA / "maps" / "duel-1.tmx"


@pytest.mark.parametrize(
    "players",
    [
        ["wedge", "idle", "human"],
        ["wedge=Smith, J/a,b.toml", "idle"],
        ["idle", "wedge=Smith, J/a,b.toml", "wedge=plain.toml"],
        ["Smith, J/bot.py", "idle", "Smith, J/bot.py"],
        ["wedge=plain.toml", "bot.py"],
        ["wedge=not,there.toml", "idle"],
        ["wedge=missing", "wedge=plain.toml"],
        ["wegde", "bot.py", ""],
    ],
)
def test_a_comma_parts_players_but_not_paths(players, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Smith, J").mkdir()
    for name in ("Smith, J/a,b.toml", "Smith, J/bot.py", "plain.toml", "bot.py"):
        (tmp_path / name).touch()
    assert split_players(",".join(players)) == split_players(" , ".join(players)) == players


def test_a_profile_with_a_comma_in_its_path_plays(tmp_path):
    (profile := tmp_path / "bold, v2.toml").touch()
    players = [f"wedge={profile}", "idle"]
    short = ("--games", 1, "--rounds", 1, "--json")
    run = hexfront("arena", DUEL, "--players", ",".join(players), *short)
    assert json.loads(run.stdout)["games"][0]["players"] == players


@pytest.mark.parametrize("player", ["wedge=~no-such-user/a.toml", "~no-such-user/a.py"])
def test_a_path_in_an_unknown_home_is_a_missing_file(player):
    run = hexfront("arena", DUEL, "--players", f"{player},idle")
    assert run.exit_code == 1 and "no such file" in run.stderr.lower()


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("win32", r"C:\José\a.tmx", r"C:\José\a.tmx"),
        ("win32", r"My maps\a.tmx", r'"My maps\a.tmx"'),
        ("win32", "R&D.tmx", '"R&D.tmx"'),
        ("win32", "it's.tmx", '"it\'s.tmx"'),
        ("linux", "My maps/a.tmx", "'My maps/a.tmx'"),
    ],
)
def test_a_command_is_quoted_for_the_system_s_shell(platform, word, typed, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert command_line(["hexfront", word]) == f"hexfront {typed}"


def test_on_windows_new_prints_commands_that_can_be_pasted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(sys, "executable", str(tmp_path / ".venv/Scripts/python.exe"))
    monkeypatch.setattr("hexfront.files.shell.sys", type("Windows", (), {"platform": "win32"}))
    last = hexfront("new", "my map.tmx").stdout.splitlines()[-1].replace("\\", "/")
    assert last == '  .venv/Scripts/python.exe -m hexfront play "my map.tmx"'


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")
@pytest.mark.slow
def test_an_unreadable_home_is_named_and_the_bundled_maps_still_work(home):
    # Root would read it all the same.
    limits = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)

    def run(*words):
        command = [*limits, sys.executable, "-m", "hexfront", *words]
        environment = os.environ | {"HEXFRONT_HOME": str(home / "inside")}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    home.chmod(0)
    try:
        listed, checked = run("list", "--json"), run("check", "three-bridges")
        made = run("new", str(home / "inside" / "map"))
    finally:
        home.chmod(0o700)
    assert json.loads(listed.stdout)["maps"] and "Permission denied" in listed.stderr
    assert (listed.returncode, checked.returncode, checked.stderr) == (0, 0, "")
    assert (made.returncode, made.stderr.count("\n")) == (1, 1)
    assert "Permission denied" in made.stderr
