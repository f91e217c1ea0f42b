"""The numbers and options of the game, in the shape of a rule-set file."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from hexfront.rules import aiming
from hexfront.rules.formulas import MAX_HP, strike_span
from hexfront.rules.script import Effect
from hexfront.rules.vocabulary import CLEAR, LONGEST_ROUNDS

MOST_HEXES = 30
TOP_RANK = 3
LONGEST_AIM, WIDEST_AREA = 12, 3
MOST_USES = 60
MOST_ABILITIES = 10
"""Of one kind, with those that its army and its perks give it."""
MOST_STATUSES = 20
LONGEST_SCHEDULE = 60
DEEPEST = 5
"""The most levels that one key lets a unit dig in."""

UnitClass = Literal["foot", "light", "armour", "air", "ship"]
Domain = Literal["land", "air", "sea"]
Movement = Literal["foot", "wheel", "track", "air", "sea", "shallows"]
Occasion = Literal["ordered", "turn", "attack", "attacked", "kill", "beside_friend"]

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
Words = Annotated[str, Meta(max_length=200)]
Aim = Annotated[int, Meta(ge=0, le=LONGEST_AIM)]
Depth = Annotated[int, Meta(ge=0, le=DEEPEST)]


_LAND_CLASSES: tuple[UnitClass, ...] = ("foot", "light", "armour")


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Ability(_Table, frozen=True, dict=True):
    """Something that a unit does by an order or, if it is passive, on some occasion."""

    then: Words
    target: aiming.Target = "self"
    range: tuple[Aim, Aim] = (1, 1)
    area: Annotated[int, Meta(ge=0, le=WIDEST_AREA)] = 0
    """How many rings of hexes round the target it also acts on."""
    cost: Amount = 0
    uses: Annotated[int, Meta(ge=0, le=MOST_USES)] = 0
    """In one battle; 0 for no limit."""
    recharge: Annotated[int, Meta(ge=0, le=LONGEST_ROUNDS)] = 0
    """The rounds that it sits out after each use."""
    when: Occasion = "ordered"
    stationary: bool = False
    """Whether the unit must not move before it."""
    affects: tuple[str, ...] = ("all",)
    """The kinds or groups that it acts on."""
    on: tuple[str, ...] = ()
    """If there are any, the terrains or buildings that it acts on."""
    units: tuple[str, ...] = ("all",)
    """The kinds or groups that an army or a perk gives it to."""
    title: Annotated[str, Meta(max_length=24)] = ""

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Each with its `whom` and `among` filled in. Raises BadEffect."""
        return aiming.ability_effects(self.then, self.target, self.area, self.affects)

    @cached_property
    def is_free(self) -> bool:
        """Whether the unit can use it, and then take its turn as usual."""
        return self.when == "ordered" and self.stationary and aiming.readies_user(self.effects)

    @cached_property
    def hostile(self) -> bool:
        """Whether it counts as an attack."""
        return self.target == "enemy" or aiming.harms_enemies(self.effects)

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(effect.what for effect in self.effects)


Abilities = Annotated[dict[str, Ability], Meta(max_length=6)]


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
    ammunition: Extra = 0
    """How many attacks it can make before it must be resupplied; 0 for no limit."""
    dig_in: Depth = 0
    """Added to the levels that the rules let a land unit dig in."""
    abilities: Abilities = {}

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
    damage: Hp = 0
    """Off a unit on land or sea that begins its turn here. It keeps its last hp."""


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
    merge: bool = False
    """Whether a hurt unit may join a hurt neighbour of its kind."""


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
    """The options for zones of control, flanks, digging in and smoke."""

    zones_of_control: bool = True
    flank_percent: Percent = 120
    pincer_percent: Percent = 140
    dig_in: Depth = 0
    """The most cover that a land unit gains by holding its hex, at one a round."""
    smoke_cover: Cover = 1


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
    dig_in: Depth = 0


Bonuses = Annotated[tuple[Bonus, ...], Meta(max_length=4)]


class Status(Bonus, frozen=True):
    """A bonus or a handicap that an effect gives a unit for some rounds."""

    title: Annotated[str, Meta(max_length=24)] = ""
    immobile: bool = False
    disarmed: bool = False


class Weather(_Table, frozen=True):
    """A weather or a time of day, which changes the numbers of every side."""

    title: Annotated[str, Meta(max_length=24)] = ""
    bonuses: Bonuses = ()


class Perk(Bonus, frozen=True):
    """A bonus, or some abilities, that a unit may choose with a rank."""

    title: Annotated[str, Meta(max_length=24)] = ""
    abilities: Abilities = {}


class Rank(Bonus, frozen=True, kw_only=True):
    """A rank and its bonus. A unit keeps the bonuses of the ranks below its own."""

    title: Title
    experience: Positive
    """What a unit of the rank below must earn."""
    perks: Annotated[dict[str, Perk], Meta(max_length=8)] = {}
    """A unit chooses one of those that are for its kind."""


