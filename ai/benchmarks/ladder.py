"""How strong each level is, and what each of the veteran's ideas is worth.

Run `python -m ai.benchmarks.ladder [WORD...]` from the checkout; words pick rows by their label.
"""

import sys
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hexfront.arena.executors import all_cores, play_all
from hexfront.arena.fixtures import Fixture, RunSettings, schedule
from hexfront.arena.summary import rate
from hexfront.authoring.generator import write_random_map
from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat
from hexfront.rules.state import State

from .thinking import MAPS

GAMES = 400
SHARE_ON_DUELS = 0.4
RANDOM_SEEDS = range(5000, 5024)
"""No weight was tuned on these. Even seeds have factories."""
SIZES = ((20, 14), (18, 12), (24, 16))
SPAMMED = ("infantry", "tank", "howitzer", "chopper")

RUNGS = (
    ("commander", "wedge"),
    ("commander", "greedy"),
    ("commander", "camper"),
    ("commander", "veteran"),
    ("veteran", "wedge"),
    ("veteran", "camper"),
    ("veteran", "recruit"),
    ("recruit", "random"),
)
WITHOUT: dict[str, dict[str, Any]] = {
    "risk in value": {"risk": {"in_value": False}},
    "saturation": {"risk": {"saturation": "none"}},
    "tempo": {"tempo": {"enabled": False}},
}

Maps = dict[str, State]


def ladder_maps() -> Maps:
    maps = {f"duel-{n}": load_map(MAPS / f"duel-{n}.tmx").state for n in range(1, 5)}
    with TemporaryDirectory() as folder:
        for seed in RANDOM_SEEDS:
            path = Path(folder, f"random-{seed}.tmx")
            write_random_map(path, SIZES[seed % len(SIZES)], seed, factories=seed % 2 == 0)
            maps[path.stem] = load_map(path).state
    return maps


def builds(state: State, domain: str) -> bool:
    return any(site.builds == domain for site in state.scenario.ground.buildings.values())


def spread(maps: Maps, first: Seat, second: Seat, games: int = GAMES) -> list[Fixture]:
    """At least `games`, in swapped pairs."""
    duels = [name for name in maps if name.startswith("duel")]
    others = [name for name in maps if name not in duels]
    fixtures: list[Fixture] = []
    for names, share in ((duels, SHARE_ON_DUELS), (others, 1 - SHARE_ON_DUELS)):
        for name in names:
            each = 2 * ceil(games * (share if others else 1) / len(names) / 2)
            fixtures += schedule(name, maps[name], RunSettings((first, second)), each)
    return fixtures


def rows(maps: Maps) -> Iterator[tuple[str, list[Fixture]]]:
    veteran = Seat("veteran")
    duels = {name: maps[name] for name in ("duel-1", "duel-2")}
    yield "wedge against greedy, duel-1 and duel-2", spread(duels, Seat("wedge"), Seat("greedy"))
    for first, second in RUNGS:
        yield f"{first} against {second}", spread(maps, Seat(first), Seat(second))
    pooled = []
    for kind in SPAMMED:
        fit = {n: s for n, s in maps.items() if builds(s, s.rules.units[kind].domain)}
        pooled += spread(fit, Seat("commander"), Seat("spam", {"kind": kind}), GAMES // 4)
    yield "commander against spam, pooled", pooled
    timeless = Seat("veteran", WITHOUT["tempo"])
    for label, factories in (("fixed armies", False), ("factories", True)):
        fit = {name: state for name, state in maps.items() if builds(state, "land") == factories}
        yield f"self-play of veteran, {label}", spread(fit, veteran, veteran)
        yield f"self-play of veteran with no tempo, {label}", spread(fit, timeless, timeless)
    huge = load_map(MAPS / "armies-100.tmx").state
    seats = RunSettings((Seat("commander"), veteran))
    yield "commander against veteran, armies-100", list(schedule("armies-100", huge, seats, 40))
    for idea, settings in WITHOUT.items():
        lesser = Seat("veteran", settings)
        yield f"veteran against itself without {idea}", spread(maps, veteran, lesser)


def main(words: list[str]) -> None:
    print("| Games | Won | Lost | Undecided | Distinct | Wins, with 95% interval |")
    print("|---|---|---|---|---|---|")
    for label, fixtures in rows(ladder_maps()):
        if words and not any(word in label for word in words):
            continue
        results = [result for _, result in play_all(fixtures, all_cores())]
        if forfeits := [why for each in results for why in each.played.forfeits.values()]:
            sys.exit(f"{label}: a player forfeited: {forfeits[0]}")
        won, lost = (sum(place in each.winning_places for each in results) for place in (0, 1))
        distinct = len({(each.fixture.map, each.played.moves_hash) for each in results})
        counts = f"{won} | {lost} | {len(results) - won - lost} | {distinct}"
        print(f"| {label} | {counts} | {rate(won, len(results))} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
