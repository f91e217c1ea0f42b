"""Compiling array code with numba, once, and keeping the result in the user's cache.

A `kernel` is an ordinary function that compiled code may call. An `Entry` is a way in from Python.
With NUMBA_DISABLE_JIT=1 both run as plain Python, with the same results. To keep that so, kernels
use no function whose rounding differs between machines: `sqrt` is safe, `exp` and `**` are not.
Nor do they use a negative index, not even NOBODY.

Kernels may name the members of an `IntEnum`, `match` on them and end with `assert_never`. Compiled,
a member is only its number, so kernels do not write `Kind(number)`, `len(Kind)` or `kind.value`.
"""

import functools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Generic, ParamSpec, TypeVar

from hexfront.paths import user_cache
from hexfront.sim.compiling import cache
from hexfront.sim.compiling.one_pass import finish_only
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
_loading = threading.RLock()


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
    """Make the entries ready to call, from the cache or else by compiling them."""
    with _loading:
        if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
            for entry in entries:
                entry._compiled = entry._interpreted
        if missing := _not_cached(entries):
            progress = progress or (lambda done, parts: None)
            progress(0, len(missing))
            with cache.locked(missing[-1].folder):
                if missing := _not_cached(missing):
                    _compile_elsewhere(missing, progress)
                for entry in _not_cached(missing):  # if the other process failed, this shows why
                    cache.write(entry.folder, entry._compile())


def _not_cached(entries: Sequence[Entry[Any, Any]]) -> list[Entry[Any, Any]]:
    """Load those that the cache has, and give the others."""
    return [each for each in entries if not (each._compiled or each._load(cache.read(each.folder)))]


def _compile_elsewhere(entries: list[Entry[Any, Any]], progress: Progress) -> None:
    """Compile in another process, so that this one's GIL stays free. A pipe brings the code."""
    names = [f"{each.plain.__module__}:{each.plain.__name__}" for each in entries]
    program = f"from {__name__} import _compile_named; _compile_named({names})"
    with (
        suppress(OSError, EOFError, pickle.UnpicklingError),
        subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        ) as compiler,
    ):
        assert compiler.stdout
        for done, entry in enumerate(entries, 1):
            name, code = pickle.load(compiler.stdout)
            if name == entry.folder.name:  # or else the source has changed since it was imported
                cache.write(entry.folder, code)
                entry._load(code)
                progress(done, len(entries))


def _compile_named(names: list[str]) -> None:
    pipe = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        finish_only({f"{name.partition(':')[2]}_entry" for name in names})
        for name in names:
            entry = Entry(resolve_name(name))
            pickle.dump((entry.folder.name, entry._compile()), pipe)
            pipe.flush()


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
