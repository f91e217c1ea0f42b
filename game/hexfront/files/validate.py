"""Checking what a person typed against a declared shape, and saying exactly where it is wrong."""

import math
import reprlib
from collections.abc import Mapping, Sized
from contextlib import suppress
from typing import Any

from msgspec import inspect as kinds

from hexfront.spelling import fold, likely, meant_by

_FAULTY: Any = object()
"""In place of a value that cannot be used. Whatever holds it does without it, if it can."""


class Validator:
    """A checker of TOML against a type, which tidies its spelling and gathers its `problems`."""

    def __init__(self, shape: Any) -> None:
        self.root = kinds.type_info(shape)
        self.problems: list[str] = []

    def validate(self, value: Any, shape: kinds.Type, key: str = "") -> Any:
        match shape:
            case kinds.Metadata():
                return self.validate(value, shape.type, key)
            case kinds.StructType(array_like=False) | kinds.DataclassType() | kinds.DictType():
                if not isinstance(value, Mapping):
                    return self._expected("a table", value, key)
                if isinstance(shape, kinds.DictType):
                    return self._entries(value, shape, key)
                return self._fields(value, shape, key)
            case kinds.ListType() | kinds.VarTupleType() | kinds.TupleType():
                return self._items(value, shape, key)
            case kinds.UnionType():
                return self._either(value, shape, key)
            case kinds.LiteralType():
                return self._choice(value, shape, key)
            case kinds.IntType() | kinds.FloatType():
                return self._number(value, shape, key)
            case kinds.BoolType() if not isinstance(value, bool):
                spelt = {"true": True, "false": False}.get(fold(str(value)))
                return self._expected("true or false", value, key) if spelt is None else spelt
            case kinds.StrType() if not isinstance(value, str):
                return self._expected("text in quotes", value, key)
            case kinds.StrType(min_length=least, max_length=int(most)):
                if not (least or 0) <= len(value) <= most:
                    self._expected(f"text of {least or 0} to {most} characters", value, key)
                    return value[:most] or "?"
        return value

    def _expected(self, what: str, value: Any, key: str) -> Any:
        shown = str(value).lower() if isinstance(value, bool) else reprlib.repr(value)
        self.problems.append(f"{key or 'the file'} must be {what}, not {shown}")
        return _FAULTY

    def _at_most(self, most: int | None, entries: Sized, key: str) -> int:
        if most is not None and len(entries) > most:
            self.problems.append(f"{key} may have at most {most} entries, not {len(entries)}")
        return len(entries) if most is None else most

    def _fields(
        self, table: Mapping[str, Any], shape: kinds.StructType | kinds.DataclassType, key: str
    ) -> dict[str, Any]:
        fields = {fold(field.encode_name): field for field in shape.fields}
        tidied: dict[str, Any] = {}
        for name, value in table.items():
            field = fields.get(fold(name))
            if field and field.encode_name in tidied:
                self.problems.append(f"{_inside(key, field.encode_name)} is given twice")
            elif field:
                tidied[field.encode_name] = self.validate(value, field.type, _inside(key, name))
            elif name == getattr(shape, "tag_field", None):
                tidied[name] = value
            elif getattr(shape, "forbid_unknown_fields", False):
                self.problems.append(
                    f"unknown key {_inside(key, name)}; {self._hint(name, key, fields)}"
                )
        missing = [f.encode_name for f in shape.fields if f.required]
        if missing := [name for name in missing if name not in tidied]:
            self.problems.append(f"{key or 'the file'} lacks {', '.join(missing)}")
        return {name: value for name, value in tidied.items() if value is not _FAULTY}

    def _hint(self, name: str, key: str, fields: Mapping[str, kinds.Field]) -> str:
        """A right key under the wrong heading is as common a slip as a misspelt one."""
        if key.count(".") > 2:  # so deep in a file, it was meant for the thing that it is in
            return likely(name, fields)
        homes = [
            f"[{table.encode_name}]"
            for table in getattr(self.root, "fields", ())
            if any(field.encode_name == fold(name) for field in getattr(table.type, "fields", ()))
        ]
        if homes:
            return f"it belongs under {' or '.join(homes)}"
        if any(field.encode_name == fold(name) for field in getattr(self.root, "fields", ())):
            return "it belongs at the top of the file, above the first [heading]"
        return likely(name, fields)

    def _entries(self, table: Mapping[Any, Any], shape: kinds.DictType, key: str) -> dict[Any, Any]:
        tidied: dict[Any, Any] = {}
        for name, value in table.items():
            tidy = self.validate(name, shape.key_type, key)
            if tidy in tidied:
                self.problems.append(f"{_inside(key, tidy)} is given twice")
            tidied[tidy] = self.validate(value, shape.value_type, _inside(key, name))
        sound = [each for each in tidied.items() if _FAULTY not in each]
        return dict(sound[: self._at_most(shape.max_length, table, key)])

    def _items(
        self, value: Any, shape: kinds.ListType | kinds.VarTupleType | kinds.TupleType, key: str
    ) -> Any:
        if isinstance(shape, kinds.TupleType):
            shapes = shape.item_types
            if not isinstance(value, list | tuple) or len(value) != len(shapes):
                return self._expected(f"a list of {len(shapes)} in [brackets]", value, key)
        elif isinstance(value, list | tuple):
            shapes = (shape.item_type,) * len(value)
        else:
            return self._expected("a list in [brackets]", value, key)
        items = [self.validate(item, shapes[i], f"{key}[{i}]") for i, item in enumerate(value)]
        most = self._at_most(getattr(shape, "max_length", None), items, key)
        return _FAULTY if _FAULTY in items else items[:most]

    def _either(self, value: Any, shape: kinds.UnionType, key: str) -> Any:
        if value is None and shape.includes_none:
            return None
        options = [each for each in shape.types if not isinstance(each, kinds.NoneType)]
        tagged = {str(o.tag): o for o in options if isinstance(o, kinds.StructType) and o.tag}
        if tagged and isinstance(value, Mapping):
            field = str(next(iter(tagged.values())).tag_field)
            tag = str(value.get(field))
            if tag not in tagged:
                self.problems.append(f"{_inside(key, field)}: {tag!r}; {likely(tag, tagged)}")
                return value
            options = [tagged[tag]]
        for option in options:
            before = len(self.problems)
            tidied = self.validate(value, option, key)
            if len(self.problems) == before or option is options[-1]:
                return tidied
            del self.problems[before:]
        return value

    def _choice(self, value: Any, shape: kinds.LiteralType, key: str) -> Any:
        choices = {fold(str(choice)): choice for choice in shape.values}
        if fold(str(value)) in choices:
            return choices[fold(str(value))]
        hint = likely(str(value), choices)
        self.problems.append(f"{key}: {reprlib.repr(value)} is unknown; {hint}")
        return choices.get(meant_by(fold(str(value)), choices) or "", _FAULTY)

    def _number(self, value: Any, shape: kinds.IntType | kinds.FloatType, key: str) -> Any:
        number, whole = value, isinstance(shape, kinds.IntType)
        if isinstance(value, str):
            with suppress(ValueError):
                number = int(value) if whole else float(value)
        if whole and isinstance(number, float) and number.is_integer():
            number = int(number)
        usable = type(number) is int or (
            not whole and isinstance(number, float) and math.isfinite(number)
        )
        if (
            usable
            and (shape.ge is None or number >= shape.ge)
            and (shape.gt is None or number > shape.gt)
            and (shape.le is None or number <= shape.le)
            and (shape.lt is None or number < shape.lt)
        ):
            return number
        self._expected(("a whole number" if whole else "a number") + _span(shape), value, key)
        return _FAULTY if shape.ge is None else shape.ge


def _span(shape: kinds.IntType | kinds.FloatType) -> str:
    if shape.ge is not None and shape.le is not None:
        return f" from {shape.ge} to {shape.le}"
    bounds = {"of at least": shape.ge, "above": shape.gt, "of at most": shape.le, "below": shape.lt}
    return " and".join(f" {word} {bound}" for word, bound in bounds.items() if bound is not None)


def _inside(key: str, name: object) -> str:
    return f"{key}.{name}" if key else str(name)
