"""A moment of a battle. Frozen: `execute` makes the next one."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.intmap import IntMap
from hexfront.rules.roster import Kinds
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.rules.scenario import Scenario, TerrainChanges


class Side(Struct, frozen=True):
    funds: int = 0
    points: int = 0
    out: bool = False
    next_serial: int = 0
    told: tuple[int, ...] = ()
    """Which of the story's messages this side has set off."""
    charge: int = 0
    """Toward its officer's power."""
    powered: bool = False
    """Whether that power is in use."""


class Arrival(Struct, frozen=True):
    """A unit that joins as its side's turn begins in `round`, or when a trigger fires."""

    round: int
    unit: Unit
    trigger: str = ""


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
    aliases: "Aliases | None" = None
    """None on a view, and in a game begun by release 0.1, whose bots may remember true ids."""


class Aliases(Struct, frozen=True):
    """How a team numbers the enemies that it has met. See `rules/fog/aliases.py`."""

    serials: IntMap[int]
    """By true id."""
    count: int
    shown: Intel
    """What the team knows, with each enemy under its alias. Its views are made of this."""


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    """Every side of the winning team; none for a draw."""
    reason: str
    """Such as hq, rout or surrender. docs/rules.md lists them."""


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
    drawn: tuple[str, ...] | None = None
    """On a view, which has no seed to draw with: the kinds on offer in this turn."""
    flags: dict[str, int] = {}
    """The script's flags that are set, each with its count. A view has only the public ones."""
    fired: tuple[int, ...] = ()
    """The places in `scenario.triggers` of those that have fired, but for messages."""
    terrain: TerrainChanges = ()
    """How the board differs from the map's. `with_terrain` keeps the two in step."""
    revealed: dict[int, frozenset[Cell]] = {}
    """By team: the hexes from which a trigger has lifted the fog."""

    as_text: ClassVar[Callable[["State"], str]]
    as_png: ClassVar[Callable[["State"], bytes]]
    """Both are set by `hexfront/__init__.py`, since the rules cannot import text or art."""

    def __repr__(self) -> str:
        return State.as_text(self)

    def _repr_png_(self) -> bytes:
        """A notebook shows this."""
        return State.as_png(self)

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
        """The unit's numbers, with what its rank and its officer add just now."""
        side = unit.side
        return self.scenario.rosters[side][self.sides[side].powered][unit.rank][unit.kind]

    def kinds(self, side: int) -> Kinds:
        """The numbers and prices of the units that a side could buy just now."""
        return self.scenario.rosters[side][self.sides[side].powered][0]

    def allied(self, a: int | None, b: int) -> bool:
        return self.scenario.allied(a, b)

    def buildings_of(self, side: int) -> list[Cell]:
        return sorted(cell for cell, owner in self.owners.items() if owner == side)

    def with_terrain(self, terrain: Mapping[Cell, str]) -> "State":
        """On the board as it was drawn, but for these hexes."""
        drawn = self.scenario.as_drawn.board.terrain
        changes = tuple(sorted(each for each in terrain.items() if drawn[each[0]] != each[1]))
        return replace(self, scenario=self.scenario.reshaped(changes), terrain=changes)

    def with_side(self, side: int, **changes: object) -> "State":
        changed = replace(self.sides[side], **changes)
        return replace(self, sides=(*self.sides[:side], changed, *self.sides[side + 1 :]))


# The fields that the first published hashes knew. These lists never grow, but by a field that
# only renames what is hashed already and is itself left out, as the aliases of an Intel are.
_FIRST_FIELDS: dict[type[Struct], str] = {
    Unit: "id kind side cell hp acted capture_progress stance vip cargo",
    Side: "funds points out next_serial told",
    Arrival: "round unit",
    Sighting: "unit round",
    Intel: "army sightings aliases",
    Outcome: "winners reason",
    State: "scenario army owners sides round to_move built reserves intel viewer outcome gained",
}

_LABELS = ("name", "group")
"""Play never changes these fields of a unit, and maps had them before the game kept them."""


def state_hash(state: State) -> str:
    """A fingerprint of all that play can change, the same on every machine and in every release.

    A field that is added to any part of the state counts only while it differs from its default,
    so a game that does not use it keeps its hash.
    """
    knowledge = [
        intel and [*sorted(intel.sightings.items()), *filter(None, [_later_fields(intel)])]
        for intel in state.intel
    ]
    facts = (
        (state.army, state.owners, state.sides),
        (state.round, state.to_move, state.built, state.reserves, knowledge, state.outcome),
        *filter(None, [state.gained, _later_fields(state)]),
    )
    return hashlib.sha256(msgspec.json.encode(_plain(facts))).hexdigest()[:16]


def _plain(value: Any) -> Any:
    """As JSON data, in an order that does not depend on how it came about."""
    match value:
        case int() | str() | None:
            return value
        case Struct():
            first, _ = _fields_of(type(value))
            return {name: _plain(getattr(value, name)) for name in first} | _later_fields(value)
        case IntMap() | dict():
            return _plain(sorted(value.items()))
        case set() | frozenset():
            return _plain(sorted(value))
        case tuple() | list() | Army():
            return [_plain(each) for each in value]
    return value


def _later_fields(part: Struct) -> dict[str, Any]:
    _, defaults = _fields_of(type(part))
    return {
        name: _plain(value)
        for name, default in defaults.items()
        if (value := getattr(part, name)) != default
    }


@cache
def _fields_of(shape: type[Struct]) -> tuple[list[str], dict[str, Any]]:
    """The names of its first fields, and the default of each later one."""
    first = next((v.split() for k, v in _FIRST_FIELDS.items() if issubclass(shape, k)), [])
    known = [*first, *(_LABELS if issubclass(shape, Unit) else ())]
    later = sorted((f for f in fields(shape) if f.name not in known), key=attrgetter("name"))
    return first, {
        f.name: f.default if f.default_factory is NODEFAULT else f.default_factory() for f in later
    }
