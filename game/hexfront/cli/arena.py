"""`hexfront arena`: many games without a window."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from hexfront.arena.chart import draw_chart
from hexfront.arena.executors import all_cores, play_all
from hexfront.arena.fixtures import Fixture, Result, RunSettings, schedule
from hexfront.arena.game import ROUNDS, SECONDS_A_DECISION
from hexfront.arena.summary import GameRow, Length, Summary, game_row, summarise
from hexfront.cli import options
from hexfront.cli.opening import open_match
from hexfront.cli.terminal import complain, console, say, say_json, say_table
from hexfront.config.atomic import write_atomically
from hexfront.errors import BadFile, HexfrontError, WrongUsage
from hexfront.players.registry import HUMAN, make_player, parse_seat
from hexfront.storage.saves import SUFFIX

_INTERRUPTED = 130
_MOST_FORFEITS_SHOWN = 10


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Maps, saves, or names of bundled maps.")
    ],
    players: Annotated[
        str,
        typer.Option(metavar="A,B", help="Installed players, NAME=FILE.toml or FILE.py."),
    ],
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help="Games on each map, in swapped pairs.")
    ] = 10,
    rounds: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stop a game as undecided after this many.")
    ] = ROUNDS,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Games at once. All cores if not given.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep each game there as a save.")
    ] = None,
    png: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw the statistics.")] = None,
    time_limit: Annotated[
        float,
        typer.Option(
            min=0.01, max=1e6, metavar="SECONDS", help="For one decision of a bot of your own."
        ),
    ] = SECONDS_A_DECISION,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    rules: options.Rules = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play bots against each other without a window, and report the statistics."""
    names = options.split_players(players)
    if len(names) < 2:
        raise WrongUsage("--players needs two players or more, such as wedge,greedy")
    settings = RunSettings(
        tuple(map(parse_seat, names)), rounds, time_limit, keep_saves=save is not None
    )
    for seat in settings.seats:
        if seat.is_human:
            raise WrongUsage("a human cannot play in the arena; use hexfront play")
        make_player(seat)  # a faulty one stops the run before it begins
    fixtures = list(_fixtures(files, settings, games, rules, seed or 0))

    finished: dict[int, Result] = {}
    try:
        _play(fixtures, jobs or all_cores(), scheduler, save, finished)
    except KeyboardInterrupt:
        complain(f"Interrupted after {len(finished)} of {len(fixtures)} games.")
        raise typer.Exit(_INTERRUPTED) from None
    finally:
        results = [result for _, result in sorted(finished.items())]
        _report(results, names, len(fixtures), as_json, png)


def _fixtures(
    files: Sequence[str], settings: RunSettings, games: int, rules: str | None, seed: int
) -> Iterator[Fixture]:
    for file in files:
        match = open_match(file, HUMAN, rules, seed).match
        if match.state.outcome:
            raise HexfrontError(f"{file}: that game is over, so there is nothing to play")
        yield from schedule(file, match.state, settings, games, seed, match.map_file)


def _play(
    fixtures: Sequence[Fixture],
    jobs: int,
    scheduler: str | None,
    folder: Path | None,
    finished: dict[int, Result],
) -> None:
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadFile(f"{folder}: cannot hold the saves: {error.strerror}") from error
    screen = console(stderr=True)
    # No refreshing thread: it would be running when the workers are forked.
    progress = Progress(
        *(BarColumn(), MofNCompleteColumn(), "games", TimeRemainingColumn()),
        console=screen,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not screen.is_terminal,
    )
    with progress, closing(play_all(fixtures, jobs, scheduler)) as results:
        bar = progress.add_task("", total=len(fixtures))
        for index, result in results:
            finished[index] = msgspec.structs.replace(result, save=b"")
            if folder:
                write_atomically(_unused_name(folder, index, result.fixture), result.save)
            progress.update(bar, advance=1, refresh=True)


def _unused_name(folder: Path, index: int, fixture: Fixture) -> Path:
    stem = f"{index + 1:04}-{Path(fixture.map).stem}"
    names = (f"{stem}{f'-run{run}' if run > 1 else ''}{SUFFIX}" for run in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def _report(
    results: Sequence[Result], names: Sequence[str], planned: int, as_json: bool, png: Path | None
) -> None:
    rows = [game_row(result, names) for result in results]
    summary = summarise(results, names) if results else None
    if as_json:
        say_json(msgspec.to_builtins({"games": rows, "planned": planned, "summary": summary}))
    elif summary:
        _print_tables(summary, rows)
    if png and summary:
        write_atomically(png, draw_chart(summary, [row.rounds for row in rows]))


def _print_tables(summary: Summary, games: Sequence[GameRow]) -> None:
    say(f"Games: {summary.games}, of which {summary.distinct} distinct")
    say(f"Undecided: {summary.undecided.count}, or {summary.undecided}")
    say(f"Rounds: {_span(summary.rounds)}\n")
    say_table(
        "",
        ("Player", ">Won", ">Lost", ">Forfeited", ">Win rate (95% interval)", ">CPU ms a unit"),
        (
            (row.player, row.wins.count, row.losses, row.forfeits, row.wins, row.ms_a_unit or "-")
            for row in summary.players
        ),
    )
    say_table(
        "",
        ("Map", ">Wins", ">Undecided", ">Distinct", ">First side wins", ">Rounds"),
        (
            (
                *(row.map, "-".join(map(str, row.wins)), row.undecided, row.distinct),
                *(row.first_side_wins, _span(row.rounds)),
            )
            for row in summary.maps
        ),
    )
    say_table(
        "",
        ("Kind", ">Fielded", ">Bought", ">Cost", ">Earned", ">Earned/cost", ">Lost", ">Captures"),
        (
            (
                *(kind, each.fielded, each.bought, f"{each.cost:.0f}", f"{each.earned:.0f}"),
                *(f"{each.earned / each.cost:.2f}", f"{each.lost:.0f}", each.captures),
            )
            for kind, each in summary.kinds.items()
        ),
    )
    forfeits = Counter(
        f"{game.players[game.sides.index(side)]} {why}"
        for game in games
        for side, why in game.forfeits.items()
    )
    for reason, times in forfeits.most_common(_MOST_FORFEITS_SHOWN):
        say(f"Forfeits ({times}): {reason}")
    if len(forfeits) > _MOST_FORFEITS_SHOWN:
        say("--json lists the other forfeits.")


def _span(rounds: Length) -> str:
    return f"{rounds.median:g} ({rounds.shortest} to {rounds.longest})"
