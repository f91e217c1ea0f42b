"""A match as plain data: what a save holds."""

from typing import Any, Literal

from msgspec import Struct

from hexfront.players.seat import Seat
from hexfront.rules.army import Unit
from hexfront.rules.commands import Command
from hexfront.rules.events import Event
from hexfront.rules.interventions import Intervention
from hexfront.rules.state import EDITION, State
from hexfront.session.standing import StandingOrder

Aid = Literal["hint", "enemy_plan", "inspector", "deputy", "replay", "head_start"]
"""Help that sets a win apart. Undo is none, since it tells no more than the forecast."""


class MatchStep(Struct, frozen=True):
    """One decision, of a human or a bot, with the memory that it left."""

    commands: tuple[Command, ...]
    memory: Any = None
    forfeit: str = ""
    """If given, why the side to move forfeits the game instead."""
    surrender: int | None = None
    """If given, the side that gives up instead. It need not be the one to move."""
    called_off: bool = False
    """Whether the game ends in a draw instead, because it has grown too long."""
    edition: int = EDITION
    """The edition of the rules that it was made under."""
    intervention: Intervention | None = None
    """If given, what a debugger does instead."""

    @property
    def is_movers(self) -> bool:
        """Whether it is a decision of the side to move."""
        return self.surrender is None and not self.called_off and self.intervention is None


class Checkpoint(Struct, frozen=True):
    """Where the first `step` steps lead, so that a long game opens without playing them."""

    step: int
    state: State
    memories: tuple[Any, ...]


class NamedUnit(Struct, frozen=True):
    """As much of a unit as a campaign needs to know it by."""

    id: int
    side: int
    name: str
    kind: str
    rank: int
    experience: int


def everyone(state: State) -> list[Unit]:
    """On the board, aboard a carrier, or still to arrive."""
    units = (*state.army, *(arrival.unit for arrival in state.reserves))
    return [each for unit in units for each in (unit, *unit.cargo)]


def named_units(state: State) -> tuple[NamedUnit, ...]:
    named = (unit for unit in everyone(state) if unit.name)
    return tuple(NamedUnit(u.id, u.side, u.name, u.kind, u.rank, u.experience) for u in named)


class CampaignBattle(Struct, frozen=True):
    """Which battle of which campaign a game is."""

    file: str
    mission: str
    difficulty: str
    stage: str
    """A fingerprint of what the player brought to it."""
    players: tuple[str, ...]
    """As the campaign seated them."""
    first_units: tuple[NamedUnit, ...] = ()
    """Those that it began with, if the history no longer goes back that far."""


class MatchRecord(Struct, frozen=True):
    """All that a save holds of a match."""

    start: State
    seats: dict[int, Seat]
    """By side."""
    seeds: dict[int, int]
    steps: tuple[MatchStep, ...]
    present: State
    start_memories: tuple[Any, ...] = (None, None, None, None)
    map_file: str = ""
    """Where the map was, for its art alone."""
    memories: tuple[Any, ...] = (None, None, None, None)
    """Each side's memory at `present`."""
    checkpoint: Checkpoint | None = None
    fog_lifted: dict[int, int] = {}
    """By side, the last round in which its player lifted the fog."""
    campaign: CampaignBattle | None = None
    standing: dict[int, StandingOrder] = {}
    """People's orders that last over turns, by unit id."""
    start_news: dict[int, tuple[Event, ...]] = {}
    """By side, what it had seen since its last decision, if `start` is in mid-game."""
    debugged: bool = False
    """Whether a debugger has ever changed its course."""
    aids: tuple[Aid, ...] = ()
    """Those that people have had."""
