"""Compiling array code with numba, once, and keeping the result in the user's cache.

A `kernel` is an ordinary function that compiled code may call. An `Entry` is a way in from Python.
With NUMBA_DISABLE_JIT=1 both run as plain Python, with the same results. To keep that so, kernels
use no function whose rounding differs between machines: `sqrt` is safe, `exp` and `**` are not.
Nor do they use a negative index, not even NOBODY, or add one truth value to another without `int`.

Kernels may name the members of an `IntEnum`, `match` on them and end with `assert_never`. Compiled,
a member is only its number, so kernels do not write `Kind(number)`, `len(Kind)` or `kind.value`.
"""

import functools
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Generic, ParamSpec, TypeVar

from hexfront.errors import HexfrontError
from hexfront.paths import user_cache
from hexfront.sim.compiling import cache
from hexfront.sim.compiling.one_pass import finish_only
from hexfront.sim.compiling.shortcuts import take_shortcuts
from hexfront.sim.compiling.translation import (
    fingerprint,
    globals_of,
    layout,
    signature,
    translated,
)

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])
Progress = Callable[[int, int], None]
"""Told how many of how many parts are compiled. It is not called if nothing needs compiling."""

# No reference counts, since kernels allocate nothing; and no check for division by zero.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_kernels: set[Callable[..., Any]] = set()
_PARTS, _SECONDS_A_REPORT = 100, 0.25
_loading = threading.RLock()
_under_way: list[int] = []
"""How many parts are done, while the thread that holds `_loading` waits for a compile."""
_impatient = ContextVar("impatient", default=False)


def kernel(function: Function) -> Function:
    """Let compiled code call this function, which may be a plain one from another package."""
    _kernels.add(function)
    return function


class Entry(Generic[Arguments, Result]):
    """A kernel, compiled for the types that its annotations name. It releases the GIL."""

    def __init__(self, plain: Callable[Arguments, Result]) -> None:
        self.plain = plain
        self._compiled: Callable[[Any], Result] | None = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if self._compiled is None:
            if _impatient.get():
                return self._interpreted(args)
            prepare([self])
        assert self._compiled
        return self._compiled(args)

    @functools.cached_property
    def folder(self) -> Path:
        """Its place in the cache, named for all that the machine code depends on."""
        from numba import config

        from hexfront.sim.compiling.references import by_reference

        target = self._dispatcher().targetctx.codegen()
        facts = [sys.version, *map(version, ("numba", "llvmlite", "numpy")), _OPTIONS]
        facts += target.magic_tuple()  # the system, the CPU and its features
        facts += [vars(config)["BOUNDSCHECK"], layout(self.plain), fingerprint(by_reference)]
        facts += map(fingerprint, _called_by(self.plain))
        digest = sha256(repr(facts).encode()).hexdigest()[:20]
        return user_cache() / "compiled" / f"{self.plain.__name__}-{digest}"

    def _interpreted(self, arguments: Any) -> Result:
        plain: Callable[..., Result] = self.plain
        return plain(*arguments)

    def _dispatcher(self, *signatures: Any) -> Any:
        import numba

        from hexfront.sim.compiling.references import by_reference

        return numba.njit(*signatures, nogil=True, **_OPTIONS)(by_reference(self.plain))

    def _compile(self) -> bytes:
        """Compile it in this process, and give the code as numba would cache it."""
        for each in _called_by(self.plain):
            _register(each)
        self._compiled = compiler = self._dispatcher(signature(self.plain))
        (result,) = compiler.overloads.values()
        dumps: Callable[[object], bytes] = resolve_name("numba.core.serialize:dumps")
        return dumps(result._reduce())

    def _load(self, code: bytes | None) -> bool:
        """Take up the code that `_compile` gave, if there is any."""
        if code:
            loader = self._dispatcher()
            rebuild = resolve_name("numba.core.compiler:CompileResult._rebuild")
            with resolve_name("numba.core.compiler_lock:global_compiler_lock"):
                loader.targetctx.refresh()
                loader.add_overload(rebuild(loader.targetctx, *pickle.loads(code)))
            loader.disable_compile()
            self._compiled = loader
        return bool(code)


