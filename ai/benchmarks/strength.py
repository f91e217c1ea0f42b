"""Whether the levels reach their targets for winning, on maps and seeds that no tuning saw.

Run `python -m ai.benchmarks.strength --help` from the checkout.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from hexfront.arena.executors import Workers, all_cores, workers
from hexfront.arena.fixtures import Fixture, Result, RunSettings, schedule
from hexfront.arena.generated import GeneratedMaps
from hexfront.arena.summary import rate
from hexfront.authoring.generator.suite import MEASURING_SEEDS, TESTING_SEEDS
from hexfront.authoring.library import find_map
from hexfront.authoring.maps import load_map
from hexfront.cli import options
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import progress
from hexfront.errors import HexfrontError, WrongUsage
from hexfront.files.atomic import write_atomically
from hexfront.files.checked import overlay
from hexfront.players.registry import make_player, parse_seat
from hexfront.players.seat import Seat
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import SUFFIX

KEY_RUSH = str(Path(__file__).with_name("key_rush.py"))
_WRITTEN_TO_BEAT_IT = ("raider", "stalker")
STUDIED_SEEDS = 2000
"""`marshal` is shaped by its losses on the first seeds, so it is measured on those after them."""
SKIRMISH_MAPS = (
    *("ash-ford", "three-bridges", "lake-country"),
    *("smugglers-coast", "gull-islands", "eagle-pass"),
)


@dataclass(frozen=True)
class Row:
    name: str
    label: str
    first: str
    second: str
    target: float
    """The least share of wins; in self-play, the greatest share of undecided games."""
    fog: bool = False
    teams: bool = False

    @property
    def self_play(self) -> bool:
        return self.first == self.second


def all_rows() -> Iterator[Row]:
    versus = "`marshal` against `commander`"
    yield Row("commander", versus, "marshal", "commander", 0.9)
    yield Row("fog", f"{versus}, under fog", "marshal", "commander", 0.8, fog=True)
    yield Row("teams", f"{versus}, two against two", "marshal", "commander", 0.95, teams=True)
    for other in ("wedge", "camper"):
        yield Row(other, f"`marshal` against `{other}`", "marshal", other, 0.99)
    for bot in _WRITTEN_TO_BEAT_IT:
        yield Row(bot, f"`marshal` against the {bot}", "marshal", bot, 0.5)
    for kind in (name for name, kind in load_rules().units.items() if kind.armed):
        label = f"`marshal` against `spam` of {kind}"
        yield Row(f"spam-{kind}", label, "marshal", f"spam-{kind}", 0.99)
    label = "`marshal` with ten times its budget against itself"
    yield Row("tenfold", label, "tenfold", "marshal", 0.6)
    for level, target in (("marshal", 0.95), ("commander", 0.85), ("veteran", 0.8)):
        label = f"`{level}` against the key rush, on its worst map"
        yield Row(f"rush-{level}", label, level, "rush", target)
    label = "`veteran` against `wedge`, under fog"
    yield Row("veteran-fog", label, "veteran", "wedge", 0.9, fog=True)
    for level in ("marshal", "commander", "veteran"):
        yield Row(f"undecided-{level}", f"Undecided in self-play of `{level}`", level, level, 0.02)


def chosen_rows(words: Sequence[str]) -> list[Row]:
    """A word picks the row of that name, and those whose names go on with a hyphen."""
    rows = {row.name: row for row in all_rows()}
    chosen = []
    for word in words:
        found = [name for name in rows if f"{name}-".startswith(f"{word}-")]
        if not found:
            raise WrongUsage(f"no row is called {word!r}; the rows are {', '.join(rows)}")
        chosen += found
    return [rows[name] for name in dict.fromkeys(chosen or rows)]


@dataclass(frozen=True)
class Cast:
    marshal: str
    rush: str
    budget: int | None

    def seat(self, role: str) -> Seat:
        if role.startswith("spam-"):
            return Seat("spam", {"kind": role.removeprefix("spam-")})
        if role in _WRITTEN_TO_BEAT_IT:
            return parse_seat(str(Path(__file__).with_name(f"{role}.py")))
        if role not in ("marshal", "tenfold"):
            return parse_seat(self.rush if role == "rush" else role)
        seat, budget = parse_seat(self.marshal), self.budget
        if role == "tenfold":
            search = getattr(make_player(seat), "settings", {}).get("search", {})
            if "budget" not in search:
                raise WrongUsage(f"{self.marshal} has no search.budget to multiply")
            budget = 10 * (budget or search["budget"])
        changes = {"search": {"budget": budget}} if budget else {}
        return replace(seat, settings=overlay(seat.settings, changes))


def fixtures_of(row: Row, settings: RunSettings, games: int, seeds: range) -> list[Fixture]:
    """Whole pairs. The tenfold budget gets half the games."""
    pairs = ceil(games / (4 if row.first == "tenfold" else 2))
    if row.first in ("marshal", "tenfold"):
        seeds = seeds[STUDIED_SEEDS:]
    if row.second != "rush":
        return list(GeneratedMaps(seeds, row.fog, row.teams).schedule(settings, 2 * pairs))
    each = 2 * ceil(pairs / len(SKIRMISH_MAPS))
    starts = {name: load_map(find_map(name)).state for name in SKIRMISH_MAPS}
    return [f for n, start in starts.items() for f in schedule(n, start, settings, each, seeds[0])]


def play(pool: Workers, row: Row, fixtures: Sequence[Fixture]) -> list[Result]:
    results = []
    with progress("games") as bar:
        task = bar.add_task(row.name, total=len(fixtures))
        for _, result in pool.play(fixtures):
            for why in result.played.forfeits.values():
                game = f"{result.fixture.map}, seed {result.fixture.seed}"
                raise HexfrontError(f"{row.name}: on {game}, a player {why}")
            results.append(result)
            bar.update(task, advance=1, refresh=True)
    return results


def counts(row: Row) -> Callable[[Result], bool]:
    return lambda result: not result.winning_places if row.self_play else result.score(0) == 1


def table_line(row: Row, results: Sequence[Result]) -> str:
    by_map = defaultdict(list)
    for result in sorted(results, key=lambda each: each.fixture.map):
        by_map[result.fixture.map.removeprefix("generated-")].append(counts(row)(result))
    rates = {name: rate(sum(games), len(games)) for name, games in by_map.items()}
    figure = rate(sum(map(counts(row), results)), len(results))
    if row.second == "rush":
        figure = min(rates.values(), key=lambda each: each.count)
    share = figure.count / figure.of
    met = share <= row.target if row.self_play else share >= row.target
    cells = (
        row.label,
        "-".join(str(sum(each.score(0) == score for each in results)) for score in (1, 0, 0.5)),
        len({(each.fixture.map, each.played.moves_hash) for each in results}),
        ", ".join(f"{name} {each.count}/{each.of}" for name, each in rates.items()),
        figure,
        f"{row.target:.0%}, {'met' if met else 'missed'}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def keep_failures(folder: Path, row: Row, results: Sequence[Result]) -> None:
    for result in results:
        if counts(row)(result) == row.self_play:
            game = result.fixture
            name = f"{row.name}-{game.map}-{game.seed}-seat{game.places.index(0) + 1}{SUFFIX}"
            write_atomically(folder / name, result.save)


def main(
    rows: Annotated[
        list[str] | None,
        typer.Argument(help=f"All if none is given: {', '.join(row.name for row in all_rows())}."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="In each row.")] = 200,
    marshal: Annotated[str, typer.Option(help="Who plays as marshal: any player.")] = "marshal",
    budget: Annotated[int | None, typer.Option(min=1, help="For marshal's search.")] = None,
    rush: Annotated[
        str, typer.Option(help="Who plays as the key rush: any player.", show_default=False)
    ] = KEY_RUSH,
    testing: Annotated[
        bool, typer.Option("--testing", help="While still tuning: spare the measuring seeds.")
    ] = False,
    failures: Annotated[
        Path | None, typer.Option(help="Save the games that count against a row in this folder.")
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Print a Markdown table. `spam`, `rush` and `undecided` each stand for several rows."""
    cast, seeds = Cast(marshal, rush, budget), TESTING_SEEDS if testing else MEASURING_SEEDS
    seated = {row: (cast.seat(row.first), cast.seat(row.second)) for row in chosen_rows(rows or [])}
    prepare_seats(seat for pair in seated.values() for seat in pair)
    print("| Measure | Won-lost-undecided | Distinct | By map | With 95% interval | Target |")
    print("|---|---|---|---|---|---|", flush=True)
    with workers(jobs or all_cores(), scheduler) as pool:
        for row, seats in seated.items():
            settings = RunSettings(seats, keep_saves=failures is not None)
            results = play(pool, row, fixtures_of(row, settings, games, seeds))
            print(table_line(row, results), flush=True)
            if failures:
                keep_failures(failures, row, results)


if __name__ == "__main__":
    try:
        typer.run(main)
    except HexfrontError as error:
        sys.exit(f"error: {error}")
