"""What the known enemies could do in their next turns with their abilities, at the very most.

Abilities combine: one unit bridges a river, another lets a third act twice. So each enemy is given
all the help that any could give it, over and over until nothing more is gained. `danger.py` judges
plain attacks more finely, and turns to this wherever an ability has a part.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec.structs import asdict, replace

from hexfront.rules.abilities import abilities_of, is_meant, perks_on_offer, uses_left
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Cell
from hexfront.rules.effects.moving import COLLISION
from hexfront.rules.formulas import MAX_HP, NO_FLANK, damage
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.movement import in_enemy_zone
from hexfront.rules.ranks import with_experience
from hexfront.rules.roster import is_among, with_bonuses
from hexfront.rules.ruleset import Ability, Bonus, UnitKind
from hexfront.rules.script import Effect
from hexfront.rules.state import State
from hexfront.rules.vocabulary import form_of

_MOST_TURNS = 8
"""No unit is taken to act more often than this in one turn."""
_GAINS = [name for name in Bonus.__struct_fields__ if name not in ("units", "cost_percent")]


@dataclass(eq=False)
class _Actor:
    """One enemy, and all that it might be and do."""

    unit: Unit
    shown: Unit
    """The enemy that answers for it: itself, its carrier or its maker."""
    starts: set[Cell]
    turns: dict[object, int]
    """How often it can act, by what lets it."""
    boosts: list[Bonus] = field(default_factory=list)
    renewed: bool = False
    """Whether it may be healed, resupplied or rid of its handicaps."""
    premises: object = None
    """What the rest was last worked out from."""
    kind: UnitKind = field(init=False)
    places: set[Cell] = field(default_factory=set)
    fire: set[Cell] = field(default_factory=set)
    abilities: list[tuple[Ability, set[Cell]]] = field(default_factory=list)
    """Each with the hexes that it could act on."""

    @property
    def acts(self) -> int:
        return min(_MOST_TURNS, sum(self.turns.values()))

    @property
    def helped(self) -> bool:
        own = self.starts == {self.unit.cell} and self.unit is self.shown
        return bool(self.boosts) or self.renewed or self.acts > 1 or not own


class Menace(NamedTuple):
    """What could be done to a unit on one hex, where an ability has a part in it."""

    hp: int
    """The most that it could lose to all the enemies, plain attacks included."""
    enemies: list[Unit]
    displaces: bool


class AbilityDanger:
    """The reach of some enemies of one side. Give it a view from `foreseen`."""

    def __init__(
        self, view: State, side: int, enemies: Iterable[Unit], standing: list[Unit]
    ) -> None:
        """`standing` are the units in their way that plain attacks could not remove."""
        self._view, self._side, self.standing = view, side, standing
        self._actors = {u.id: _Actor(u, u, {u.cell}, {"own": 1}) for u in enemies}
        self._opened: dict[Cell, set[str]] = {}
        """The terrains that each hex could be given."""
        self._within = cache(view.board.within)
        known = None
        while known != (known := self._extent()):
            for actor in list(self._actors.values()):
                if actor.premises != (premises := self._premises(actor)):
                    self._spread(actor)
                    actor.premises = premises
            for actor in list(self._actors.values()):
                self._help(actor)
            self.standing = [each for each in self.standing if not self._is_removed(each)]

    def _extent(self) -> object:
        return [self._premises(each) for each in self._actors.values()]

    def _premises(self, actor: _Actor) -> object:
        """All that its reach depends on. Each only grows, or only shrinks."""
        own = len(actor.starts), actor.acts, len(actor.boosts), actor.renewed
        return own, len(self.standing), sum(map(len, self._opened.values()))

    def field_of(self, enemy: Unit) -> set[Cell]:
        """Every hex on which it could harm somebody."""
        actors = [each for each in self._actors.values() if each.shown.id == enemy.id]
        fields = [cells for a in actors for ability, cells in a.abilities if ability.hostile]
        return set().union(*fields, *(each.fire for each in actors))

    def menace(self, unit: Unit, cell: Cell) -> Menace | None:
        """None if only plain attacks could be made on the unit there."""
        cells, done = {cell}, None
        while done != (done := len(cells)):
            suffered = list(self._suffered(unit, cells))
            slack = sum(
                times * e.amount for _, _, e, times in suffered if e.what in ("push", "pull")
            )
            cells = {*self._view.board.within(cell, 0, min(slack, 2 * _MOST_TURNS))}
        unit_class = self._view.kind(unit).unit_class
        firing = [
            actor
            for actor in self._actors.values()
            if not (actor.fire.isdisjoint(cells) or self._view.allied(actor.unit.side, unit.side))
            and actor.kind.power.get(unit_class)
        ]
        if not (suffered or any(each.helped or self._opened for each in firing)):
            return None
        cover = self._least_cover(unit, cells, [effect for _, _, effect, _ in suffered])
        actors = {id(each): each for each in (*firing, *(each[0] for each in suffered))}.values()
        lost = 0
        for actor in actors:
            blow = self._blow(actor, unit, cover, len(self._actors) > 1) * (actor in firing)
            costs: dict[int, int] = {}
            for by, ability, effect, times in suffered:
                if by is actor and (ability.when != "ordered" or ability.is_free):
                    lost += times * self._hp_of(effect, unit)
                elif by is actor:
                    costs[id(ability)] = costs.get(id(ability), 0) + self._hp_of(effect, unit)
            lost += sum(sorted([*costs.values(), *[blow] * actor.acts])[::-1][: actor.acts])
        enemies = {each.shown.id: each.shown for each in actors}
        return Menace(min(unit.hp, lost), [enemies[key] for key in sorted(enemies)], len(cells) > 1)

    def touches(self, unit: Unit) -> bool:
        """Whether an ability could have a part in what becomes of it."""
        actor = self._actors.get(unit.id)
        return bool((actor and (actor.helped or actor.abilities)) or self.menace(unit, unit.cell))

    def _is_removed(self, unit: Unit) -> bool:
        if not self._view.allied(unit.side, self._side):  # an enemy that could not step aside
            return self.touches(unit)
        menace = self.menace(unit, unit.cell)
        return bool(menace and (menace.displaces or menace.hp >= unit.hp))

    def _suffered(
        self, unit: Unit, cells: set[Cell]
    ) -> Iterator[tuple[_Actor, Ability, Effect, int]]:
        """Each effect that could harm the unit on those hexes, and how often."""
        for actor in self._actors.values():
            for ability, reached in actor.abilities:
                for effect in () if reached.isdisjoint(cells) else ability.effects:
                    aimed = effect.whom != "self" and is_meant(
                        self._view, effect, actor.unit.side, unit
                    )
                    if effect.what == "terrain" or (aimed and _harms(effect)):
                        yield actor, ability, effect, _times(actor, ability)

    def _hp_of(self, effect: Effect, unit: Unit) -> int:
        if effect.what == "terrain":
            costs = self._view.rules.terrain[effect.name].costs
            return 0 if costs.get(self._view.kind(unit).movement) else MAX_HP
        known = {"damage": effect.amount, "strike": effect.amount, "push": COLLISION, "pull": 0}
        return 0 if effect.what == "status" else known.get(effect.what, MAX_HP)

    def _least_cover(self, unit: Unit, cells: set[Cell], effects: list[Effect]) -> int:
        view, kind = self._view, self._view.kind(unit)
        covers = [view.scenario.ground.shield(kind, cell) for cell in cells]
        grounds = (view.rules.terrain[e.name] for e in effects if e.what == "terrain")
        covers += [kind.defence + each.cover for each in grounds]
        changes = [
            view.rules.statuses[name].defence * (1 if lasts else -1)
            for name, lasts in {(e.name, e.amount > 0) for e in effects if e.what == "status"}
        ]
        dug = unit.dug if cells == {unit.cell} else 0
        return (
            min(covers)
            + dug
            + sum(min(0, each) for each in (*changes, view.rules.combat.smoke_cover))
        )

    def _blow(self, actor: _Actor, unit: Unit, cover: int, flanks: bool) -> int:
        kind, theirs, combat = actor.kind, self._view.kind(unit), self._view.rules.combat
        percent = NO_FLANK
        if flanks and theirs.domain != "air" and kind.range[0] == 1:
            percent = max(
                percent, max(combat.flank_percent, combat.pincer_percent) + kind.flank_percent
            )
        housed = actor.unit.cell in self._view.board.sites
        hp = MAX_HP if actor.renewed or housed else actor.unit.hp
        return damage(kind.power.get(theirs.unit_class, 0), hp, cover, percent)

    def _learned(self, actor: _Actor) -> Unit:
        """With every perk that it could choose. One that acts twice may be promoted in between."""
        view, unit = self._view, actor.unit
        if actor.acts > 1:
            grants = view.scenario.repertoires[unit.side][unit.kind].values()
            earned = MAX_HP + sum(_most_dealt(each.ability) for each in grants)
            unit = with_experience(unit, earned * (actor.acts - 1), view.rules)
        return replace(unit, perks=(*unit.perks, *perks_on_offer(view, unit)))

    def _kind(self, actor: _Actor) -> UnitKind:
        """Its best numbers. If anything may change them, that is with all its gains and no loss."""
        view, rules, unit = self._view, self._view.rules, self._learned(actor)
        if not (actor.boosts or actor.renewed) and unit == actor.unit:
            return view.kind(unit)
        held = [*map(rules.perks.get, unit.perks), *(rules.statuses[s] for s, _ in unit.statuses)]
        weather = rules.weather.get(view.weather_at(view.next_turn(unit.side)))
        bonuses = filter(None, (*held, *actor.boosts, *(weather.bonuses if weather else ())))
        gains = [
            replace(Bonus(), **{name: max(0, asdict(bonus)[name]) for name in _GAINS})
            for bonus in bonuses
            if is_among(unit.kind, rules.units[unit.kind], bonus.units)
        ]
        roster = view.scenario.rosters[unit.side][view.sides[unit.side].powered]
        return with_bonuses(roster[unit.rank][unit.kind], gains)

    def _spread(self, actor: _Actor) -> None:
        """Work out where it could stand, and what it could reach from there."""
        view, kind, unit = self._view, self._kind(actor), self._learned(actor)
        actor.kind, guarded = kind, self._around((each.cell for each in self.standing), 1, 1)
        if perks_on_offer(view, actor.unit):
            actor.renewed = True
        world = replace(view, army=Army.of(each for each in self.standing if each.id != unit.id))
        zones = {c for c in guarded if kind.heeds_zones and in_enemy_zone(world, unit, c)}
        places = last_starts = set(actor.starts)
        usable = [
            each
            for name, each in abilities_of(view, unit).items()
            if self._is_ready(unit, name, each)
        ]
        for act in range(actor.acts):
            last_starts, places = places, self._flood(world, actor, zones, places)
            for ability in (
                usable if act + 1 < actor.acts or any(each.is_free for each in usable) else ()
            ):
                if "drop" in ability.verbs:
                    places |= self._around(places, 0, ability.range[1] + ability.area)
                    last_starts = places if ability.is_free else last_starts
        if any(each.is_free and "drop" in each.verbs for each in usable):
            places = self._flood(world, actor, zones, places)
        actor.places = places if actor.acts else set()
        firing = (last_starts if kind.moves_or_fires else places) if actor.acts else set()
        actor.fire = self._around(firing, *kind.range) if kind.armed else set()
        actor.abilities = []
        for ability in usable if actor.acts else ():
            origins = last_starts if ability.stationary else places
            origins = actor.starts if ability.when == "turn" else origins
            aims = origins if ability.target == "self" else self._around(origins, *ability.range)
            if ability.when in ("attack", "kill") and ability.target in ("enemy", "hex"):
                aims &= actor.fire
            cells = self._around(aims, 0, ability.area)
            grounds = {*ability.on}
            fits = (
                c for c in cells if grounds & {view.board.ground_at(c), *self._opened.get(c, ())}
            )
            actor.abilities.append((ability, set(fits) if grounds else cells))

    def _is_ready(self, unit: Unit, name: str, ability: Ability) -> bool:
        """Its cost is no bar, since an enemy's funds may rise. Only a third team attacks it."""
        view = self._view
        waits = dict(unit.waits).get(name, 0) > view.next_turn(unit.side) // 4
        duel = len({view.scenario.teams[side] for side in view.scenario.sides}) == 2
        idle = "learn" in ability.verbs or (ability.when == "attacked" and duel)
        return not (idle or waits or uses_left(unit, name, ability) == 0)

    def _around(self, cells: Iterable[Cell], nearest: int, farthest: int) -> set[Cell]:
        return set().union(*(self._within(cell, nearest, farthest) for cell in cells))

    def _flood(
        self, world: State, actor: _Actor, zones: set[Cell], starts: Collection[Cell]
    ) -> set[Cell]:
        """The hexes that one move from any of these could enter."""
        unit, kind = actor.unit, actor.kind
        terrains, costs = world.rules.terrain, world.scenario.ground.costs[kind.movement]
        budget, spent = 0 if unit.stance == "hold" else kind.move, dict[Cell, int]()
        frontier = sorted((0, cell) for cell in starts)
        while frontier:
            cost, cell = heappop(frontier)
            if cell in spent:
                continue
            spent[cell] = cost
            if cost and cell in zones:
                continue
            for near in self._within(cell, 1, 1):
                if near in spent or near in starts:
                    continue
                made = (
                    terrains[each].costs.get(kind.movement) for each in self._opened.get(near, ())
                )
                total = cost + min([costs[near], *(each or IMPASSABLE for each in made)])
                other = world.army.at(near)
                if total <= budget and not (other and not world.allied(other.side, unit.side)):
                    heappush(frontier, (total, near))
        return set(spent)

    def _help(self, actor: _Actor) -> None:
        """Give the others all that this one's abilities, or its side's power, could."""
        view, unit = self._view, actor.unit
        officer = view.scenario.officer(unit.side)
        for effect in officer.power.effects if officer and view.sides[unit.side].powered else ():
            if is_meant(view, effect, unit.side, unit):
                self._give(actor, effect, "power", 1)
        for passenger in unit.cargo:
            self._add(passenger, actor).starts |= self._around(actor.places, 1, 1)
        for ability, cells in actor.abilities:
            times = _times(actor, ability)
            if ability.when == "kill":
                times = min(times, self._victims(actor))
            for effect in ability.effects if times else ():
                if effect.what == "terrain":
                    for cell in cells:
                        self._opened.setdefault(cell, set()).add(effect.name)
                elif effect.what == "spawn" and unit is actor.shown:
                    number = (
                        -1
                        - len(view.rules.units) * unit.id
                        - [*view.rules.units].index(effect.name)
                    )
                    self._add(
                        Unit(number, effect.name, unit.side, unit.cell), actor
                    ).starts |= cells
                for other in list(self._actors.values()):
                    reached = not (
                        cells.isdisjoint(other.places) and cells.isdisjoint(other.starts)
                    )
                    reached = other is actor if effect.whom == "self" else reached
                    free = other is actor and effect.what == "ready" and ability.is_free
                    meant = reached and not free and is_meant(view, effect, unit.side, other.unit)
                    if meant or effect.what == "weather":
                        self._give(other, effect, (unit.id, id(ability)), times, cells)

    def _victims(self, actor: _Actor) -> int:
        """How many units its attacks could finish."""
        units = filter(None, map(self._view.army.at, actor.fire))
        foes = (each for each in units if not self._view.allied(each.side, actor.unit.side))
        return sum(each not in self.standing for each in foes)

    def _add(self, unit: Unit, source: _Actor) -> _Actor:
        """One that is yet to come onto the board, and that acts only if it is readied."""
        return self._actors.setdefault(unit.id, _Actor(unit, source.shown, set(), {}))

    def _give(
        self,
        actor: _Actor,
        effect: Effect,
        source: object,
        times: int,
        cells: Collection[Cell] = (),
    ) -> None:
        rules = self._view.rules
        boosts: Iterable[Bonus] = ()
        if effect.what == "ready":
            actor.turns[source] = times
        elif effect.what in ("push", "pull"):
            stands = (actor.places | actor.starts).intersection(cells)
            actor.starts |= self._around(stands, 0, effect.amount)
        elif effect.what == "status" and effect.amount:
            boosts = [rules.statuses[effect.name]]
        elif effect.what == "weather" and effect.name in rules.weather:
            boosts = rules.weather[effect.name].bonuses
        actor.boosts += [each for each in boosts if all(each is not held for held in actor.boosts)]
        cures = effect.what == "status" and not effect.amount
        actor.renewed |= cures or effect.what in ("heal", "merge", "resupply", "weather")


def _harms(effect: Effect) -> bool:
    form = form_of(effect)
    return effect.what == "status" or (form.harms and form.acts_on == "units")


def _most_dealt(ability: Ability) -> int:
    """The most experience that one use could earn."""
    hexes = 1 + 3 * ability.area * (ability.area + 1)
    return hexes * sum(max(e.amount, 2 * COLLISION) for e in ability.effects if form_of(e).harms)


def _times(actor: _Actor, ability: Ability) -> int:
    """How often the ability could be used in one round."""
    if ability.recharge or ability.when not in ("attack", "kill", "attacked"):
        return 1
    return min(
        ability.uses or _MOST_TURNS, _MOST_TURNS if ability.when == "attacked" else actor.acts
    )
