"""A record as the bytes of a save, and the checksum that guards them."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from hexfront.session.record import MatchRecord, MatchStep
from hexfront.storage.saves.packing import pack, pack_history
from hexfront.storage.saves.schema import Header

_STEPS_A_BATCH = 32
"""Few, since the window's thread must wait while one is being encoded."""
_SURROGATE = re.compile("[\ud800-\udfff]")


class _Json(NamedTuple):
    written: bytes
    summed: bytes
    """In the one spelling that the checksum is of."""


class SaveEncoder:
    """The encoder of a game's saves. It keeps the history, so the next save costs little."""

    def __init__(self) -> None:
        self._batches: list[tuple[tuple[MatchStep, ...], _Json]] = []

    def encode(self, record: MatchRecord) -> bytes:
        """The header is on the first line, and each other key on a line of its own."""
        save = asdict(pack(replace(record, steps=())))
        values = {key: [_encoded(value)] for key, value in save.items() if value is not UNSET}
        values["history"] = [_Json(b"[", b"["), *self._history(record), _Json(b"]", b"]")]
        values["checksum"] = [_encoded(_digest(_summed(values)))]
        pieces = []
        for place, (key, parts) in enumerate(values.items()):
            before = "," if place < len(Header.__struct_fields__) else ",\n"
            pieces += [f'{before if place else "{"}"{key}":'.encode(), *(p.written for p in parts)]
        return b"".join([*pieces, b"}\n"])

    def _history(self, record: MatchRecord) -> Iterator[_Json]:
        batches, memory = self._batches, None
        for number, first in enumerate(range(0, len(record.steps), _STEPS_A_BATCH)):
            steps = record.steps[first : first + _STEPS_A_BATCH]
            if number == len(batches) or batches[number][0] != steps:
                written, summed = _encoded(pack_history(steps, record.present.board, memory))
                batches[number:] = [(steps, _Json(written[1:-1], summed[1:-1]))]
            if number:
                yield _Json(b",", b", ")
            yield batches[number][1]
            memory = steps[-1].memory


def checksum(data: Mapping[str, Any]) -> str:
    """Of the contents, so that spacing, key order and encoding do not matter."""
    return _digest([_spelt(data)])


def well_formed(data: Any) -> Any:
    """JSON data with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return json.loads(_SURROGATE.sub("\ufffd", json.dumps(data, ensure_ascii=False)))


def _encoded(value: object) -> _Json:
    try:
        written = msgspec.json.encode(value)
    except UnicodeEncodeError:  # from a file's name that is not UTF-8
        written = msgspec.json.encode(well_formed(msgspec.to_builtins(value)))
    return _Json(written, _spelt(msgspec.json.decode(written)))


def _spelt(data: object) -> bytes:
    return json.dumps(data, sort_keys=True).encode()


def _summed(values: Mapping[str, list[_Json]]) -> Iterator[bytes]:
    """What `_spelt` would give for the whole save."""
    for place, key in enumerate(sorted(values)):
        yield f'{", " if place else "{"}"{key}": '.encode()
        yield from (part.summed for part in values[key])
    yield b"}"


def _digest(pieces: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(pieces)).hexdigest()[:16]
