"""Exporting a position as a map that opens in Tiled and loads as the same state."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hexfront.authoring.battlefield.describe import describe
from hexfront.authoring.tiled.art import MapArt
from hexfront.authoring.tiled.writer import fit_for_xml, require_new_map, write_map
from hexfront.errors import BadFile
from hexfront.players.seat import Seat
from hexfront.rules.events import Event
from hexfront.rules.state import State
from hexfront.session.record import MatchRecord
from hexfront.storage.saves.files import SUFFIX, write_save


def export_position(
    path: str | Path,
    state: State,
    memories: Sequence[Any],
    seeds: Mapping[int, int],
    art: MapArt | None = None,
    news: Mapping[int, tuple[Event, ...]] = {},
) -> None:
    """Writes the map, the kit, and a side file with what a map cannot say.

    `state` is the true state, not a side's view. The side file is a save of the same position.
    Never overwrites. Raises BadFile.
    """
    path = Path(path)
    require_new_map(path)
    side_file = path.with_name(f"{fit_for_xml(path.stem)}.position{SUFFIX}")
    if side_file.exists():
        raise BadFile(f"{side_file} exists already, and is left as it is. Choose another name.")
    seats = dict.fromkeys(state.scenario.sides, Seat("human"))
    kept = tuple(memories)
    record = MatchRecord(
        state, seats, dict(seeds), (), state, kept, memories=kept, start_news=dict(news)
    )
    write_save(side_file, record)
    draft = describe(state)
    draft.properties["side_file"] = side_file.name
    changed = {state.board.at(cell) for cell, _ in state.terrain}
    painted = {at: tile for at, tile in art.grounds.items() if at not in changed} if art else {}
    try:
        write_map(path, draft, state.rules, painted=painted)
    except BadFile:
        side_file.unlink()
        raise
