"""What expeditions are made of: the bundled file, key by key."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.authoring.generator.landscape import Relief
from hexfront.files.checked import convert, read_toml
from hexfront.paths import MAPS
from hexfront.rules.ruleset import Bonus, RuleSet
from hexfront.rules.scenario import Climate
from hexfront.storage.rulesets import load_rules

EXPEDITION_FILE = MAPS / "expedition" / "expedition.toml"
"""A battle's save names it as its campaign."""
PLAYER, ENEMY = 0, 1
MOST_DOCTRINES = 3
"""With its own trait, that is as many bonuses as an army may have."""

Zone = Literal["home", "near", "middle", "left", "right", "far", "wing", "flank", "corner"]
"""`home` and `far` are the two ends, and `near` lies on the road before `home`. `left` and
`right` are beside the `middle`. `wing` and `flank` are opposite edges of the enemy's half, and
`corner` is the player's."""
Written = dict[str, str | int]
"""A piece of a map: its `kind`, its zone as `at`, its `name`, a region's `radius`, and the rest."""


class _Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Tier(_Table, frozen=True):
    """How hard an expedition is."""

    title: str
    description: str
    opponents: tuple[str, ...]
    """The enemy's player on each leg. The last plays the later legs too."""
    rivals: tuple[str, ...]
    """One of them leads the last battle."""
    stand_in: str = "veteran"
    """Who takes the player's seat when a battle is vetted."""
    strength: int = 100
    """In percent, like every `strength` here: a factor on the enemy's worth."""
    score: int = 100
    """In percent."""
    days: int = 8
    """The most battles."""
    forgiving: bool = False
    """Whether a defeat counts as a retreat."""


class Variant(_Table, frozen=True):
    """The units that an army sets out with."""

    title: str
    units: tuple[str, ...]


class ArmyLists(_Table, frozen=True):
    """What one of the rules' armies fields, for the player and against them."""

    variants: dict[str, Variant]
    forces: tuple[tuple[str, ...], ...]
    """An enemy is drawn from one of these in order. Each begins with two that capture."""


class Prize(_Table, frozen=True):
    """What a victory on a route brings, beyond the usual pay."""

    strength: int = 100
    funds: int = 0
    rank: int = 0
    """If above 0, a unit of that rank joins."""
    experience: int = 0
    """For every survivor."""
    doctrine: bool = False


class Doctrine(_Table, frozen=True):
    """A bonus that an army keeps for the rest of its run."""

    title: str
    bonus: Bonus


class Ground(_Table, frozen=True):
    """A kind of country, and the places that lie in it."""

    title: str
    relief: Relief
    places: tuple[str, ...]
    climate: Climate = "green"
    river: bool = False
    weather: str = ""
    """For the whole battle, in place of the rules' schedule."""


class Wave(_Table, frozen=True):
    """Where and when a part of the enemy joins a battle."""

    at: Zone
    arrives: int = 0
    orders: str = ""


class Objective(_Table, frozen=True):
    """A kind of battle."""

    title: str
    briefing: str
    rounds: int
    strength: int
    bonuses: tuple[str, ...]
    waves: tuple[Wave, Wave, Wave]
    """The first is there from the start, and has about half of the enemy's units."""
    pieces: tuple[Written, ...]
    """`{most}` is five sixths of the enemy's units, and `{greeting}` a rival's line for `say`."""
    holds: bool = False
    """Whether it is the player who wins when the rounds run out."""
    points: int = 0
    """To win by key buildings."""
    last: bool = False


class Tables(_Table, frozen=True):
    """The whole file."""

    rules: str
    experience: tuple[int, ...]
    """For each rank, in place of the rules' own, which suit a single battle."""
    worth: tuple[int, ...]
    """The enemy's on each leg. A leg ends with a victory, and the last is the rival's."""
    matching: int
    """The enemy gains this percentage of what the player's army and funds are worth."""
    funds: int
    """At the start."""
    field_funds: int
    """What each battle has for abilities and repairs. None of it comes home."""
    pay: int
    """For a victory."""
    bonus: int
    """For its bonus objective."""
    places: int
    """How many units go into a battle."""
    largest_army: int
    smallest_army: int
    """Stragglers make a smaller one up to this."""
    straggler: str
    for_sale: tuple[str, ...]
    """Beside the army's own kinds."""
    usual_tier: str
    tiers: dict[str, Tier]
    armies: dict[str, ArmyLists]
    prizes: dict[str, Prize]
    detour: Prize
    """That of a route which takes a day and gains no ground."""
    doctrines: dict[str, Doctrine]
    grounds: dict[str, Ground]
    objectives: dict[str, Objective]
    bonuses: dict[str, tuple[Written, ...]]

    @property
    def legs(self) -> int:
        return len(self.worth)


@cache
def tables() -> Tables:
    return convert(read_toml(EXPEDITION_FILE), Tables, str(EXPEDITION_FILE))


@cache
def rules_for(army: str = "", doctrines: tuple[str, ...] = ()) -> RuleSet:
    """With the slower ranks, and these doctrines in that army's trait."""
    rules = load_rules(tables().rules)
    needs = zip(rules.ranks, tables().experience, strict=True)
    rules = replace(rules, ranks=tuple(replace(rank, experience=need) for rank, need in needs))
    if not doctrines:
        return rules
    own, learnt = rules.armies[army], (tables().doctrines[name].bonus for name in doctrines)
    return replace(rules, armies=rules.armies | {army: replace(own, trait=(*own.trait, *learnt))})
