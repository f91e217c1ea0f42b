"""Compiling array code with numba, once, and keeping the result in the user's cache.

A `kernel` is an ordinary function that compiled code may call. An `Entry` is a way in from Python.
With NUMBA_DISABLE_JIT=1 both run as plain Python, with the same results. To keep that so, kernels
use no function whose rounding differs between machines: `sqrt` is safe, `exp` and `**` are not.

Kernels may name the members of an `IntEnum`, `match` on them and end with `assert_never`. Compiled,
a member is only its number, so kernels do not write `Kind(number)`, `len(Kind)` or `kind.value`.
"""

import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import EnumType
from functools import cache, cached_property
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Generic, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

from filelock import FileLock

from hexfront.paths import user_cache
from hexfront.sim.compiling.one_pass import finish_only
from hexfront.sim.compiling.records import Record, Table, dtype_of
from hexfront.sim.compiling.translation import fingerprint, globals_of, translated

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])
Progress = Callable[[int, int], None]
"""Told how many of how many parts are compiled. It is not called if nothing needs compiling."""

# No reference counts, since kernels allocate nothing; and no check for division by zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_UNUSED_SECONDS = 30 * 24 * 3600
_kernels: set[Callable[..., Any]] = set()
_loading = threading.RLock()


def kernel(function: Function) -> Function:
    """Let compiled code call this function, which may be a plain one from another package."""
    _kernels.add(function)
    return function


class Entry(Generic[Arguments, Result]):
    """A kernel, compiled for the types that its annotations name. It releases the GIL."""

    def __init__(self, plain: Callable[Arguments, Result]) -> None:
        self.plain = plain
        self._compiled: Callable[Arguments, Result] | None = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if self._compiled is None:
            prepare([self])
        assert self._compiled
        return self._compiled(*args, **kwargs)

    @cached_property
    def folder(self) -> Path:
        """Named for all that the machine code depends on, so that no edit leaves it stale."""
        facts: list[object] = [sys.version, version("numba"), version("numpy"), _OPTIONS]
        facts.append(os.environ.get("NUMBA_BOUNDSCHECK"))
        facts += [_layout(hint) for hint in _argument_types(self.plain)]
        facts += [fingerprint(each) for each in _called_by(self.plain)]
        digest = sha256(repr(facts).encode()).hexdigest()[:20]
        return user_cache() / "compiled" / f"{self.plain.__name__}-{digest}"

    def _load(self) -> None:
        """From the cache, or by compiling here and now."""
        import numba

        for each in _called_by(self.plain):
            _register(each)
        signature = tuple(_numba_type(hint) for hint in _argument_types(self.plain))
        config: Any = numba.config
        _Locator.folder, usual = self.folder, config.CACHE_LOCATOR_CLASSES
        config.CACHE_LOCATOR_CLASSES = f"{__name__}._Locator"
        try:
            compiler = numba.njit(signature, cache=_writable(self.folder), nogil=True, **_OPTIONS)
            self._compiled = compiler(translated(self.plain))
        finally:
            config.CACHE_LOCATOR_CLASSES = usual


def prepare(entries: Sequence[Entry[Any, Any]], progress: Progress | None = None) -> None:
    """Make the entries ready. Another process compiles, since that would hold this one's GIL."""
    with _loading:
        waiting = [entry for entry in entries if entry._compiled is None]
        if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
            for entry in waiting:
                entry._compiled = entry.plain
            return
        missing = [e for e in waiting if not _is_cached(e) and _writable(e.folder)]
        if missing:
            _compile_elsewhere(missing, progress or (lambda done, parts: None))
        for entry in waiting:
            entry._load()


def _is_cached(entry: Entry[Any, Any]) -> bool:
    return any(entry.folder.glob("*.nbc"))


def _writable(folder: Path) -> bool:
    """Asking also marks the folder as in use."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "used").touch()
    except OSError:
        return False
    return True


def _compile_elsewhere(entries: list[Entry[Any, Any]], progress: Progress) -> None:
    """If this fails, loading compiles again and shows why."""
    progress(0, len(entries))
    with FileLock(entries[-1].folder / "lock"):
        names = [f"{e.plain.__module__}:{e.plain.__name__}" for e in entries if not _is_cached(e)]
        if names:
            code = f"from {__name__} import _compile_named; _compile_named({names})"
            with subprocess.Popen(
                [sys.executable, "-P", "-c", code],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            ) as compiler:
                for done, _ in enumerate(compiler.stdout or (), 1):
                    progress(done, len(entries))
    for mark in entries[0].folder.parent.glob("*/used"):
        with suppress(OSError):
            if mark.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(mark.parent)


def _compile_named(names: list[str]) -> None:
    finish_only({name.partition(":")[2] for name in names})
    for name in names:
        module, _, function = name.partition(":")
        Entry(getattr(import_module(module), function))._load()
        print(name, flush=True)


class _Locator:
    """Tells numba where to cache. Its own choice goes by one file's date, beside that file."""

    folder: Path

    def __init__(self) -> None:
        self._path = str(_Locator.folder)

    @classmethod
    def from_function(cls, *_: object) -> "_Locator":
        return cls()

    def ensure_cache_path(self) -> None:
        Path(self._path).mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return self._path

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import overload

    overload(function, _OPTIONS, strict=False)(lambda *args, **kwargs: translated(function))


def _called_by(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    found = [function]
    for each in found:
        for _, value in globals_of(each):
            if callable(value) and value in _kernels and value not in found:
                found.append(value)
    return found


def _argument_types(function: Callable[..., Any]) -> list[Any]:
    hints = get_type_hints(function, include_extras=True)
    return [hint for name, hint in hints.items() if name != "return"]


def _layout(hint: Any) -> object:
    if get_origin(hint) is Table:
        return [_layout(get_args(hint)[0])]
    if isinstance(hint, type) and issubclass(hint, Record):
        return dtype_of(hint).descr
    if isinstance(hint, type) and issubclass(hint, tuple):
        fields = get_type_hints(hint, include_extras=True)
        return hint, [(name, _layout(each)) for name, each in fields.items()]
    return hint


def _numba_type(hint: Any, dimensions: int = 1) -> Any:
    from numba import from_dtype, types

    if hint in (int, float) or isinstance(hint, EnumType):
        return types.float64 if hint is float else types.int64
    if get_origin(hint) is Annotated:
        return _numba_type(*get_args(hint))
    if get_origin(hint) is Table:
        return types.Array(_numba_type(get_args(hint)[0]), 1, "C")
    if not isinstance(hint, type):
        (number,) = get_args(get_args(hint)[-1]) or get_args(hint)
        return types.Array(getattr(types, number.__name__), dimensions, "C")
    if issubclass(hint, Record):
        return from_dtype(dtype_of(hint))
    fields = get_type_hints(hint, include_extras=True)
    tuples: Any = types.BaseTuple
    return tuples.from_types([_numba_type(each) for each in fields.values()], hint)
