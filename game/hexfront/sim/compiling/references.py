"""Passing an entry's named tuples from kernel to kernel by their address.

numba passes a tuple by value, and each array in it as seven words, so a call that took a position
copied hundreds of words. Those copies were most of the code that had to be compiled.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.typing import templates
from numba.np import arrayobj

_extending: Any = extending
_types: Any = types
_arrays: Any = arrayobj
_templates: Any = templates


class Reference(_types.Type):  # type: ignore[misc]
    """numba's type for the address of a named tuple."""

    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"&{target.instance_class.__name__}")

    @property
    def key(self) -> Any:
        return self.target


def _passed_as(numba_type: Any) -> Any:
    return Reference(numba_type) if isinstance(numba_type, types.BaseNamedTuple) else numba_type


@_extending.register_model(Reference)
class _Address(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, models: Any, reference: Reference) -> None:
        super().__init__(models, reference, models[reference.target].get_value_type().as_pointer())


@_extending.infer_getattr
class _Fields(_templates.AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        fields = dict(zip(reference.target.fields, reference.target.types, strict=True))
        return _passed_as(fields.get(name))


@_extending.lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _field(context: Any, builder: Any, reference: Reference, address: Any, name: str) -> Any:
    index = reference.target.fields.index(name)
    field, address = reference.target.types[index], _member(builder, address, index)
    if isinstance(field, types.BaseNamedTuple):
        return address
    if not isinstance(field, types.Array):
        return _load(builder, address)
    # An entry's arrays are contiguous, so the rest follows from two of their members.
    model = context.data_model_manager[field]
    place = model.get_field_position
    data, shape = (_member(builder, address, place(each)) for each in ("data", "shape"))
    lengths = [_load(builder, _member(builder, shape, axis)) for axis in range(field.ndim)]
    strides = [context.get_constant(types.intp, _arrays.get_itemsize(context, field))]
    for length in reversed(lengths[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = ir.Constant(model.get_value_type(), None)
    array = builder.insert_value(array, _load(builder, data), place("data"))
    array = builder.insert_value(array, strides[-1], place("itemsize"))
    array = builder.insert_value(array, reduce(builder.mul, lengths), place("nitems"))
    for axis in range(field.ndim):
        array = builder.insert_value(array, lengths[axis], [place("shape"), axis])
        array = builder.insert_value(array, strides[axis], [place("strides"), axis])
    return array


def _member(builder: Any, address: Any, index: int) -> Any:
    return builder.gep(address, [ir.IntType(32)(0), ir.IntType(32)(index)], inbounds=True)


def _load(builder: Any, address: Any) -> Any:
    """A tuple never changes, so LLVM may keep what it has read across any store or call."""
    value = builder.load(address)
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


@_extending.intrinsic  # type: ignore[untyped-decorator]
def _addresses(typing: Any, arguments: Any) -> Any:
    passed = _types.Tuple([_passed_as(each) for each in arguments])

    def lower(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        values = [builder.extract_value(given[0], index) for index in range(len(passed))]
        for index, each in enumerate(passed):
            if isinstance(each, Reference):
                values[index] = _stored(builder, values[index])
        return context.make_tuple(builder, passed, values)

    return passed(arguments), lower


def _stored(builder: Any, value: Any) -> Any:
    """Its address comes out of a barrier, or `_load` could be moved ahead of the store."""
    address = builder.alloca(value.type)
    builder.store(value, address)
    barrier = ir.FunctionType(address.type, [address.type])
    return builder.asm(barrier, "", "=r,0,~{memory}", [address], side_effect=True)


def by_reference(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function that takes the kernel's arguments as one tuple, and passes them on to it."""

    def entry(arguments: Any) -> Any:
        return function(*_addresses(arguments))

    entry.__qualname__ = entry.__name__ = f"{function.__name__}_entry"
    return entry
