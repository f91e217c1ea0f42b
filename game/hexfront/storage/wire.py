"""What a side is told, as bytes for another machine: the scenario once, then views and events.

A scenario and a view take the shapes of a save, and events their own. Whatever is decoded may come
from a stranger: each `decode_` function raises BadFile, naming the key.
"""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.rules.events import Event, Told
from hexfront.rules.scenario import SIDE_NAMES, Scenario
from hexfront.rules.script import MOST_OPTIONS, Question
from hexfront.rules.state import State
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.checks import require
from hexfront.storage.saves.events import checked_events
from hexfront.storage.saves.packing import pack_position, pack_scenario, side_name
from hexfront.storage.saves.position_reader import PositionReader
from hexfront.storage.saves.scenario_reader import unpack_scenario

T = TypeVar("T")

MOST_BYTES = 32 * 1024 * 1024


class _View(Struct, forbid_unknown_fields=True, omit_defaults=True):
    viewer: saved.SideName
    position: saved.Position
    drawn: tuple[str, ...] | None = None
    question: Question | None = None


def encode_scenario(scenario: Scenario) -> bytes:
    """The part that no move changes, less the seed and the messages."""
    return msgspec.json.encode(pack_scenario(scenario.as_drawn.public))


def decode_scenario(data: bytes) -> Scenario:
    """Keep the result for the whole game: caches go by its identity."""
    return unpack_scenario(_parse(data, saved.Scenario, "scenario"))


def encode_view(view: State) -> bytes:
    """The part that changes. Takes only what `view_of` gives."""
    if view.viewer is None:
        raise ValueError("the true state is never sent; send a side's view")
    sent = _View(side_name(view.viewer), pack_position(view), view.drawn, view.question)
    return msgspec.json.encode(sent)


def decode_view(data: bytes, scenario: Scenario) -> State:
    sent = _parse(data, _View, "view")
    viewer = SIDE_NAMES.index(sent.viewer)
    require(viewer in scenario.sides, "view.viewer", "that side is not in the game")
    known = scenario.rules.units.keys() >= set(sent.drawn or ())
    require(known, "view.drawn", "the rules have no such kind")
    state = PositionReader(scenario, sent.position, "view.position", viewer).state()
    if asked := sent.question:
        require(1 < len(asked.options) <= MOST_OPTIONS, "view.question", "no map asks this")
        line = Told(asked.text, None, asked.side, asked.speaker, asked.portrait)
        checked_events([line], scenario, "view.question")
    return replace(state, drawn=sent.drawn, question=asked)


def encode_events(events: Sequence[Event]) -> bytes:
    """Give it what `witnessed` gives: it cannot tell what a side did not see."""
    return msgspec.json.encode(events)


def decode_events(data: bytes, scenario: Scenario) -> tuple[Event, ...]:
    return checked_events(_parse(data, tuple[Event, ...], "events"), scenario, "events")


def _parse(data: bytes, shape: type[T], key: str) -> T:
    require(len(data) <= MOST_BYTES, key, f"it is over the limit of {MOST_BYTES >> 20} MB")
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadFile(f"{key}: {error}") from error
