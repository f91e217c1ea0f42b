"""What holds for every command."""

import json
import os
import subprocess
import sys

import pytest

from hexfront.cli import COMMANDS
from tests.support import DATA, hexfront

DUEL = DATA / "maps" / "duel-1.tmx"


def test_the_help_lists_every_command():
    words = hexfront("--help").stdout.split()
    assert [name for name in COMMANDS if name not in words] == []


def test_a_misspelt_command_or_option_is_wrong_usage():
    run = hexfront("explian")
    assert run.exit_code == hexfront("list", "--all").exit_code == 2
    assert "'explain'" in run.stderr


@pytest.mark.parametrize("command", [("explain",), ("arena", "--players", "idle,idle")])
@pytest.mark.parametrize(
    "file",
    [DATA / "maps" / "bad-cut-off.tmx", "gone.tmx", "gone.hexsave", DATA, "x" * 300],
    ids=lambda file: str(file)[-15:],
)
def test_a_bad_file_is_status_1_and_a_message_that_names_it(command, file):
    run = hexfront(*command, file)
    assert (run.exit_code, run.stdout) == (1, "")
    assert str(file)[-8:] in run.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["list"],
        ["check", DUEL],
        ["explain", DUEL],
        ["arena", DUEL, "--players", "idle,idle", "--games", "1"],
    ],
    ids=lambda arguments: arguments[0],
)
@pytest.mark.slow
def test_a_headless_command_is_quiet_and_never_loads_arcade(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "hexfront", *arguments]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    lines = run.stderr.splitlines()
    assert [line for line in lines if not line.startswith("import time:")] == []
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in loaded
    assert not {"arcade", "pyglet", "distributed"} & loaded


def test_json_is_the_same_bytes_in_any_locale():
    command = [sys.executable, "-m", "hexfront", "check", "--json", "Forêt.tmx"]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "utf-16"}
    )
    assert run.stdout.startswith(rb'{"file": "For\u00eat.tmx"') and run.stdout.endswith(b"}\n")


def test_text_from_a_file_is_only_shown_as_text(home):
    (home / "rules").mkdir()
    (home / "rules" / "sly.toml").write_text(r'description = "[bold]:smile:\u001b[2J[/x]"')
    (home / "rules" / "bad.toml").write_text(r'"\u001b]0;[/x]" = 1')
    listed, refused = hexfront("list").stdout, hexfront("explain", DUEL, "--rules", "bad").stderr
    assert r"[bold]:smile:\x1b[2J[/x]" in listed
    assert r"\x1b]0;[/x]" in refused
    assert "\x1b" not in listed + refused


def test_list_gives_names_that_the_other_commands_take():
    listed = json.loads(hexfront("list", "--json").stdout)
    assert {"wedge", "veteran", "idle"} <= set(listed["players"])
    for rules in listed["rules"]:
        arguments = (listed["maps"][-1]["name"], "--rules", rules["name"], "--ai", "idle")
        assert hexfront("explain", *arguments).exit_code == 0
