import json
import os
import sys

import pytest

from hexfront.authoring.maps import load_map
from hexfront.paths import MAPS
from tests.authoring.tiled.workshop import edited
from tests.support import hexfront, link, words_of


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Runs `edit` with a stand-in for Tiled: gives its project, its map and where F5 would go."""
    log, tiled = tmp_path / "log", tmp_path / "tiled"
    tiled.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" "$(command -v hexfront)" > "{log}"\n')
    tiled.chmod(0o755)
    if sys.platform == "win32":
        tiled = tiled.with_suffix(".bat")
        tiled.write_text(f'@echo %* unknown>"{log}"\n')
    monkeypatch.setenv("HEXFRONT_TILED", str(tiled))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setattr("hexfront.cli.edit._SECONDS_TO_FAIL", 60)

    def run(name):
        result = hexfront("edit", name)
        assert result.exit_code == 0
        run.said = result.stdout
        text = log.read_text()
        flag, *rest = words_of(text) if sys.platform == "win32" else text.splitlines()
        assert flag == "--new-instance"
        return rest

    return run


def test_tiled_gets_the_project_the_map_and_a_way_to_run_the_game(tmp_path, opened):
    hexfront("new", path := tmp_path / "a.tmx")
    project, file, game = opened(path)
    assert (project, file) == (str(tmp_path / "kit/hexfront.tiled-project"), str(path))
    assert "F5 plays it" in opened.said
    if sys.platform != "win32":  # there .ci/downloaded.py shows it
        assert game.endswith("/hexfront")
    session = json.loads((tmp_path / "kit/hexfront.tiled-session").read_text())
    assert session["project"] == "hexfront.tiled-project"


def test_a_project_with_other_commands_is_not_opened(tmp_path, opened, home):
    hexfront("new", path := tmp_path / "a.tmx")
    edited(tmp_path / "kit/hexfront.tiled-project", ('"hexfront"', '"something-else"'))
    assert opened(path)[0] == str(home / "maps/kit/hexfront.tiled-project")
    assert "passed over" in opened.said


@pytest.mark.parametrize(("named", "kept"), [("hexfront", True), ("../other", False)])
def test_a_session_is_kept_unless_it_leads_to_another_project(tmp_path, opened, named, kept):
    hexfront("new", path := tmp_path / "a.tmx")
    session = tmp_path / "kit/hexfront.tiled-session"
    session.write_text(json.dumps({"project": f"{named}.tiled-project", "mine": 1}))
    opened(path)
    now = json.loads(session.read_text())
    assert (now["project"], "mine" in now) == ("hexfront.tiled-project", kept)


def test_the_project_whose_types_the_game_reads_is_opened(tmp_path, opened, home):
    hexfront("new", path := tmp_path / "a.tmx")
    (own := tmp_path / "own.tiled-project").write_text('{"propertyTypes": []}')
    assert opened(path)[0] == str(home / "maps/kit/hexfront.tiled-project")
    own.write_text('{"propertyTypes": [{"name": "Mood", "values": ["calm"]}]}')
    assert opened(path)[0] == str(own)
    assert "F5 plays" not in opened.said and "`hexfront play`" in opened.said


@pytest.fixture
def sandboxed(tmp_path, monkeypatch, opened):
    """Makes the stand-in a link to a program of this name, as Snap and Flatpak do."""
    if sys.platform == "win32":
        pytest.skip("Windows has neither.")
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda name: link(tmp_path / "tiled", (tmp_path / "tiled").rename(tmp_path / name))


@pytest.mark.parametrize(("name", "word"), [("snap", "Snap"), ("org.mapeditor.Tiled", "Flatpak")])
def test_in_a_sandbox_f5_is_not_promised(tmp_path, opened, sandboxed, name, word):
    sandboxed(name)
    hexfront("new", path := tmp_path / "a.tmx")
    assert opened(path)[1] == str(path)
    assert f"is a {word}" in opened.said and "`hexfront play`" in opened.said
    assert "F5 plays" not in opened.said


def test_a_map_that_a_snap_may_not_read_is_not_called_opened(tmp_path, sandboxed):
    sandboxed("snap")
    hexfront("new", path := tmp_path / ".local/a.tmx")
    result = hexfront("edit", path)
    assert result.exit_code == 1 and "Snap, which cannot open" in result.stderr


def test_a_bundled_map_is_edited_as_a_copy(opened, home):
    _, file, _ = opened("three-bridges")
    assert file == str(home / "maps/my-three-bridges.tmx")
    assert load_map(file).state == load_map(MAPS / "skirmish/three-bridges.tmx").state


def test_without_tiled_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("HEXFRONT_TILED", "no-such-program")
    result = hexfront("edit", "three-bridges")
    assert result.exit_code == 1 and "mapeditor.org" in result.stderr
