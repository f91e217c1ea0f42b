"""`hexfront tune`: fitting a player's weights by self-play."""

import tomllib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from msgspec.structs import replace

from hexfront.arena.executors import Workers
from hexfront.arena.game import ROUNDS, SECONDS_A_DECISION
from hexfront.arena.tuning.journal import read_journal
from hexfront.arena.tuning.run import Tuning, TuningPlan
from hexfront.arena.tuning.weights import choose_weights
from hexfront.cli import options
from hexfront.cli.generations import play_generations
from hexfront.cli.opening import bot_seats, open_for_bots
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import say, say_json, say_table
from hexfront.errors import WrongUsage
from hexfront.files.checked import overlay
from hexfront.players.registry import is_stranger, make_player
from hexfront.players.seat import Seat
from hexfront.storage.rulesets import load_rules

_ITSELF = "self"


def command(
    player: Annotated[
        str, typer.Argument(metavar="PLAYER", help="NAME, NAME=FILE.toml or FILE.py=FILE.toml.")
    ],
    out: options.Profile,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Maps to play on. Generated ones if not given."),
    ] = None,
    weights: Annotated[
        str,
        typer.Option(metavar="A,B.C", help="Tables or keys. The table evaluation if not given."),
    ] = "",
    keep: Annotated[str, typer.Option(metavar="A,B.C", help="Leave these of them alone.")] = "",
    meanwhile: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A setting that holds only while tuning."),
    ] = None,
    against: Annotated[
        str, typer.Option(metavar="A,B", help="Opponents. self is the best guess so far.")
    ] = _ITSELF,
    generations: Annotated[int, typer.Option(min=1, metavar="N", help="In all.")] = 30,
    population: Annotated[
        int, typer.Option(min=4, max=1000, metavar="N", help="Candidates in a generation.")
    ] = 16,
    games: Annotated[
        int,
        typer.Option(min=1, max=1000, metavar="N", help="For each candidate, in swapped pairs."),
    ] = 6,
    step: Annotated[
        float,
        typer.Option(
            min=0.001, max=10, metavar="SHARE", help="How far the first candidates stray."
        ),
    ] = 0.3,
    teams: options.Teams = False,
    fog: options.Fog = None,
    rounds: options.Rounds = ROUNDS,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = SECONDS_A_DECISION,
    scheduler: options.Scheduler = None,
    rules: options.Rules = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Fit a player's weights by self-play, and write them as a profile."""
    if teams and files:
        raise WrongUsage("--teams is for generated maps; a map has its own teams")
    opponents = options.split_players(against)
    names = list(dict.fromkeys([player, *(name for name in opponents if name != _ITSELF)]))
    seats = dict(zip(names, bot_seats(names), strict=True))
    seat, settings = seats[player], _settings(meanwhile or ())
    bot = None if is_stranger(seat) else make_player(seat)
    whole = getattr(bot, "settings", seat.settings)
    first = _first_settings(out, seat)
    if first and first != msgspec.json.decode(msgspec.json.encode(whole)):
        seat, whole = replace(seat, settings=first), first
    plan = TuningPlan(
        player=seat,
        settings=whole,
        meanwhile=settings,
        weights=choose_weights(whole, getattr(bot, "profile", None), _list(weights), _list(keep)),
        opponents=[None if name == _ITSELF else seats[name] for name in opponents],
        maps={file: open_for_bots(file, rules, 0, fog).match.state for file in files or ()},
        fog=bool(fog),
        teams=teams,
        rules=load_rules(rules) if rules else None,
        pairs=(games + 1) // 2,
        population=population,
        step=step,
        seed=seed or 0,
        rounds=rounds,
        seconds=time_limit,
    )
    playing = replace(
        seat, settings=overlay(seat.settings, settings), source=seat.source or "--set"
    )
    prepare_seats((seats | {player: playing}).values())
    tuning = Tuning(plan, out)
    advance, games = partial(_advance, tuning), 2 * plan.pairs * population
    play_generations(advance, tuning.generations, generations, games, jobs, scheduler)
    _report(tuning, player, out, as_json)


def _first_settings(out: Path, seat: Seat) -> dict[str, Any] | None:
    """Those that the player began this run with, which hold though a release changes its level.

    None if there is no run, or if the player's own file now says otherwise.
    """
    plan = journal.plan if (journal := read_journal(out)) else {}
    first = plan.get("the player's settings")
    if plan.get("the player") != seat.name or not isinstance(first, dict):
        return None
    return first if overlay(first, seat.settings) == first else None


def _list(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _settings(assignments: Sequence[str]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for text in assignments:
        try:
            settings = overlay(settings, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            raise WrongUsage(
                f"--set takes a line of TOML, such as search.budget=200, and not {text!r}: {error}"
            ) from error
    return settings


def _advance(tuning: Tuning, pool: Workers, count: Callable[[int], object]) -> str:
    done = tuning.advance(pool, partial(count, 1))
    words = (
        f"the candidates won {done.won} of {done.games} games, "
        f"with {done.undecided} undecided. The step is {done.step:.2f}."
    )
    if done.alike:
        words += "\nEvery candidate made the same moves: this player may not use these weights."
    if done.forfeits:
        example = next(iter(done.forfeits))
        words += f"\nForfeits: {sum(done.forfeits.values())}. One player {example}"
    return words


def _report(tuning: Tuning, player: str, out: Path, as_json: bool) -> None:
    start = {each.name: each.start for each in tuning.plan.weights}
    if as_json:
        report = {"start": start, "weights": tuning.weights, "generations": tuning.generations}
        say_json(msgspec.to_builtins({"profile": str(out), **report}))
        return
    rows = ((name, start[name], value) for name, value in tuning.weights.items())
    say_table("", ("Weight", ">Start", ">Tuned"), rows)
    seat = tuning.plan.player
    tuned = f"{seat.source if seat.from_file else seat.name}={out}"
    say(f"Wrote {out}. Test it on maps that tuning never saw:")
    say(f'  hexfront arena --generated --sequential --players "{tuned},{player}"')
