"""The numbers and options of the game, in the shape of a rule-set file."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from hexfront.rules.formulas import MAX_HP, strike_span

MOST_HEXES = 30
TOP_RANK = 3

UnitClass = Literal["foot", "light", "armour", "air", "ship"]
Domain = Literal["land", "air", "sea"]
Movement = Literal["foot", "wheel", "track", "air", "sea", "shallows"]

GROUPS = ("all", *get_args(UnitClass), "vehicles", "direct", "ranged")
"""The words for several kinds at once."""

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Hexes = Annotated[int, Meta(ge=0, le=MOST_HEXES)]
PositiveHexes = Annotated[int, Meta(ge=1, le=MOST_HEXES)]
Cover = Annotated[int, Meta(ge=-10, le=10)]
Percent = Annotated[int, Meta(ge=0, le=1000)]
Change = Annotated[int, Meta(ge=-10, le=10)]
Extra = Annotated[int, Meta(ge=0, le=100)]
Hp = Annotated[int, Meta(ge=0, le=MAX_HP)]
Title = Annotated[str, Meta(min_length=1, max_length=24)]


_LAND_CLASSES: tuple[UnitClass, ...] = ("foot", "light", "armour")


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class UnitKind(_Table, frozen=True, dict=True):
    """The numbers and abilities of one kind of unit."""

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
    """A standard kind or one of the rule set's pictures, if it is not drawn as itself."""
    cap: Amount = 0
    """The most of this kind that a side may buy up to; 0 for no cap."""
    draw_weight: Amount = 1
    defence: Cover = 0
    """Taken off each blow that it suffers, as cover is."""
    capture: Extra = 0
    """Added to its hp in each turn of a capture."""
    flank_percent: Extra = 0
    """Added to the percentage of its flanks and pincers."""
    ignores_zones: bool = False

    @cached_property
    def domain(self) -> Domain:
        return "air" if self.unit_class == "air" else "sea" if self.unit_class == "ship" else "land"

    @cached_property
    def armed(self) -> bool:
        return any(self.power.values())

    @cached_property
    def span(self) -> int:
        """The farthest that it can strike in one turn."""
        return strike_span(self.range[1], self.move, self.moves_or_fires)

    @cached_property
    def heeds_zones(self) -> bool:
        """Whether an enemy's zone of control ends its move, where the rules have such zones."""
        return self.domain == "land" and not self.ignores_zones

    @cached_property
    def stops(self) -> frozenset[UnitClass]:
        """The classes that its own zone of control stops."""
        holds = self.domain == "land" and self.range[0] == 1
        return frozenset(each for each in _LAND_CLASSES if holds and self.power.get(each))

    @cached_property
    def groups(self) -> frozenset[str]:
        """Those of `GROUPS` that it is in."""
        fits = {
            "vehicles": self.unit_class in ("light", "armour"),
            "direct": self.armed and self.range[1] == 1,
            "ranged": self.armed and self.range[1] > 1,
        }
        return frozenset(["all", self.unit_class, *filter(fits.get, fits)])

    def hits(self, target: "UnitKind", distance: int) -> bool:
        return self.range[0] <= distance <= self.range[1] and bool(
            self.power.get(target.unit_class)
        )


class Terrain(_Table, frozen=True):
    """One kind of ground."""

    costs: dict[Movement, Hexes]
    """What entering costs each way of moving. One that is missing or 0 cannot enter."""
    cover: Cover = 0
    sight: Hexes = 0
    hides: bool = False
    looks_like: str = ""
    """The standard terrain that it is drawn as, if not itself."""
    colour: Annotated[str, Meta(max_length=24)] = ""
    """Washed over that."""
    sprite: str = ""
    """One of the rule set's pictures, laid over both."""


class BuildingKind(_Table, frozen=True):
    """One kind of building."""

    costs: dict[Movement, Hexes]
    capture: Positive = 15
    income: Amount = 0
    cover: Cover = 1
    foot_cover: Cover = 2
    builds: Domain | None = None
    repairs: Domain = "land"
    headquarters: bool = False
    sprite: str = ""
    """A standard building or one of the rule set's pictures, if it is not drawn as itself."""


class ArmyRules(_Table, frozen=True):
    """The limits on what a side may buy."""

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
    """Which of the usual ways to win count."""

    hq: bool = True
    rout: bool = True
    points: bool = True
    round_limit: Amount = 0
    """For maps that set none; 0 for no limit."""


class Economy(_Table, frozen=True):
    """The options for income, repair and building."""

    income_percent: Percent = 100
    drain_percent: Annotated[int, Meta(ge=0, le=100)] = 0
    """The share of a side's unspent funds that is lost as each of its turns ends."""
    repair: Hp = 3
    builds_per_turn: Amount = 0
    """For the whole side; 0 leaves only the limit of one for each building."""
    draw: Amount = 0
    """How many kinds a side is offered each turn; 0 offers all."""


class CombatRules(_Table, frozen=True):
    """The options for zones of control and flanks."""

    zones_of_control: bool = True
    flank_percent: Percent = 120
    pincer_percent: Percent = 140


class FogRules(_Table, frozen=True):
    """The options for fog."""

    enabled: bool = False
    """For maps that do not say."""
    marker_rounds: Amount = 3


class Bonus(_Table, frozen=True):
    """What is added to the numbers of some kinds."""

    units: tuple[str, ...] = ("all",)
    """Kinds, or words of `GROUPS`."""
    power: Change = 0
    defence: Change = 0
    move: Change = 0
    range: Change = 0
    sight: Change = 0
    capture: Extra = 0
    flank_percent: Extra = 0
    cost_percent: Annotated[int, Meta(ge=-90, le=1000)] = 0
    moves_and_fires: bool = False
    ignores_zones: bool = False


class Rank(Bonus, frozen=True, kw_only=True):
    """A rank and its bonus. A unit keeps the bonuses of the ranks below its own."""

    title: Title
    experience: Positive
    """What a unit of the rank below must earn."""


class Power(_Table, frozen=True):
    """An officer's power, which must be charged by fighting."""

    title: Title
    charge: Positive
    """The hp that must be lost in the side's fights, by either party, before each use."""
    bonuses: Annotated[tuple[Bonus, ...], Meta(max_length=4)] = ()
    """They last until the side's next turn begins."""
    heal: Hp = 0
    """For each of the side's units on the board."""
    strike: Hp = 0
    """Off each enemy on the board, which keeps its last hp."""
    funds: Amount = 0
    readies: tuple[str, ...] = ()
    """The kinds or groups that may act again."""


class Officer(_Table, frozen=True):
    """A leader whom a side may have, with a lasting trait and a power."""

    title: Title
    power: Power
    trait: Annotated[tuple[Bonus, ...], Meta(max_length=4)] = ()
    character: Annotated[str, Meta(max_length=120)] = ""
    portrait: str = ""
    """One of the game's officers or of the rule set's pictures, if it is not drawn as itself."""


class RuleSet(_Table, frozen=True):
    """All the numbers and options that a battle is played by."""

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
    ranks: Annotated[tuple[Rank, ...], Meta(max_length=TOP_RANK)] = ()
    officers: Annotated[dict[str, Officer], Meta(max_length=24)] = {}
    pictures: dict[str, bytes] = {}
    """The PNG files that it names, under those names. They go wherever the rules go."""
