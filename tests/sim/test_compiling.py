"""The cache of compiled code is never stale, and never needed."""

import os
import subprocess
import sys

KERNELS = """
from hexfront.sim.compiling.kernels import kernel
STEP = {step}

@kernel
def bump(number: int) -> int:
    return number {sign} STEP
"""
PROGRAM = """
from hexfront.sim.compiling.kernels import Entry, kernel
from inner import bump

@kernel
def twice(number: int) -> int:
    return bump(bump(number))

TWICE = Entry(twice)
"""
MAIN = """
from hexfront.sim.compiling.kernels import prepare
from outer import TWICE
prepare([TWICE], lambda done, parts: print(f"{done}/{parts}", end=" "))
print(TWICE(10))
"""


def play(folder, cache, step=1, sign="+"):
    (folder / "inner.py").write_text(KERNELS.format(step=step, sign=sign))
    (folder / "outer.py").write_text(PROGRAM)
    (folder / "main.py").write_text(MAIN)
    settings = {"HEXFRONT_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, str(folder / "main.py")]
    return subprocess.check_output(command, env=os.environ | settings, text=True).strip()


def test_it_compiles_once_and_again_after_an_edit_in_another_file(tmp_path):
    source, cache = tmp_path / "source", tmp_path / "cache"
    source.mkdir()
    assert play(source, cache) == "0/1 1/1 12"
    assert play(source, cache) == "12"
    assert play(source, cache, step=2) == "0/1 1/1 14"
    assert play(source, cache, sign="-") == "0/1 1/1 8"
    assert sorted(path.name for path in source.iterdir()) == ["inner.py", "main.py", "outer.py"]


def test_it_works_with_nowhere_to_keep_the_code(tmp_path):
    (tmp_path / "file").touch()
    assert play(tmp_path, tmp_path / "file" / "cache") == "12"
