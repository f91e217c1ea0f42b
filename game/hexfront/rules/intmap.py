"""An immutable map from integers, whose copies share nearly all their storage."""

from collections.abc import Iterable, Iterator
from itertools import chain, compress
from operator import is_not
from typing import Generic, TypeVar

V = TypeVar("V")

# A prime, so that ids and cells, which come in strides, spread evenly.
_BUCKETS = 61


class IntMap(Generic[V]):
    """An immutable map from integers.

    A change copies one small bucket, so its cost hardly grows with the map.
    The order of iteration is arbitrary: sort where it matters.
    """

    __slots__ = ("_buckets",)

    def __init__(self, items: Iterable[tuple[int, V]] = ()) -> None:
        self._buckets: list[dict[int, V]] = [{} for _ in range(_BUCKETS)]
        for key, value in items:
            self._buckets[key % _BUCKETS][key] = value

    def get(self, key: int) -> V | None:
        return self._buckets[key % _BUCKETS].get(key)

    def put(self, key: int, value: V | None) -> "IntMap[V]":
        """A copy with `key` set to `value`, or without `key` if `value` is None."""
        changed: IntMap[V] = IntMap.__new__(IntMap)
        buckets = changed._buckets = self._buckets.copy()
        bucket = buckets[key % _BUCKETS] = buckets[key % _BUCKETS].copy()
        if value is None:
            bucket.pop(key, None)
        else:
            bucket[key] = value
        return changed

    def changes_since(self, old: "IntMap[V]") -> Iterator[tuple[int, V | None, V | None]]:
        """Each (key, old value, new value) that differs. Quick when one map came from the other."""
        if old is self:
            return
        for index in compress(range(_BUCKETS), map(is_not, old._buckets, self._buckets)):
            before, after = old._buckets[index], self._buckets[index]
            for key, value in after.items():
                was = before.get(key)
                if was is not value and was != value:
                    yield key, was, value
            for key in before.keys() - after.keys():
                yield key, before[key], None

    def items(self) -> Iterator[tuple[int, V]]:
        return chain.from_iterable(map(dict.items, self._buckets))

    def values(self) -> Iterator[V]:
        return chain.from_iterable(map(dict.values, self._buckets))

    def __len__(self) -> int:
        return sum(map(len, self._buckets))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IntMap) and self._buckets == other._buckets

    def __repr__(self) -> str:
        return f"IntMap({dict(self.items())})"
