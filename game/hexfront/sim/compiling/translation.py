"""A kernel as numba is given it, and a fingerprint of all that its machine code depends on.

numba has types for enum members, but they cannot index an array or share a variable with a number.
So it is given a copy of each kernel in which every member of an `IntEnum` is a plain integer.
"""

import dis
from collections.abc import Callable, Iterator
from enum import EnumType, IntEnum
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Annotated, Any, assert_never, get_args, get_origin, get_type_hints

from hexfront.sim.compiling.records import Record, Table, dtype_of


def globals_of(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    """The names and values of the globals that the function uses."""
    known = function.__globals__
    return ((name, known[name]) for name in function.__code__.co_names if name in known)


@cache
def translated(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy of the function, with globals and defaults that numba can compile."""
    known = function.__globals__ | {name: _for_numba(each) for name, each in globals_of(function)}
    return FunctionType(function.__code__, known, None, _for_numba(function.__defaults__))


def _for_numba(value: Any) -> Any:
    if isinstance(value, IntEnum):
        return int(value)
    if type(value) is tuple:
        return tuple(map(_for_numba, value))
    if isinstance(value, EnumType):
        constants = ModuleType(value.__name__)
        vars(constants).update(_constant(value))
        return constants
    if value is assert_never:
        from numba import njit

        # Inlined, so that numba sees that it never returns.
        return njit(inline="always")(_unreachable)
    return value


def _unreachable(value: int) -> None:
    raise AssertionError("A kernel has no case for this value")


@cache
def fingerprint(function: Callable[..., Any]) -> object:
    """Its instructions and the constants that numba freezes into them, but not its docstring."""
    frozen = [(name, _constant(each)) for name, each in globals_of(function)]
    defaults = _constant(function.__defaults__)
    return function.__module__, _constant(function.__code__), frozen, defaults


def _constant(value: Any) -> Any:
    if isinstance(value, CodeType):
        steps = [
            (step.opcode, _constant(value.co_consts[step.arg or 0]))
            if step.opcode in dis.hasconst
            else (step.opcode, step.arg)
            for step in dis.get_instructions(value)
        ]
        return value.co_name, value.co_argcount, value.co_names, value.co_varnames, steps
    if isinstance(value, EnumType):
        members: Any = value.__members__
        return [(name, member.value) for name, member in members.items()]
    if isinstance(value, tuple):
        return [_constant(each) for each in value]
    return value if isinstance(value, int | float | str | frozenset) else None


def signature(function: Callable[..., Any]) -> tuple[Any, ...]:
    """numba's type for all the arguments as one tuple, from their annotations."""
    from numba import types

    tuples: Any = types.BaseTuple
    return (tuples.from_types([_numba_type(each) for each in _argument_types(function)]),)


def layout(function: Callable[..., Any]) -> object:
    """The arguments' types, with the name and place of every field in them."""
    return [_layout(hint) for hint in _argument_types(function)]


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
