"""Making numba link and optimise an entry's code once, as a whole, in a fraction of the time.

Left alone, it optimises each kernel with all that the kernel calls and makes machine code of that,
which nothing runs. It has no option against this, so these are changes to its insides. They are
made only in a process that exists to compile; should they fail, its parent compiles the usual way.
"""

import gc
from collections.abc import Collection
from typing import Any


def finish_only(entries: Collection[str]) -> None:
    """From now on, only the functions with these names can be run."""
    import numba
    from llvmlite.binding import Linkage
    from numba.core import codegen, cpu

    gc.disable()
    first: Any = numba.njit(lambda: 0)
    first()  # numba's own helpers are compiled with the first function
    library: Any = codegen.JITCodeLibrary
    context: Any = cpu.CPUContext
    optimise, finalize = library._optimize_final_module, library.finalize
    executable = context.get_executable

    def finalize_entry(code: Any) -> None:
        if code.name in entries:
            for each in (linked := code._linking_libraries):
                linked += [n for n in dict.fromkeys(each._linking_libraries) if n not in linked]
            finalize(code)
        code._finalized = True

    def optimise_entry(code: Any) -> None:
        # Functions that nothing outside can call need not be passed what they do not use.
        for function in code._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        optimise(code)

    def executable_entry(self: Any, code: Any, *details: Any) -> Any:
        if code.name in entries:
            return executable(self, code, *details)
        code._ensure_finalized()
        return list[None]().append  # any distinct built-in will do: it is only a key

    library.finalize, library._optimize_final_module = finalize_entry, optimise_entry
    library._optimize_functions = lambda code, module: None
    context.get_executable = executable_entry
