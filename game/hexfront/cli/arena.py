"""`hexfront arena`: many games without a window."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from hexfront.arena.chart import draw_chart
from hexfront.arena.executors import Workers, all_cores, in_order, workers
from hexfront.arena.fixtures import Fixture, Result, RunSettings, schedule
from hexfront.arena.game import ROUNDS, SECONDS_A_DECISION
from hexfront.arena.generated import GeneratedMaps
from hexfront.arena.playthrough import Playthrough, campaign_report
from hexfront.arena.ratings import ratings
from hexfront.arena.sequential import MARGIN, SequentialTest
from hexfront.arena.summary import game_row, summarise
from hexfront.authoring.generator.suite import TESTING_SEEDS
from hexfront.cli import options
from hexfront.cli.arena_campaign import (
    begin_expeditions,
    begin_playthroughs,
    play_through,
    print_campaign,
)
from hexfront.cli.arena_text import print_balance, print_ratings, print_tables, print_verdict
from hexfront.cli.opening import bot_seats, find_campaign, is_expedition, open_for_bots, split_names
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import INTERRUPTED, complain, counting, say_json
from hexfront.errors import BadFile, WrongUsage
from hexfront.files.atomic import write_atomically
from hexfront.players.registry import DEFAULT_OPPONENT
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import SUFFIX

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
        typer.Argument(metavar="FILE...", help="Maps or saves, one campaign, or expedition."),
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
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Each player meets each other, and gets a rating.")
    ] = False,
    fixed_seats: Annotated[
        bool,
        typer.Option("--fixed-seats", help="Never swap seats. One player meets the map's own."),
    ] = False,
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
    difficulty: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="One of the campaign's, or an expedition's tier."),
    ] = None,
    choices: Annotated[
        str | None, typer.Option(metavar="N,N", help="The campaign's choices to take, in turn.")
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
    armies: options.Armies = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play bots against each other without a window, and report the statistics."""
    names = options.split_players(players)
    alone = len(names) < 2
    games = games or (_MOST_GAMES_OF_A_TEST if sequential else _GAMES)
    campaign = next(filter(None, map(find_campaign, files or ())), None)
    expedition = any(map(is_expedition, files or ()))
    in_a_row = bool(campaign or expedition)
    fixed_seats |= in_a_row
    others = (files or [])[1:], generated, sequential, round_robin, rules, fog is not None
    for wrong, complaint in (
        (
            campaign and (any(others) or armies or officers or names[2:]),
            "a campaign runs alone, for one player or two, with its own rules, fog and officers",
        ),
        (
            expedition and (any(others) or names[2:]),
            "an expedition runs alone, for one player or two, with its own rules and fog",
        ),
        (not in_a_row and (difficulty or choices), "--difficulty and --choices are for a campaign"),
        (alone and not fixed_seats, "--players needs two players or more, or give --fixed-seats"),
        (alone and generated, "generated maps have no players of their own, so name two"),
        (
            sequential + round_robin + fixed_seats > 1,
            "give only one of --sequential, --round-robin and --fixed-seats",
        ),
        (not files and not generated, "name a map to play on, or give --generated"),
        (teams and not generated, "--teams is for --generated; a map has its own teams"),
        (margin is not None and not sequential, "--margin is for --sequential"),
        (sequential and len(names) > 2, "--sequential compares two players"),
    ):
        if wrong:
            raise WrongUsage(complaint)
    games += sequential and games % 2
    seats, seed = list(bot_seats(names)), seed or 0
    test = SequentialTest(margin or MARGIN) if sequential else None
    runs = list[Playthrough]()
    if in_a_row:
        settings = RunSettings(tuple(seats), rounds, time_limit, fixed_seats=True)
        seeds = range(seed, seed + games)
        if campaign:
            runs = begin_playthroughs(campaign, difficulty, choices, seeds)
        else:
            runs = begin_expeditions(difficulty, choices, seeds, armies, officers)
        planned = games * len(runs[0].missions)
        play = partial(play_through, playthroughs=runs, settings=settings, names=names)
    else:
        led = split_names("officers", officers, len(names))
        fielded = split_names("armies", armies, len(names))
        starts = [(f, open_for_bots(f, rules, seed, fog, own_players=alone)) for f in files or ()]
        places = [_among_own_players(each.match, seats) if alone else [] for _, each in starts]
        names += [f"{seat.name} (map's own)" for seat in seats[len(names) :]]
        settings = RunSettings(
            tuple(seats),
            rounds,
            time_limit,
            save is not None,
            led,
            round_robin,
            fixed_seats,
            fielded,
        )
        by_map = [
            schedule(f, o.match.state, settings, games, seed, o.match.map_file, seated, o.unbegun)
            for (f, o), seated in zip(starts, places, strict=True)
        ]
        if generated:
            rule_set = load_rules(rules) if rules else None
            maps = GeneratedMaps(TESTING_SEEDS, bool(fog), teams, rule_set)
            by_map.append(maps.schedule(settings, games, seed))
        by_map = [chain([next(each)], each) for each in by_map]  # one that does not fit shows now
        planned = games * len(by_map) * len(settings.meetings)
        play = partial(Workers.play, fixtures=_pair_by_pair(by_map) if test else chain(*by_map))

    finished: dict[int, Result] = {}
    prepare_seats(settings.seats)
    try:
        with workers(min(jobs or all_cores(), len(runs) or planned), scheduler) as pool:
            _collect(play(pool), planned, test, save, finished)
    except KeyboardInterrupt:
        complain(f"Interrupted after {len(finished)}{'' if runs else f' of {planned}'} games.")
        raise typer.Exit(INTERRUPTED) from None
    finally:
        results = [result for _, result in sorted(finished.items())]
        planned = len(results) if runs and all(run.ended for run in runs) else planned
        _report(results, names, settings, planned, test, as_json, png, runs)


