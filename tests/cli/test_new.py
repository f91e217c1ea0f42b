import sys

import pytest
from defusedxml.ElementTree import parse

from hexfront.authoring.maps import load_map
from tests.support import hexfront


@pytest.mark.parametrize("options", [(), ("--random",)])
@pytest.mark.parametrize("size", [(8, 6), (21, 13)])
def test_a_new_map_is_sound_and_its_folder_can_be_moved(tmp_path, size, options):
    options += ("--seed", 4, "--fair", 2) if options else ()
    made = hexfront("new", tmp_path / "a/Forêt", "--size", "{}X{}".format(*size), *options)
    path = (tmp_path / "a").rename(tmp_path / "b") / "Forêt.tmx"
    reading = load_map(path)
    assert made.exit_code == 0
    assert (reading.state.board.width, reading.state.board.height) == size
    assert all(file.is_relative_to(tmp_path / "b") for file in reading.files)
    assert hexfront("check", path).stdout.splitlines()[0].endswith(": ok")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows all of these names")
@pytest.mark.parametrize("name", ["bell\a", "caf\udce9", "two\nlines", '<a & "b">'])
def test_any_file_name_gives_valid_xml(tmp_path, name):
    assert hexfront("new", path := tmp_path / f"{name}.tmx").exit_code == 0
    assert parse(path).getroot().tag == "map" and not load_map(path).problems


def test_the_same_seed_gives_the_same_file(tmp_path):
    for name in "ab":
        hexfront("new", tmp_path / f"{name}.tmx", "--random", "--seed", 7, "--fair", 6)
    assert (tmp_path / "a.tmx").read_bytes() == (tmp_path / "b.tmx").read_bytes()


def test_neither_a_map_nor_a_changed_kit_is_overwritten(tmp_path):
    hexfront("new", path := tmp_path / "a.tmx")
    path.write_text("mine")
    (tmp_path / "kit/pieces.png").write_text("my art")
    again = hexfront("new", path)
    assert again.exit_code == 1 and "exists already" in again.stderr
    assert hexfront("new", tmp_path / "b.tmx").exit_code == 0
    assert (path.read_text(), (tmp_path / "kit/pieces.png").read_text()) == ("mine", "my art")


@pytest.mark.parametrize(
    "options",
    [
        ("--size", "big"),
        ("--size", "3x900"),
        ("--seed", 1),
        ("--sea",),
        ("--random", "--teams", "--sides", 3),
    ],
)
def test_wrong_usage_writes_nothing(tmp_path, options):
    assert hexfront("new", tmp_path / "a.tmx", *options).exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_a_random_map_has_the_features_that_were_asked_for(tmp_path):
    options = ("--random", "--seed", 2, "--teams", "--sea", "--air", "--keys")
    hexfront("new", tmp_path / "a.tmx", *options, "--fair", 0)
    hexfront("new", tmp_path / "b.tmx", *options, "--fixed-armies")
    built, fixed = (load_map(tmp_path / name).state for name in ("a.tmx", "b.tmx"))
    assert {"port", "airfield"} <= {site.kind for site in built.board.sites.values()}
    assert {site.kind for site in fixed.board.sites.values()} == {"hq", "town"}
    assert built.allied(0, 2) and built.scenario.objectives.points_to_win
    assert hexfront("check", tmp_path / "a.tmx").stdout.splitlines()[0].endswith(": ok")
