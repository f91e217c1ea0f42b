"""Which veterans go into a battle, and where each stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import networkx as nx
from msgspec.structs import replace

from hexfront.authoring.battlefield.assemble import Assembly
from hexfront.authoring.battlefield.carried import VETERANS, Post, taken_by
from hexfront.campaign.veterans import as_unit
from hexfront.rules.army import Army, Unit, unit_id
from hexfront.rules.board import Cell
from hexfront.rules.ranks import WORTH_OF_A_RANK
from hexfront.rules.script import name_key
from hexfront.storage.journeys import Veteran


class Spot(NamedTuple):
    """Where a veteran can be sent."""

    cell: Cell
    place: int | None = None
    """The number of the posting that it takes over, or None for any hex of the zone."""


class Deployment:
    """Where the veterans stand, worked out on a battle as it was read without any.

    The player's units in the group VETERANS are places. In a *fixed* place the map's own unit
    fights, unless a veteran that moves as it does takes over. An *open* place is empty, and lets
    any one veteran stand anywhere in the zone. Only an `own_army` has those.
    """

    def __init__(
        self, field: Assembly, side: int, veterans: Sequence[Veteran], own_army: bool
    ) -> None:
        assert field.state
        self.battle, self.side, self._postings = field.state, side, field.postings
        self._cells = [self.battle.board.cell(each.piece.at) for each in field.postings]
        self._ours = [n for n, each in enumerate(field.postings) if each.unit.side == side]
        places = [n for n in self._ours if name_key(self._unit(n).group) == VETERANS]
        self._open = [n for n in places if own_army and self._can_be_empty(n)]
        self._fixed = [n for n in places if n not in self._open]
        self.zone = self._zone()
        self.veterans = veterans
        self.spots: dict[str, Spot] = {}
        """By the name of each veteran that goes."""
        self.suggest()

    @property
    def sent(self) -> list[Veteran]:
        return [each for each in self.veterans if each.name in self.spots]

    @property
    def room(self) -> int:
        """How many open places are still empty."""
        return len(self._open) - sum(spot.place is None for spot in self.spots.values())

    @property
    def most(self) -> int:
        """How many veterans can go."""
        return len({*self._open, *self._fixed, *self._called.values()})

    @property
    def offers_a_choice(self) -> bool:
        return any(self._spots_for(each) for each in self.veterans)

    @property
    def posts(self) -> dict[int, Post | None]:
        """For the battle's `Carried`."""
        return dict.fromkeys(self._open) | {n: self._post(v) for n, v in self._takers().items()}

    @property
    def open_places(self) -> list[tuple[Unit, Veteran | None]]:
        """Each as the map has it, with the veteran that fills it."""
        takers = self._takers()
        return [(self._unit(place), takers.get(place)) for place in self._open]

    @property
    def stand_ins(self) -> list[Unit]:
        """The map's own units that would fight in the places that no veteran has."""
        takers = self._takers()
        places = (n for n in self._fixed if n not in takers and self._can_be_empty(n))
        return [self._unit(place) for place in places]

    def placed(self, army: Army) -> Army:
        """The battle's first units as this deployment would have them, for a preview."""
        takers = {n: each for n, each in self._takers().items() if self._stands(n)}
        vacated = {self._cells[n] for n in (*self._open, *takers)}
        units = {unit.cell: unit for unit in army if unit.cell not in vacated}
        serial = max((unit.id for unit in army), default=0)
        for place, veteran in takers.items():
            cell, post = self.spots[veteran.name].cell, self._post(veteran)
            unit = taken_by(self._postings[place], post, self.battle.rules).unit
            units[cell] = replace(unit, id=unit_id(self.side, serial + 1 + place), cell=cell)
        return Army.of(units.values())

    def always_goes(self, veteran: Veteran) -> bool:
        """Whether the map names it."""
        return veteran.name in self._called

    def comes_later(self, veteran: Veteran) -> bool:
        """Whether it goes, but as a passenger or a reserve."""
        place = spot.place if (spot := self.spots.get(veteran.name)) else None
        return place is not None and not self._stands(place)

    def hexes_for(self, veteran: Veteran) -> set[Cell]:
        return {spot.cell for spot in self._within_the_limit(veteran)}

    def send(self, veteran: Veteran, cell: Cell) -> None:
        """To one of its `hexes_for`. Whoever is there changes places with it, or stays behind."""
        holders = {self.spots[each.name]: each for each in self.sent}
        offered = (spot for spot in self._within_the_limit(veteran) if spot.cell == cell)
        spot, former = min(offered, key=holders.__contains__), self.spots.get(veteran.name)
        if other := holders.get(spot):
            del self.spots[other.name]
            if former in self._spots_for(other):
                self.spots[other.name] = former
        self.spots[veteran.name] = spot

    def recall(self, veteran: Veteran) -> None:
        if not self.always_goes(veteran):
            self.spots.pop(veteran.name, None)

    def suggest(self) -> None:
        """Newcomers, then the best that there is room for, each in a place meant for its like."""
        self.spots = {}
        self._fill(self.veterans)

    def follow(self, veterans: Sequence[Veteran]) -> None:
        """The army has changed. Those who can stay where they are do, and newcomers fill gaps."""
        benched = {each.name for each in self.veterans} - self.spots.keys()
        self.veterans, former = veterans, self.spots
        self._called = self._find_called()
        staying = (each for each in veterans if former.get(each.name) in self._spots_for(each))
        self.spots = {each.name: former[each.name] for each in staying}
        self._fill([each for each in veterans if each.name not in benched])

    def _fill(self, candidates: Sequence[Veteran]) -> None:
        self._called = self._find_called()
        self.spots |= {name: Spot(self._cells[n], n) for name, n in self._called.items()}
        taken, waiting = self._takers(), [v for v in candidates if v.name not in self.spots]
        graph: nx.Graph[int] = nx.Graph()
        for number, veteran in enumerate(waiting, 1):
            for place, merit in self._merits(veteran):
                if place not in taken:
                    graph.add_edge(-number, place, weight=merit)
        for number, place in sorted(map(sorted, nx.max_weight_matching(graph))):
            veteran, home = waiting[-number - 1], self._cells[place]
            wanted, held = place if place in self._fixed else None, set(self.spots.values())
            free = [s for s in self._spots_for(veteran) if s.place == wanted and s not in held]
            if free:
                self.spots[veteran.name] = min(free, key=lambda s: self._distance(s.cell, home))

    def _merits(self, veteran: Veteran) -> Iterator[tuple[int, int]]:
        """For each place that it could take. None of the map's units makes way for a cheaper."""
        kinds, reached = self.battle.rules.units, {s.place for s in self._spots_for(veteran)}
        dearest = max(kind.cost for kind in kinds.values())
        fixed = [place for place in self._fixed if place in reached]
        for place in (*(self._open if None in reached else ()), *fixed):
            held = self._unit(place)
            ours, theirs = kinds[veteran.kind], kinds[held.kind]
            if place in self._fixed and ours.cost < theirs.cost:
                continue
            merit = ours.cost * (1 + WORTH_OF_A_RANK * veteran.rank) / dearest
            merit += 0.4 * (veteran.kind == held.kind) + 0.6 * (ours.captures and theirs.captures)
            merit += 0.1 * (ours.range == theirs.range) + 0.1 * (veteran.name == held.name)
            merit += 10 * bool(veteran.history and not veteran.battles)
            yield place, round(10_000 * merit) + min(veteran.experience, 99)

    def _takers(self) -> dict[int, Veteran]:
        """By place. A veteran in the zone has the nearest open one, with its hp and orders."""
        spots = [(self.spots[each.name], each) for each in self.sent]
        takers = {spot.place: each for spot, each in spots if spot.place is not None}
        pairs = ((n, spot, each) for spot, each in spots if spot.place is None for n in self._open)
        placed = set[str]()
        for n, _, each in sorted(pairs, key=lambda p: self._distance(self._cells[p[0]], p[1].cell)):
            if n not in takers and each.name not in placed:
                takers[n] = each
                placed.add(each.name)
        return takers

    def _post(self, veteran: Veteran) -> Post:
        at = self.battle.board.at(self.spots[veteran.name].cell)
        return Post(as_unit(veteran, self.side), at)

    def _within_the_limit(self, veteran: Veteran) -> list[Spot]:
        """With every open place filled, one more can only take another's hex."""
        own, held = self.spots.get(veteran.name), set(self.spots.values())
        fits = self.room or (own and own.place is None)
        return [s for s in self._spots_for(veteran) if fits or s.place is not None or s in held]

    def _spots_for(self, veteran: Veteran) -> list[Spot]:
        kind, ground = self.battle.rules.units.get(veteran.kind), self.battle.scenario.ground
        if kind is None or self.always_goes(veteran):
            return []
        fixed = (n for n in self._fixed if n not in self._called.values())
        return [
            *(Spot(cell) for cell in sorted(self.zone) if ground.can_stand(kind, cell)),
            *(Spot(self._cells[n], n) for n in fixed if self._moves_alike(n, veteran)),
        ]

    def _find_called(self) -> dict[str, int]:
        """By name, the first namesake that can make way for each veteran."""
        named = [n for n in reversed(self._ours) if self._unit(n).name and n not in self._open]
        return {
            each.name: place
            for each in self.veterans
            for place in named
            if name_key(self._unit(place).name) == name_key(each.name)
            and self._moves_alike(place, each)
        }

    def _moves_alike(self, place: int, veteran: Veteran) -> bool:
        kinds = self.battle.rules.units
        ours, theirs = kinds.get(veteran.kind), kinds[self._unit(place).kind]
        if ours is None or (self._postings[place].aboard and ours.unit_class != theirs.unit_class):
            return False
        return (ours.movement, ours.carries) == (theirs.movement, theirs.carries)

    def _can_be_empty(self, place: int) -> bool:
        """The map depends on a crown, a carrier, a passenger and a reserve."""
        pairs = zip(self._postings, self._cells, strict=True)
        laden = any(each.aboard and cell == self._cells[place] for each, cell in pairs)
        return self._stands(place) and not (laden or self._unit(place).vip)

    def _zone(self) -> frozenset[Cell]:
        """The open places, and the hexes beside them that no other unit or owner has."""
        board, homes = self.battle.board, {self._cells[n] for n in self._open}
        others = (n for n in range(len(self._postings)) if n not in self._open and self._stands(n))
        barred = {self._cells[n] for n in others}
        barred |= {cell for cell, site in board.sites.items() if site.home != self.side}
        beside = {near for cell in homes for near in board.neighbours(cell)}
        return frozenset(homes | (beside - barred))

    def _stands(self, place: int) -> bool:
        return not (self._postings[place].arrives or self._postings[place].aboard)

    def _unit(self, place: int) -> Unit:
        return self._postings[place].unit

    def _distance(self, a: Cell, b: Cell) -> int:
        return self.battle.board.distance(a, b)
