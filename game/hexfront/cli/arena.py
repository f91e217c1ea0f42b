"""`hexfront arena`: many games without a window."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from hexfront.arena.chart import draw_chart
from hexfront.arena.executors import all_cores, in_order, workers
from hexfront.arena.fixtures import Fixture, Result, RunSettings, schedule
from hexfront.arena.game import ROUNDS, SECONDS_A_DECISION
from hexfront.arena.generated import GeneratedMaps
from hexfront.arena.sequential import MARGIN, SequentialTest
from hexfront.arena.summary import game_row, summarise
from hexfront.authoring.generator.suite import TESTING_SEEDS
from hexfront.cli import options
from hexfront.cli.arena_text import print_tables, print_verdict
from hexfront.cli.opening import bot_seats, open_for_bots, split_officers
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import INTERRUPTED, complain, progress, say_json
from hexfront.config.atomic import write_atomically
from hexfront.errors import BadFile, WrongUsage
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves import SUFFIX

_GAMES, _MOST_GAMES_OF_A_TEST = 10, 4000


def command(
    players: Annotated[
        str,
        typer.Option(
            metavar="A,B", help="Installed players or FILE.py. Add =FILE.toml for settings."
        ),
    ],
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE...", help="Maps, saves, or names of bundled maps."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Games on each map, in swapped pairs. 10 if not given."
        ),
    ] = None,
    generated: Annotated[
        bool, typer.Option("--generated", help="Play each pair on a new generated map.")
    ] = False,
    teams: options.Teams = False,
    fog: options.Fog = None,
    sequential: Annotated[
        bool,
        typer.Option(
            "--sequential", help="Stop once the first player is shown better or no better."
        ),
    ] = False,
    margin: Annotated[
        float | None,
        typer.Option(
            min=0.1,
            max=45,
            metavar="POINTS",
            help="For --sequential: better is 50% and this. 5 if not given.",
        ),
    ] = None,
    rounds: options.Rounds = ROUNDS,
    jobs: options.Jobs = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep each game there as a save.")
    ] = None,
    png: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw the statistics.")] = None,
    time_limit: options.TimeLimit = SECONDS_A_DECISION,
    scheduler: options.Scheduler = None,
    rules: options.Rules = None,
    officers: options.Officers = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play bots against each other without a window, and report the statistics."""
    names = options.split_players(players)
    games = games or (_MOST_GAMES_OF_A_TEST if sequential else _GAMES)
    for wrong, complaint in (
        (len(names) < 2, "--players needs two players or more, such as wedge,greedy"),
        (not files and not generated, "name a map to play on, or give --generated"),
        (teams and not generated, "--teams is for --generated; a map has its own teams"),
        (margin is not None and not sequential, "--margin is for --sequential"),
        (sequential and len(names) > 2, "--sequential compares two players"),
    ):
        if wrong:
            raise WrongUsage(complaint)
    games += sequential and games % 2
    settings = RunSettings(
        bot_seats(names), rounds, time_limit, save is not None, split_officers(officers, len(names))
    )
    seed = seed or 0
    by_map = [_on_file(file, settings, games, rules, seed, fog) for file in files or ()]
    if generated:
        maps = GeneratedMaps(TESTING_SEEDS, bool(fog), teams, load_rules(rules) if rules else None)
        by_map.append(maps.schedule(settings, games, seed))
    by_map = [chain([next(each)], each) for each in by_map]  # and so does a faulty map
    fixtures = _pair_by_pair(by_map) if sequential else chain(*by_map)
    planned, test = games * len(by_map), SequentialTest(margin or MARGIN) if sequential else None

    finished: dict[int, Result] = {}
    prepare_seats(settings.seats)
    try:
        with workers(min(jobs or all_cores(), planned), scheduler) as pool:
            _collect(pool.play(fixtures), planned, test, save, finished)
    except KeyboardInterrupt:
        complain(f"Interrupted after {len(finished)} of {planned} games.")
        raise typer.Exit(INTERRUPTED) from None
    finally:
        results = [result for _, result in sorted(finished.items())]
        _report(results, names, planned, test, as_json, png)


def _on_file(
    file: str, settings: RunSettings, games: int, rules: str | None, seed: int, fog: bool | None
) -> Iterator[Fixture]:
    match = open_for_bots(file, rules, seed, fog)
    return schedule(file, match.state, settings, games, seed, match.map_file)


def _pair_by_pair(by_map: Sequence[Iterator[Fixture]]) -> Iterator[Fixture]:
    """A pair from each map in turn, so that a run which stops early has tried them all."""
    while lap := [fixture for each in by_map for fixture in islice(each, 2)]:
        yield from lap


def _collect(
    results: Iterable[tuple[int, Result]],
    planned: int,
    test: SequentialTest | None,
    folder: Path | None,
    finished: dict[int, Result],
) -> None:
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadFile(f"{folder}: cannot hold the saves: {error.strerror}") from error
    with progress("games") as bar:
        task = bar.add_task("", total=planned)
        for index, result in in_order(results) if test else results:
            finished[index] = msgspec.structs.replace(result, save=b"")
            if folder:
                write_atomically(_unused_name(folder, index, result.fixture), result.save)
            if test and test.add(result):
                return
            note = f"ratio {test.now.llr:+.2f} of ±{test.now.bound:.2f}" if test else ""
            bar.update(task, advance=1, description=note, refresh=True)


def _unused_name(folder: Path, index: int, fixture: Fixture) -> Path:
    stem = f"{index + 1:04}-{Path(fixture.map).stem}"
    names = (f"{stem}{f'-run{run}' if run > 1 else ''}{SUFFIX}" for run in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def _report(
    results: Sequence[Result],
    names: Sequence[str],
    planned: int,
    test: SequentialTest | None,
    as_json: bool,
    png: Path | None,
) -> None:
    rows = [game_row(result, names) for result in results]
    summary = summarise(results, names) if results else None
    if as_json:
        report = {"games": rows, "planned": planned, "summary": summary}
        say_json(msgspec.to_builtins(report | ({"sequential": test.now} if test else {})))
    elif summary:
        print_tables(summary, rows)
        if test:
            print_verdict(test.now, names)
    if png and summary:
        write_atomically(png, draw_chart(summary, [row.rounds for row in rows]))
