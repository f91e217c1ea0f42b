"""The routes that a day offers. The seed and the run's earlier choices decide them."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from hexfront.expedition.tables import MOST_DOCTRINES, Prize, rules_for, tables
from hexfront.storage.expeditions import Gains, Route, Run, Troop
from hexfront.storage.journeys import Veteran

ROUTES_A_DAY = 3
_DETOURS = 2
_MOST_FOES = 12
_RANK_WORTH = 3
_DEAR = 8


def leg(run: Run) -> int:
    """How many are behind it."""
    return sum(each.result == "won" and not each.route.detour for each in run.battles)


def spare_days(run: Run) -> int:
    """Those that a detour or a retreat may take."""
    return tables().tiers[run.outset.tier].days - len(run.battles) - (tables().legs - leg(run))


def rival_of(run: Run) -> str:
    """Never the player's own officer, if the tier has another."""
    rivals = tables().tiers[run.outset.tier].rivals
    others = [name for name in rivals if name != run.outset.officer] or rivals
    return Random(f"rival {run.outset.seed}").choice(others)


def routes_for(run: Run) -> tuple[Route, ...]:
    """As yet unvetted. Objectives that the run has met least come first."""
    all_of, day, reached = tables(), len(run.battles), leg(run)
    chance, tier = Random(f"routes {run.outset.seed} {day}"), all_of.tiers[run.outset.tier]
    last = reached == all_of.legs - 1
    met = Counter(each.route.objective for each in run.battles)
    objectives = [name for name, each in all_of.objectives.items() if each.last == last]
    chance.shuffle(objectives)
    objectives.sort(key=met.__getitem__)
    armies = [name for name in all_of.armies if name != run.outset.army]
    chance.shuffle(armies)
    officers = [
        name for name in rules_for().officers if name not in (run.outset.officer, rival_of(run))
    ]
    chance.shuffle(officers)
    opponent = tier.opponents[min(reached, len(tier.opponents) - 1)]
    if last:
        opponent = rival_of(run)
        officers = [opponent if opponent in rules_for().officers else ""]
    offers = zip(
        _places(run.outset.seed)[day * ROUTES_A_DAY :],
        cycle(objectives),
        cycle(armies),
        cycle(officers),
        [Prize()] * ROUTES_A_DAY if last else _prizes(run, chance),
    )
    usual = all_of.worth[reached] + all_of.matching * (field_worth(run) + run.stage.funds) // 100
    routes = []
    for (ground, place), objective, army, officer, prize in offers:
        aim = all_of.objectives[objective]
        worth = usual * tier.strength * aim.strength * prize.strength // 100**3
        route = Route(
            seed=chance.randrange(10**9),
            place=place,
            ground=ground,
            objective=objective,
            bonus=chance.choice(aim.bonuses),
            army=army,
            officer=officer,
            opponent=opponent,
            gains=Gains() if last else _gains(run, prize, chance),
            detour=prize is all_of.detour,
        )
        routes.append(with_force(route, worth - worth_of(enemy_of(route))))
    return tuple(routes)


def worth_of(force: Iterable[Troop | Veteran]) -> int:
    return sum(rules_for().units[each.kind].cost + _RANK_WORTH * each.rank for each in force)


def field_worth(run: Run) -> int:
    """That of as many of the player's best units as can go into a battle."""
    return sum(sorted(worth_of([each]) for each in run.stage.veterans)[-tables().places :])


def enemy_of(route: Route) -> list[Troop]:
    """Its force, and the units that its objective adds."""
    theirs = (p for p in tables().objectives[route.objective].pieces if p.get("side") == "blue")
    added = (Troop(str(p["kind"]), int(p.get("rank", 0))) for p in theirs)
    return [*route.force, *(each for each in added if each.kind in rules_for().units)]


def with_force(route: Route, worth: int) -> Route:
    """An enemy of about that worth. What more units cannot make up goes into ranks."""
    rules, force = rules_for(), list[Troop]()
    listed = Random(f"force {route.seed}").choice(tables().armies[route.army].forces)
    for kind in islice(cycle(listed), 2 * len(listed)):
        cost = rules.units[kind].cost
        if len(force) < 2 or (len(force) < _MOST_FOES and cost <= worth + 1):
            force.append(Troop(kind))
            worth -= cost
    dearest = sorted(range(len(force)), key=lambda n: -rules.units[force[n].kind].cost)
    for n in (dearest * len(rules.ranks))[: max(0, worth + 1) // _RANK_WORTH]:
        force[n] = replace(force[n], rank=force[n].rank + 1)
    return replace(route, force=tuple(force))


def _places(seed: int) -> list[tuple[str, str]]:
    """Each with its ground. None comes twice, and every ground comes before any comes again."""
    chance = Random(f"places {seed}")
    decks = [
        [(name, place) for place in chance.sample(ground.places, len(ground.places))]
        for name, ground in tables().grounds.items()
    ]
    return [each for lap in zip(*decks, strict=True) for each in chance.sample(lap, len(lap))]


def _prizes(run: Run, chance: Random) -> list[Prize]:
    room, detour = len(run.doctrines) < MOST_DOCTRINES, tables().detour
    offered = [each for each in tables().prizes.values() if room or not each.doctrine]
    prizes = chance.sample(offered, ROUTES_A_DAY)
    strayed = any(each.route.detour for each in run.battles[-1:])
    forks = Random(f"detours {run.outset.seed}").sample(range(1, tables().legs - 1), _DETOURS)
    if leg(run) in forks and spare_days(run) and not strayed:
        prizes[-1] = detour
    return prizes


def _gains(run: Run, prize: Prize, chance: Random) -> Gains:
    """A recruit is of a dear kind, perhaps one that only another army can buy."""
    rules, all_of = rules_for(), tables()
    strange = [
        kind
        for name, army in rules.armies.items()
        if name != run.outset.army
        for kind in army.units
    ]
    kinds = [
        kind
        for kind in (*strange, *all_of.for_sale)
        if kind not in rules.army.excluded and rules.units[kind].cost >= _DEAR
    ]
    doctrines = [name for name in all_of.doctrines if name not in run.doctrines]
    return Gains(
        all_of.pay + prize.funds,
        Troop(chance.choice(kinds), prize.rank) if prize.rank else None,
        prize.experience,
        chance.choice(doctrines) if prize.doctrine else "",
    )
