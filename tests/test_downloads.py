"""The parts of a download that need none to be built. `.ci/downloaded.py` checks a real one."""

import re
import runpy
import shlex
import sys
import tomllib
from configparser import RawConfigParser
from importlib.metadata import distribution
from pathlib import Path

import pytest

from hexfront.cli import no_console
from hexfront.storage.associations import associate
from tests.support import CHECKOUT


def test_every_library_is_pinned():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = tomllib.loads((CHECKOUT / "game/bundling/pins.toml").read_text("utf-8"))["libraries"]
    needed = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    assert needed - {each.partition("==")[0] for each in pins} == set()


def test_the_typeface_comes_with_its_copyright_and_its_whole_licence():
    fonts = runpy.run_path(str(CHECKOUT / "game/bundling/fonts.py"))
    terms = fonts["terms_of_the_typeface"](Path(distribution("arcade").locate_file("")))
    notices, _, licence = terms.partition("SIL OPEN FONT LICENSE Version 1.1")
    assert "Red Hat" in notices and "Open Font License, Version 1.1" in notices
    assert all(part in licence for part in ("PERMISSION & CONDITIONS", "TERMINATION", "DISCLAIMER"))


def test_with_no_console_an_error_is_shown_in_a_box_and_kept(monkeypatch, home):
    monkeypatch.setattr(no_console, "_show", (shown := []).append)
    monkeypatch.setattr(sys, "argv", ["Hexfront", "--version"])
    no_console.main()
    monkeypatch.setattr(sys, "argv", ["Hexfront", "play", "nowhere.tmx"])
    with pytest.raises(SystemExit):
        no_console.main()
    assert len(shown) == 1 and "nowhere.tmx" in shown[0]
    assert "nowhere.tmx" in (home / "last-error.txt").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would write in the registry.")
def test_only_a_download_joins_the_desktop_and_it_follows_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HEXFRONT_LAUNCHER", "/first/hexfront")
    associate()
    assert not any(tmp_path.iterdir())
    monkeypatch.delenv("HEXFRONT_HOME")
    for launcher in ("/first/hexfront", '/Mes jeux/"été"/hexfront'):
        monkeypatch.setenv("HEXFRONT_LAUNCHER", launcher)
        associate()
        (entry := RawConfigParser()).read(tmp_path / "applications/hexfront.desktop", "utf-8")
        command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
        assert shlex.split(command) == [launcher, "open", "--", "%U"]
    assert "*.hexsave" in (tmp_path / "mime/packages/hexfront.xml").read_text()
