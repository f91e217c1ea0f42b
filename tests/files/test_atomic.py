import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexfront.errors import BadFile
from hexfront.files.atomic import sole_writer, write_atomically


def test_it_makes_the_folder_and_replaces_the_file(tmp_path):
    path = tmp_path / "new" / "game"
    write_atomically(path, b"first")
    write_atomically(path, b"second")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"second"]


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(tmp_path / "game", b"old")
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(BadFile, match="game: cannot be written: No space left"):
        write_atomically(tmp_path / "game", b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_kill_in_mid_write_leaves_the_old_file(tmp_path):
    (tmp_path / "game").write_bytes(b"old")
    dies = (
        "import os, pathlib; from hexfront.files.atomic import write_atomically;"
        "os.fsync = lambda _: os._exit(9); write_atomically(pathlib.Path('game'), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", dies], cwd=tmp_path).returncode == 9
    assert (tmp_path / "game").read_bytes() == b"old"

    assert len(list(tmp_path.glob(".*.part"))) == 1
    (tmp_path / "download.part").touch()
    write_atomically(tmp_path / "other", b"")
    assert {each.name for each in tmp_path.iterdir()} == {"game", "other", "download.part"}


@pytest.mark.skipif(os.name == "nt", reason="Windows lets no one delete a draft that is open.")
def test_a_write_whose_draft_another_program_clears_away_is_made_again(tmp_path, monkeypatch):
    cleared = []

    def clear_once(_):
        if not cleared:
            cleared.extend(draft.unlink() for draft in tmp_path.glob(".*.part"))

    monkeypatch.setattr(os, "fsync", clear_once)
    write_atomically(tmp_path / "game", b"new")
    assert cleared and (tmp_path / "game").read_bytes() == b"new"


def test_writers_in_several_programs_take_turns(tmp_path):
    (count := tmp_path / "count").write_text("0")
    adds = """
from pathlib import Path
from hexfront.files.atomic import sole_writer, write_atomically
print(flush=True), input()
for _ in range(40):
    with sole_writer(Path()):
        write_atomically(Path("count"), b"%d" % (int(Path("count").read_text()) + 1))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    programs = [subprocess.Popen([sys.executable, "-c", adds], cwd=tmp_path, **pipes) for _ in "ab"]
    for program in programs:
        program.stdout.readline()
    for program in programs:
        os.write(program.stdin.fileno(), b"\n")
    for program in programs:
        program.communicate()
    assert count.read_text() == "80"


def test_where_locks_do_not_work_the_file_is_still_written(tmp_path):
    (tmp_path / ".lock").mkdir()
    with sole_writer(tmp_path):
        write_atomically(tmp_path / "game", b"new")
    assert (tmp_path / "game").read_bytes() == b"new"


def test_on_windows_a_write_waits_for_a_scanner_to_let_go(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 2

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr("hexfront.files.atomic.sys", SimpleNamespace(platform="win32"))
    write_atomically(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"new" and not refusals
