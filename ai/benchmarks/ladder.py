"""How strong each level is, and what each of the veteran's ideas is worth.

Run `python -m ai.benchmarks.ladder [WORD...]` from the checkout; words pick rows by their label.
"""

import sys
from collections.abc import Iterator
from typing import Any

from hexfront.arena.executors import all_cores, play_all
from hexfront.arena.fixtures import Fixture, RunSettings, schedule
from hexfront.arena.generated import GeneratedMaps
from hexfront.arena.summary import rate
from hexfront.authoring.generator.suite import KINDS, MEASURING_SEEDS
from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat

from .thinking import MAPS

GAMES = 400
SPAMMED = {"infantry": "factories", "tank": "factories", "howitzer": "factories", "chopper": "keys"}
"""Each with a kind of map on which it can be bought."""

RUNGS = (
    ("wedge", "greedy"),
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
    "screens": {"risk": {"screen": 0.0}},
}


def games(first: Seat, second: Seat, kind: str = "", count: int = GAMES) -> Iterator[Fixture]:
    """In swapped pairs, on generated maps of this kind, or else of every kind."""
    seeds = MEASURING_SEEDS[KINDS.index(kind) :: len(KINDS)] if kind else MEASURING_SEEDS
    return GeneratedMaps(seeds).schedule(RunSettings((first, second)), count)


def rows() -> Iterator[tuple[str, Iterator[Fixture]]]:
    veteran, commander = Seat("veteran"), Seat("commander")
    for first, second in RUNGS:
        yield f"{first} against {second}", games(Seat(first), Seat(second))
    for unit, kind in SPAMMED.items():
        spam = Seat("spam", {"kind": unit})
        yield f"commander against spam of {unit}", games(commander, spam, kind, GAMES // 4)
    timeless = Seat("veteran", WITHOUT["tempo"])
    for kind in ("armies", "factories"):
        yield f"self-play of veteran, {kind}", games(veteran, veteran, kind)
        yield f"self-play of veteran with no tempo, {kind}", games(timeless, timeless, kind)
    huge, seats = load_map(MAPS / "armies-100.tmx").state, RunSettings((commander, veteran))
    yield "commander against veteran, armies-100", schedule("armies-100", huge, seats, 40)
    for idea, settings in WITHOUT.items():
        yield f"veteran against itself without {idea}", games(veteran, Seat("veteran", settings))


def main(words: list[str]) -> None:
    print("| Games | Won | Lost | Undecided | Distinct | Wins, with 95% interval |")
    print("|---|---|---|---|---|---|")
    for label, fixtures in rows():
        if words and not any(word in label for word in words):
            continue
        results = [result for _, result in play_all([*fixtures], all_cores())]
        if forfeits := [why for each in results for why in each.played.forfeits.values()]:
            sys.exit(f"{label}: a player forfeited: {forfeits[0]}")
        won, lost = (sum(place in each.winning_places for each in results) for place in (0, 1))
        distinct = len({(each.fixture.map, each.played.moves_hash) for each in results})
        counts = f"{won} | {lost} | {len(results) - won - lost} | {distinct}"
        print(f"| {label} | {counts} | {rate(won, len(results))} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
