"""Making and changing Tiled files for tests, and running Tiled itself."""

import os
import shutil
import subprocess

import pytest

from hexfront.authoring.maps import read_map
from hexfront.rules.scenario import SIDE_NAMES
from tests.support import DATA, frozen_rules

SAMPLES = DATA / "maps"
RULES = frozen_rules()

needs_tiled = pytest.mark.skipif(
    not (shutil.which("tiled") and shutil.which("tmxrasterizer")), reason="Tiled is not installed"
)


def run_tiled(program, *arguments):
    home = os.environ["HEXFRONT_HOME"]
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), home)
    environment = os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(
        [program, *map(str, arguments)], env=environment, capture_output=True, check=True
    )


def resaved(path, suffix=".tmx", *options):
    """A copy beside the map, as real Tiled saves it."""
    copy = path.with_name(f"{path.stem}-resaved{suffix}")
    run_tiled("tiled", "--export-map", "tmx" if suffix == ".tmx" else "json", *options, path, copy)
    return copy


def changed(folder, *swaps, sample="saved-plain.tmx"):
    """A copy of a sample and its tiles, with each (old, new) text swapped once."""
    shutil.copytree(SAMPLES / "tiles", folder / "tiles", dirs_exist_ok=True)
    path = folder / sample
    shutil.copy(SAMPLES / sample, path)
    return edited(path, *swaps)


def edited(path, *swaps):
    text = path.read_text(encoding="utf-8")
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text, encoding="utf-8")
    return path


def with_objects(folder, objects):
    return changed(folder, ("</objectgroup>", f"{objects}</objectgroup>"))


def contents(path):
    """The terrain and the pieces of a map that has no error."""
    reading = read_map(path, RULES)
    assert reading.state, reading.problems
    board = reading.state.board
    terrain = {board.at(cell): board.terrain[cell] for cell in board.cells}
    units = {(board.at(u.cell), u.kind, SIDE_NAMES[u.side], u.hp) for u in reading.state.army}
    return terrain, units, {board.at(cell): site for cell, site in board.sites.items()}


def messages(path, level="error"):
    return [each.message for each in read_map(path, RULES).problems if each.level == level]


def only_error(path):
    (message,) = messages(path)
    return message