def prepare(entries: Sequence[Entry[Any, Any]], progress: Progress | None = None) -> None:
    """Make the entries ready to call, from the cache or else by compiling them.

    Raises HexfrontError if numba cannot be loaded.
    """
    tell = progress or (lambda done, parts: None)
    while not _loading.acquire(timeout=_SECONDS_A_REPORT):
        for percent in _under_way[-1:]:  # another thread is compiling
            tell(percent, _PARTS)

    def report(percent: int) -> None:
        _under_way[:] = [percent]
        tell(percent, _PARTS)

    try:
        if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
            for entry in entries:
                entry._compiled = entry._interpreted
        elif not all(entry._compiled for entry in entries):
            _require_numba()
            _load_or_compile(entries, report)
    finally:
        _under_way.clear()
        _loading.release()


@contextmanager
def without_waiting() -> Iterator[None]:
    """Here an entry that is not ready runs as plain Python, some hundred times more slowly."""
    token = _impatient.set(True)
    try:
        yield
    finally:
        _impatient.reset(token)


def _require_numba() -> None:
    try:
        import_module("numba")
    except (ImportError, OSError) as error:
        remedy = "Install Hexfront again."
        if sys.platform == "win32":  # numba needs its MSVCP140.dll, and does not bring it
            remedy = "Install Microsoft's Visual C++ Redistributable for x64, and start again."
        raise HexfrontError(
            f"The AI needs numba, which cannot be loaded: {error} {remedy}"
        ) from error


def _load_or_compile(entries: Sequence[Entry[Any, Any]], report: Callable[[int], None]) -> None:
    if missing := _not_cached(entries):
        report(0)
        with cache.locked(missing[-1].folder, report) as tell_everyone:
            if missing := _not_cached(missing):
                _compile_elsewhere(missing, tell_everyone)
            for entry in _not_cached(missing):  # if the other process failed, this shows why
                cache.write(entry.folder, entry._compile())
        report(_PARTS)


def _not_cached(entries: Sequence[Entry[Any, Any]]) -> list[Entry[Any, Any]]:
    """Load those that the cache has, and give the others."""
    return [each for each in entries if not (each._compiled or each._load(cache.read(each.folder)))]


def _compile_elsewhere(entries: list[Entry[Any, Any]], report: Callable[[int], None]) -> None:
    """Compile in another process, so that this one's GIL stays free. A pipe brings the code."""
    names = [f"{each.plain.__module__}:{each.plain.__name__}" for each in entries]
    program = f"from {__name__} import _compile_named; _compile_named({names})"
    with (
        suppress(OSError, EOFError, pickle.UnpicklingError),
        subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        ) as compiler,
    ):
        assert compiler.stdout
        for entry in entries:
            while isinstance(message := pickle.load(compiler.stdout), int):
                report(message)
            name, code = message
            if name == entry.folder.name:  # or else the source has changed since it was imported
                cache.write(entry.folder, code)
                entry._load(code)


def _compile_named(names: list[str]) -> None:
    """It ends within a report's time if its parent has gone."""
    from numba.core.event import install_listener

    from hexfront.sim.compiling.meter import Meter

    def send(message: object) -> None:
        try:
            with sending:
                pipe.write(pickle.dumps(message))
                pipe.flush()
        except OSError:
            os._exit(1)

    def keep_reporting() -> None:
        while True:
            time.sleep(_SECONDS_A_REPORT)
            send(min(int(meter.share * _PARTS), _PARTS - 1))

    pipe, sending = sys.stdout.buffer, threading.Lock()
    with redirect_stdout(sys.stderr):
        entries = [Entry(resolve_name(name)) for name in names]
        finish_only({f"{entry.plain.__name__}_entry" for entry in entries})
        take_shortcuts()
        meter = Meter([k for entry in entries for k in _called_by(entry.plain)], entries[-1].plain)
        threading.Thread(target=keep_reporting, daemon=True).start()
        with install_listener("numba:compile", meter):
            for entry in entries:
                send((entry.folder.name, entry._compile()))
    os._exit(0)  # freeing all that numba has built would take seconds


@functools.cache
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
