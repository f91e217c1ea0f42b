"""The manual's links lead somewhere, and its commands run."""

import re
import shlex
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest

from tests.support import hexfront
from tests.test_docs import DOCS, example

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def found(pattern, page):
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE)


def anchors(page):
    headings = found(r"^#+ (.*)", page)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    """Each as the file that it names and the heading in that file."""
    for link in found(r"\]\((?!https?:)([^)\s]+)\)", page):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page.resolve(), anchor


def commands(page):
    for line in found(r"^ *(?:hexfront|python3 game/run\.py)( .*)?$", page):
        # A cluster has tests of its own, and a shell's variable here is always a number.
        yield shlex.split(re.sub(r"--scheduler \S+", "", re.sub(r"\$\w+", "0", line)), True)


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page)}
    files = [*PAGES[1:], *DOCS.rglob("*.png")]
    assert [file.name for file in files if file.resolve() not in linked] == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display.")
@pytest.mark.parametrize("page", [p for p in PAGES if list(commands(p))], ids=lambda p: p.name)
@pytest.mark.slow
def test_every_command_runs(page, tmp_path, monkeypatch):
    """In order, in an empty folder. One that opens a window must get as far as needing it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr("hexfront.arena.training.run.MAPS_A_GENERATION", 1)
    monkeypatch.setenv("HEXFRONT_TILED", "/bin/true")
    (tmp_path / "mybot.py").write_text(example("bots.md", "python"))
    for name in ("wary.py", "searcher.py"):
        (tmp_path / name).write_text('import hexfront\nBot = hexfront.extend("wedge")\n')
    for name in ("mine.toml", "bold.toml"):
        (tmp_path / name).write_text(example("ai.md", "toml"))
    for words in commands(page):
        if words[:1] in ([], ["play"], ["watch"], ["replay"], ["edit"], ["host"], ["join"]):
            assert re.search("no display|needs a display", hexfront(*words).stderr), words
        elif words[0] == "explain" and "--png" in words:
            draw_in_another_process(words)
        else:
            briefly = ["--games", 1, "--rounds", 1, "--jobs", 1] * (
                words[0] in ("arena", "balance", "tune")
            )
            briefly += ["--generations", 1, "--population", 4] * (words[0] == "tune")
            briefly += ["--games", 1, "--budget", 1, "--jobs", 1] * (words[0] == "train")
            result = hexfront(*words, *briefly)
            assert result.exit_code == 0, (words, result.stderr)


def draw_in_another_process(words):
    """This one may already have bound OpenGL to a display."""
    if not find_library("EGL"):
        pytest.skip("It needs EGL (Debian: libegl1).")
    subprocess.run([sys.executable, "-m", "hexfront", *words], check=True, capture_output=True)
    assert Path(words[words.index("--png") + 1]).stat().st_size
