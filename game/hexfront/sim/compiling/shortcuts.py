"""Sparing numba the work that kernels do not need, which is much of its time in Python.

Like `one_pass`, these change its insides, and are made only in a process that exists to compile.
"""

from functools import cache
from types import CodeType
from typing import Any


def take_shortcuts() -> None:
    """From now on, nothing that is compiled may allocate, yield or use a negative index."""
    _skip_lifetimes()
    _skip_passes()
    _remember_types()
    _index_directly()


def _skip_lifetimes() -> None:
    """After each pass it works out where every variable dies, only so as to free its memory."""
    from numba.core import postproc, transforms

    def tidy(self: Any, *_: object, **__: object) -> None:
        self.func_ir.blocks = stages.canonicalize_cfg(self.func_ir.blocks)
        self.func_ir.variable_lifetime = stages_after.VariableLifetime(self.func_ir.blocks)  # lazy
        self.func_ir.generator_info = None

    stages: Any = transforms
    stages_after: Any = postproc
    stages_after.PostProcessor.run = tidy


def _skip_passes() -> None:
    """Those for expressions of whole arrays, and for inner functions where there are none."""
    from numba.core import typed_passes, untyped_passes

    arrays: Any = typed_passes.NopythonRewrites
    closures: Any = untyped_passes.InlineClosureLikes
    inline = closures.run_pass

    def inline_if_any(self: Any, state: Any) -> Any:
        constants = state.func_id.code.co_consts
        return any(isinstance(each, CodeType) for each in constants) and inline(self, state)

    arrays.run_pass, closures.run_pass = lambda self, state: False, inline_if_any


def _remember_types() -> None:
    """It would try every overload of `+` again for each sum, and hash each type field by field."""
    from numba.core import types

    any_type: Any = types.Type
    function: Any = types.BaseFunction
    resolve = function.get_call_type
    remembered = cache(lambda self, context, arguments: resolve(self, context, arguments, {}))

    def call_type(self: Any, context: Any, arguments: Any, keywords: Any) -> Any:
        if keywords:
            return resolve(self, context, arguments, keywords)
        return remembered(self, context, tuple(arguments))

    def hash_once(self: Any) -> int:
        if id(self) not in hashes:
            hashes[id(self)] = hash(self.key), self  # kept alive, so that its id stays its own
        return hashes[id(self)][0]

    hashes: dict[int, tuple[int, object]] = {}
    function.get_call_type, any_type.__hash__ = call_type, hash_once


def _index_directly() -> None:
    """To reach one item it would copy the array's seven words to the stack, and read them back.

    Counting a negative index from the end would also cost the search a tenth of its time.
    """
    from numba import config, intp, types
    from numba.core import lowering
    from numba.np import arrayobj

    arrays: Any = arrayobj
    lower: Any = lowering.Lower
    get_item, set_item = lower.lower_getitem, lower.lower_setitem

    def address(self: Any, array: Any, index: Any) -> Any:
        """None unless it is one number into a plain row."""
        kind, number = self.typeof(array.name), index and self.typeof(index.name)
        plain = isinstance(kind, types.Array) and (kind.ndim, kind.layout) == (1, "C")
        if vars(config)["BOUNDSCHECK"] or not (plain and isinstance(number, types.Integer)):
            return None
        place = self.context.data_model_manager[kind].get_field_position("data")
        data = self.builder.extract_value(self.loadvar(array.name), place)
        offset = self.context.cast(self.builder, self.loadvar(index.name), number, intp)
        return self.builder.gep(data, [offset])

    def read(self: Any, result: Any, expression: Any, array: Any, index: Any, types: Any) -> Any:
        if (item := address(self, array, index)) is None:
            return get_item(self, result, expression, array, index, types)
        kind = self.typeof(array.name)
        value = arrays.load_item(self.context, self.builder, kind, item)
        return self.context.cast(self.builder, value, kind.dtype, result)

    def write(self: Any, array: Any, index: Any, given: Any, types: Any) -> Any:
        if (item := address(self, array, index)) is None:
            return set_item(self, array, index, given, types)
        kind, value = self.typeof(array.name), self.loadvar(given.name)
        value = self.context.cast(self.builder, value, self.typeof(given.name), kind.dtype)
        return arrays.store_item(self.context, self.builder, kind, value, item)

    def plain_index(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
        return context.cast(builder, index, kind, intp)

    lower.lower_getitem, lower.lower_setitem, arrays.fix_integer_index = read, write, plain_index
