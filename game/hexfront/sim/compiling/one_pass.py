"""Making numba optimise an entry's code once, as a whole, which takes a third of the time.

Left alone, it optimises each kernel with all that the kernel calls and makes machine code of that,
which nothing runs. It has no option against this, so these are changes to its insides. They are
made only in a process that exists to compile; should they fail, its parent compiles the usual way.
"""

from collections.abc import Collection
from typing import Any


def finish_only(entries: Collection[str]) -> None:
    """From now on, only the functions with these names can be run."""
    import numba
    from llvmlite.binding import Linkage
    from numba.core import codegen, cpu

    first: Any = numba.njit(lambda: 0)
    first()  # numba's own helpers are compiled with the first function
    library: Any = codegen.JITCodeLibrary
    context: Any = cpu.CPUContext
    optimise, finish = library._optimize_final_module, library._finalize_final_module
    executable = context.get_executable

    def optimise_entry(code: Any) -> None:
        if code.name in entries:
            # Functions that nothing outside can call need not be passed what they do not use.
            for function in code._final_module.functions:
                if function.linkage == Linkage.linkonce_odr:
                    function.linkage = Linkage.internal
            optimise(code)

    def finish_entry(code: Any) -> None:
        if code.name in entries:
            finish(code)
        code._finalized = True

    def executable_entry(self: Any, code: Any, *details: Any) -> Any:
        if code.name in entries:
            return executable(self, code, *details)
        code._ensure_finalized()
        return list[None]().append  # any distinct built-in will do: it is only a key

    library._optimize_final_module, library._finalize_final_module = optimise_entry, finish_entry
    context.get_executable = executable_entry
