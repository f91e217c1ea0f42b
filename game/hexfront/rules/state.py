"""A moment of a battle. Frozen: `execute` makes the next one."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.formulas import clock
from hexfront.rules.intmap import IntMap
from hexfront.rules.roster import Circumstances, Kinds, varied
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.rules.scenario import Scenario, TerrainChanges
from hexfront.rules.script import Question
from hexfront.rules.vocabulary import CLEAR

FIRST_EDITION, EDITION = 1, 2
"""The editions of the rules. A stored step is played again by the one that it was made under."""


class Side(Struct, frozen=True):
    """One side's funds, points and standing."""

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


class Mine(Struct, frozen=True):
    """A mine, which only its own side's team knows of."""

    side: int
    damage: int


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
    """How a game has ended."""

    winners: tuple[int, ...]
    """Every side of the winning team; none for a draw."""
    reason: str
    """Such as hq, rout or surrender. docs/rules.md lists them."""


class State(Struct, frozen=True):
    """One moment of a battle: the truth, or one side's view of it."""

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
    edition: int = EDITION
    """An earlier one only while a stored step is being played again."""
    mines: dict[Cell, Mine] = {}
    """A view has only those of its own team, fog or not."""
    smoke: dict[Cell, int] = {}
    """The `clock` at which it clears from each hex."""
    wrecked: dict[Cell, int] = {}
    """The buildings that earn, build and repair nothing, each until this `clock`."""
    called_weather: tuple[str, int] | None = None
    """What an effect has put in the place of the schedule's, until this `clock`."""
    question: Question | None = None
    """On a view, which lacks the script that asks it: what the viewer has to answer now."""
    foresight: int | None = None
    """Only in what `foreseen` gives: the side to whose next turn it looks ahead."""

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

    @property
    def clock(self) -> int:
        """A number for this turn. What lasts for some rounds ends when it has risen far enough."""
        return clock(self.round, self.to_move)

    def after_rounds(self, rounds: int) -> int:
        """The `clock` of the mover's turn, that many rounds from now."""
        return clock(self.round + rounds, self.to_move)

    def next_turn(self, side: int) -> int:
        """The `clock` of the next turn that the side will begin."""
        return clock(self.round + (side <= self.to_move), side)

    @property
    def weather(self) -> str:
        return self.weather_at(self.clock)

    def weather_at(self, time: int) -> str:
        """The weather at this `clock` or a later one, unless an effect changes it."""
        called, schedule = self.called_weather, self.rules.schedule
        if called and time < called[1]:
            return called[0]
        return schedule[(time // 4 - 1) % len(schedule)] if schedule else CLEAR

    def screens(self, origin: Cell, cell: Cell) -> bool:
        """Whether smoke keeps the hex from being aimed at from `origin`."""
        return cell in self.smoke and self.board.distance(origin, cell) > 1

    def kind(self, unit: Unit) -> UnitKind:
        """The unit's numbers just now, with all that its rank, officer, army and state add."""
        side, scenario = unit.side, self.scenario
        kind = scenario.rosters[side][self.sides[side].powered][unit.rank][unit.kind]
        return self.varied(unit, kind) if scenario.rules.varies else kind

    def varied(self, unit: Unit, kind: UnitKind) -> UnitKind:
        """A roster's kind, with the unit's perks, statuses and ammunition, and the weather."""
        time = self.clock
        if self.foresight is not None:  # that side's own units are as the last enemy finds them
            time = self.next_turn(unit.side) - (unit.side == self.foresight)
        statuses = tuple(name for name, until in unit.statuses if until > time)
        spent = 0 < kind.ammunition <= unit.shots
        now = Circumstances(unit.perks, statuses, self.weather_at(time), spent)
        variants, key = self.scenario.variants, (id(kind), unit.kind, now)
        if key not in variants:
            variants[key] = varied(self.rules, unit.kind, kind, now)
        return variants[key]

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

    def with_unit(self, unit: Unit) -> "State":
        """With the unit added, or in the place of the one that has its id."""
        return replace(self, army=self.army.put(unit))

    def with_side(self, side: int, **changes: object) -> "State":
        changed = replace(self.sides[side], **changes)
        return replace(self, sides=(*self.sides[:side], changed, *self.sides[side + 1 :]))


def state_hash(state: State) -> str:
    """A fingerprint of all that play can change. It may differ between releases, so store none."""
    # The rest of what a team knows follows from the board.
    markers = [intel and intel.sightings for intel in state.intel]
    facts = asdict(state) | {"scenario": None, "viewer": None, "intel": markers}
    return hashlib.sha256(msgspec.json.encode(_plain(facts))).hexdigest()[:16]


def _plain(value: Any) -> Any:
    """As JSON data, in an order that does not depend on how it came about."""
    match value:
        case int() | str() | None:
            return value
        case Struct():
            return _plain(astuple(value))
        case IntMap() | dict():
            return _plain(sorted(value.items()))
        case set() | frozenset():
            return _plain(sorted(value))
        case tuple() | list() | Army():
            return [_plain(each) for each in value]
    return value
