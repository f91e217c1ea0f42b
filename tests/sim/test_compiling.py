"""Kernels may use enums. The cache of their code is never stale, trusted or needed."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from threading import Event
from types import SimpleNamespace
from typing import assert_never

import numpy as np
import pytest
from numba import config
from numba.core.registry import cpu_target

from hexfront.errors import HexfrontError
from hexfront.sim.compiling import cache, kernels
from hexfront.sim.compiling.kernels import Entry, kernel, prepare
from hexfront.sim.compiling.records import Ints

KERNELS = """
from enum import IntEnum
from typing import NamedTuple
from hexfront.sim.compiling.kernels import Entry, kernel

STEP = 1

class Size(IntEnum):
    SMALL = 0

class Pair(NamedTuple):
    left: int
    right: int

def bump(number, more=0):
    return number + STEP + Size.SMALL + more

kernel(bump)

@kernel
def twice(pair: Pair) -> int:
    return bump(bump(pair.left))

TWICE = Entry(twice)
"""
MAIN = """
from hexfront.sim.compiling.kernels import prepare
from tiny import TWICE, Pair
shown = set()
prepare([TWICE], lambda done, parts: done in (0, parts) and shown.add(done))
print(*sorted(shown), end=" ")
print(TWICE(Pair(10, 0)))
"""
COMPILED, LOADED = "0 100 12", "12"
DAMAGE = {
    "empty": lambda code: b"",
    "cut": lambda code: code[: len(code) // 2],
    "longer": lambda code: code + b"\0",
    "first byte": lambda code: bytes([code[0] ^ 1]) + code[1:],
    "zeros": lambda code: code[:-200] + bytes(100) + code[-100:],
}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXFRONT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def play(folder, first=""):
    (folder / "tiny.py").write_text(KERNELS)
    command = [sys.executable, "-B", "-c", first + MAIN]
    return subprocess.check_output(command, cwd=folder, text=True, env=plus_path(folder)).strip()


def plus_path(folder):
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *filter(None, sys.path)])}


def key(source=KERNELS):
    exec(source, known := {"__name__": "tiny"})
    return known["TWICE"].folder


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("STEP = 1", "STEP = 2"),
        ("number + STEP", "number - STEP"),
        ("SMALL = 0", "SMALL = 1"),
        ("more=0", "more=1"),
        ("left: int\n    right: int", "right: int\n    left: int"),
    ],
)
def test_an_edit_that_changes_the_machine_code_changes_its_key(old, new):
    assert key(KERNELS.replace(old, new)) != key()


def test_a_docstring_or_a_comment_does_not_change_the_key():
    assert key(KERNELS.replace("more=0):", 'more=0):\n    """More."""\n    # Why.')) == key()


def test_the_key_covers_the_system_the_cpu_and_the_checking_of_bounds(monkeypatch):
    keys, target = [key()], cpu_target.target_context.codegen()
    for holder, name, value in (
        (target._llvm_module, "triple", "arm64-apple-darwin99.0.0"),
        (config, "CPU_NAME", "another"),
        (target, "_tm_features", "+another"),
        (config, "BOUNDSCHECK", not config.BOUNDSCHECK),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(holder, name, value)
            keys.append(key())
    assert len(set(keys)) == 5


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_code_is_never_given_out(damage, own_cache):
    cache.write(folder := own_cache / "entry", code := bytes(range(256)) * 4)
    assert cache.read(folder) == code
    (folder / "code").write_bytes(DAMAGE[damage]((folder / "code").read_bytes()))
    assert cache.read(folder) is None


def test_only_code_that_has_long_been_unused_is_cleared_away(own_cache):
    for name in ("used", "unused"):
        cache.write(own_cache / name, b"code")
    for name in ("used", "unused"):
        os.utime(own_cache / name, (0, time.time() - 31 * 24 * 3600))
    cache.read(own_cache / "used")
    cache.write(own_cache / "new", b"code")
    assert sorted(each.name for each in own_cache.iterdir()) == ["new", "used"]


@pytest.mark.slow
def test_it_compiles_once_rebuilds_what_is_damaged_and_uses_a_read_only_cache(tmp_path, own_cache):
    assert play(tmp_path) == COMPILED
    (code,) = own_cache.glob("compiled/*/code")
    code.write_bytes(DAMAGE["zeros"](code.read_bytes()))
    assert play(tmp_path) == COMPILED
    for each in own_cache.rglob("*"):
        each.chmod(0o555)
    assert play(tmp_path) == LOADED


@pytest.mark.slow
def test_it_works_with_nowhere_to_keep_the_code(tmp_path, own_cache):
    own_cache.touch()
    assert play(tmp_path) == COMPILED


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="a limit on files' sizes stands in for the disk")
def test_a_full_disk_leaves_no_part_of_a_file(tmp_path, own_cache):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    assert play(tmp_path, full) == COMPILED
    assert {each.name for each in own_cache.glob("compiled/*/*")} <= {"lock"}


@pytest.mark.slow
def test_it_compiles_by_itself_if_no_other_process_can_start(tmp_path):
    assert play(tmp_path, "import sys; sys.executable = 'missing'") == COMPILED
    assert play(tmp_path) == LOADED


def test_shipped_code_comes_first_unless_it_is_damaged(tmp_path, own_cache, monkeypatch):
    monkeypatch.setattr(cache, "SHIPPED_CODE", shipped := tmp_path / "shipped")
    cache.write(shipped / "entry", b"shipped")
    cache.write(own_cache / "entry", b"own")
    assert cache.read(own_cache / "entry") == b"shipped"
    (shipped / "entry" / "code").write_bytes(b"")
    assert cache.read(own_cache / "entry") == b"own"


def test_whoever_waits_for_a_compile_is_told_how_far_it_is(monkeypatch):
    heard_here, heard_elsewhere, begun = Event(), Event(), Event()

    def compile_slowly(entries, report):
        report(40)
        begun.set()
        assert heard_here.wait(30) and heard_elsewhere.wait(30)
        entries[0]._compiled = entries[0]._interpreted

    def as_another_process():
        with cache.locked(entry.folder, lambda done: done == 40 and heard_elsewhere.set()):
            pass

    monkeypatch.setattr(kernels, "_compile_elsewhere", compile_slowly)
    entry = Entry(partner)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(prepare, [entry])
        assert begun.wait(30)
        threads.submit(as_another_process)
        prepare([entry], lambda *told: told == (40, 100) and heard_here.set())
        first.result()


@pytest.mark.slow
def test_the_shortcuts_hold_with_this_numba(tmp_path):
    """Were they to fail, the game would compile in its own process, and far more slowly."""
    assert play(tmp_path, "import numba.extending; del numba.extending.overload") == COMPILED


def test_a_numba_that_cannot_load_is_named_with_its_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr(kernels, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(HexfrontError, match="Visual C"):
        prepare([Entry(partner)])


class Suit(IntEnum):
    CLUBS, HEARTS, SPADES = range(3)


@kernel
def partner(suit: Suit, numbers: Ints) -> int:
    match suit:
        case Suit.CLUBS | Suit.SPADES:
            return numbers[Suit.HEARTS]
        case Suit.HEARTS:
            return Suit.SPADES
        case _:
            assert_never(suit)


@pytest.mark.slow
def test_a_kernel_matches_on_an_enum_and_a_value_with_no_case_is_an_error():
    compiled, numbers = Entry(partner), np.array([7, 8, 9])
    compiled._compile()
    assert [compiled(suit, numbers) for suit in Suit] == [8, 2, 8]
    with pytest.raises(AssertionError, match="no case"):
        compiled(3, numbers)
