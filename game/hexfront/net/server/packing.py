"""A game in the store is a save in three parts: as it began, each later step, and the present."""

import msgspec
from msgspec.structs import replace

from hexfront.net.messages import decode
from hexfront.net.server.store import StoredGame
from hexfront.session.match import Match
from hexfront.session.record import Checkpoint
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.packing import pack, pack_history, pack_position
from hexfront.storage.saves.unpacking import unpack


def pack_whole(match: Match) -> bytes:
    return msgspec.json.encode(pack(match.record()))


def pack_last_step(match: Match) -> bytes:
    return msgspec.json.encode(pack_history(match.steps[-1:], match.state.board)[0])


def pack_present(match: Match) -> bytes:
    return msgspec.json.encode(pack_position(match.state, match.now.memories))


def unpack_match(stored: StoredGame) -> Match:
    """Raises BadFile."""
    save: saved.Save = decode(stored.save, saved.Save)
    # Each step was packed alone, so one with no memory had none.
    steps: list[saved.MatchStep] = [decode(each, saved.MatchStep) for each in stored.steps]
    steps = [replace(s, memory=None) if s.memory is msgspec.UNSET else s for s in steps]
    present = decode(stored.present, saved.Position) if stored.present else save.present
    record = unpack(replace(save, history=save.history + steps, present=present))
    # From the very start, since a player who has been away is owed all the news since then.
    whole = Checkpoint(0, record.start, record.start_memories)
    return Match.from_record(replace(record, checkpoint=whole))