class Power(_Table, frozen=True, dict=True):
    """An officer's power, which must be charged by fighting."""

    title: Title
    charge: Positive
    """The hp that must be lost in the side's fights, by either party, before each use."""
    bonuses: Bonuses = ()
    """They last until the side's next turn begins."""
    heal: Hp = 0
    """For each of the side's units on the board."""
    strike: Hp = 0
    """Off each enemy on the board, which keeps its last hp."""
    funds: Amount = 0
    readies: tuple[str, ...] = ()
    """The kinds or groups that may act again."""
    then: Words = ""
    """Further effects, in the words of an ability. The four keys above are short for some."""

    @cached_property
    def written(self) -> tuple[Effect, ...]:
        """Those of `then`, each with its `whom` filled in. Raises BadEffect."""
        return aiming.power_effects(self.then)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        short = aiming.short_effects(self.funds, self.heal, self.strike, self.readies)
        return (*short, *self.written)

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(effect.what for effect in self.effects)


class Officer(_Table, frozen=True):
    """A leader whom a side may have, with a lasting trait and a power."""

    title: Title
    power: Power
    trait: Bonuses = ()
    character: Annotated[str, Meta(max_length=120)] = ""
    portrait: str = ""
    """One of the game's officers or of the rule set's pictures, if it is not drawn as itself."""


class Faction(_Table, frozen=True):
    """One of the armies that a side may field, with kinds, bonuses and abilities of its own."""

    title: Title
    description: Annotated[str, Meta(max_length=200)] = ""
    units: tuple[str, ...] = ()
    """Kinds that only the armies that list them may buy."""
    excluded: tuple[str, ...] = ()
    """Common kinds that it may not buy."""
    trait: Bonuses = ()
    abilities: Abilities = {}


class RuleSet(_Table, frozen=True, dict=True):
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
    armies: Annotated[dict[str, Faction], Meta(max_length=12)] = {}
    statuses: Annotated[dict[str, Status], Meta(max_length=MOST_STATUSES)] = {}
    weather: Annotated[dict[str, Weather], Meta(max_length=8)] = {}
    schedule: Annotated[tuple[str, ...], Meta(max_length=LONGEST_SCHEDULE)] = ()
    """The weather of each round in turn. After the last it begins again."""

    @cached_property
    def perks(self) -> dict[str, Perk]:
        return {name: perk for rank in self.ranks for name, perk in rank.perks.items()}

    def names_in(self, table: str) -> list[str]:
        """Those that an effect may take from this table."""
        return [CLEAR] * (table == "weather") + list(getattr(self, table))

    def written_abilities(self) -> Iterator[tuple[str, Ability]]:
        """Every ability, under its key in the file."""
        tables = [(f"units.{name}", each.abilities) for name, each in self.units.items()]
        tables += [(f"armies.{name}", each.abilities) for name, each in self.armies.items()]
        for place, rank in enumerate(self.ranks):
            tables += [(f"ranks[{place}].perks.{n}", p.abilities) for n, p in rank.perks.items()]
        for key, table in tables:
            yield from ((f"{key}.abilities.{name}", each) for name, each in table.items())

    @cached_property
    def occasions(self) -> frozenset[Occasion]:
        """Those on which any ability is used."""
        given: list[Occasion] = ["ordered"] if self.perks or self.army.merge else []
        return frozenset([*given, *(each.when for _, each in self.written_abilities())])

    @cached_property
    def has_abilities(self) -> bool:
        return bool(self.occasions)

    @cached_property
    def has_effects(self) -> bool:
        """Whether it has abilities, or a power with effects of its own wording."""
        return self.has_abilities or any(each.power.then for each in self.officers.values())

    @cached_property
    def has_ammunition(self) -> bool:
        return any(kind.ammunition for kind in self.units.values())

    @cached_property
    def varies(self) -> bool:
        """Whether anything but its rank, officer and army can change a unit's numbers."""
        return bool(self.statuses or self.weather or self.perks) or self.has_ammunition

    @cached_property
    def bonuses(self) -> list[Bonus]:
        """Every bonus of any sort."""
        led = (each for o in self.officers.values() for each in (*o.trait, *o.power.bonuses))
        fielded = (each for army in self.armies.values() for each in army.trait)
        aloft = (each for weather in self.weather.values() for each in weather.bonuses)
        return [*led, *fielded, *aloft, *self.ranks, *self.perks.values(), *self.statuses.values()]

    @cached_property
    def digs_in(self) -> bool:
        kinds = (kind.dig_in for kind in self.units.values())
        return any([self.combat.dig_in, *kinds, *(bonus.dig_in for bonus in self.bonuses)])

    @cached_property
    def has_upkeep(self) -> bool:
        """Whether units dig in, use up ammunition or suffer from terrain."""
        return self.digs_in or self.has_ammunition or any(t.damage for t in self.terrain.values())

    def for_sale(self, army: str) -> list[str]:
        """The kinds that a side with this army, or with none, may buy."""
        ours = self.armies.get(army) or Faction("")
        others = {kind for each in self.armies.values() for kind in each.units} - {*ours.units}
        barred = {*others, *ours.excluded, *self.army.excluded}
        return [name for name in self.units if name not in barred]
