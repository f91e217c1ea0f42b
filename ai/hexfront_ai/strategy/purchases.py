"""What to buy. Each function gives one purchase, or none when the side is done."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from hexfront.errors import BadFile
from hexfront.players.decision import Reason, Status
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.check import kind_refusal, place_refusal, site_refusal
from hexfront.rules.commands import Build, Refusal
from hexfront.rules.economy import income
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ruleset import UnitKind
from hexfront.rules.state import State
from hexfront.spelling import fold, likely
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Flags
from hexfront_ai.analysis.roles import role_of
from hexfront_ai.analysis.shores import connects
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy import transport
from hexfront_ai.strategy.goals import GoalScores

Purchase = tuple[Build | None, tuple[Reason, ...]]


def next_purchase(
    battle: BattleIndex, seen: dict[str, float], profile: Profile, seed: int
) -> Purchase:
    if profile.purchases.counters:
        return CounterBuyer(battle, seen, profile, seed).buy()
    return buy_dearest(battle.state, seed, profile.purchases.capturers_kept)


def _for_sale(state: State) -> list[tuple[list[Build], bool]]:
    """For each site and kind: where it could be placed, and whether we can pay for it now."""
    found = []
    for site in state.buildings_of(state.to_move):
        if site_refusal(state, site):
            continue
        for name in state.rules.units:
            refusal = kind_refusal(state, site, name)
            if refusal in (None, Refusal.TOO_DEAR):
                builds = (Build(site, name, at) for at in state.board.within(site, 0, 1))
                if places := [build for build in builds if not place_refusal(state, build)]:
                    found.append((places, refusal is None))
    return found


def _whole_army(state: State) -> list[Unit]:
    return [each for unit in state.army.of_side(state.to_move) for each in (unit, *unit.cargo)]


def buy_dearest(state: State, seed: int, kept: int) -> Purchase:
    """The dearest armed unit, once the side has `kept` capturers."""
    kinds = state.kinds(state.to_move)
    builds = [places[0] for places, affordable in _for_sale(state) if affordable]
    if not builds:
        return None, ()
    capturers = [build for build in builds if kinds[build.kind].captures]
    if capturers and sum(state.kind(u).captures for u in _whole_army(state)) < kept:
        pool, pick, why = capturers, min, f"to keep {kept} capturers"
    else:
        pool, pick, why = [b for b in builds if kinds[b.kind].armed], max, "the dearest armed unit"
    if not pool:
        return None, ()
    price = pick(kinds[build.kind].cost for build in pool)
    pool = [build for build in pool if kinds[build.kind].cost == price]
    build = pool[roll(seed, state.round, len(state.built), "buy") % len(pool)]
    return build, (Reason(f"buy {build.kind}: {why}", None, (build.site,), "chosen"),)


@dataclass(slots=True)
class Offer:
    places: list[Build]
    affordable: bool
    parts: dict[str, float]
    veto: str = ""

    @property
    def score(self) -> float:
        return sum(self.parts.values())


class CounterBuyer:
    """Buys what counters the enemy that has been seen, and what the army lacks."""

    def __init__(
        self, battle: BattleIndex, seen: dict[str, float], profile: Profile, seed: int
    ) -> None:
        self.battle, self.state, self.profile, self.seed = battle, battle.state, profile, seed
        self.kinds = self.state.kinds(self.state.to_move)
        self.only = fold(profile.kind)
        if self.only and self.only not in self.kinds:
            raise BadFile(
                f"kind = {profile.kind!r} is no kind of unit; {likely(self.only, self.kinds)}"
            )
        self.enemy = {
            name: seen.get(name, 0) + profile.purchases.blind_guess * (kind.domain == "land")
            for name, kind in self.kinds.items()
        }

    def offers(self) -> list[Offer]:
        """Best first; none if nothing can be paid for."""
        state = self.state
        for_sale = _for_sale(state)
        if not any(affordable for _, affordable in for_sale):
            return []
        self._count_army()
        builders = len({places[0].site for places, _ in for_sale})
        usual = builders * self.profile.purchases.usual_cost
        self.spare = max(0.0, state.sides[state.to_move].funds - usual)
        offers = [self._appraise(places, affordable) for places, affordable in for_sale]
        return sorted(offers, key=lambda offer: (bool(offer.veto), -offer.score))

    def buy(self) -> Purchase:
        state, weights, offers = self.state, self.profile.purchases, self.offers()
        if not offers:
            return None, ()
        funds, earnings = state.sides[state.to_move].funds, income(state, state.to_move)
        soon = funds + weights.saving_turns * earnings
        wanted = [o for o in offers if not o.veto and self.kinds[o.places[0].kind].cost <= soon]
        bar = weights.threshold * wanted[0].score if wanted else 0
        best_cost = self.kinds[wanted[0].places[0].kind].cost if wanted else 0
        chosen = next(
            (
                offer
                for offer in wanted
                if offer.affordable
                # What does not delay the best buy need not measure up to it.
                and (
                    offer.score >= bar
                    or funds - self.kinds[offer.places[0].kind].cost + earnings
                    >= best_cost + earnings // 2
                )
            ),
            None,
        )
        reasons = Reason("purchases", children=tuple(self._reason(o, chosen, bar) for o in offers))
        return self.place(chosen.places) if chosen else None, (reasons,)

    def ferry(self) -> Build | None:
        """The cheapest carrier that stranded units wait for, if one can be paid for."""
        kinds = self.kinds
        carriers = [
            places
            for places, affordable in _for_sale(self.state)
            if affordable
            and kinds[places[0].kind].capacity
            and kinds[places[0].kind].domain != "land"
        ]
        self.army = _whole_army(self.state)
        for places in sorted(carriers, key=lambda places: kinds[places[0].kind].cost):
            if self._ferry_needed(Unit(-1, places[0].kind, self.state.to_move, places[0].at)):
                return self.place(places)
        return None

    def appraisal(self, build: Build) -> tuple[dict[str, float], dict[str, float]]:
        """The parts of its score, and each enemy kind's weight in the part `counters`."""
        self._count_army()
        power, kinds = self.kinds[build.kind].power, self.state.rules.units
        answers = {n: self.needs[n] * power.get(kinds[n].unit_class, 0) for n in self.enemy}
        return self._appraise([build], True).parts, answers

    def _count_army(self) -> None:
        self.army, self.spare = _whole_army(self.state), 0.0
        self.hp_by_kind: Counter[str] = Counter()
        for unit in self.army:
            self.hp_by_kind[unit.kind] += unit.hp
        self.needs = {name: self._need(name) for name in self.enemy}

    def _appraise(self, places: list[Build], affordable: bool) -> Offer:
        build, weights = places[0], self.profile.purchases
        kind = self.kinds[build.kind]
        recruit = Unit(-1, build.kind, self.state.to_move, build.at)
        goals = GoalScores(self.battle, recruit)
        reachable = goals.reachable()
        luck = roll(self.seed, self.state.round, build.kind, "buy") % 100 / 100
        parts = {
            "role": self.profile.roles[role_of(kind)].purchase,
            "counters": self._fighting_worth(kind) * _access(goals, reachable, weights.stranded),
            "whim": weights.whim * luck,
        }
        if (goals.worth * reachable).any():
            nearest = int(goals.distances[goals.worth * reachable > 0].min())
            parts["distance"] = -weights.distance * min(weights.most_turns, nearest / goals.move)
        if self.spare and kind.armed and weights.spare_funds:
            spent = min(self.spare, kind.cost) / weights.usual_cost
            parts["spare funds"] = weights.spare_funds * spent
        if kind.captures:
            parts["buildings to take"] = weights.capturers * self._capturers_lacking(goals)
        if kind.capacity and self.profile.transport.enabled and self._ferry_needed(recruit):
            parts["stranded units"] = weights.ferry
        offer = Offer(places, affordable, parts)
        only = self.only
        if only and build.kind != only and not parts.get("buildings to take"):
            offer.veto = f"only {only} and needed capturers are bought"
        elif not kind.armed and not kind.captures and "stranded units" not in parts:
            offer.veto = "nobody needs a ride"
        elif "distance" not in parts and "stranded units" not in parts and self._idle(goals):
            offer.veto = "it could reach nothing"
        return offer

    def _fighting_worth(self, kind: UnitKind) -> float:
        """Damage dealt before it dies, for its price. Unanswered enemies count for more."""
        weights = self.profile.purchases
        dealt = taken = heads = need = 0.0
        for name, count in self.enemy.items():
            theirs, weight = self.state.rules.units[name], self.needs[name]
            dealt += weight * kind.power.get(theirs.unit_class, 0)
            blow = theirs.power.get(kind.unit_class, 0)
            taken += count * (blow and max(1, blow - kind.defence))
            heads, need = heads + count, need + weight
        if not need:
            return 0
        lifetime = (weights.usual_harm / (1 + taken / heads)) ** weights.toughness
        speed = (
            max(1, kind.move + weights.range * (kind.range[1] - 1)) / weights.usual_move
        ) ** weights.speed
        return float(
            dealt / need * lifetime * speed * (weights.usual_cost / kind.cost) ** weights.thrift
        )

    def _need(self, name: str) -> float:
        """How much we want an answer to the enemies of this kind."""
        weights, theirs = self.profile.purchases, self.state.rules.units[name]
        answer = sum(
            self.kinds[ours].power.get(theirs.unit_class, 0) * hp / MAX_HP
            for ours, hp in self.hp_by_kind.items()
        )
        alike = sum(
            n for k, n in self.enemy.items() if self.kinds[k].unit_class == theirs.unit_class
        )
        unanswered: float = ((1 + alike) / (weights.answer_floor + answer)) ** weights.unanswered
        return self.enemy[name] * theirs.cost * unanswered

    def _capturers_lacking(self, goals: GoalScores) -> float:
        """From 0, with enough, to 1, with none."""
        state, weights = self.state, self.profile.purchases
        owners = [state.owners.get(cell) for cell in state.board.sites]
        foreign = sum(not state.scenario.allied(owner, state.to_move) for owner in owners)
        wanted = min(foreign, weights.capturers_kept) + min(
            weights.most_extra_capturers, owners.count(None) / weights.neutrals_each
        )
        have = sum(hp for name, hp in self.hp_by_kind.items() if self.kinds[name].captures) / MAX_HP
        return max(0, 1 - have / wanted) if wanted else 0

    @cached_property
    def _stranded(self) -> list[tuple[Unit, Cell]]:
        afoot = self.state.army.of_side(self.state.to_move)
        wishes = (
            (unit, transport.wanted_overseas(GoalScores(self.battle, unit))) for unit in afoot
        )
        return [(unit, goal) for unit, goal in wishes if goal is not None]

    def _ferry_needed(self, carrier: Unit) -> bool:
        kind = self.kinds[carrier.kind]
        waiting = [
            unit
            for unit, goal in self._stranded
            if self.state.kind(unit).unit_class in kind.carries
            and connects(self.battle, carrier, unit, goal)
        ]
        ferries = [k for k in map(self.state.kind, self.army) if k.domain != "land"]
        return len(waiting) > 2 * sum(ferry.capacity for ferry in ferries)

    def _idle(self, goals: GoalScores) -> bool:
        """Whether a unit with no goal in its region would only stand about."""
        if transport.wanted_overseas(goals) is not None:
            berths = sum(self.state.kind(unit).capacity for unit in self.army)
            return len(self._stranded) > berths
        return bool(goals.worth.any())

    def place(self, places: list[Build]) -> Build:
        """On the side of the building that faces the unit's goals."""

        def promise(build: Build) -> float:
            goals = GoalScores(self.battle, Unit(-1, build.kind, self.state.to_move, build.at))
            return float((goals.scores * goals.reachable()).max(initial=0))

        return max(places, key=promise)

    def _reason(self, offer: Offer, chosen: Offer | None, bar: float) -> Reason:
        build = offer.places[0]
        status: Status = "considered" if offer.score >= bar else "under threshold"
        status = "chosen" if offer is chosen else "vetoed" if offer.veto else status
        note = offer.veto or ("" if offer.affordable else "too dear for now")
        parts = tuple(Reason(name, value) for name, value in offer.parts.items() if value)
        label = f"{build.kind}: {note}" if note else build.kind
        return Reason(label, offer.score, (build.site,), status, parts)


def _access(goals: GoalScores, reachable: Flags, stranded: float) -> float:
    """A factor for how much of the enemy that it could hurt it can get at without a carrier."""
    first = goals.first_enemy
    quarry = goals.worth[first:] > 0
    share = float(reachable[first:][quarry].mean()) if quarry.any() else 1
    return stranded + (1 - stranded) * share
