"""A moment of a battle. Frozen: `execute` makes the next one."""

import hashlib

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.intmap import IntMap
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.rules.scenario import Scenario


class Side(Struct, frozen=True):
    funds: int = 0
    points: int = 0
    out: bool = False
    next_serial: int = 0
    told: tuple[int, ...] = ()
    """Which of the story's messages this side has set off."""


class Arrival(Struct, frozen=True):
    """A unit that joins as its side's turn begins in `round`."""

    round: int
    unit: Unit


class Sighting(Struct, frozen=True):
    """A last-seen marker: an enemy as and where it was."""

    unit: Unit
    round: int


class Intel(Struct, frozen=True):
    """What a team knows under fog."""

    army: Army
    """Its own units, and the enemies in sight."""
    sightings: IntMap[Sighting]
    """By unit id."""


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    """Every side of the winning team; none for a draw."""
    reason: str
    """hq, rout, vip, exit, survive, points, round_limit or forfeit."""


class State(Struct, frozen=True):
    scenario: Scenario
    army: Army
    owners: IntMap[int]
    """The side that holds each building, by cell. Neutral ones are absent."""
    sides: tuple[Side, ...]
    """All four, whether or not they take part."""
    round: int
    to_move: int
    built: tuple[Cell, ...] = ()
    """The buildings that have built in this turn."""
    reserves: tuple[Arrival, ...] = ()
    intel: tuple[Intel | None, ...] = ()
    """By team. Empty without fog; on a view, only the viewer's team has any."""
    viewer: int | None = None
    """The side whose view this is; None for the true state."""
    outcome: Outcome | None = None
    gained: tuple[Cell, ...] = ()
    """The buildings captured in this turn. Kept only under a draw, which they must not change."""

    @property
    def board(self) -> Board:
        return self.scenario.board

    @property
    def rules(self) -> RuleSet:
        return self.scenario.rules

    @property
    def opening_turn(self) -> bool:
        return self.round == 1 and self.to_move == self.scenario.sides[0]

    def kind(self, unit: Unit) -> UnitKind:
        return self.scenario.rules.units[unit.kind]

    def allied(self, a: int | None, b: int) -> bool:
        return self.scenario.allied(a, b)

    def buildings_of(self, side: int) -> list[Cell]:
        return sorted(cell for cell, owner in self.owners.items() if owner == side)

    def with_side(self, side: int, **changes: object) -> "State":
        changed = replace(self.sides[side], **changes)
        return replace(self, sides=(*self.sides[:side], changed, *self.sides[side + 1 :]))


def state_hash(state: State) -> str:
    """A fingerprint of all that play can change, the same on every machine."""
    sightings = [intel and sorted(intel.sightings.items()) for intel in state.intel]
    facts = (
        (list(state.army), sorted(state.owners.items()), state.sides),
        (state.round, state.to_move, state.built, state.reserves, sightings, state.outcome),
        *([state.gained] if state.gained else []),
    )
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]