def _among_own_players(match: Match, seats: list[Seat]) -> list[int]:
    """Each side's place in `seats`, which gains the map's own players.

    The first seat takes the first human's side, or else the first side, and its human allies'.
    """
    scenario, places = match.state.scenario, []
    player = (match.humans or scenario.sides)[0]
    for side in scenario.sides:
        own = match.seats[side]
        if side == player or (own.is_human and scenario.allied(side, player)):
            places.append(0)
            continue
        own = Seat(DEFAULT_OPPONENT) if own.is_human else own
        if own not in seats[1:]:
            seats.append(own)
        places.append(seats.index(own, 1))
    return places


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
    with counting("games", planned) as tally:
        for index, result in in_order(results) if test else results:
            finished[index] = msgspec.structs.replace(result, save=b"")
            if folder:
                write_atomically(_unused_name(folder, index, result.fixture), result.save)
            if test and test.add(result):
                return
            tally(1, f"ratio {test.now.llr:+.2f} of ±{test.now.bound:.2f}" if test else "")


def _unused_name(folder: Path, index: int, fixture: Fixture) -> Path:
    stem = f"{index + 1:04}-{Path(fixture.map).stem}"
    names = (f"{stem}{f'-run{run}' if run > 1 else ''}{SUFFIX}" for run in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def _report(
    results: Sequence[Result],
    names: Sequence[str],
    settings: RunSettings,
    planned: int,
    test: SequentialTest | None,
    as_json: bool,
    png: Path | None,
    runs: Sequence[Playthrough],
) -> None:
    campaign = campaign_report(runs) if runs else None
    rows = [game_row(result, names) for result in results]
    summary = summarise(results, names) if results else None
    rated = ratings(results, names) if settings.round_robin and results else []
    if as_json:
        report: dict[str, object] = {"games": rows, "planned": planned, "summary": summary}
        report |= {"sequential": test.now} if test else {}
        report |= {"ratings": rated} if settings.round_robin else {}
        report |= {"campaign": campaign} if campaign else {}
        say_json(msgspec.to_builtins(report))
    elif summary:
        print_tables(summary, rows)
        print_balance(summary, settings.fixed_seats)
        if test:
            print_verdict(test.now, names)
        if rated:
            print_ratings(rated)
        if campaign:
            print_campaign(campaign, names[0])
    if png and summary:
        write_atomically(png, draw_chart(summary, [row.rounds for row in rows]))
