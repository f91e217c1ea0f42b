"""Format 1 of a save, key by key.

These shapes are kept apart from the game's own, so that a change to the game cannot change the
format by accident; only lists of words, which may grow, and the public API's events are shared.
A key added later needs a default; any other change needs a new format number.
"""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from hexfront.players.seat import LONGEST_NAME
from hexfront.rules.army import Stance
from hexfront.rules.commands import Action
from hexfront.rules.events import Event
from hexfront.rules.ruleset import TOP_RANK, RuleSet
from hexfront.rules.scenario import Climate
from hexfront.rules.script import Trait
from hexfront.rules.state import EDITION, FIRST_EDITION
from hexfront.session.record import Aid

FORMAT = 1
MOST = 10**15

Count = Annotated[int, Meta(ge=0, le=MOST)]
Round = Annotated[int, Meta(ge=1, le=MOST)]
Coordinate = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Hex = tuple[Coordinate, Coordinate]
SideName = Literal["red", "blue", "green", "yellow"]


class _Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Building(_Part):
    """A building, and the side that began with it."""

    at: Hex
    kind: str
    home: SideName | None = None
    key: bool = False


class Board(_Part):
    """The board as it was drawn."""

    flat: bool
    even: bool
    corner: Hex
    """The column and row at which `rows` begin."""
    terrain: list[str]
    rows: list[list[Count]]
    """Each hex as a place in `terrain`, counted from 1; 0 is off the board."""
    buildings: list[Building]


class MapMessage(_Part):
    """A note on the map."""

    text: str
    at: Hex
    round: int | None = None
    side: SideName | None = None
    area: list[Hex] = []


class Trigger(_Part):
    """A trigger, in the words that it was written in."""

    when: str
    then: list[str]
    at: Hex
    name: str = ""
    repeat: bool = False
    secret: bool = False
    known: bool = False


class Objective(_Part):
    """An objective, in the words that it was written in."""

    name: str
    text: str
    side: SideName
    at: Hex
    when: str = ""
    fails: str = ""
    bonus: bool = False
    appears: str = ""


class Script(_Part):
    """A map's regions, triggers, objectives and portraits."""

    regions: dict[str, list[Hex]] = {}
    triggers: list[Trigger] = []
    objectives: list[Objective] = []
    portraits: dict[str, bytes] = {}
    names: list[str] | None = None
    """Those of units that it uses. If they are left out, whatever could be a name is one."""


class Orders(_Part):
    """A unit's orders for the AI."""

    do: Literal["go", "defend", "protect", "hunt", "patrol"]
    places: list[list[Hex]] = []
    side: str = "any"
    """This and the rest say whom to protect or hunt."""
    kind: str = ""
    name: str = ""
    within: list[Hex] | None = None
    region: str = ""
    traits: list[Trait] = []
    kinds: list[str] = []
    """If `kind` is a class."""


class TutorialStep(_Part):
    """One instruction of a tutorial."""

    text: str
    until: str
    at: Hex


class Scenario(_Part):
    """All of a battle that no move changes."""

    board: Board
    rules: RuleSet
    teams: dict[SideName, Annotated[int, Meta(ge=0, le=3)]]
    sides: list[SideName]
    fog: bool
    seed: int
    points_to_win: Count | None = None
    round_limit: Count | None = None
    survive: list[tuple[SideName, Count]] = []
    exits: list[tuple[SideName, Hex]] = []
    title: str = ""
    briefing: str = ""
    par: Count | None = None
    players: list[str] = []
    messages: list[MapMessage] = []
    steps: list[TutorialStep] = []
    crowned: list[tuple[SideName, str]] = []
    """If it is left out, it is read from the first position."""
    officers: dict[SideName, str] = {}
    script: Script | None = None
    climate: Climate = "green"
    cast: list[tuple[str, SideName, str]] = []
    """The name, side and kind of each named unit. If it is left out, it is read like `crowned`."""
    armies: dict[SideName, str] = {}


class Unit(_Part):
    """A unit, with its passengers."""

    id: Count
    kind: str
    side: SideName
    at: Hex
    hp: Annotated[int, Meta(ge=1, le=10)]
    acted: bool = False
    capture_progress: Count = 0
    stance: Stance = "free"
    vip: bool = False
    cargo: list["Unit"] = []
    rank: Annotated[int, Meta(ge=0, le=TOP_RANK)] = 0
    experience: Count = 0
    name: str = ""
    group: str = ""
    orders: str = ""
    """A key of its position's `orders`."""
    perks: list[str] = []
    statuses: dict[str, Count] = {}
    """Each with the turn in which it ends, as 4 times the round plus the side's number."""
    used: dict[str, Count] = {}
    waits: dict[str, Count] = {}
    """Each ability that is recharging, with the round in which it is ready."""
    shots: Count = 0
    dug: Count = 0


