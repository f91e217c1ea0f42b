import errno
import os
import subprocess
import sys

import pytest

from hexfront.config.atomic import write_atomically
from hexfront.errors import BadFile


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
        "import os, pathlib; from hexfront.config.atomic import write_atomically;"
        "os.fsync = lambda _: os._exit(9); write_atomically(pathlib.Path('game'), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", dies], cwd=tmp_path).returncode == 9
    assert (tmp_path / "game").read_bytes() == b"old"
