"""The numbers of a profile that tuning may change."""

import math
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, inspect

from hexfront.errors import WrongUsage
from hexfront.spelling import fold, likely

USUAL_TABLE = "evaluation"
_DIGITS = 4

Keys = tuple[str | int, ...]


@dataclass(frozen=True)
class Weight:
    """One number of a profile that is tuned, with its limits."""

    keys: Keys
    """The way to it through tables and lists."""
    start: float
    low: float = -math.inf
    high: float = math.inf

    @property
    def name(self) -> str:
        return ".".join(map(str, self.keys))

    def tidy(self, value: float) -> float:
        """As it is played and written: short, within its limits, and whole if it must be."""
        short = round(value) if isinstance(self.start, int) else float(f"{value:.{_DIGITS}g}")
        return type(self.start)(min(max(short, self.low), self.high))


def choose_weights(
    settings: Mapping[str, Any], profile: object, wanted: Sequence[str], kept: Sequence[str] = ()
) -> list[Weight]:
    """A table stands for its decimal numbers; a whole number must be named. Raises WrongUsage.

    If `profile` is the checked struct behind the settings, its type gives each weight's limits.
    """
    shape = inspect.type_info(type(profile)) if isinstance(profile, Struct) else None
    numbers = list(_numbers(settings, (), shape))
    if not numbers:
        raise WrongUsage("this player has no numbers in its settings, so there is nothing to tune")
    if not wanted and USUAL_TABLE not in settings:
        names = ", ".join(dict.fromkeys(str(each.keys[0]) for each in numbers))
        raise WrongUsage(f"this player has no table {USUAL_TABLE}; give --weights from: {names}")
    chosen = {each for name in wanted or [USUAL_TABLE] for each in _named(name, numbers)}
    chosen -= {each for name in kept for each in _named(name, numbers)}
    if not chosen:
        raise WrongUsage("no weight is left to tune; a whole number must be named in full")
    return [each for each in numbers if each in chosen]


def changes(
    settings: Mapping[str, Any], weights: Sequence[Weight], values: Sequence[float]
) -> dict[str, Any]:
    """The table that, laid over `settings`, gives the weights these values. A list comes whole."""
    table: dict[str, Any] = {}
    for weight, value in zip(weights, values, strict=True):
        old: Any = settings
        new: Any = table
        for key in weight.keys[:-1]:
            old = old[key]
            if isinstance(new, dict) and key not in new:
                new[key] = deepcopy(old) if isinstance(old, list) else {}
            new = new[key]
        new[weight.keys[-1]] = value
    return table


def _named(name: str, numbers: Sequence[Weight]) -> list[Weight]:
    parts = [fold(part) for part in name.split(".")]
    under = [w for w in numbers if [fold(str(key)) for key in w.keys[: len(parts)]] == parts]
    if not under:
        known = dict.fromkeys(".".join(map(str, w.keys[: len(parts)])) for w in numbers)
        raise WrongUsage(f"no weight or table of weights is called {name!r}; {likely(name, known)}")
    return [w for w in under if isinstance(w.start, float) or len(w.keys) == len(parts)]


def _numbers(value: object, keys: Keys, shape: inspect.Type | None) -> Iterator[Weight]:
    if isinstance(value, Mapping | list):
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _numbers(each, (*keys, key), _shape_at(shape, key))
    elif isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        yield Weight(keys, value, *_limits(shape))


def _shape_at(shape: inspect.Type | None, key: str | int) -> inspect.Type | None:
    match shape:
        case inspect.Metadata():
            return _shape_at(shape.type, key)
        case inspect.StructType():
            return next((field.type for field in shape.fields if field.encode_name == key), None)
        case inspect.DictType():
            return shape.value_type
        case inspect.TupleType():
            return shape.item_types[int(key)]
        case inspect.CollectionType():
            return shape.item_type
    return None


def _limits(shape: inspect.Type | None) -> tuple[float, float]:
    if isinstance(shape, inspect.Metadata):
        return _limits(shape.type)
    if not isinstance(shape, inspect.FloatType | inspect.IntType):
        return -math.inf, math.inf
    least = 1 if isinstance(shape, inspect.IntType) else 1e-6
    lows = (-math.inf, shape.ge, None if shape.gt is None else shape.gt + least)
    highs = (math.inf, shape.le, None if shape.lt is None else shape.lt - least)
    return max(x for x in lows if x is not None), min(x for x in highs if x is not None)