class DatedUnit(_Part):
    """A reserve and when it is due, or a marker and when it was seen."""

    round: Count
    unit: Unit
    trigger: str = ""


class Side(_Part):
    """One side's funds, points and buildings."""

    funds: Count
    points: Count
    next_serial: Count
    out: bool = False
    told: list[Count] = []
    buildings: list[Hex] = []
    charge: Count = 0
    powered: bool = False


class Outcome(_Part):
    """How the game ended."""

    winners: list[SideName]
    reason: str


class Position(_Part):
    """All of a battle that moves change."""

    round: Round
    to_move: SideName
    sides: dict[SideName, Side]
    units: list[Unit]
    built: list[Hex] = []
    gained: list[Hex] = []
    reserves: list[DatedUnit] = []
    sightings: list[list[DatedUnit]] = []
    """By team."""
    outcome: Outcome | None = None
    memories: dict[SideName, Any] = {}
    met: list[list[Count] | None] = []
    """By team, the ids of the enemies that it has met under fog, in order. If it is left out,
    enemies go by their true ids."""
    flags: dict[str, Round] = {}
    fired: list[Count] = []
    terrain: list[tuple[Hex, str]] = []
    """Where it differs from the scenario's."""
    revealed: list[tuple[Annotated[int, Meta(ge=0, le=3)], list[Hex]]] = []
    """By team."""
    orders: dict[str, Orders] = {}
    mines: list[tuple[Hex, SideName, Annotated[int, Meta(ge=1, le=10)]]] = []
    """Each with its damage."""
    smoke: list[tuple[Hex, Count]] = []
    """This and the next two end in a turn that is numbered as for a unit's statuses."""
    wrecked: list[tuple[Hex, Count]] = []
    weather: tuple[str, Count] | None = None


class Order(_Part, tag_field="do", tag="order"):
    """A unit's order."""

    unit: Count
    to: Hex
    action: Action = "wait"
    target: Hex | None = None
    drops: list[tuple[Count, Hex]] = []
    via: list[Hex] = []
    ability: str = ""


class Build(_Part, tag_field="do", tag="build"):
    """A purchase."""

    site: Hex
    kind: str
    at: Hex


class EndTurn(_Part, tag_field="do", tag="end_turn"):
    """The end of a turn."""


class UsePower(_Part, tag_field="do", tag="use_power"):
    """The use of an officer's power."""


class Answer(_Part, tag_field="do", tag="answer"):
    """The answer to a map's question."""

    option: Count


Command = Order | Build | EndTurn | UsePower | Answer


class MatchStep(_Part):
    """One decision in the history."""

    commands: list[Command]
    memory: Any = UNSET
    """Left out when it is that of the step before."""
    forfeit: str = ""
    surrender: SideName | None = None
    called_off: bool = False
    edition: Annotated[int, Meta(ge=FIRST_EDITION, le=EDITION)] | None = None
    """Of the rules. Left out when it is that of the step before or, at the start, the first."""
    fire: Count | None = None
    """The number of a trigger that a debugger fired."""
    set_flag: tuple[str, Count] | None = None
    """The name of a flag that a debugger set, and its count."""


class Seat(_Part):
    """Who plays a side."""

    name: str
    seed: int
    settings: dict[str, Any] = {}
    from_file: bool = False
    called: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""


class Checkpoint(_Part):
    """A position late in a long game, from which it opens."""

    step: Count
    """How many steps of the history lead to it."""
    position: Position


class NamedUnit(_Part):
    """A unit that a campaign follows from battle to battle."""

    id: Count
    side: SideName
    name: str
    kind: str
    rank: Count = 0
    experience: Count = 0


class CampaignBattle(_Part):
    """Which battle of which campaign this is."""

    file: str
    mission: str
    difficulty: str
    stage: str
    players: tuple[str, ...]
    first_units: tuple[NamedUnit, ...] = ()


class Standing(_Part):
    """A person's order that lasts over turns."""

    unit: Count
    hp: Count
    goal: Hex | None = None
    known: tuple[Count, ...] = ()
    tried_in: Count = 0


class Header(Struct):
    """The first line of the file, which is all that a list of saves reads."""

    hexfront_save: int
    title: str
    round: Round
    over: bool


class Save(Header, forbid_unknown_fields=True):
    """A whole save."""

    scenario: Scenario
    players: dict[SideName, Seat]
    start: Position
    history: list[MatchStep]
    present: Position
    map_file: str = ""
    recent: Checkpoint | UnsetType = UNSET
    fog_lifted: dict[SideName, Round] | UnsetType = UNSET
    campaign: CampaignBattle | UnsetType = UNSET
    standing: list[Standing] | UnsetType = UNSET
    start_news: dict[SideName, list[Event]] | UnsetType = UNSET
    """In an exported position, what each side has seen since its last decision."""
    debugged: bool | UnsetType = UNSET
    aids: tuple[Aid, ...] | UnsetType = UNSET
