"""The numbers and options of the game, in the shape of a rule-set file."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

MAX_HP = 10

UnitClass = Literal["foot", "light", "armour", "air", "ship"]
Domain = Literal["land", "air", "sea"]
Movement = Literal["foot", "wheel", "track", "air", "sea", "shallows"]

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Hexes = Annotated[int, Meta(ge=0, le=30)]
PositiveHexes = Annotated[int, Meta(ge=1, le=30)]
Cover = Annotated[int, Meta(ge=-10, le=10)]
Percent = Annotated[int, Meta(ge=0, le=1000)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class UnitKind(_Table, frozen=True, dict=True):
    cost: Positive
    unit_class: UnitClass = field(name="class")
    move: Hexes
    movement: Movement
    sight: PositiveHexes
    range: tuple[PositiveHexes, PositiveHexes] = (1, 1)
    power: dict[UnitClass, Annotated[int, Meta(ge=0, le=100)]] = {}
    """Attack power against each class. A class that is missing or 0 cannot be attacked."""
    captures: bool = False
    moves_or_fires: bool = False
    capacity: Annotated[int, Meta(ge=0, le=4)] = 0
    carries: tuple[UnitClass, ...] = ()
    sprite: str = ""
    """The kind whose picture this one uses, if not its own."""
    cap: Amount = 0
    """The most of this kind that a side may buy up to; 0 for no cap."""
    draw_weight: Amount = 1

    @cached_property
    def domain(self) -> Domain:
        return "air" if self.unit_class == "air" else "sea" if self.unit_class == "ship" else "land"

    @cached_property
    def armed(self) -> bool:
        return any(self.power.values())

    def hits(self, target: "UnitKind", distance: int) -> bool:
        return self.range[0] <= distance <= self.range[1] and bool(
            self.power.get(target.unit_class)
        )


class Terrain(_Table, frozen=True):
    costs: dict[Movement, Hexes]
    """What entering costs each way of moving. One that is missing or 0 cannot enter."""
    cover: Cover = 0
    sight: Hexes = 0
    hides: bool = False


class BuildingKind(_Table, frozen=True):
    costs: dict[Movement, Hexes]
    capture: Positive = 15
    income: Amount = 0
    cover: Cover = 1
    foot_cover: Cover = 2
    builds: Domain | None = None
    repairs: Domain = "land"
    headquarters: bool = False


class ArmyRules(_Table, frozen=True):
    excluded: tuple[str, ...] = ()
    """Kinds that nobody may buy."""
    cap: Amount = 50


class FirstTurn(_Table, frozen=True):
    """What the opening side may do in round 1, and the funds that make up for moving later."""

    may_move: bool = True
    may_attack: bool = True
    may_capture: bool = True
    may_build: bool = True
    compensation: Amount = 0
    """Extra funds for each place that a side stands behind the opener."""


class VictoryRules(_Table, frozen=True):
    hq: bool = True
    rout: bool = True
    points: bool = True
    round_limit: Amount = 0
    """For maps that set none; 0 for no limit."""


class Economy(_Table, frozen=True):
    income_percent: Percent = 100
    drain_percent: Annotated[int, Meta(ge=0, le=100)] = 0
    """The share of a side's unspent funds that is lost as each of its turns ends."""
    repair: Annotated[int, Meta(ge=0, le=MAX_HP)] = 3
    builds_per_turn: Amount = 0
    """For the whole side; 0 leaves only the limit of one for each building."""
    draw: Amount = 0
    """How many kinds a side is offered each turn; 0 offers all."""


class CombatRules(_Table, frozen=True):
    zones_of_control: bool = True
    flank_percent: Percent = 120
    pincer_percent: Percent = 140


class FogRules(_Table, frozen=True):
    enabled: bool = False
    """For maps that do not say."""
    marker_rounds: Amount = 3


class RuleSet(_Table, frozen=True):
    name: str
    units: dict[str, UnitKind]
    terrain: dict[str, Terrain]
    buildings: dict[str, BuildingKind]
    description: str = ""
    army: ArmyRules = ArmyRules()
    first_turn: FirstTurn = FirstTurn()
    victory: VictoryRules = VictoryRules()
    economy: Economy = Economy()
    combat: CombatRules = CombatRules()
    fog: FogRules = FogRules()
