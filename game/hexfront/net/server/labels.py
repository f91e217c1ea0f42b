"""The label by which a repeated `host` command finds its unfinished game."""

from contextlib import suppress

import msgspec

from hexfront.errors import BadFile
from hexfront.net.invites import hashed
from hexfront.net.messages import decode
from hexfront.net.server.status import GameStatus
from hexfront.net.server.store import UNKNOWN_LABEL, Tables
from hexfront.session.record import MatchRecord
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.packing import pack_position
from hexfront.storage.saves.unpacking import unpack
from hexfront.storage.wire import encode_scenario


def label_of(record: MatchRecord, host: int | None, clock: int, options: str = "") -> str:
    """A hash of the game as a save holds it, then `options`. A level's weights do not count."""
    state, players = record.present, [seat.name for _, seat in sorted(record.seats.items())]
    facts = encode_scenario(state.scenario), pack_position(state), players, host, clock
    return f"{hashed(msgspec.json.encode(facts).decode())} {options}".strip()


def find_game(tables: Tables, label: str) -> int | None:
    """The newest with this label. One from a store of format 1 fits whatever the options are."""
    for game in tables.labelled(UNKNOWN_LABEL):
        with suppress(BadFile):
            if stored := tables.game(game):
                status: GameStatus = decode(stored.status, GameStatus)
                record = unpack(decode(stored.save, saved.Save))
                tables.keep_label(game, label_of(record, status.host, status.clock))
    return max(tables.labelled(label) + tables.labelled(label.split()[0]), default=None)
