"""Short ways to state a situation, under rules that never change."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hexfront.cli import app
from hexfront.files.checked import convert, overlay, read_toml
from hexfront.rules.ruleset import RuleSet

DATA = Path(__file__).parent / "data"
CHECKOUT = DATA.parent.parent
OFFICERS = read_toml(DATA / "frozen-officers.toml")
"""Changes to the frozen rules that give them ranks and officers."""


def frozen_rules(**changes):
    """The frozen rule set, with tables laid over it: `frozen_rules(army={"cap": 2})`."""
    return convert(overlay(read_toml(DATA / "frozen-rules.toml"), changes), RuleSet, "test rules")


def position(text, seed=0, **rule_changes):
    """The state that a text position describes."""
    from hexfront.authoring.text_positions import read_position

    return read_position(text, frozen_rules(**rule_changes), seed)


def unit_at(state, column, row):
    return state.army.at(state.board.cell((column, row)))


def units_of(state):
    """A line that tells two positions apart, and that no new field of the state changes."""
    return "; ".join(f"{u.id} {u.kind} {state.board.name(u.cell)} {u.hp}" for u in state.army)


def link(path, target):
    """Windows asks for a privilege, and Wine only pretends, so there the test may be skipped."""
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("It needs symbolic links.")


def words_of(command):
    """A command line as this system splits it. On Windows a backslash escapes nothing."""
    return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)


def hexfront(*arguments):
    """Run a command in this process. The result has `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
