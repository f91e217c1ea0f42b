"""Whether the officers of `frontline` are evenly matched.

Run `python -m ai.benchmarks.officers` from the checkout; `--help` lists what can be changed.
"""

import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

import typer

from hexfront.arena.executors import all_cores, play_all
from hexfront.arena.fixtures import Fixture, RunSettings, schedule
from hexfront.arena.summary import rate
from hexfront.authoring.generator.suite import MEASURING_SEEDS, suite
from hexfront.players.seat import Seat
from hexfront.rules.ruleset import RuleSet
from hexfront.storage.rulesets import load_rules

FAIR = 42, 58
ROUNDS = 30
_GAMES_A_TALLY = 30
SMALL_BUDGET = "search.budget = 8"


def fixtures(rules: RuleSet, seat: Seat, laps: int, first: int) -> Iterator[Fixture]:
    """In a lap, each two officers play a swapped pair on one new generated map."""
    for lap in range(laps):
        for number, officers in enumerate(combinations(rules.officers, 2)):
            # Consecutive seeds are the three kinds of map, so each pairing meets them all in turn.
            seed = first + 3 * len(rules.officers) ** 2 * lap + number + lap
            ((name, start),) = suite([seed], rules=rules).items()
            settings = RunSettings((seat, seat), ROUNDS, officers=officers)
            yield from schedule(name, start, settings, 2, seed)


def main(
    player: str = "marshal",
    settings: Annotated[
        str, typer.Option(help="TOML, laid over the player's profile.")
    ] = SMALL_BUDGET,
    rules: str = "frontline",
    laps: Annotated[int, typer.Option(help="Of 30 games, for six officers.")] = 7,
    first_seed: int = MEASURING_SEEDS[0],
    jobs: int = all_cores(),
) -> None:
    rule_set, seat = load_rules(rules), Seat(player, tomllib.loads(settings))
    won, lost, games, seconds = Counter[str](), Counter[str](), Counter[str](), 0.0
    for _, result in play_all(list(fixtures(rule_set, seat, laps, first_seed)), jobs):
        if result.played.forfeits:
            sys.exit(f"{result.fixture.map}: a player forfeited: {result.played.forfeits}")
        seconds += sum(result.played.think_s)
        for place, name in enumerate(result.fixture.settings.officers):
            games[name] += 1
            won[name] += result.score(place) == 1
            lost[name] += result.score(place) == 0
        if games.total() % (2 * _GAMES_A_TALLY) == 0:
            tally = ", ".join(f"{name} {won[name]}-{lost[name]}" for name in rule_set.officers)
            print(f"After {games.total() // 2} games: {tally}", file=sys.stderr, flush=True)
    print("| Officer | Won | Lost | Undecided | Of the decided, with 95% interval | Verdict |")
    print("|---|---|---|---|---|---|")
    for name in rule_set.officers:
        decided = won[name] + lost[name]
        share = 100 * won[name] / max(1, decided)
        verdict = "within" if FAIR[0] <= share <= FAIR[1] else "outside"
        counts = f"{won[name]} | {lost[name]} | {games[name] - decided}"
        print(f"| `{name}` | {counts} | {rate(won[name], decided)} | {verdict} |")
    print(f"\n{games.total() // 2} games, {seconds:.0f} CPU seconds of thinking")


if __name__ == "__main__":
    typer.run(main)
