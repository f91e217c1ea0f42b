"""`hexfront balance`: whether a map is fair, how its games go, and the funds that would mend it."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from hexfront.arena.balance.fair_funds import PROBES, can_spend, find_fair_funds
from hexfront.arena.balance.games import Series
from hexfront.arena.balance.report import advice_on, report_on
from hexfront.arena.executors import all_cores, workers
from hexfront.arena.game import ROUNDS
from hexfront.cli import options
from hexfront.cli.balance_text import print_report
from hexfront.cli.balancing import counting_games
from hexfront.cli.opening import open_match, parse_players
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import INTERRUPTED, complain, say, say_json
from hexfront.errors import HexfrontError, WrongUsage
from hexfront.files.atomic import write_atomically
from hexfront.paths import user_data
from hexfront.players.chronicle import Chronicle
from hexfront.players.quick import QUICK, make_quick_games
from hexfront.players.seat import HUMAN
from hexfront.ui.balance_chart import draw_balance

_GAMES, _SLOW_GAMES = 400, 100
"""By default: in the compiled loop, and where a game takes several times as long."""
_BATCH_SHARE, _LARGEST_BATCH = 0.15, 75


def command(
    file: options.File,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="On the map as it is: 400 or 100.")
    ] = None,
    players: Annotated[
        str | None, typer.Option(metavar="A,B", help="Bots in place of the quick player.")
    ] = None,
    suggest: Annotated[
        bool, typer.Option(help="If the map is unfair, play more games to find fair funds.")
    ] = True,
    png: Annotated[Path | None, typer.Option(metavar="OUT", help="Where to draw it.")] = None,
    show: Annotated[bool, typer.Option("--show", help="Open the picture.")] = False,
    rounds: options.Rounds = ROUNDS,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    rules: options.Rules = None,
    officers: options.Officers = None,
    armies: options.Armies = None,
    fog: options.Fog = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play many quick games on a map, and say whether it is fair and how they went."""
    opened = open_match(file, HUMAN, rules, seed, fog=fog, officers=officers, armies=armies)
    start, reading = opened.match.state, opened.reading
    if start.outcome:
        raise HexfrontError(f"{file}: that game is over, so there is nothing to play")
    seats = () if players is None else tuple(parse_players(players, start.scenario))
    if any(seat.is_human for seat in seats):
        raise WrongUsage("--players needs bots, since nobody watches these games")
    funds = reading.contents.funds if reading else [side.funds for side in start.sides]
    games = games or (_GAMES if not seats and make_quick_games(start) else _SLOW_GAMES)
    prepare_seats(seats or [QUICK])
    played, advice, status = list[Chronicle](), None, 0
    tell = complain if as_json else say  # Tiled counts each line of standard error as a fault
    try:
        with workers(min(games, jobs or all_cores()), scheduler) as pool:
            series = Series(start, pool, seats, rounds, seed or 0)
            with counting_games("Playing", games, tell) as series.on_game:
                played.extend(series.play(games))
            if suggest and can_spend(start) and report_on(start, played).verdict == "unfair":
                batch = min(_LARGEST_BATCH, 1 + int(games * _BATCH_SHARE))
                more = (PROBES + 2) * batch
                with counting_games("Trying other funds", more, tell) as series.on_game:
                    advice = advice_on(start, funds, find_fair_funds(series, funds, played, batch))
    except KeyboardInterrupt:
        complain(f"Interrupted after {len(played)} games.")
        status = INTERRUPTED
    if not played:
        raise typer.Exit(status)
    report = msgspec.structs.replace(report_on(start, played), suggestion=advice)
    picture = png or user_data() / "exports" / f"{opened.path.stem}-balance.png"
    drawn = bool(png or show or not as_json)
    if as_json:
        say_json(
            {"map": file, "picture": str(picture) if drawn else None} | msgspec.to_builtins(report)
        )
    else:
        print_report(start, report)
    if drawn:
        write_atomically(picture, draw_balance(start, report))
    if not as_json:
        say(f"Where units die and who holds each building: {picture}")
    if show:
        typer.launch(str(picture))
    raise typer.Exit(status)
