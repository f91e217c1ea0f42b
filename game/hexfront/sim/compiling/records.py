"""Tables of records, declared as annotated classes and stored as numpy arrays.

Every number has 64 bits, so that compiled and plain code do the same arithmetic.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from inspect import get_annotations
from operator import itemgetter, setitem
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row")
Rows = TypeVar("Rows")

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Grid = Annotated[NDArray[np.int16], 2]
"""A row of small numbers for each of several things."""


class _AnyRow(np.void):  # type: ignore[misc]
    """A row with a property for every record's fields. `np.record` is several times slower."""


def _field(name: str) -> property:
    return property(itemgetter(name), lambda row, value: setitem(row, name, value))


class Record:
    """A field is an int, a float, or `Annotated[list[...], length]`. It starts as 0."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for name in get_annotations(cls):
            assert not hasattr(np.void, name), f"the field {name} would hide numpy's own"
            setattr(_AnyRow, name, _field(name))


class Table(Protocol[Row]):
    """An array of records, as mypy is to see it."""

    @overload
    def __getitem__(self, index: int, /) -> Row: ...

    @overload
    def __getitem__(self, index: slice, /) -> "Table[Row]": ...
    def __setitem__(self, index: int, row: Row, /) -> None: ...
    def __len__(self) -> int: ...
    def copy(self) -> "Table[Row]": ...


def dtype_of(shape: Any) -> np.dtype[Any]:
    return _dtype_of(shape)


@cache
def _dtype_of(shape: Any) -> np.dtype[Any]:
    fields: list[Any] = []
    for name, hint in get_type_hints(shape, include_extras=True).items():
        length: tuple[int, ...] = ()
        if get_origin(hint) is Annotated:
            hint, note, *_ = get_args(hint)
            if get_origin(hint) is list:
                hint, length = get_args(hint)[0], (note,)
        fields.append((name, np.float64 if hint is float else np.int64, length))
    return np.dtype((_AnyRow, np.dtype(fields, align=True)))


def table(shape: type[Row], count: int, **columns: Any) -> Table[Row]:
    """`count` rows. A column shorter than that fills the first rows; a number fills all."""
    rows: Any = np.zeros(count, dtype_of(shape))
    for name, values in columns.items():
        if not isinstance(values, list):
            rows[name] = values
        elif values:
            rows[name][: len(values)] = values
    found: Table[Row] = rows
    return found


def copied(rows: Rows) -> Rows:
    """A table's `copy`, by its bytes. numpy goes field by field, which takes ten times as long."""
    source: Any = rows
    found: Any = np.frombuffer(bytearray(source.tobytes()), source.dtype)
    twin: Rows = found
    return twin


def table_of(shape: type[Row], rows: Sequence[Mapping[str, Any]]) -> Table[Row]:
    """A row for each set of fields."""
    found: Any = table(shape, len(rows))
    for number, row in enumerate(rows):
        for name, value in row.items():
            found[name][number] = value
    filled: Table[Row] = found
    return filled


def record(shape: type[Row], **fields: Any) -> Row:
    return table(shape, 1, **{name: [value] for name, value in fields.items()})[0]


def column(rows: Table[Any], name: str) -> NDArray[Any]:
    """One field of every row, to read or write at once."""
    return np.asarray(rows)[name]
